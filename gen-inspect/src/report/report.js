// Scrolls only the pane, so that what was clicked stays under the pointer.
function reveal(pane) {
  const target = pane.querySelector("rect.chosen, .yield.chosen") ?? pane.querySelector(".part.chosen")
    ?? [...pane.querySelectorAll(".chosen")].pop();
  if (!target) return;
  const inner = target.getBoundingClientRect();
  const outer = pane.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) pane.scrollTop += inner.top - outer.top - outer.height / 4;
  if (inner.left < outer.left || inner.left > outer.right) pane.scrollLeft += inner.left - outer.left - outer.width / 4;
}

function choose(event) {
  const choice = event.target.closest("[data-state]");
  if (!choice) return;
  const section = choice.closest("section");
  const state = choice.dataset.state;
  for (const element of section.querySelectorAll(".chosen")) element.classList.remove("chosen");
  for (const element of section.querySelectorAll(`[data-state="${state}"], [data-states~="${state}"]`)) {
    element.classList.add("chosen");
  }
  for (const pane of section.querySelectorAll(".pane")) {
    if (!pane.contains(choice)) reveal(pane);
  }
}

document.addEventListener("click", choose);
document.addEventListener("focusin", choose);
