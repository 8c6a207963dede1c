//! Temporaries that the syntax hides or extends, and operands that change before they are used.

use std::fmt::Write;

use super::prelude::*;

macro_rules! same {
    ($value:expr) => {
        $value
    };
}

#[apply(like_its_twin!)]
fn a_let_extends_the_temporaries_of_a_block_or_branch() {
    let _kept = { &Guard("block") };
    for number in [0, 25] {
        let text: &str = if number > 0 { &number.to_string() } else { "-" };
        yield_!(text.len() as i32);
    }
}

#[apply(like_its_twin!)]
fn write_leaves_its_temporaries_to_the_statement() {
    let mut text = String::new();
    if write!(text, "{:?}", Guard("condition")).is_ok() {
        yield_!(0);
    }
    match write!(text, "{:?}", Guard("head")) {
        _ => yield_!(1),
    }
    seen((write!(text, "{:?}{:?}", Guard("argument"), yield_!(2)), yield_!(3)));
    seen(text);
}

#[apply(like_its_twin!)]
fn a_macro_with_no_temporaries_may_be_a_head_or_an_operand() {
    for guard in same!(vec![Guard("a"), Guard("b")]) {
        yield_!(1);
    }
    seen((same!(Guard("operand")), yield_!(2)));
}

#[apply(like_its_twin!)]
fn a_macro_may_be_assigned_to() {
    let mut pair = [1, 2];
    same!(pair[0]) = {
        yield_!(1);
        5
    };
    seen(pair);
}

#[apply(like_its_twin!)]
fn an_operand_is_copied_before_a_later_one_overwrites_it() {
    let (mut text, mut pair, mut count) = ("a", (seen(1), 2), 1);
    seen(text.contains({
        text = "b";
        yield_!(1);
        "a"
    }));
    seen(
        pair.0 < {
            pair.0 = 5;
            yield_!(2);
            3
        },
    );
    let (read, ()) = (move || count, {
        count += 1;
        yield_!(3)
    });
    seen(read());
}

#[apply(like_its_twin_when_sent!)]
fn a_compared_primitive_is_read_before_a_method_changes_it() {
    struct Cursor(i32, String);
    impl Cursor {
        fn advance(&mut self) -> i32 {
            self.0 += 5;
            self.0
        }
    }
    let mut cursor = Cursor(0, String::from("2"));
    seen(cursor.0 < yield_!(cursor.advance()).unwrap());
    seen(cursor.1 == yield_!(cursor.1.len() as i32).unwrap().to_string());
    let mut steps = [0, 1];
    seen(
        steps[0] == {
            steps.reverse();
            yield_!(1);
            0
        },
    );
}
