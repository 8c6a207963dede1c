//! What a macro hides from a handler. Either back end may refuse it.

regressions! {
    refused by Both;

    a_mutable_borrow_of_a_place {
        finally!({ note(1); });
        let mut n = note(2);
        let borrowed = &mut same!(n);
        *borrowed += 1;
        yield_!(n);
    }

    a_move_on_one_path {
        finally!({ note(1); });
        yield_!(2);
        let held = guard(3);
        release!(held, if coin());
        note(4);
    }
}
