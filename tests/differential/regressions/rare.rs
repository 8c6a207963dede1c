//! Rare code that the enum may refuse, and that a pinned generator leaves to rustc.

regressions! {
    refused by Enum;

    a_borrow_through_a_reference_that_then_changes {
        let mut n = node(1);
        view(&n.value, { yield_!(1); n.shift() });
    }

    an_index_that_the_right_of_an_assignment_changes {
        let (mut at, mut row) = (slot(1), [guard(1), guard(2), guard(3)]);
        row[at] += { yield_!(4); at.shift() };
    }

    a_destructuring_assignment_to_what_may_have_moved {
        let (mut a, mut b) = (guard(1), guard(2));
        if coin() { drop(a); }
        yield_!(3);
        (a, b) = (guard(4), guard(5));
        yield_!(6);
    }

    the_rest_of_an_array {
        match [guard(1), guard(2), guard(3)] { [_, middle, _] => { yield_!(4); } }
    }

    overlapping_ranges_before_a_guard_that_yields {
        match note(4) { 1..=5 | 3..=7 if { yield_!(1); false } => {} _ => {} }
    }

    a_move_by_the_alternative_that_a_guard_picks {
        let pair = (guard(1), guard(2));
        match pair { (one, _) | (_, one) if one.peek() == 2 => { eat(one); } _ => {} }
        yield_!(3);
    }

    a_constant_with_a_drop_in_a_head {
        for n in HELD.range() { yield_!(n); }
    }

    a_borrowed_variant_with_a_drop {
        let _held = &Switch::Raw;
        yield_!(1);
    }

    a_function_with_a_capital_letter {
        let n = Measure(&guard(1));
        yield_!(n);
    }

    a_constructor_in_lower_case_with_no_variable {
        let _ = wrap(&guard(1));
        yield_!(2);
    }

    a_constructor_in_lower_case_in_what_a_pattern_leaves {
        let (n, _) = (1, wrap(&guard(2)));
        yield_!(n);
    }

    a_constructor_in_lower_case_around_a_yield {
        let _ = wrap(&guard(heard(yield_!(1))));
        yield_!(2);
    }

    a_type_with_the_name_of_a_primitive {
        let _held: u16 = guard(1);
        yield_!(2);
    }

    variants_in_lower_case {
        let lever = switch();
        note(match lever { on => 1, off => 2, _ => 3 });
        yield_!(4);
    }

    a_pattern_macro_that_shadows_a_local {
        let n = note(1);
        if let present!(n) = perhaps(2) { yield_!(n); }
    }

    a_method_that_changes_a_macros_place_in_a_head {
        let mut n = note(1);
        for i in 0..same!(n).shift() % 3 { yield_!(i); }
        note(n);
    }
}
