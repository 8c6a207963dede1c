//! What moves, and when the rest is dropped.

regressions! {
    refused by Neither;

    a_move_closure_takes_only_the_field_it_names {
        let rec = record(1);
        let name = move || say(&rec.name);
        yield_!(1);
        name();
    }

    a_scrutinee_that_yields_keeps_its_temporary_through_the_branch {
        if let Some(n) = guard(heard(yield_!(1))).poll() { note(n); }
    }

    the_tail_of_a_block_that_yields_follows_the_edition {
        note({ yield_!(1); guard(2).peek() });
    }

    the_tail_of_a_block_before_a_yield_follows_the_edition {
        note({ guard(1).peek() } + heard(yield_!(2)));
    }

    the_scrutinee_of_a_tail_match_follows_the_edition {
        let _held = guard(1);
        match guard(2) { _ => { yield_!(3); } }
    }

    an_if_let_with_no_yield_follows_the_edition {
        let held = guard(1);
        if let Some(_) = guard(2).poll() { note(3); } else { held.peek(); }
        yield_!(4);
    }

    an_if_let_in_the_head_of_a_for_follows_the_edition {
        for n in (if let Some(_) = guard(1).poll() { 0..1 } else { 0..2 }) { yield_!(n); }
    }

    a_receiver_is_consumed_after_a_yield_in_its_arguments {
        let held = guard(1).with(heard(yield_!(2)));
        held.finish(heard(yield_!(3)));
        yield_!(4);
    }

    a_receiver_taken_by_value_waits_as_an_operand {
        let (first, second) = (guard(1), guard(2));
        first.finish(heard(yield_!(3)));
    }

    the_rest_of_a_temporary_outlives_a_literal_made_from_its_field {
        for item in (Record {
            spare: record(1).spare,
            guard: guard(heard(yield_!(2))),
            count: 3,
            name: String::new(),
            items: list(4),
        }).items {
            yield_!(eat(item));
        }
    }

    let_else_drops_what_did_not_match_before_its_block {
        let Choice::Empty = choice(heard(yield_!(1))) else { note(2); return; };
    }

    a_break_gives_its_value_to_a_let_that_the_block_shadows {
        let value = 'block: {
            yield_!(1);
            let value = guard(2);
            if coin() { break 'block 3; }
            4
        };
        note(value);
    }

    a_closure_that_reads_a_field_learns_its_signature_from_the_call {
        let rec = record(1);
        yield_!(rec.items.iter().map(|item| item.plus(rec.count)).sum::<u32>());
    }

    a_method_can_consume_what_a_box_holds {
        let boxed = Box::new(guard(1));
        yield_!((*boxed).finish(2));
    }

    a_format_string_can_be_a_macro_with_brackets {
        say(&format!(concat!["{}", "!"], heard(yield_!(1))));
        say(&format!(concat!["none"]));
    }

    a_let_drops_its_leftovers_before_what_its_value_matched {
        let (n, _) = match guard(1) { _ => (heard(yield_!(2)), guard(3)) };
    }

    a_discarded_branch_outlives_what_it_binds {
        if let Some(n) = guard(heard(yield_!(1))).poll() { guard(2) } else { guard(3) };
        match (guard(4), maybe(5)) { (_, Some(_)) => guard(heard(yield_!(6))), (_, None) => guard(7) };
    }

    an_operand_waits_ahead_of_the_temporaries_in_the_head_of_an_if_let {
        if let Some(n) = Guard::with(guard(1), mix(guard(2).peek(), heard(yield_!(3)))).poll() { note(n); }
    }

    a_let_extends_a_block_that_yields {
        let held = &{ yield_!(1); guard(2) };
        held.peek();
    }

    a_move_closure_can_consume_its_capture_by_a_method {
        let held = guard(1);
        let finish = move || held.finish(2);
        finish();
        yield_!(3);
    }

    a_local_can_be_consumed_by_the_right_of_a_lazy_operator {
        let (first, second) = (guard(1), guard(2));
        if coin() || first.finish(3) > 0 { note(4); }
        if coin() && second.finish(5) > 0 { note(6); }
        yield_!(7);
    }

    a_match_can_move_out_of_a_box {
        let boxed = Box::new(guard(1));
        match *boxed { held => { held.peek(); } }
        yield_!(2);
    }

    a_local_can_move_inside_an_assertion {
        let held = guard(1);
        assert!(Some(held).is_some());
        yield_!(2);
    }

    a_let_drops_its_leftovers_before_its_temporaries {
        let (n, _) = (heard(yield_!(1)), guard(2).child());
    }

    a_discarded_value_is_dropped_before_its_temporaries {
        guard(heard(yield_!(1))).child();
    }

    a_matched_value_lives_to_the_end_of_its_statement {
        mix(match guard(1) { _ => 2 }, heard(yield_!(3)));
    }

    an_arm_gives_its_value_to_a_let_that_its_pattern_shadows {
        let value = match maybe(1) { Some(value) => eat(value), None => heard(yield_!(2)) };
        yield_!(value);
    }

    an_unused_closure_borrows_a_field {
        let held = guard(1);
        let _unused = || mix(held.id, 2);
        yield_!(3);
    }

    a_key_of_a_macro_is_a_variable_that_was_copied {
        let key = note(1);
        yield_!(mix(key, 2));
        while more() { yield_!(3); }
        yield_!(entry!(key: 4));
    }

    a_macro_is_given_a_field_after_another_has_moved {
        finally!({ note(1); });
        let rec = record(2);
        drop(rec.spare);
        yield_!(3);
        yield_!(entry!(rec.count => 4));
        let _last = guard(5);
    }

    a_pattern_leaves_a_part_of_a_macros_value {
        let n = note(1);
        let (first, _) = same!((guard(n), guard(guard(2).peek())));
        let (Some(second), _): (Option<Guard>, _) = same!((Some(guard(n)), guard(3))) else { unreachable!() };
        yield_!(first.plus(second.peek()));
    }

    a_macro_of_the_body_names_a_field_after_another_has_moved {
        finally!({ note(1); });
        let mut rec = record(2);
        drop(rec.spare);
        macro_rules! local { () => { rec.count += 1 }; }
        local!();
        shift!(rec.count);
        yield_!(rec.count);
    }

    a_closure_consumes_a_variable_that_is_assigned_again {
        let mut held = guard(1);
        let _finish = |n| held.finish(n);
        held = guard(2);
        yield_!(held.peek());
    }

    a_closure_outlives_the_block_of_what_it_owns {
        let (_first, _second);
        { let held = guard(1); _first = move || held.peek(); }
        { let held = guard(2); yield_!(3); _second = || held.len(); }
        yield_!(4);
    }

    one_part_is_assigned_to_what_may_have_moved {
        let mut held = guard(1);
        if coin() { drop(held); }
        yield_!(2);
        (held, _) = (guard(guard(3).peek()), guard(4));
        yield_!(held.peek());
    }

    a_closure_that_reads_nothing_of_a_box_leaves_it {
        let boxed = Box::new(guard(1));
        let _idle = move || { let _ = *boxed; };
        yield_!(2);
    }

    a_closure_that_copies_a_field_behind_a_pointer_leaves_it {
        let (boxed, shared) = (Box::new(guard(1)), std::rc::Rc::new(guard(2)));
        let sum = apply(|n| n + boxed.id + shared.id, 3);
        yield_!(sum);
    }

    a_move_closure_takes_a_wrapper_only_through_its_deref {
        let (kept, taken) = (traced(record(1)), traced(guard(2)));
        let sum = apply(move |n| n + kept.0.count + taken.id, 3);
        yield_!(sum);
    }

    a_move_closure_that_matches_nothing_leaves_a_field {
        let rec = record(1);
        let _idle = move || match rec.items { _ => {} };
        yield_!(2);
    }

    a_move_closure_takes_what_a_closure_in_it_borrows {
        let held = guard(1);
        let read = move || apply(|n| held.plus(n), 2);
        yield_!(read());
    }

    a_closure_that_passes_on_a_mutable_reference_outlives_its_call {
        let (row, held) = (list(1).leak(), guard(2));
        let mut read = move || held.plus(last(row).id);
        read();
        yield_!(3);
    }

    a_call_consumes_a_closure_that_moves_a_field {
        let rec = record(1);
        let spend = move || drop(rec.items);
        spend();
        yield_!(rec.count);
    }

    a_closure_comes_from_one_arm {
        let read = match Some(guard(1)) { Some(held) => move || held.peek(), None => unreachable!() };
        yield_!(read());
        yield_!(2);
    }

    an_assignment_that_only_copies_leaves_its_value {
        let (rec, held, wrapped) = (record(1), guard(2), Wrap(guard(3)));
        let (count, id, taken);
        Record { count, .. } = rec;
        Guard { id } = held;
        Wrap(taken) = wrapped;
        yield_!(taken.plus(count + id));
    }

    a_boxed_slice_is_consumed_as_the_edition_says {
        let row = list(1).into_boxed_slice();
        let count = row.into_iter().count();
        yield_!(count as u32);
    }

    an_assignment_to_a_unit_struct_leaves_its_value {
        let token = Token;
        Token = token;
        yield_!(1);
    }

    a_closure_borrows_what_is_assigned_later {
        let mut rec = record(1);
        let mut bump = |n| rec.guard.bump(n);
        bump(2);
        yield_!(3);
        rec.guard = guard(4);
        yield_!(rec.guard.peek());
    }

    a_method_beside_a_macro_consumes_a_local_before_a_cleanup {
        finally!({ note(1); });
        let held = guard(2);
        if coin() { held.finish(through!(3)); }
        let _last = guard(4);
        yield_!(5);
    }

    one_branch_calls_a_closure_that_moves_a_field {
        let rec = record(1);
        let spend = move || drop(rec.items);
        if coin() { spend(); }
        yield_!(rec.count);
    }

    a_closure_that_a_method_consumes_is_taken_before_its_arguments {
        let held = guard(1);
        let finish = move |n: u32| held.finish(n);
        let later = guard(2);
        finish(heard(yield_!(3)));
    }

    only_a_macro_ends_a_loop {
        let held = guard(1);
        loop { note(through!(match perhaps(2).filter(|_| more()) { Some(n) => n, None => break })); }
        yield_!(3);
        'rows: loop { yield_!(4); through!(if !more() { break 'rows }); }
        yield_!(5);
    }

    a_macro_skips_a_turn_of_a_loop_that_moves_nothing {
        let mut kept = Vec::new();
        for n in 0..2 { kept.push(or_continue!(maybe(n))); }
        yield_!(3);
    }

    a_loop_with_a_macro_that_does_not_jump_may_move_a_local {
        let held = guard(1);
        for n in 0..2 { logged!("{n}"); if coin() { continue; } if coin() { eat(held); break; } }
        yield_!(2);
    }

    a_block_before_a_cleanup_ends_with_a_loop_that_is_left {
        finally!({ note(1); });
        { yield_!(2); loop { if !more() { break; } } };
    }

    an_arm_assigns_to_what_another_moves {
        let mut held = guard(1);
        match coin() { true => held = guard(2), false => drop(held) }
        yield_!(3);
    }

    a_closure_passes_on_a_copy_that_a_closure_has_made {
        let (most, held) = (perhaps(1).map(|n: u32| n * 2), guard(2));
        let report = move || held.plus(std::convert::identity(most).unwrap_or(0));
        report();
        yield_!(3);
    }

    a_receiver_that_a_closure_has_made_is_copied_before_a_yield {
        let mut most = Some(note(1)).map(|n| n + 1);
        note(most.unwrap_or({ most.take(); heard(yield_!(3)) }));
    }

    a_move_closure_copies_a_reference_out_of_a_value_with_a_drop {
        struct Session<'a> { names: &'a (String,) }
        impl Drop for Session<'_> { fn drop(&mut self) { note(1); } }
        let session = Session { names: Box::leak(Box::new((String::new(),))) };
        let width = move || session.names.0.len() as u32;
        yield_!(width());
    }

    a_method_of_a_box_comes_before_one_that_consumes_its_contents {
        struct Counter(Guard);
        impl Iterator for Counter { type Item = u32; fn next(&mut self) -> Option<u32> { Some(1) } }
        impl Counter { fn nth(self, _: usize) -> Option<u32> { None } }
        let mut boxed = Box::new(Counter(guard(1)));
        let n = boxed.nth(0).unwrap_or(0);
        yield_!(n);
    }

    the_arguments_of_a_call_replace_the_receiver_that_it_consumes {
        let (mut held, mut whole) = (guard(1), record(2));
        held.finish({ held = guard(3); 4 });
        whole.guard.finish({ whole.guard = guard(5); 6 });
        yield_!(7);
    }

    a_receiver_that_its_arguments_may_assign_anew {
        let mut held = guard(1);
        let kept = held.with(if coin() { held = guard(2); held.peek() } else { 3 });
        yield_!(4);
    }

    a_macro_assigns_to_a_name_that_looks_like_a_field {
        macro_rules! fill { ($owner:ident . $name:ident = $value:expr) => { $name = $value }; }
        let mut held = guard(1);
        eat(held);
        fill!(state.held = guard(2));
        yield_!(3);
    }

    a_closure_consumes_what_a_macro_sets_anew {
        macro_rules! reset { ($held:ident) => { $held = guard(2) }; }
        let mut held = guard(1);
        let _finish = || held.finish(0);
        reset!(held);
        yield_!(3);
    }

    a_closure_consumes_what_the_next_turn_sets_anew {
        let (mut held, mut _finish);
        for turn in 0..2 { held = guard(turn); yield_!(turn); _finish = || held.finish(0); }
    }

    a_closure_that_tests_nothing_leaves_a_box {
        mod parts { pub struct Held(pub crate::harness::Guard); }
        let boxed = Box::new(parts::Held(guard(1)));
        let test = move || { let parts::Held(_) = *boxed; };
        test();
        yield_!(2);
    }

    a_closure_copies_the_parts_of_a_field_of_a_value_with_a_drop {
        struct Size { width: u32, height: u32 }
        struct Window { size: Size }
        impl Drop for Window { fn drop(&mut self) { note(9); } }
        let window = Window { size: Size { width: 2, height: 3 } };
        let area = move || { let Size { width, height } = window.size; width * height };
        yield_!(area());
        note(1);
    }

    a_closure_that_reborrows_is_copied_into_a_call {
        fn read(number: &u32) -> u32 { *number }
        let (number, held): (&mut u32, _) = (Box::leak(Box::new(4)), guard(1));
        let inner = |value| read(number) + value;
        let outer = move || held.peek() + apply(inner, 1);
        note(outer());
        yield_!(2);
        note(3);
    }

    a_closure_is_assigned_with_a_local_that_a_macro_declares {
        macro_rules! hold { ($name:ident) => { let $name = guard(1); }; }
        let read;
        { hold!(held); read = move || held.peek(); }
        note(read());
        yield_!(2);
        note(3);
    }

    an_empty_array_stays_where_it_is_taken_apart {
        let (none, held): ([Guard; 0], _) = ([], guard(1));
        let read = move || { [] = none; held.peek() };
        note(read());
        yield_!(2);
        note(3);
    }

    a_method_has_the_name_of_the_replays_own {
        struct Target(Guard);
        impl Target { fn hit(&self) -> u32 { self.0.peek() } }
        let target = Target(guard(1));
        target.hit();
        yield_!(2);
    }

    an_overloaded_update_runs_its_left_side_first {
        fn chosen(text: &mut String, _: Guard) -> &mut String { text }
        let (mut text, mut held) = (String::new(), guard(1));
        *chosen(&mut text, held) += { held = guard(2); "more" };
        yield_!(3);
    }

    an_array_whose_type_is_a_macro_is_assigned_anew {
        macro_rules! two { () => { [Guard; 2] }; }
        let mut both: two!() = [guard(1), guard(2)];
        both = [guard(3), guard(4)];
        note(5);
        yield_!(6);
        drop(both);
    }

    a_closure_takes_only_the_number_of_a_field {
        struct Owner { pair: (u32, [String; 0]) }
        impl Drop for Owner { fn drop(&mut self) { note(9); } }
        let owner = Owner { pair: (1, []) };
        note((move || { let (number, []) = owner.pair; number })());
        yield_!(2);
    }

    a_method_on_a_last_use_infers_its_arguments_from_the_expected_type {
        struct Host(Guard);
        impl Host {
            fn lend<T>(&self, value: T) -> T { note(size_of::<T>() as u32); value }
            fn spend<T>(self, value: T) -> T { note(size_of::<T>() as u32); value }
            fn boxed(self, value: u32) -> Box<u32> { Box::new(value) }
        }
        let [first, second, third, fourth] = [1, 2, 3, 4].map(|id| Host(guard(id)));
        let _: &[u8] = first.lend(&[1, 2]);
        let _: &[u8] = second.spend(&[1, 2]);
        let _: Box<dyn std::fmt::Debug> = third.boxed(5);
        let _: &u32 = &fourth.boxed(6);
        yield_!(7);
    }

    a_thread_local_hides_a_local {
        let depth = std::cell::Cell::new(1);
        note(depth.get());
        let depth = std::cell::Cell::new(2);
        yield_!(depth.get());
        { thread_local!(static depth: std::cell::Cell<u32> = std::cell::Cell::new(3)); note(depth.get()); }
    }

    a_later_local_hides_no_function_that_a_definition_has_as_a_key {
        macro_rules! call { ($function:ident : $argument:expr) => { $function($argument) } }
        macro_rules! noted { () => { call!(note: 1) } }
        let note = |number: u32| number * 100;
        yield_!(noted!());
        yield_!(note(2));
    }

    a_closure_has_a_pattern_that_is_configured_out {
        let number = 1;
        note(number);
        let number = 2;
        yield_!((|#[cfg(any())] &number| number)());
    }

    a_closure_takes_the_box_whose_mutable_reference_it_moves {
        fn boxed(tag: u32) -> Box<(&'static mut u32, Guard)> { Box::new((Box::leak(Box::new(0)), guard(tag))) }
        let mut owner = boxed(1);
        let _closure = || { let _lent = owner.0; };
        owner = boxed(2);
        yield_!(3);
    }

    a_receiver_is_gone_or_stays_when_its_arguments_jump_away {
        let (spent, mut lent) = (guard(1), guard(2));
        'call: { spent.with(if coin() { break 'call } else { 3 }); }
        'call: { lent.bump(if coin() { break 'call } else { 4 }); }
        yield_!(5);
        let mut again = guard(6);
        while more() { again.with(if coin() { break } else { 7 }); yield_!(8); again = guard(9); }
        yield_!(10);
    }
}
