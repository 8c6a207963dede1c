//! The order of operands and of temporaries.

regressions! {
    refused by Neither;

    a_receiver_in_a_head_is_read_before_its_arguments {
        let mut n = note(1);
        if let Some(m) = n.checked(n.shifted().peek()) { yield_!(m); }
    }

    a_callee_in_a_head_is_read_before_its_arguments {
        let mut c = cursor(1);
        if let Some(m) = perhaps((c.step)(c.shifted().peek())) { yield_!(m); }
    }

    a_receiver_and_a_callee_are_copied_before_a_yield {
        let (mut n, mut c) = (note(1), cursor(2));
        note(n.joined({ yield_!(3); n.shift() }));
        note((c.step)({ yield_!(4); c.shift() }));
    }

    a_closure_argument_captures_before_a_yield {
        let (first, second) = (guard(1), guard(2));
        apply(move |x| first.plus(x), heard(yield_!(3)));
    }

    a_failed_assertion_stays_failed_while_its_message_yields {
        let mut holds = note(0) == 1;
        assert!(holds, "{}", { yield_!(1); holds = true; holds });
        yield_!(2);
    }

    a_local_is_read_before_a_raw_pointer_changes_it {
        let mut n = note(1);
        let pointer = &raw mut n;
        mix(n, { unsafe { *pointer = 5 }; heard(yield_!(2)) });
    }

    a_static_is_read_before_a_yield {
        static mut TOTAL: u32 = 0;
        unsafe { TOTAL = 1; mix(TOTAL, { TOTAL += 1; heard(yield_!(1)) }); }
    }

    an_extending_let_keeps_its_order_and_drops_its_other_temporaries {
        let mut n = note(1);
        let (m, held) = (n, &n.shifted());
        held.plus(m);
        let pair = (guard(2).peek(), &derived(&guard(3)));
        yield_!(4);
    }

    an_extended_temporary_waits_for_a_yield_beside_it {
        let both = [&guard(1), &guard(heard(yield_!(2)))];
        both[0].peek();
    }

    a_call_extends_nothing {
        let _ = derived(&guard(1));
        let (n, _) = (2, derived(&guard(3)));
        let _ = derived(&guard(heard(yield_!(n))));
    }

    a_discarded_break_value_outlives_its_block {
        'block: { let _held = guard(1); yield_!(2); break 'block guard(3); };
    }

    a_guard_runs_with_the_bindings_of_each_alternative {
        match (note(1), note(2)) { (n, _) | (_, n) if note(n) == 2 => { yield_!(n); } _ => {} }
    }

    a_guard_cannot_change_which_place_is_matched {
        let mut at = slot(1);
        match node(1).cells[at] { _ if { yield_!(1); at.shift() > 9 } => {} n => { note(n); } }
    }

    an_index_is_kept_while_a_later_one_yields {
        let (table, at) = ([[1, 2, 3], [4, 5, 6], [7, 8, 9]], slot(1));
        if let 5 = table[at][slot(heard(yield_!(1)))] { note(2); }
        note(same!(table[at])[slot(heard(yield_!(3)))]);
        match same!(table[at][0]) { _ if { yield_!(4); false } => {} n => { note(n); } }
    }

    an_if_let_guard_holds_its_value_through_the_arm {
        match note(0) { 0 if let Some(_) = maybe(1) => { yield_!(2); } _ => {} }
    }

    a_closure_takes_only_what_its_pattern_binds {
        let rec = record(1);
        apply(move |x| { let Record { count, .. } = rec; count + x }, 2);
        yield_!(3);
    }

    a_closure_and_a_range_are_temporaries_like_any_other {
        let held = guard(1);
        for n in (move || held.range())() { yield_!(n); }
        match (guard(2)..guard(3)).start.peek() { n => { yield_!(n); } }
    }

    a_repeat_of_one_moves_its_element {
        let _held = [guard(1); ONE];
        yield_!(2);
    }

    another_variant_called_some_is_not_an_option {
        let value = odd(1);
        if let Odd::Some(n) = value { note(n); }
        yield_!(2);
    }

    a_macro_sees_the_variable_that_rust_would_give_it {
        let size = size(1);
        yield_!(through!(apply(|size: u32| size * 2, 2)));
        let key = 3;
        let key = key + 1;
        yield_!(entry!(key: 0));
    }

    a_format_string_takes_the_address_that_it_would {
        let shared = std::rc::Rc::new(1);
        let address = format!("{:p}", shared);
        while more() { yield_!(u32::from(format!("{shared:p}") == address)); }
        note(*shared);
    }

    a_raw_pointer_keeps_its_box_alive {
        let boxed = Box::new(guard(1).peek());
        let pointer = &raw const *boxed;
        yield_!(2);
        note(unsafe { *pointer });
    }

    a_cleanup_does_not_copy_a_place_that_a_macro_stands_for {
        finally!({ note(1); });
        let mut c = cursor(2);
        same!(c).pos += 1;
        yield_!(c.pos);
    }

    a_cleanup_has_one_static {
        finally!({ static RUNS: std::sync::Mutex<u32> = std::sync::Mutex::new(0); note(std::mem::replace(&mut RUNS.lock().unwrap(), 1)); });
        yield_!(1);
    }

    a_tail_and_its_cleanup_follow_the_edition {
        yield_!({ let _held = guard(1); finally!({ note(2); }); guard(3).peek() });
        note(guard(4).plus({ finally!({ note(5); }); guard(6).peek() }) + guard(7).peek());
    }

    a_tail_and_its_cleanup_follow_the_edition_in_a_head {
        if { finally!({ note(1); }); guard(2).peek() > 0 } && coin() { yield_!(3); }
        while let Some(n) = { finally!({ note(4); }); guard(5).poll().filter(|_| more()) } { yield_!(n); }
        for n in { finally!({ note(6); }); guard(7).range() } { yield_!(n); }
    }

    a_tail_with_a_macro_and_its_cleanup_follow_the_edition {
        yield_!({ finally!({ note(1); }); guard(2).plus(through!(3)) });
    }

    the_tail_of_a_handler_follows_the_edition {
        mix(try_!(u8, { guard(1).peek() }).unwrap(), note(2));
        mix(try_!(u8, { note(3); guard(4).peek() }).unwrap(), heard(yield_!(5)));
    }

    a_destructuring_assignment_drops_its_temporaries_before_it_assigns {
        let mut held = guard(1);
        (held, _) = (guard(guard(2).peek() + heard(yield_!(3))), guard(4));
        held.peek();
    }

    a_let_extends_a_temporary_with_a_macro_before_a_cleanup {
        finally!({ note(1); });
        let both = [&guard(2), &guard(through!(3))];
        both[0].peek();
        yield_!(4);
    }

    the_first_iterable_of_a_genexpr_is_an_operand {
        let rec = record(1);
        for n in genexpr!((eat(item)) for item in (rec.items) if (true)) { yield_!(n); }
        for n in genexpr!((n) for n in (0..heard(yield_!(2))) if (true)) { yield_!(n); }
        for n in genexpr!((n) for n in (guard(3).range()) if ({ #[cfg(any())] note(4); true })) { yield_!(n); }
    }

    a_lookup_fails_before_a_later_index_yields {
        let (rows, at) = (vec![[1, 2], [3, 4]], slot(1) + usize::from(coin()));
        note(rows[at][heard(yield_!(2)) as usize % 2]);
        note([[1, 2], [3, 4]][at + usize::from(coin())][heard(yield_!(3)) as usize % 2]);
    }

    a_lookup_fails_before_an_operator_or_a_method_yields {
        let (mut row, mut numbers, at) = (list(1), vec![1, 2], slot(1) + usize::from(coin()));
        let by_reference = at + usize::from(coin());
        if coin() { row[at] += heard(yield_!(2)); }
        if coin() { row[at].bump(heard(yield_!(3))); }
        if coin() { numbers[by_reference] += { yield_!(4); &1 }; }
        numbers[at] += heard(yield_!(5));
    }

    a_field_of_a_wrapper_itself_waits_for_a_yield {
        let mut wrapper = traced(cursor(1));
        wrapper.0.pos += heard(yield_!(2));
        view(&wrapper.0.pos, heard(yield_!(3)));
    }

    an_overloaded_index_is_called_once_and_in_turn {
        let mut cells = Cells([1, 2, 3]);
        cells[slot(1)] += heard(yield_!(2));
        note(cells[slot(heard(yield_!(3)))]);
        note(u32::from(cells[1] == heard(yield_!(4))));
    }

    a_shared_borrow_keeps_the_target_of_a_reference_that_then_changes {
        let (mut n, mut c) = (node(1), cursor(2));
        view(&n.value, { yield_!(1); n.shift() });
        say(&format!("{} {}", c.node.value, { yield_!(2); c.shift() }));
    }

    a_failed_assertion_compares_once {
        assert_eq!(guard(1), guard(2), "{}", heard(yield_!(3)));
        let held = guard(7);
        assert_ne!(guard(4), guard(5), "{}", held.finish(heard(yield_!(6))));
        yield_!(8);
    }

    a_destructuring_assignment_drops_what_it_leaves_before_it_assigns {
        let mut held = guard(1);
        (held, _) = { yield_!(2); (guard(3), guard(4)) };
        Record { guard: held, .. } = { yield_!(5); record(6) };
        held.peek();
    }

    a_loop_that_is_an_operand_drops_the_temporaries_of_its_head {
        let _ = (for n in guard(1).range() { yield_!(n); }, note(2));
    }

    a_last_loop_drops_the_temporaries_of_its_head_before_the_locals {
        let _held = guard(1);
        for item in &list(guard(2).peek()) { yield_!(item.id); }
    }

    a_raw_borrow_extends_a_temporary {
        let _pointer = &raw const *&guard(1);
        yield_!(2);
    }

    an_inclusive_range_extends_nothing {
        let (_start, n) = (&guard(1), note(2));
        let _ = &guard(3)..=&guard(4);
        yield_!(n);
    }

    a_mutable_borrow_of_a_literal_is_extended {
        let mut n = note(1);
        let chosen = if coin() { &mut n } else { &mut 0 };
        *chosen += 1;
        yield_!(n);
    }

    a_let_extends_a_temporary_beside_a_cleanup {
        let Borrows { number, guard: extended } =
            Borrows { number: { finally!({ note(1); }); guard(2).peek() }, guard: &guard(3) };
        extended.plus(number);
        yield_!(4);
    }

    a_match_that_is_an_argument_keeps_its_temporaries {
        eat_both(match choice(1) { Choice::Empty => guard(heard(yield_!(2))), _ => guard(3) }, note(4), guard(5));
        mix(if let Some(_) = guard(6).poll() { heard(yield_!(7)) } else { 8 }, note(9));
    }

    a_borrow_of_an_element_of_a_local_waits_for_a_yield {
        let (row, mut at) = (list(1), slot(2));
        look(&row[at], { at.shift(); heard(yield_!(3)) });
        let (_, n): (&Option<u32>, _) = (&None, heard(yield_!(4)));
        note(n);
    }

    a_closure_waits_in_a_tuple {
        let held = guard(1);
        let read = move || held.peek();
        let pair = (read, heard(yield_!(2)));
        yield_!(pair.0());
    }

    a_failed_assertion_prints_what_it_compared {
        let mut n = node(1);
        assert_eq!(n.value, 2, "{}", { yield_!(3); n.shift() });
    }

    a_slice_is_found_after_its_index {
        let mut cells: &[u32] = &node(1).cells;
        note(cells[{ yield_!(2); cells = &node(2).cells; 0 }]);
    }

    a_guard_changes_a_place_that_its_bindings_lead_to {
        let mut cells = [Some(1); 3];
        match slot(1) { at if { if let Some(ref mut cell) = cells[at] { *cell += 5; yield_!(2); } true } => {} _ => {} }
        yield_!(cells[1].unwrap());
    }

    the_bindings_of_a_guard_are_dropped_before_its_arms {
        match Some(guard(1)) { Some(outer) if let Some(inner) = Some(guard(2)) => { yield_!(3); } _ => {} }
    }

    an_element_that_yields_is_updated_by_a_variable {
        let (mut row, mut cells, by, mut step) = ([guard(1), guard(2)], [1, 2], 3, 4);
        row[{ yield_!(5); 0 }] += by;
        cells[{ yield_!(6); step = 7; 1 }] += step;
        let at = 0;
        row[at + 1] += heard(yield_!(cells[1]));
    }

    a_cast_of_a_static_is_read_before_a_yield {
        static mut COUNT: u8 = 0;
        unsafe { COUNT = 1; note((COUNT as u32).max({ COUNT = 5; heard(yield_!(2)) })); }
    }

    a_value_that_is_matched_by_reference_outlives_a_later_yield {
        mix(match Some(guard(1)) { Some(ref held) => held.peek(), None => 0 }, heard(yield_!(2)));
    }

    the_temporaries_of_a_break_are_dropped_in_their_turn {
        note(loop { yield_!(1); if true { let _held = guard(2); break guard(3).peek() } });
        note(loop { yield_!(4); (guard(5), break guard(6).peek()); });
    }

    a_pattern_takes_part_of_a_value_with_temporaries {
        let (kept, _) = (guard(1), look(&guard(2), heard(yield_!(3))));
        let Some((other, _)): Option<(Guard, Guard)> = perhaps((derived(&guard(4)), { yield_!(5); guard(6) })) else {
            return;
        };
    }

    what_a_let_leaves_is_dropped_before_the_temporaries_of_a_tail_with_a_cleanup {
        let Record { count, .. } = record({ finally!({ note(1); }); guard(2).peek() });
        let (first, _): (Guard, _) = (guard(3), guard({ finally!({ note(4); }); guard(5).peek() }));
        let _ = guard({ finally!({ note(6); }); guard(7).peek() });
        let (Some(n), _) = (Some(count), guard({ finally!({ note(8); }); guard(9).peek() })) else { unreachable!() };
        yield_!(first.plus(n));
    }

    no_raw_pointer_leads_to_a_temporary {
        let _pointer = &raw const *&guard(1);
        note(node(2).cells[slot(3)].joined(heard(yield_!(4))));
    }

    a_yield_beside_a_tail_with_a_cleanup_drops_its_own_temporaries {
        mix({ finally!({ note(1); }); guard(2).peek() }, heard(yield_!(guard(3).peek())));
    }

    a_tail_with_a_cleanup_is_an_argument_of_a_macro {
        say(&format!("{} {}", guard(1), { finally!({ note(2); }); guard(3).peek() }));
        assert!({ finally!({ note(4); }); guard(5).peek() < 100 }, "{}", guard(6));
        assert_eq!(guard(7), guard(8), "{}", { finally!({ note(9); }); guard(10).peek() });
        yield_!(11);
    }

    a_macro_in_one_branch_gives_what_a_pattern_leaves {
        let (n, _) = (note(1), if coin() { format!("{}", guard(2)) } else { String::new() });
        let (m, _) = (heard(yield_!(n)), if coin() { format!("{n}") } else { String::new() });
        yield_!(m);
    }

    the_else_of_a_let_runs_after_its_extended_temporaries {
        'bound: {
            let Ok(first) = &attempt(guard(1).child()).map_err(guard) else { note(2); break 'bound };
            let n = first.peek();
            let Ok(ref second) = attempt(guard(3)).map_err(guard) else { yield_!(4); break 'bound };
            let m = second.peek();
            yield_!(n + m);
        }
    }

    the_test_of_an_assertion_drops_its_temporaries_before_the_message {
        assert!(guard(1).plus(heard(yield_!(2))) == 0, "{}", note(3));
    }

    an_argument_after_a_yield_moves_before_the_next_is_evaluated {
        let (taken, later) = (guard(1), guard(2));
        let both = eat_both;
        both(guard(heard(yield_!(3))), 4, taken);
        let (sum, last, _kept) = (|a, b: Guard, c: u32| a + c, later, guard(5));
        sum(heard(yield_!(6)), last, risk(7));
    }

    the_bindings_after_the_rest_of_an_array {
        let [first, .., third, fourth] = [guard(1), guard(2), guard(3), guard(4)];
        yield_!(5);
    }

    the_head_of_an_if_let_outlives_an_else_with_a_cleanup {
        if let Some(n) = guard(1).poll() { note(n) } else { finally!({ note(2); }); guard(3).peek() };
        yield_!(4);
    }

    an_assignment_in_a_guard_that_yields {
        let mut kept = guard(1);
        match maybe(2) { Some(found) if { yield_!(3); kept = found.child().child(); coin() } => {} _ => {} }
    }

    a_literal_takes_its_type_from_the_cast_of_its_block {
        note(({ yield_!(1); 1.00000005960464477539062501 } as f32).to_bits());
        note(({ yield_!(2); 5_000_000_000 } as u64 >> 8) as u32);
    }

    a_macro_is_redefined_after_another_has_called_it {
        macro_rules! number { () => { 1 }; }
        {
            yield_!(through!(number!()));
            macro_rules! number { () => { 2 }; }
            yield_!(number!());
        }
    }

    an_extended_value_keeps_its_other_temporaries_through_an_index {
        let n = { let item = &list(guard(1).peek())[slot(0) % 1]; let n = item.peek(); yield_!(2); n };
        let ref item = list(guard(3).peek())[slot(0) % 1];
        let m = item.peek();
        yield_!(n + m);
    }

    a_block_among_the_arguments_of_a_late_borrow_leaves_its_temporaries {
        let n = note(1);
        note(n.max({ guard(2).plus(n + heard(yield_!(3))) }));
    }

    a_statement_in_a_guard_that_yields_drops_its_value_first {
        match maybe(1) { Some(found) if { found.child().child(); heard(yield_!(2)) < 9 } => {} _ => {} }
    }

    a_macro_calls_one_that_is_defined_after_it {
        let mut n = note(1);
        macro_rules! outer { () => { inner!() }; }
        macro_rules! inner { () => { n += 10 }; }
        { macro_rules! inner { () => { () }; } inner!(); }
        #[cfg(any())]
        macro_rules! inner { () => { () }; }
        note(n + { outer!(); heard(yield_!(2)) });
    }

    an_element_and_an_item_that_are_configured_out {
        let (kept, step) = (guard(1), |n: u32| n + 100);
        let all = vec![#[cfg(any())] kept, guard(2)];
        { #[cfg(any())] fn step(n: u32) -> u32 { n } yield_!(step(3)); }
    }

    a_tail_that_is_left_drops_its_operands_among_its_temporaries {
        let first = { yield_!(1); (guard(2), guard(3).child().with(risk(4))) };
        let second = if coin() { yield_!(5); (guard(6), guard(7)) } else { (guard(8), guard(9).child().with(risk(1))) };
        let third = match coin() { true => (guard(2), derived(&guard(3)).with(risk(4))), _ => { yield_!(5); first } };
        let fourth = { (guard(6), guard(7).child().with(risk(8))) };
        yield_!(9);
    }

    a_loop_that_may_move_a_local_drops_the_temporaries_of_its_head {
        let held = guard(1);
        { let inner = guard(2); for _ in guard(3).range() { if coin() { eat(held); break; } } }
        yield_!(4);
    }

    a_pattern_with_no_value_keeps_its_type {
        let (width, height): (f32, f32);
        (width, height) = (1.0, 3.0);
        yield_!(1);
        say(&format!("{}", width / height));
    }

    a_block_in_the_head_of_a_loop_that_moves_a_local {
        let mut held = guard(1);
        for _ in { guard(2).range() } { held = guard(3); eat(held); }
        yield_!(4);
    }

    a_tail_that_is_left_drops_its_receiver_among_its_temporaries {
        let kept = { yield_!(1); guard(2).with(guard(3).plus(risk(4))) };
    }

    a_pattern_that_leaves_something_shadows_what_its_value_reads {
        let n = note(1);
        let (first, _, n) = (guard(heard(yield_!(2))).child(), guard(3), guard(n));
        yield_!(4);
    }

    a_struct_pattern_with_no_value_gives_its_types {
        struct Size { width: f32, height: f32 }
        let Size { width, height };
        (width, height) = (1.0, 3.0);
        yield_!(1);
        say(&format!("{}", width / height));
    }

    a_tail_that_is_left_drops_its_callee_among_its_temporaries {
        let held = guard(1);
        let finish = move |n: u32| held.finish(n);
        let n = { yield_!(2); finish(guard(3).plus(risk(4))) };
    }

    an_item_that_follows_a_macro_is_seen_by_its_whole_block {
        fn helper() -> u32 { 1 }
        let n = { yield_!(helper()); macro_rules! two { () => { 2 }; } fn helper() -> u32 { two!() } helper() };
        yield_!(n);
    }

    an_item_reaches_a_macro_by_way_of_another {
        macro_rules! number { () => { 1 }; }
        macro_rules! indirect { () => { number!() }; }
        { note(0); macro_rules! number { () => { 2 }; } fn helper() -> u32 { indirect!() } yield_!(helper()); }
    }

    a_ref_behind_a_reference_extends_nothing {
        let (&ref number, _) = (&1, guard(2));
        yield_!(3);
    }

    a_macro_under_another_name_changes_a_local {
        let mut n = 1;
        macro_rules! bump { () => { n += 1 }; }
        use bump as other;
        mix(n, { other!(); heard(yield_!(3)) });
    }

    a_macro_assigns_to_its_key {
        macro_rules! fill { ($name:ident: $value:expr) => { $name = $value; }; }
        let held;
        fill!(held: guard(1));
        yield_!(2);
    }

    an_assertion_leaves_the_temporaries_of_its_sides {
        let unit = { let held = guard(1); yield_!(2); assert_eq!(guard(3).peek(), guard(3).peek()) };
        let both = (assert_ne!(guard(4).peek(), { yield_!(5); 0 }), assert_eq!({ yield_!(6); 7 }, guard(7).plus(0) * 0 + 7), yield_!(8));
        finally!({ note(9); });
        assert_ne!(guard(10).peek(), 0)
    }

    a_closure_borrows_a_local_that_a_macro_declares {
        macro_rules! named { ($name:ident) => { let $name = guard(1); }; }
        let step = 2;
        yield_!(step);
        named!(held);
        (0..2).for_each(|n| { held.plus(n + step); });
        note(3);
    }

    a_sign_passes_the_type_of_a_cast_on {
        say(&format!("{}", -{ yield_!(1); 1.00000005960464477539062500001 } as f32));
    }

    a_local_in_the_frame_is_indexed_as_itself {
        struct Row(u32);
        impl std::ops::Index<u32> for Row { type Output = u32; fn index(&self, _: u32) -> &u32 { &1 } }
        impl std::ops::Index<u32> for &mut Row { type Output = u32; fn index(&self, _: u32) -> &u32 { &2 } }
        let mut row = Row(0);
        for _ in 0..2 { row.0 += 1; yield_!(row[0]); }
    }

    a_condition_that_is_left_drops_its_operands_among_its_temporaries {
        fn test(_: Guard, _: u32, _: u32) -> bool { coin() }
        if test(guard(1), guard(2).peek(), risk(3)) { yield_!(4); }
        if test(guard(5), guard(6).peek(), heard(yield_!(7))) { note(8); }
        let both = { yield_!(9); coin() } && test(guard(10), guard(11).peek(), risk(12));
        let either = coin() || test(guard(13), guard(14).plus(heard(yield_!(15))), risk(16));
        let tail = { eat_both(guard(17), guard(18).peek() + heard(yield_!(19)), guard(risk(20))) };
    }

    a_cast_keeps_its_scope {
        type Number = u8;
        say(&format!("{}", { type Number = f32; yield_!(1); 2.5 } as Number));
        say(&format!("{}", 'float: { yield_!(2); 1.00000005960464478 } as f32));
    }

    a_type_is_written_by_the_macro_before_it {
        macro_rules! number { () => { u8 }; }
        let small: number!() = 1;
        yield_!(1);
        macro_rules! number { () => { u64 }; }
        let large: number!() = 1;
        yield_!(2);
        note(size_of_val(&(small, large)) as u32);
    }

    a_unit_struct_in_a_let_moves_nothing {
        struct Loud;
        impl Drop for Loud { fn drop(&mut self) { note(1); } }
        let held = Loud;
        let Loud = held;
        yield_!(2);
    }

    an_argument_that_moves_whole_keeps_its_temporaries {
        let held: &Guard = Box::leak(Box::new(guard(1)));
        held.plus(held.peek() + guard(2).plus(heard(yield_!(3))));
    }

    a_cast_reaches_a_literal_past_a_cleanup {
        say(&format!("{}", { finally!({ note(1); }); 16777217.0000000001 } as f32));
    }

    the_value_of_a_block_with_a_cleanup_outlives_its_temporaries {
        let held = { finally!({ note(1); }); guard(2).child() };
        yield_!(3);
    }

    a_closure_owns_a_binding_with_a_capital {
        #[allow(non_snake_case)]
        let read = match Some(guard(1)) { Some(Kept) => move || Kept.peek(), _ => unreachable!() };
        read();
        yield_!(2);
    }

    a_cast_reaches_the_literal_of_a_labeled_block {
        say(&format!("{}", 'wide: { yield_!(1); if coin() { break 'wide 1 << 31 } 1 } as u64));
        say(&format!("{} {}", -{ yield_!(2); 3_000_000_000 } as i64, -{ yield_!(3); 0 } as f32));
    }

    a_guard_that_yields_drops_what_it_discards_before_its_temporaries {
        match note(1) {
            n if { let held = guard(n).child(); yield_!(2); (guard(n), guard(3).peek()); _ = guard(n); coin() } => {}
            _ => {}
        }
    }

    a_destructuring_assignment_drops_the_temporaries_of_a_cleaned_up_tail_first {
        let (mut held, mut n) = (guard(1), 0);
        (held, n) = (guard(2), { finally!({ note(3); }); guard(4).peek() });
        yield_!(n);
    }

    a_branch_is_coerced_when_its_locals_are_gone {
        let wrapped: &'static Traced<u32> = Box::leak(Box::new(traced(1)));
        let plain: &'static u32 = &2;
        let first = if coin() { plain } else { let _held = guard(3); yield_!(4); wrapped };
        let second = match coin() { true => { yield_!(5); plain } false => { let _held = guard(6); wrapped } };
        yield_!(*first + *second);
    }

    a_variable_that_starts_unset_loses_its_old_value_before_the_temporaries {
        finally!({ note(1); });
        let mut held;
        held = guard(2);
        held = guard(3).child().with(through!(4));
        yield_!(held.peek());
    }

    a_macro_under_a_cleanup_calls_a_closure_that_owns_a_guard {
        let owned = guard(1);
        let add = move |x: u32| owned.plus(x);
        finally!({ note(2); });
        note(through!(add(3)));
        yield_!(4);
    }

    a_statement_with_a_macro_consumes_and_sets_one_variable {
        finally!({ note(1); });
        let mut held = guard(2);
        let _later = guard(3);
        held = held.with(through!(4));
        if coin() { yield_!(5); }
        held = held.with(through!(6));
        note(7);
    }

    a_compared_temporary_waits_for_a_message_with_a_cleanup {
        assert_eq!(guard(1), guard(2), "{}", { finally!({ note(3); }); yield_!(4); guard(5).peek() });
    }

    a_patched_condition_stays_the_scope_of_its_temporaries {
        let held = guard(1);
        yield_!(2);
        if held.approves(guard(3), guard(4).peek(), risk(5)) { note(6); }
        yield_!(7);
    }

    an_arm_beside_a_yield_drops_its_operands_first {
        match coin() { true => yield_!(1), false => spend(guard(2), guard(3).peek(), risk(4)) }
        if coin() { yield_!(5); spend(guard(6), guard(7).peek(), risk(8)) }
    }

    a_condition_with_a_macro_under_a_cleanup_stays_a_scope {
        finally!({ note(1); });
        if is_even(guard(2), guard(3).peek(), through!(risk(4))) { yield_!(5); }
    }

    a_method_of_what_a_box_holds_is_not_that_of_the_box {
        struct Job(Guard);
        impl Job { fn stop(self: Box<Self>) {} }
        trait Stops { fn stop(&self) {} }
        impl Stops for Job {}
        let job = Box::new(Job(guard(1)));
        (*job).stop();
        yield_!(2);
    }

    a_raw_pointer_fills_an_option_that_was_none {
        let mut held: Option<Guard> = None;
        let pointer = &raw mut held;
        match held { None => unsafe { *pointer = Some(guard(1)) }, Some(_) => {} }
        yield_!(2);
    }

    a_block_stays_the_scope_of_its_tail {
        eat_both(guard(1), { eat_both(guard(2), guard(3).peek(), guard(risk(4))) }, guard(heard(yield_!(5))));
        note('done: { if coin() { break 'done ({ eat_both(guard(6), guard(7).peek(), guard(risk(8))) }); } yield_!(9); 0 });
    }

    a_receiver_is_copied_early_where_a_reference_has_the_method_too {
        use std::ops::Add;
        let mut number = 1u32;
        note(number.add({ number.shift(); yield_!(2); 3 }));
    }

    a_replayed_call_sees_the_imports_of_its_block {
        use std::ops::Neg;
        let (first, _second) = (guard(1), guard(2));
        { use std::ops::Add; first.add({ yield_!(3); guard(4) }); }
        note(5i32.neg() as u32);
    }

    an_operator_changes_what_its_operand_leads_to {
        struct Sum(u32);
        impl std::ops::AddAssign<&mut Cursor> for Sum { fn add_assign(&mut self, other: &mut Cursor) { other.pos = 0; } }
        let (mut sum, lent): (_, &mut Cursor) = (Sum(0), Box::leak(Box::new(cursor(7))));
        note(lent.pos.max({ sum += lent; yield_!(1); 1 }));
    }

    a_foreign_function_hides_a_local {
        let abs = |number: i32| number + 1000;
        note((abs(1) + abs(2)) as u32);
        let abs = |number: i32| number + 2000;
        { unsafe extern "C" { safe fn abs(number: i32) -> i32; } note(abs(-3) as u32); }
        yield_!(4);
    }

    a_cast_reaches_a_literal_in_a_const_block {
        note(({ yield_!(1); const { 1.00000005960464477539062500001 } } as f32).to_bits());
    }

    a_macro_keeps_the_kind_of_place_that_it_stands_in {
        macro_rules! interrupted { ($call:ident) => { $call(guard(1), guard(2).peek(), risk(3)) }; }
        match coin() { true => yield_!(4), false => interrupted!(spend) }
        if coin() { yield_!(5); interrupted!(spend) }
        if coin() { yield_!(6); note(7); spend(guard(8), guard(9).peek(), risk(10)) }
        finally!({ note(11); });
        if interrupted!(is_even) { yield_!(12); }
    }

    a_function_that_is_named_like_a_variant_runs_in_its_turn {
        mod other { pub fn Some(value: u32) -> u32 { crate::harness::note(value) } }
        other::Some(1).joined(heard(yield_!(2)));
    }

    a_field_has_two_spellings {
        let mut place = cursor(3);
        note(place.pos.min({ place.r#pos = 0; yield_!(1); 5 }));
    }

    a_deref_mut_changes_a_receiver_by_another_path {
        let mut outer = Traced(cursor(3));
        note(outer.0.pos.min({ outer.pos = 0; yield_!(1); 5 }));
        struct Named { number: u32 }
        impl std::ops::Deref for Named { type Target = (u32,); fn deref(&self) -> &(u32,) { &(0,) } }
        impl std::ops::DerefMut for Named {
            fn deref_mut(&mut self) -> &mut (u32,) { self.number = 0; Box::leak(Box::new((0,))) }
        }
        let mut named = Named { number: 3 };
        note(named.number.min({ named.0 = 1; yield_!(2); 5 }));
    }

    a_cast_to_an_alias_reaches_a_negated_literal {
        type Wide = i64;
        note((-{ yield_!(1); -2147483648 } as Wide) as u32);
    }

    a_destructuring_assignment_drops_its_own_temporaries {
        let first;
        ((first, _) = (guard(1), guard(2).peek()), _ = guard(3).peek(), yield_!(4));
        match _ = guard(5).peek() { () => { yield_!(6); } }
    }

    a_branch_is_coerced_before_its_temporaries_are_dropped {
        fn pointer(_: &Guard, _: u32) -> &'static Traced<u32> { Box::leak(Box::new(traced(1))) }
        let number = match coin() { true => &2, false => pointer(&guard(3), heard(yield_!(4))) };
        let other = if coin() { &5 } else { pointer(&guard(6), heard(yield_!(7))) };
    }

    a_method_that_copies_the_contents_of_a_box_leaves_the_box {
        let (first, second) = (Box::new(5u32), Box::new(6u32));
        let pointers = [&raw const *first, &raw const *second];
        note(first.pow(2) + (*second).pow(2));
        yield_!(1);
        let _reused = [Box::new(7u32), Box::new(8u32)];
        note(unsafe { *pointers[0] + *pointers[1] });
    }

    an_operator_changes_what_an_untyped_operand_leads_to {
        struct Reset;
        impl std::ops::Add<&mut u32> for Reset { type Output = (); fn add(self, other: &mut u32) { *other = 0; } }
        let lent = Box::leak(Box::new(7u32));
        note((*lent).max({ Reset + lent; yield_!(1); 1 }));
    }

    a_closure_that_is_called_at_once_is_a_temporary {
        let (first, second) = (guard(1), guard(2));
        mix((move |number| first.plus(number))(3), heard(yield_!(4)));
        (|number| eat(second) + number)(5).joined(heard(yield_!(6)));
    }

    a_writer_is_borrowed_after_a_yield {
        use std::fmt::Write;
        let mut text = String::new();
        let _ = write!(text, "{} {}", note(1), heard(yield_!(2)));
        let lent: &mut dyn Write = Box::leak(Box::new(text.clone()));
        let _ = writeln!(*lent, "{}", heard(yield_!(3)));
        say(&text);
    }

    a_statement_before_a_last_item_is_no_tail {
        { let _held = guard(1); finally!({ note(2); }); match guard(3).peek() { _ => {} } const LAST: u8 = 0; }
        yield_!(4);
    }

    a_pattern_with_no_value_declares_in_its_order {
        let [first, .., second, third]: [Guard; 3];
        (first, second, third) = (guard(1), guard(2), guard(3));
        yield_!(4);
    }

    a_statement_before_an_absent_item_is_the_tail {
        { let _held = guard(1); yield_!(2); match guard(3).peek() { _ => {} } #[cfg(any())] enum Absent {} }
        yield_!(4);
    }

    a_literal_predicate_applies_a_cfg {
        let value = 1;
        #[cfg_attr(true, cfg(false))] let value = 2;
        #[cfg_attr(true, cfg(false))] yield_!(3);
        #[cfg_attr(false, cfg(false))] yield_!(value);
    }

    a_cast_to_an_inferred_type_follows_a_yield {
        let wide: u64 = { yield_!(1); !0 } as _;
        say(&wide.to_string());
    }

    a_let_runs_a_deref_once {
        let wrapper = traced((guard(1), (2, 3)));
        let (left, right) = wrapper.1;
        let other = traced((guard(4), (Some(5), 6)));
        let (Some(first), second) = other.1 else { unreachable!() };
        yield_!(left + right + first + second);
    }

    an_arm_and_its_guard_run_a_deref_once {
        let wrapper = traced((guard(1), (Some(2), 3)));
        match wrapper.1 {
            (Some(left), right) if left > right => yield_!(left),
            (Some(left), 3) | (None, left) => yield_!(left),
            (_, right) => yield_!(right),
        };
        yield_!(4);
    }

    a_format_string_captures_a_name_with_a_combining_mark {
        let नमस्ते = 1;
        note(नमस्ते + नमस्ते);
        let नमस्ते = 2;
        say(&format!("{नमस्ते}"));
        yield_!(3);
    }

    a_cast_under_a_handler_extends_its_temporary {
        finally!({ note(1); });
        let _pointer = &guard(through!(2)) as *const Guard;
        note(3);
    }

    a_macro_under_a_handler_takes_all_of_the_last_local {
        macro_rules! spare { ($pair:expr) => { if coin() { eat($pair.1); } }; }
        finally!({ note(1); });
        let pair = (guard(2), guard(3));
        spare!(pair);
    }

    an_operator_changes_what_a_field_points_to {
        struct Source;
        impl std::ops::Shr<&mut u32> for Source { type Output = (); fn shr(self, target: &mut u32) { *target += 5; } }
        let lender = (Box::leak(Box::new(1_u32)),);
        note((*lender.0 == { Source >> lender.0; yield_!(1); 1 }) as u32);
    }

    a_branch_is_expected_to_have_no_type {
        fn named<T>(value: T) -> T { say(std::any::type_name::<T>()); value }
        static TEXT: String = String::new();
        let text = if coin() { yield_!(1); (&"a").to_owned() } else { named(&TEXT) };
        say(text);
    }

    a_guard_that_yields_shadows_its_binding {
        match Some(2) {
            Some(count) if { yield_!(count); let count = count + 1; yield_!(count); count == 3 } => _ = note(count),
            _ => {}
        }
    }

    a_macro_that_hides_a_literal_takes_its_type_from_a_cast {
        macro_rules! between { () => { 16777217.0000000001 }; }
        macro_rules! none { () => { 0 }; }
        for number in [between!() as f32, { note(1); -between!() } as f32] { yield_!(number.abs() as u32); }
        let numbers = (!none!() as u64, !{ yield_!(2); none!() } as u64, heard(yield_!(3)));
        say(&format!("{numbers:?}"));
        finally!({ note(4); });
        note((heard(yield_!(5)), between!() as f32).1 as u32);
    }

    a_literal_that_is_cast_to_a_pointer_is_an_address {
        #[allow(overflowing_literals)]
        let pointer: *const u8 = { yield_!(1); 0x1_0000_0001 } as *const _;
        say(&format!("{pointer:?}"));
    }

    an_arm_learns_the_type_of_a_number_from_an_earlier_one {
        trait Counts { fn count_ones(&self) -> u32 { 99 } }
        impl<T> Counts for T {}
        let number = 7;
        match coin() { true => { let _: u8 = number; yield_!(1); } false => _ = note(number.count_ones()) }
        for number in 3..4 { match coin() { true => { let _: u8 = number; yield_!(1); } false => _ = note(number.count_ones()) } }
    }

    a_closure_changes_a_local_that_a_macro_declares_after_a_dot {
        macro_rules! declare { (local.$name:ident) => { let mut $name = 0_u32; }; }
        let step = 1_u32;
        yield_!(2);
        declare!(local.count);
        let mut add = || count += step;
        add();
        note(count);
    }

    a_test_that_ends_a_loop_is_the_scope_of_its_operands {
        fn all(_: Guard, _: u32, _: u32) -> bool { coin() }
        for _ in 0..2 {
            if all(guard(1), guard(2).peek(), if coin() { break } else { 3 }) {} else { break; }
            yield_!(4);
        }
    }

    a_block_after_a_lazy_operator_keeps_its_edition {
        fn all(_: Guard, _: u32, _: u32) -> bool { true }
        for _ in 0..2 {
            let held = guard(1);
            let _all = coin() && { all(held, guard(2).peek(), if coin() { break } else { 3 }) };
            yield_!(4);
        }
    }

    an_assignment_is_the_scope_of_its_operands_as_a_tail {
        let mut held = vec![guard(1)];
        for _ in 0..2 {
            { yield_!(2); held[guard(3).peek() as usize * if coin() { break } else { 0 }] = guard(4) };
            { note(5); held[guard(6).peek() as usize * { yield_!(7); 0 }] = guard(8) };
        }
    }

    an_arm_that_is_expected_to_have_a_type_is_no_tail {
        fn all(_: Guard, _: u32, _: u32) -> u32 { 1 }
        for _ in 0..2 {
            note(match guard(1).peek().min(1) == u32::from(coin()) {
                true => all(guard(2), guard(3).peek(), if coin() { break } else { 4 }),
                false => { yield_!(5); 6 }
            });
        }
    }

    the_temporaries_of_a_break_outlast_a_waiting_operand {
        let number = 'found: { yield_!(1); (guard(2), break 'found guard(3).peek()); note(4) };
        'done: { yield_!(number); (guard(5), break 'done drop(guard(6).peek())); }
        note(7);
    }

    the_argument_of_a_macro_shadows_what_its_definition_names {
        let count = 1;
        macro_rules! beside { ($other:expr) => { count * 10 + $other }; }
        let count = 2;
        yield_!(3);
        note(beside!(count));
        say(&format!("{count} {}", beside!(4)));
    }

    the_temporaries_of_an_index_end_with_their_let {
        let pairs = [(1_u32, 2_u32)];
        let first: u32 = pairs[guard(3).peek() as usize * { yield_!(4); 0 }].0;
        note(first);
        let (left, right) = pairs[guard(5).peek() as usize * { yield_!(6); 0 }];
        note(left + right);
        let (left, _) = pairs[guard(5).finish(1) as usize * { yield_!(6); 0 }];
        note(left);
        let (1, _) = pairs[guard(7).peek() as usize * { yield_!(8); 0 }] else { note(9); panic!() };
    }

    a_pattern_gives_its_type_to_a_place_that_yields {
        let pairs = [(1, 2)];
        let (left, _): (u8, u8) = pairs[guard(3).peek() as usize * { yield_!(4); 0 }];
        note(size_of_val(&left) as u32);
    }

    a_format_string_names_a_local_that_is_spelled_like_a_lent_field {
        struct Tally { items: Vec<u32>, count: u32 }
        let tally: &mut Tally = Box::leak(Box::new(Tally { items: vec![1], count: 0 }));
        let tally_count = 100;
        for item in &mut tally.items { yield_!(*item); say(&format!("{tally_count} {}", tally.count)); }
    }

    a_guarded_arm_learns_the_type_of_a_number {
        trait Counts: Sized { fn count_ones(self) -> u32 { 99 } }
        impl<T> Counts for T {}
        let number = 7;
        match note(1) { 0 => { let _: u8 = number; yield_!(1); } tag if tag > 0 => _ = note(number.count_ones()), _ => {} }
    }

    an_arm_learns_the_type_of_a_number_through_another {
        trait Counts: Sized { fn count_ones(self) -> u32 { 99 } }
        impl<T> Counts for T {}
        let number = 7;
        let copy = number;
        match note(1) { 0 => { let _: u8 = copy; yield_!(1); } _ => _ = note(number.count_ones()) }
    }

    a_constant_is_cast_before_the_yield_that_it_is_compared_with {
        struct Loud(u32);
        impl std::ops::Deref for Loud { type Target = u32; fn deref(&self) -> &u32 { note(9); &self.0 } }
        static LOUD: Loud = Loud(1);
        note(u32::from((&LOUD as &u32) == &heard(yield_!(2))));
    }

    a_leftover_beside_an_extended_temporary_is_dropped_before_the_others {
        let (_, _kept) = (guard(mix(guard(1).peek(), heard(yield_!(2)))), &guard(3));
        static LIMIT: u32 = 4;
        'test: { let (Ok(_), _limit) = (Err::<u32, Guard>(guard(heard(yield_!(5)))), &LIMIT) else { note(6); break 'test }; }
    }

    a_local_that_a_macro_declares_is_dropped_in_its_turn_with_the_tail {
        macro_rules! scoped { () => { let _held = guard(1); } }
        if coin() { yield_!(2); scoped!(); drop(note(guard(3).peek())) }
    }

    a_ref_pattern_dereferences_beside_the_temporaries_of_its_value {
        let ref _number = *traced(guard(1).peek());
        yield_!(2);
    }

    a_guard_may_empty_what_no_later_pattern_looks_at {
        let mut numbers = vec![1];
        match numbers[0] { _ if { numbers.clear(); yield_!(2); coin() } => _ = note(3), _ if { yield_!(4); coin() } => {} _ => {} }
    }

    a_raw_pointer_in_the_tail_of_a_cleanup_extends_nothing {
        let is_null = { finally!({ note(1); }); yield_!(2); &guard(3) as *const Guard }.is_null();
        yield_!(u32::from(is_null));
    }

    a_raw_borrow_that_is_configured_out_does_not_run {
        #[cfg(any())] &raw const *{ yield_!(1); &0 };
        yield_!(2);
    }

    a_branch_is_coerced_in_its_turn_with_the_temporaries_of_its_tail {
        struct Inner(u32);
        struct Outer(Inner);
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { note(9); &self.0 } }
        static OUTER: Outer = Outer(Inner(1));
        fn pick(_: u32) -> &'static Outer { &OUTER }
        let inner = if coin() { yield_!(2); &Inner(3) } else { pick(guard(4).peek()) };
        note(inner.0);
    }

    a_cast_to_a_reference_waits_for_the_end_of_its_block {
        macro_rules! wrapped { () => { &Traced(1u32) } }
        yield_!(2);
        note(*({ let _held = guard(3); wrapped!() } as &u32));
    }

    a_cast_of_a_macro_leaves_the_type_of_a_break {
        macro_rules! half { () => { 0.5f32 } }
        yield_!(1);
        say(&('value: { if coin() { break 'value 0.1; } half!() } as f64).to_string());
    }

    a_tail_with_a_macro_extends_its_temporary_after_a_cleanup {
        finally!({ note(1); });
        yield_!(2);
        let _pointer = { &guard(same!(3)) as *const Guard };
        note(4);
    }

    a_value_with_a_macro_is_inferred_and_coerced_in_its_turn_after_a_cleanup {
        fn wrapped(_: &Guard) -> &'static Traced<u32> { &Traced(1) }
        fn sized<T>(value: T) -> T { note(size_of::<T>() as u32); value }
        finally!({ note(2); });
        yield_!(3);
        let _number: &u32 = wrapped(&guard(same!(4)));
        let _bytes: &[u8] = sized(same!(&[5, 6]));
    }
}
