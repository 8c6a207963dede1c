//! What a macro hides from a handler, and places that cannot wait for an `.await`. Either back end may refuse it.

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

    an_overloaded_deref_between_two_indices {
        let rows = [traced([1, 2, 3])];
        note(rows[slot(0)][slot(heard(yield_!(4)))]);
    }

    a_format_argument_behind_a_mutable_reference_that_then_changes {
        let mut at = Box::leak(Box::new(cursor(1)));
        say(&format!("{} {}", at.pos, { at = Box::leak(Box::new(cursor(2))); heard(yield_!(3)) }));
    }

    a_jump_past_a_cleanup {
        'rows: for n in 0..2 { finally!({ note(1); }); yield_!(n); through!(if coin() { break 'rows }); note(3); }
    }

    a_jump_to_the_second_label_of_one_name {
        'rows: for n in 0..2 { 'rows: loop { through!(break 'rows); } yield_!(n); }
    }

    a_move_of_the_last_local_in_a_part_of_its_last_statement {
        finally!({ note(1); });
        let held = guard(2);
        for n in 0..through!(if coin() { eat(held) } else { 1 }) { note(3); }
    }

    a_receiver_behind_two_pointers_that_its_arguments_change {
        let total = Box::leak(Box::new(Box::new(note(1))));
        note(total.wrapping_add({ **total += 10; heard(yield_!(2)) }));
    }

    a_callee_behind_a_reference_that_its_arguments_change {
        let step: &mut fn(u32) -> u32 = Box::leak(Box::new(note as fn(u32) -> u32));
        step({ *step = risk; heard(yield_!(1)) });
    }

    a_reference_that_rust_reaches_by_itself_is_pointed_elsewhere {
        let outer: &mut &Guard = Box::leak(Box::new(&*Box::leak(Box::new(guard(1)))));
        look(outer, { *outer = Box::leak(Box::new(guard(2))); heard(yield_!(3)) });
    }

    an_element_that_is_a_reference_is_pointed_elsewhere {
        let mut lists: [&mut Vec<u32>; 1] = [Box::leak(Box::default())];
        lists[0].push({ lists[0] = Box::leak(Box::default()); heard(yield_!(1)) });
        note(lists[0].len() as u32);
    }

    an_item_behind_a_macro_is_seen_only_in_its_block {
        fn helper() -> u32 { 1 }
        macro_rules! number { () => { 1 }; }
        yield_!(helper());
        if coin() { yield_!(0); macro_rules! two { () => { 2 }; } fn helper() -> u32 { two!() } note(helper()); }
        finally!({ note(3); });
        macro_rules! number { () => { 2 }; }
        fn late() -> u32 { number!() }
        yield_!(late());
    }

    an_index_waits_among_the_parts_of_an_assignment {
        let (mut grid, other) = ([[0; 2]; 2], &mut 0);
        (grid[slot(1) % 2][heard(yield_!(2)) as usize % 2], *other) = (5, 6);
        say(&format!("{grid:?}"));
    }

    a_value_is_coerced_before_the_cleanup_of_its_block {
        let wrapped: &'static Traced<u32> = Box::leak(Box::new(traced(1)));
        let plain: &u32 = { finally!({ note(2); }); wrapped };
        yield_!(*plain);
    }

    a_let_changes_the_place_that_a_macro_stands_for {
        macro_rules! itself { ($place:expr) => { $place }; }
        let mut number = 1;
        finally!({ note(2); });
        let ref mut changed = itself!(number);
        *changed = 3;
        yield_!(number);
    }

    a_local_may_move_before_a_macro_under_a_cleanup {
        let held = guard(1);
        finally!({ note(2); });
        let _ = coin() && eat(held) > 0 || through!(3) > 0;
        yield_!(4);
    }

    a_field_leaves_a_box_before_a_macro_under_a_cleanup {
        let boxed = Box::new((guard(1), guard(2)));
        finally!({ note(3); });
        eat_both(boxed.0, through!(4), guard(5));
        yield_!(6);
    }

    a_discarded_value_is_dropped_before_what_its_macro_leaves {
        macro_rules! either { ($held:expr) => { if coin() { $held } else { guard(1) } }; }
        finally!({ note(2); });
        { let held = guard(3); { either!(held) }; }
        yield_!(4);
    }

    a_writer_that_is_taken_by_value_is_read_first {
        #[derive(Clone, Copy)]
        struct Writer(u32);
        impl Writer { fn write_fmt(self, _: std::fmt::Arguments<'_>) { note(self.0); } }
        let mut writer = Writer(1);
        write!(writer, "{}", { writer.0 = 2; yield_!(3); 4 });
    }

    a_receiver_is_assigned_only_on_the_way_out {
        let mut held = guard(1);
        'call: { held.plus({ if coin() { held = guard(2); break 'call; } heard(yield_!(3)) }); }
        note(4);
    }

    a_place_in_a_macro_stays_where_it_is {
        let held = guard(1);
        { let _count = 0; yield_!(2); same!(held).peek() };
        note(3);
    }

    a_place_in_a_macro_stays_where_it_is_before_a_yield {
        let (held, mut items) = (guard(1), Vec::new());
        items.push((items.len(), same!(held).peek(), heard(yield_!(2))));
        note(3);
    }

    a_macro_under_a_handler_may_take_a_field_of_the_last_local {
        macro_rules! spare { ($part:expr) => { if coin() { eat($part); } }; }
        finally!({ note(1); });
        let pair = (guard(2), guard(3));
        spare!(pair.1);
    }

    a_pointer_extends_a_temporary_past_a_cleanup {
        let _pointer = { finally!({ note(1); }); &guard(2) as *const Guard };
        note(3);
    }

    a_cleanup_stands_in_the_let_of_a_guard {
        note(match () { _ if let _ = { finally!({ note(1); }); guard(2).peek() } => 0, _ => 0 } + note(3));
    }

    a_macro_in_a_yield_points_a_receiver_elsewhere {
        macro_rules! switch { ($target:ident) => {{ $target = Box::leak(Box::default()); 1 }}; }
        let mut items: &mut Vec<u32> = Box::leak(Box::default());
        items.push(heard(yield_!(switch!(items))));
        note(items.len() as u32);
    }

    an_index_changes_the_array_that_a_macro_stands_for {
        macro_rules! items { ($pair:expr) => { $pair.0 }; }
        let mut pair = ([1_u32, 2], 3);
        note(items!(pair)[{ pair.0[0] = 9; yield_!(1); 0 }]);
    }

    a_let_extends_the_tail_of_a_block_with_a_cleanup {
        let _held = { finally!({ note(1); }); yield_!(2); &guard(3) };
        note(4);
    }

    a_discarded_borrow_in_the_tail_of_a_cleanup_extends_nothing {
        { finally!({ note(1); }); &guard(2) };
        yield_!(3);
    }

    a_copy_behind_a_wrapper_is_read_before_its_arguments_change_it {
        let mut number = std::mem::ManuallyDrop::new(1u32);
        note(number.wrapping_add({ *number = 90; heard(yield_!(2)) }));
    }

    a_reference_behind_two_boxes_is_followed_before_it_is_repointed {
        let [first, second]: [&Guard; 2] = [1, 2].map(|tag| &*Box::leak(Box::new(guard(tag))));
        let mut boxed = Box::new(Box::new(first));
        note(boxed.plus({ **boxed = second; heard(yield_!(3)) }));
    }

    a_raw_pointer_is_followed_before_it_is_advanced {
        fn advance(pointer: &mut *mut Vec<u32>) { *pointer = pointer.wrapping_add(1) }
        let mut pointer: *mut Vec<u32> = Box::leak(Box::new([vec![], vec![]])).as_mut_ptr();
        let first = pointer;
        unsafe { (*pointer).push({ advance(&mut pointer); heard(yield_!(1)) }); note((&*first).len() as u32); }
    }

    a_later_arm_reads_what_a_macro_stands_for_after_a_guard {
        let mut number = 1;
        match same!(number) { _ if { number = 5; yield_!(2); false } => {} later => _ = note(later) }
    }

    a_pattern_macro_binds_what_is_dropped_before_the_local_that_a_macro_takes {
        macro_rules! pattern { ($pattern:pat) => { $pattern } }
        finally!({ note(1); });
        yield_!(2);
        { let (first, pattern!(_second)) = (guard(3), guard(4)); release!(first, if coin()); }
    }

    a_cleanup_in_a_later_branch_or_under_a_borrow_keeps_the_target_of_a_raw_pointer {
        yield_!(1);
        let _pointer = &if coin() { std::ptr::null() } else if coin() { finally!({ note(2); }); &guard(3) as *const Guard } else { std::ptr::null() };
        note(4);
    }
}
