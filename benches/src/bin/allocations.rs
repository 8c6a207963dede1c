//! Prints `contender body allocations` for a loop over 10 items. It is a program of its own because a counting
//! allocator would slow the timed contenders that allocate.

use std::alloc::System;

use harness::input::Input;
use harness::measure::counted;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let input = Input::new(10);
    for contender in ours::contenders().into_iter().chain(peers::contenders()) {
        // Plain loops have no `for` cell, and their `fold` is the same loop.
        for cell in contender.cells.iter().filter(|cell| cell.driver == "fold") {
            let cell = contender.cell(cell.body, "for").unwrap_or(*cell);
            // The first run fills corosensei's pool of stacks.
            (cell.run)(&input);
            let region = Region::new(ALLOCATOR);
            counted(cell, &input);
            let change = region.change();
            println!("{} {} {}", contender.name, cell.body, change.allocations + change.reallocations);
        }
    }
}
