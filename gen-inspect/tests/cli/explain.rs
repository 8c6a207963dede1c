use crate::support::{assert_contains, fixture, inspect};

/// The fixture's generators are pinned, so that this text does not depend on what the enum stores.
#[test]
fn handlers_cleanups_and_operands_are_written_out() {
    assert_eq!(inspect("explain explained.rs"), fixture("explained.txt"));
}

#[test]
fn the_enum_has_the_locals_and_the_iterators_that_are_used_again() {
    assert_contains(&inspect("explain shapes.rs total"), "    S1 { limit, sum }, // and for any drop: log\n");
    assert_contains(&inspect("explain shapes.rs Tree::walk"), "S2 { child_iter, delegate }");
}
