use super::{explain, print};
use crate::description::{Description, Next, State};
use crate::{Edition, compile};

const PLAIN: &str = "Generator<Yield = u8, Input = u8>";
const FALLIBLE: &str = "Generator<Yield = u8, Input = u8, Error = E>";

fn described(options: &str, bounds: &str, body: &str) -> Description {
    let function = format!("fn f() -> impl {bounds} {{ {body} }}");
    compile(options.parse().unwrap(), function.parse().unwrap(), Edition::E2024, &|_| true).unwrap().description
}

fn states(body: &str, has_error_type: bool) -> Vec<State> {
    described("", if has_error_type { FALLIBLE } else { PLAIN }, body).states
}

fn next_of(state: &State) -> String {
    let next = state.next.iter().map(|next| match next {
        Next::Yields { state, .. } => state.to_string(),
        Next::Returns => "returns".to_owned(),
        Next::Raises => "raises".to_owned(),
    });
    next.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check_next(body: &str, has_error_type: bool, expected: &[&str]) {
    assert_eq!(states(body, has_error_type).iter().map(next_of).collect::<Vec<_>>(), expected);
}

#[track_caller]
fn check_runs(body: &str, expected: &[&str]) {
    let runs = |state: &State| state.runs_text().replace("    ", ">").replace('\n', "; ");
    assert_eq!(states(body, false).iter().map(runs).collect::<Vec<_>>(), expected);
}

#[test]
fn straight_code_is_cut_at_each_yield() {
    let body = "a(); yield_!(1); if x { b(); } yield_!(f(2)); c()";
    check_runs(body, &["a(); yield_!(1)", "if x { b(); }; yield_!(f(2))", "c()"]);
    check_next(body, false, &["1", "2", "returns"]);
}

#[test]
fn a_row_is_in_running_order() {
    check_runs(
        "while i < n { let jump = yield_!(i); i += jump; } end();",
        &["while i < n; >yield_!(i); end()", ">let jump = …; >i += jump; while i < n; >yield_!(i); end()"],
    );
    check_runs("f(g(), yield_!(1), h());", &["g(); yield_!(1)", "f(…, …, h())"]);
    check_runs("return yield_!(1);", &["yield_!(1)", "return …"]);
    check_runs(
        "match x { A => yield_!(1), _ => if y { b() } else { yield_!(2) } }",
        &["match x; >A =>; >>yield_!(1); >_ =>; >>if y; >>>b(); >>else; >>>yield_!(2)", "", ""],
    );
}

#[test]
fn states_are_numbered_in_textual_order() {
    check_next("yield_!(yield_!(1));", false, &["2", "returns", "1"]);
    check_next("a[yield_!(1)] = yield_!(2);", false, &["2", "returns", "1"]);
    check_next("vec![yield_!(1); 2]; matches!(x, y @ 1 if yield_!(2)); yield 3", false, &["1", "2 3", "3", "returns"]);
    check_next("gen_block! { yield 2 }; let c = || return;", false, &["returns"]);
    check_next("return; yield_!(1);", false, &["returns", ""]);
}

#[test]
fn branches_and_jumps_give_every_next_state() {
    check_next("if a { yield_!(1) } else if b { yield_!(2) } yield_!(3);", false, &["1 2 3", "3", "3", "returns"]);
    check_next("a && yield_!(1);", false, &["1 returns", "returns"]);
    check_next("'a: loop { yield_!(1); loop { if x { continue 'a } yield_!(2); } }", false, &["1", "1 2", "1 2"]);
    check_next("'a: { if x { break 'a } yield_!(1); panic!() }", false, &["1 returns", ""]);
    check_next("let Some(x) = y else { yield_!(1); return }; yield_!(2);", false, &["1 2", "returns", "returns"]);
    check_next("match x { _ if yield_!(1) => {} _ => yield_!(2) }", false, &["1 2", "2 returns", "returns"]);
}

#[test]
fn errors_go_to_their_handlers() {
    check_next("finally!({ c(); }); loop { yield_!(1); }", true, &["1", "1"]);
    check_next("loop { try_!({ yield_!(1); })?; }", true, &["1", "1 raises"]);
    check_next("yield_!(f()?); return Err(e);", true, &["1 raises", "raises"]);
    check_next("yield_!(f()?);", false, &["1 returns", "returns"]);
    check_next("ensure!(x); yield_!(1); println!();", true, &["1 raises", "returns"]);
    check_next("try_!({ loop { yield_!(1); } }); yield_!(2);", true, &["1", "1 2", "returns"]);
    check_next("try_! { a(); loop { yield_!(1); } }; yield_!(2);", true, &["1", "1 2", "returns"]);
    check_next("try_!(E, { f()?; loop { yield_!(1); } }); yield_!(2);", true, &["1 2", "1", "returns"]);
    check_next("catch_exit!({ loop { yield_!(1); } }); raise!(GeneratorExit);", false, &["1", "1 returns"]);
}

#[test]
fn an_error_that_is_the_return_value_is_not_raised() {
    let bounds = "Generator<Yield = u8, Return = Result<u8, u8>, Error = E>";
    assert_eq!(next_of(&described("", bounds, "yield_!(1); return Err(3);").states[1]), "returns");
}

#[test]
fn either_side_of_a_compound_assignment_may_run_first() {
    check_next("a[yield_!(1)] += yield_!(2);", false, &["1 2", "2 returns", "1 returns"]);
}

#[test]
fn an_assertion_may_skip_its_yield() {
    check_next("assert!(x, \"{:?}\", yield_!(1)); debug_assert!(yield_!(2));", false, &["1 2 returns", "", "returns"]);
}

#[test]
fn a_macro_in_a_pinned_body_may_hide_a_jump() {
    let states = described("pinned", PLAIN, "loop { yield_!(1); hide!(); yield_!(2); } yield_!(3);").states;
    assert_eq!(next_of(&states[1]), "1 2 3 returns");
}

#[test]
fn a_statement_with_no_yield_has_a_line_for_each_part() {
    let body = "for Point { x, y: z } in v { match x { A { b } => f(S { b }), _ => { g(); if z { break } } } }";
    let lines = [
        "for Point { x, y: z } in v {",
        "    match x {",
        "        A { b } => f(S { b }),",
        "        _ => {",
        "            g();",
        "            if z { break }",
        "        }",
        "    }",
        "}",
    ];
    assert_eq!(states(&format!("{body} yield_!(1);"), false)[0].runs[0].text, lines.join("\n"));
}

#[test]
fn a_state_stores_nothing_under_a_generated_name() {
    let states = states("let value = make(); for i in items() { if i { drop(value); } f(g(), yield_!(1)); }", false);
    let names: Vec<_> = states[1].stores.iter().flatten().map(|field| field.name.as_str()).collect();
    assert!(names.contains(&"value") && names.contains(&"<iterator>"), "{names:?}");
    assert!(names.iter().all(|name| ["value", "i", "<iterator>", "<value>"].contains(name)), "{names:?}");
}

#[test]
fn an_explanation_grows_as_its_body_does() {
    for statement in [
        "if x() { yield_!(1); } more();",
        "for i in v() { if i { continue; } yield_!(i); }",
        "match x() { A => yield_!(1), B if y() => return, _ => {} };",
        "let _ = try_!({ f()?; yield_from!(g()); });",
    ] {
        let lines = |count: usize| {
            let paragraphs = explain(&described("pinned", FALLIBLE, &statement.repeat(count)));
            paragraphs.iter().map(|paragraph| paragraph.text.lines().count()).sum::<usize>()
        };
        assert!(lines(10) > 30 && lines(100) <= 11 * lines(10), "{statement}");
    }
}

#[test]
fn a_delegating_state_may_stay() {
    check_next("yield_from!(g); yield_!(2);", false, &["1 2", "1 2", "returns"]);
    check_next("catch_exit!({ loop { yield_from!(g); } }); yield_!(2);", false, &["1 2", "1 2", "returns"]);
    check_next("yield_from!(g);", true, &["1 returns raises", "1 returns raises"]);
}

#[test]
fn a_cleanup_goes_on_with_what_was_pending() {
    let body = "{ finally!({ c(); }); if x { return; } yield_!(1); } yield_!(2);";
    check_next(body, false, &["1 returns", "2", "returns"]);
    check_runs("finally!({ c(); }); yield_!(1); b();", &["yield_!(1)", "b(); finally!; >c()"]);
    check_next("finally!({ yield_!(1); }); yield_!(2); yield_!(3);", false, &["2", "returns", "1 3", "1"]);
}

#[test]
fn a_long_row_keeps_all_its_next_states() {
    let states = states(&"if x { yield_!(1); }".repeat(250), false);
    assert_eq!(states[0].next.len(), 251);
    assert_eq!(states[0].runs.last().unwrap().text, "and 452 more");
}

#[test]
fn tokens_are_spaced_as_rustfmt_would() {
    for source in [
        "let v: Vec<Option<u8>> = it.map(|(a, b)| -a * *b).collect::<Vec<_>>()",
        "if a < b && !c[1..].is_empty() || d >> 2 >= MAX { f(&mut x, &&y)?.z } else { vec![0; n] }",
        "'a: for i in 0..=n { break 'a; }",
        "match *p { A | B::C { x, .. } => (1,), [y, ..] if y != 0 => <T as U>::f(move || 1) }",
        "let s: &'static [u8] = &t[..n - 1]",
    ] {
        assert_eq!(print::line(source.parse().unwrap()), source);
    }
    assert_eq!(print::line("f(a,) + [(b,),] + \"1\n2\"".parse().unwrap()), r#"f(a) + [(b,)] + "1\n2""#);
}

/// The macro is a debug build on rustc's stack, and describes any body that returns a `Generator`.
#[test]
fn the_deepest_bodies_are_described() {
    let bodies = [
        (format!("{} yield_!(0); {}", "if x > 0 {".repeat(126), "}".repeat(126)), 1),
        (format!("{} yield_!(0); {}", "try_!({".repeat(60), "})?;".repeat(60)), 1),
        (format!("let _ = 0 + {{ yield_!(0); x }} {};", "+ x".repeat(585)), 1),
        (format!("yield_!(x{});", "?".repeat(585)), 1),
        (format!("{} {{}}", "if x { yield_!(0); } else ".repeat(585)), 585),
        ("finally!({ yield_!(0); });".repeat(100), 100),
    ];
    let describe_all = move || {
        for (body, yields) in bodies {
            assert_eq!(described("pinned", FALLIBLE, &body).states.len(), yields + 1);
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(describe_all).unwrap().join().unwrap();
}

#[test]
fn an_await_and_a_select_are_shown_as_they_were_written() {
    let function = "async fn f() -> impl Stream<Item = u8> {
        finally!({ c(); });
        let n = select! { a = x() => a, else => 0 };
        select! { Some(b) = y(), if n => yield_!(b.await), _ = z() => return }
    }";
    let compiled = compile(Default::default(), function.parse().unwrap(), Edition::E2024, &|_| true).unwrap();
    let runs = compiled.description.states[0].runs_text();
    let lines = [
        "let n = select! {",
        "    a = x() => a,",
        "    else => 0,",
        "}",
        "select!",
        "    Some(b) = y(), if n =>",
        "        yield_!(b.await)",
        "    _ = z() =>",
        "        return",
    ];
    assert!(runs.starts_with(&lines.join("\n")), "{runs}");
    let text: String = explain(&compiled.description).into_iter().map(|paragraph| paragraph.text).collect();
    assert!(text.contains("// On a close below: ") && text.contains("return Yielded(b.await);"), "{text}");
}
