//! Rare code that the enum may refuse, and that a pinned generator leaves to rustc.

regressions! {
    refused by Enum;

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

    a_borrow_through_an_overloaded_deref {
        let wrapper = traced(1);
        view(&*wrapper, heard(yield_!(2)));
    }

    a_borrow_of_a_field_behind_an_overloaded_deref {
        let wrapper = traced(cursor(1));
        view(&wrapper.pos, heard(yield_!(2)));
    }

    a_coercion_through_an_overloaded_deref {
        let wrapper = traced(1);
        view(&wrapper, heard(yield_!(2)));
    }

    an_index_behind_an_overloaded_deref {
        let wrapper = traced([1, 2, 3]);
        note(wrapper[slot(heard(yield_!(4)))]);
    }

    an_operator_behind_an_overloaded_deref {
        let mut wrapper = traced(guard(1));
        *wrapper += heard(yield_!(2));
    }

    an_overloaded_index_before_a_guard_that_yields {
        let cells = Cells([1, 2, 3]);
        match cells[0] { n if { yield_!(n); coin() } => note(n), _ => 4 };
    }

    a_reference_on_the_right_of_an_assignment {
        let mut numbers = [1, 2, 3];
        numbers[slot(4)] += { yield_!(5); &6 };
    }

    a_macro_that_points_a_borrowed_reference_elsewhere {
        let mut number = Box::leak(Box::new(1));
        view(&*number, { set!(number = Box::leak(Box::new(2))); heard(yield_!(3)) });
    }

    a_field_of_a_temporary_extends_none_of_its_parts {
        let _held = &(&guard(1),).0;
        yield_!(2);
    }

    a_macro_that_extends_a_temporary_in_what_a_pattern_leaves {
        let n = note(1);
        let (first, _) = same!((n, &guard(2)));
        yield_!(first);
    }

    a_macro_that_extends_a_temporary_after_a_yield {
        let n = note(1);
        let (_, _) = (yield_!(2), same!((n, &guard(3))));
        yield_!(4);
    }

    a_coercion_of_an_element_through_an_overloaded_deref {
        let wrapper: &Traced<u32> = Box::leak(Box::new(traced(1)));
        let _both: [&u32; 2] = [wrapper, { yield_!(2); &3 }];
    }

    a_list_that_its_index_points_elsewhere {
        let mut numbers: &Vec<u32> = Box::leak(Box::new(vec![1]));
        note(numbers[{ yield_!(2); numbers = Box::leak(Box::new(vec![3])); 0 }]);
    }

    a_macro_that_points_the_left_of_an_assignment_elsewhere {
        let mut rec = Box::leak(Box::new(record(1)));
        rec.guard += { set!(rec = Box::leak(Box::new(record(2)))); heard(yield_!(3)) };
    }

    an_assertion_through_an_overloaded_deref {
        let wrapper = traced(1);
        assert_eq!(*wrapper, { yield_!(2); 1 });
    }

    a_move_closure_that_takes_a_part_of_a_field {
        let nested = ((list(1), list(2)),);
        let _take = move || { let (_first, _) = nested.0; };
        yield_!(3);
    }

    a_constant_with_a_drop_that_is_bound_by_reference {
        let ref held = HELD;
        yield_!(1);
    }

    a_field_of_a_constant_with_a_drop {
        mix(HELD.id, heard(yield_!(1)));
    }

    an_element_that_yields_is_updated_by_what_it_changes {
        let (mut row, mut by) = ([guard(1), guard(2)], 3);
        row[{ yield_!(4); by = 5; 0 }] += by;
    }

    an_index_through_an_overloaded_deref {
        let (mut row, at) = ([guard(1), guard(2)], traced(1));
        row[*at] += heard(yield_!(3));
    }

    a_coercion_in_a_call_by_a_full_path {
        let mut text = traced(String::new());
        ::std::string::String::push(&mut text, { yield_!(1); 'a' });
    }

    a_macro_leaves_a_loop_before_a_move {
        let held = guard(1);
        loop { through!(if coin() { break }); eat(held); break; }
        yield_!(2);
    }

    a_macro_skips_a_move {
        let held = guard(1);
        for n in 0..2 { or_continue!(perhaps(n)); eat(held); break; }
        yield_!(2);
    }

    a_macro_continues_a_loop_that_yields_by_its_label {
        'rows: for n in 0..2 { yield_!(n); through!(if coin() { continue 'rows }); note(3); }
    }

    a_closure_that_is_called_at_once_lives_through_the_match {
        let held = guard(1);
        match (move |n: u32| held.plus(n))(2) { 0 => {} _ => { yield_!(3); } }
    }

    a_let_in_a_guard_that_yields_drops_its_leftovers_first {
        match maybe(1) { Some(found) if { let (n, _) = (2, found.child().child()); heard(yield_!(n)) < 9 } => {} _ => {} }
    }

    a_macro_declares_a_constant_with_the_name_of_another {
        const LIMIT: u32 = 1;
        macro_rules! config { ($name:ident = $value:expr) => { const $name: u32 = $value; }; }
        { config!(LIMIT = 3); yield_!(LIMIT); }
    }

    a_macro_shadows_a_local_that_it_is_given_with_a_type {
        macro_rules! input { ($name:ident: $ty:ty) => { let $name: $ty = note(5); }; }
        let len = note(1);
        input!(len: u32);
        yield_!(len);
    }

    a_constructor_in_parentheses_extends_a_temporary {
        let _held = (Some)(&guard(1));
        yield_!(2);
    }

    a_borrowed_key_is_looked_up_before_it_changes {
        let (mut key, map) = (1, std::collections::BTreeMap::from([(1, guard(1)), (2, guard(2))]));
        map[&key].plus({ key = 2; heard(yield_!(3)) });
    }

    a_borrow_that_is_coerced_keeps_its_target {
        let mut target = node(1);
        let first = |node: &Node, _: u32| node.plus(0);
        first(&target, { target = node(2); heard(yield_!(3)) });
    }

    a_closure_captures_the_target_of_a_reference {
        let mut target = node(1);
        apply(|n| target.plus(n), { target = node(2); heard(yield_!(3)) });
    }

    a_borrow_inside_a_receiver_is_read_at_once {
        let mut n = note(1);
        note((&n).wrapping_add({ n = 5; heard(yield_!(2)) }));
    }

    a_macro_declares_an_item_that_hides_another {
        macro_rules! limits { () => { const LIMIT: u32 = 2; }; }
        const LIMIT: u32 = 1;
        { limits!(); yield_!(LIMIT); }
    }

    a_macro_after_the_last_yield_declares_an_item {
        macro_rules! limits { () => { const LIMIT: u32 = 2; }; }
        const LIMIT: u32 = 1;
        note(LIMIT);
        if coin() { yield_!(LIMIT); limits!(); }
    }

    a_macro_binds_the_name_of_a_function {
        macro_rules! bind { ($name:ident => $value:expr) => { let $name = $value; }; }
        bind!(note => |n: u32| n + 1);
        yield_!(note(1));
    }

    an_import_hides_a_local {
        let max = function(1);
        if let Some(max) = Some(mix as fn(u32, u32) -> u32) { yield_!(1); { use std::cmp::*; note(max(1, 2)); } }
    }

    a_block_is_coerced_before_its_locals_are_dropped {
        let pointer: &Traced<u32> = Box::leak(Box::new(traced(1)));
        fn read(number: &u32) { note(*number); }
        read({ let _held = guard(2); yield_!(3); pointer });
    }

    items_on_both_sides_of_a_macro_that_stays {
        macro_rules! number { () => { 1 }; }
        fn helper() -> u32 { 1 }
        {
            let early = || number!();
            yield_!(helper());
            macro_rules! number { () => { 2 }; }
            yield_!(early() * 10 + number!());
            fn helper() -> u32 { 2 }
            macro_rules! number { () => { 3 }; }
            fn late() -> u32 { number!() }
            note(late());
        }
    }

    a_branch_is_coerced_before_its_locals_are_dropped {
        let pointer: &Traced<u32> = Box::leak(Box::new(traced(1)));
        fn read(number: &u32) { note(*number); }
        read(loop { let _held = guard(2); yield_!(3); break pointer });
    }

    a_closure_matches_one_struct_under_two_names {
        mod pairs { pub struct Pair(pub u32, pub super::Guard); pub use Pair as Twin; }
        let pair = pairs::Pair(1, guard(2));
        { let read = move || match pair { pairs::Pair(0, _) => 1, pairs::Twin(n, _) => n }; note(read()); }
        yield_!(3);
    }

    a_macro_assigns_to_its_key_which_may_have_moved {
        macro_rules! fill { ($name:ident: $value:expr) => { $name = $value }; }
        let mut held = guard(1);
        if coin() { eat(held); }
        yield_!(2);
        fill!(held: guard(3));
        note(4);
    }

    a_macro_in_a_let_binds_a_guard {
        let present!(_held) = Some(guard(1)) else { unreachable!() };
        yield_!(2);
    }

    a_cast_is_coerced_before_a_yield {
        let pointer: &Traced<u32> = Box::leak(Box::new(traced(1)));
        view(pointer as &Traced<u32>, heard(yield_!(2)));
    }

    a_guard_that_yields_reads_a_field_of_what_a_call_gave {
        match note(1) { n if heard(yield_!(2)) + derived(&guard(n)).id > 0 => {} _ => {} }
    }

    a_moved_field_leaves_a_temporary_extended {
        struct Pair<A, B>(A, B);
        let parts = (vec![0], guard(1));
        { let _pair = Pair(&guard(2), move || parts.0.len()); note(3); }
        yield_!(4);
    }

    an_updated_place_is_chosen_before_the_yield {
        let (mut first, mut second, mut is_first) = (guard(1), guard(2), true);
        *(if is_first { &mut first } else { &mut second }) += { is_first = false; yield_!(3); 4 };
    }

    a_macro_declares_a_function_with_the_name_of_a_local {
        macro_rules! helper { () => { fn step(number: u32) -> u32 { number + 1 } }; }
        let step = 3;
        note(step + step);
        let step = |number: u32| number * 100;
        { helper!(); note(step(1)); }
        yield_!(2);
    }

    an_operator_in_a_branch_of_an_index_runs_once {
        struct Loud;
        impl PartialEq for Loud { fn eq(&self, _: &Loud) -> bool { note(1) > 0 } }
        let (mut guards, loud) = ([guard(2), guard(3)], Loud);
        guards[if loud == loud { 0 } else { 1 }] += heard(yield_!(4));
    }

    the_value_of_a_jump_is_coerced_before_its_locals_are_dropped {
        let pointer: &Traced<u32> = Box::leak(Box::new(traced(1)));
        let _number: &u32 = loop { break { let _held = guard(2); yield_!(3); pointer } };
    }

    an_argument_is_coerced_before_the_temporaries_of_its_jump_are_dropped {
        let pointer: &Traced<u32> = Box::leak(Box::new(traced(1)));
        view(loop { yield_!(2); break (guard(3).peek(), pointer).1 }, 4);
    }

    a_variant_of_an_alias_extends_nothing {
        type Lent<'a> = Option<&'a Guard>;
        let _lent = Lent::Some(&guard(1));
        yield_!(2);
    }

    a_constant_in_some_leaves_the_other_values {
        #[derive(PartialEq)]
        struct Key(u32);
        impl Drop for Key { fn drop(&mut self) { note(self.0); } }
        const zero: Key = Key(0);
        let held = Some(Key(1));
        if let Some(zero) = held { panic!() }
        yield_!(2);
    }

    an_imported_constant_is_no_binding {
        mod other { pub const seven: u32 = 7; }
        use other::seven;
        match note(seven + 1) { seven => { yield_!(1); } _ => { yield_!(2); } }
    }

    a_unit_struct_moves_nothing {
        struct token;
        impl Drop for token { fn drop(&mut self) { note(1); } }
        let held = token;
        { let token = held; }
        yield_!(2);
    }

    an_import_of_self_hides_a_primitive {
        mod other { pub enum u8 { Held(crate::harness::Guard) } }
        use other::u8::{self, Held};
        let _held: u8 = Held(guard(1));
        yield_!(2);
    }

    a_constant_with_a_cell_is_matched_once {
        const COUNT: std::cell::Cell<u32> = std::cell::Cell::new(1);
        match COUNT { count if { count.set(2); yield_!(3); true } => { note(count.get()); } _ => {} }
    }

    a_borrow_after_the_yield_precedes_an_operator {
        struct Job(Guard);
        impl Job { fn all(self, _: u32, _: &u32, _: Guard) {} }
        let (receiver, wrapper, left, right) = (Job(guard(1)), traced(Guard { id: 904 }), guard(3), guard(4));
        receiver.all(heard(yield_!(5)), &wrapper.id, left + right);
    }

    an_update_drops_the_temporaries_of_both_sides_in_order {
        struct Sum(Guard);
        impl std::ops::AddAssign<&Guard> for Sum { fn add_assign(&mut self, _: &Guard) {} }
        { let _count = 0; yield_!(1); (Sum(guard(2)),).0 += &Guard { id: 903 } };
    }

    a_trait_has_an_iter_that_borrows_mutably {
        trait Other { fn iter(&mut self) -> std::slice::Iter<'static, u32> { [7].iter() } }
        impl Other for Vec<u32> {}
        let mut items = vec![1_u32];
        for item in items.iter() { yield_!(*item); }
    }

    a_closure_owns_what_a_macro_names_after_a_dot {
        macro_rules! peek { (the.$held:ident) => { $held.peek() }; }
        let _owner;
        { let held = guard(1); yield_!(2); _owner = move || peek!(the.held); }
        yield_!(3);
    }

    a_closure_matches_a_field_against_its_only_variant {
        enum Only { One(String) }
        struct Owner(Only);
        impl Drop for Owner { fn drop(&mut self) { note(1); } }
        let owner = Owner(Only::One(String::new()));
        drop(move || { let Only::One(..) = owner.0; });
        yield_!(2);
    }

    a_closure_updates_from_a_box_and_takes_no_field {
        struct Held { inner: Guard }
        let boxed = Box::new(Held { inner: guard(1) });
        drop(move || Held { inner: guard(2), ..*boxed });
        yield_!(3);
    }

    a_variant_of_the_body_is_called_none {
        enum Mine { None }
        impl Drop for Mine { fn drop(&mut self) { note(1); } }
        let held = Mine::None;
        { use Mine::None; let None = held; }
        yield_!(2);
    }

    a_unit_struct_is_assigned_to {
        struct END;
        impl Drop for END { fn drop(&mut self) { note(1); } }
        let held = END;
        unsafe { END = held; }
        yield_!(2);
        let mut other = guard(3);
        (END, other) = (END, { yield_!(4); guard(5) });
    }

    an_assertion_of_the_body_ends_a_loop {
        macro_rules! debug_assert { ($test:expr) => { if !$test { break } }; }
        let _unit = { { yield_!(1); loop { debug_assert!(false); }; }; };
        yield_!(2);
    }

    two_constants_inside_an_alternative_are_one_value {
        const ONE: u32 = 1;
        const UNIT: u32 = 1;
        match Some(1) { Some(ONE | UNIT) | None if { yield_!(1); false } => {} _ => {} }
    }

    a_debugged_value_is_printed_before_the_next_yields {
        struct Loud;
        impl std::fmt::Debug for Loud { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { note(1); Ok(()) } }
        std::dbg!(Loud, heard(yield_!(2)));
    }

    a_closure_matches_a_unit_struct_in_lower_case {
        #[allow(non_camel_case_types)]
        struct token;
        impl Drop for token { fn drop(&mut self) { note(9); } }
        let pair = (token, 3_u32);
        note((move || match pair { (token, number) => number })());
        yield_!(1);
        note(2);
    }

    a_macro_declares_a_local_after_the_yield_of_a_guard {
        macro_rules! hold { ($tag:expr) => { let _held = guard($tag); }; }
        match note(1) { tag if { yield_!(2); hold!(tag); note(3) > 0 } => {} _ => {} }
    }

    a_reference_that_is_computed_is_coerced_before_a_yield {
        struct Loud(u32);
        impl std::ops::Deref for Loud { type Target = u32; fn deref(&self) -> &u32 { note(9); &self.0 } }
        struct Key;
        impl std::ops::Not for Key { type Output = &'static Loud; fn not(self) -> &'static Loud { &Loud(1) } }
        fn read(first: &u32, second: u32) { note(first + second); }
        let key = Key;
        read(!key, heard(yield_!(2)));
    }

    a_guard_refills_a_local_for_each_alternative {
        let mut held;
        match (1, 2) { (tag, _) | (_, tag) if { held = guard(tag); if tag == 2 { drop(held); } false } => {} _ => {} }
        yield_!(3);
    }

    a_hidden_break_carries_a_value_that_may_have_moved {
        macro_rules! stop { () => { if note(1) > 0 { break } }; }
        let mut held;
        'out: {
            loop {
                held = guard(2);
                if coin() { drop(held); }
                if coin() { break 'out; }
                stop!();
                held = guard(3);
                drop(held);
                break;
            }
            held = guard(4);
            note(5);
        }
        yield_!(6);
    }

    a_macro_shadows_a_local_in_a_closure {
        macro_rules! rebind { ($name:ident) => { let $name = guard(2); }; }
        let held = guard(1);
        let run = || { rebind!(held); drop(held); };
        run();
        yield_!(3);
    }

    a_macro_makes_an_argument_mutable {
        macro_rules! thaw { ($name:ident) => { let mut $name = $name; }; }
        let (mut items, number) = (Vec::new(), note(1) as usize);
        let at = 0;
        thaw!(at);
        items.insert(at, { at += 1; heard(yield_!(items.len() as u32)) });
        note((at + number) as u32);
    }

    a_match_leaves_a_part_of_a_constant {
        struct Loud;
        impl Drop for Loud { fn drop(&mut self) { note(9); } }
        mix(match (Loud, 1) { (_, number) => number }, heard(yield_!(2)));
    }

    an_index_reads_a_constant_with_a_drop {
        struct Loud(usize);
        impl Drop for Loud { fn drop(&mut self) { note(9); } }
        const LOUD: Loud = Loud(0);
        let mut sums = [std::num::Wrapping(0)];
        sums[LOUD.0] += std::num::Wrapping(heard(yield_!(1)));
    }

    a_cast_to_an_alias_is_coerced_before_a_yield {
        struct Loud(u32);
        impl std::ops::Deref for Loud { type Target = u32; fn deref(&self) -> &u32 { note(9); &self.0 } }
        static LOUD: Loud = Loud(1);
        type Borrow = &'static Loud;
        fn read(_: &u32, _: u32) {}
        read(&LOUD as Borrow, heard(yield_!(2)));
    }

    a_borrowed_array_is_coerced_before_a_yield {
        struct Loud(u32);
        impl std::ops::Deref for Loud { type Target = u32; fn deref(&self) -> &u32 { note(9); &self.0 } }
        static LOUD: Loud = Loud(1);
        fn read(_: &[&u32], _: u32) {}
        read(&[&LOUD], heard(yield_!(2)));
    }

    a_let_in_a_guard_keeps_its_temporaries_through_a_branch_that_does_not_yield {
        match 1 { n if if let 1 = guard(n).peek() { note(2) > 0 } else { yield_!(3); false } => {} _ => {} }
    }

    a_static_in_lower_case_is_coerced_before_a_yield {
        #[allow(non_upper_case_globals)]
        static shared: &Traced<u32> = &Traced(1);
        fn read(_: &u32, _: u32) {}
        read(shared, heard(yield_!(2)));
    }

    a_macro_that_is_assigned_to_keeps_its_temporary_through_a_yield {
        macro_rules! place { () => { (guard(1), 0).1 } }
        (place!() = 2, yield_!(3));
    }

    a_guard_that_yields_changes_the_static_that_is_matched {
        static mut PAIR: (u32, u32) = (1, 2);
        unsafe { PAIR.0 = 1; match PAIR { (1, n) if { PAIR.0 = 2; yield_!(3); true } => _ = note(n), _ => {} } }
    }

    an_overloaded_update_drops_the_temporaries_of_its_two_sides_in_order {
        let mut sums = [std::num::Wrapping(1u32)];
        let held = guard(1);
        (sums[(held, 0).1] += guard(2).peek(), yield_!(3));
    }

    a_macro_binds_a_name_that_it_is_given_as_a_field {
        macro_rules! unpack { ($owner:ident . $field:ident) => { let $field = $owner.$field; } }
        let pos = guard(1);
        { let owner = cursor(2); unpack!(owner.pos); drop(pos); }
        yield_!(3);
    }

    a_pattern_macro_binds_a_name_that_it_is_given_as_a_key {
        macro_rules! typed { ($name:ident : $ty:ty) => { $name } }
        let held = guard(1);
        { let typed!(held: u32) = 2; drop(held); }
        yield_!(3);
    }

    a_macro_declares_a_function_with_the_name_of_a_local_that_a_let_would_move {
        macro_rules! helpers { () => { fn held() {} } }
        let held = guard(1);
        { helpers!(); let _function = held; }
        yield_!(2);
    }

    an_update_of_a_primitive_by_another_type_finds_its_place_first {
        let (mut numbers, mut at) = ([10u32, 20], 0);
        numbers[at] /= { at = 1; yield_!(1); std::num::NonZeroU32::MAX };
        note(numbers[0]);
    }

    a_constant_in_a_tuple_stays_one_value_through_a_guard {
        const CELL: std::cell::Cell<u32> = std::cell::Cell::new(0);
        match (CELL,).0 { ref cell if { cell.set(5); yield_!(1); true } => _ = note(cell.get()), _ => {} }
    }

    a_compared_constant_stays_one_value_for_a_message_that_yields {
        struct Marked(std::cell::Cell<u32>);
        impl PartialEq for Marked { fn eq(&self, _: &Self) -> bool { self.0.set(5); false } }
        impl std::fmt::Debug for Marked { fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { note(self.0.get()); Ok(()) } }
        const FRESH: Marked = Marked(std::cell::Cell::new(0));
        assert_eq!(FRESH, FRESH, "{}", heard(yield_!(1)));
    }

    the_right_side_of_a_comparison_is_coerced_before_its_locals_are_dropped {
        struct Inner(u32);
        struct Outer(Inner);
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { note(9); &self.0 } }
        static OUTER: Outer = Outer(Inner(1));
        struct Key;
        impl PartialEq<&Inner> for Key { fn eq(&self, other: &&Inner) -> bool { other.0 == 1 } }
        note(u32::from(Key == { let _held = guard(2); yield_!(3); &OUTER }));
    }

    an_index_with_a_statement_runs_once {
        struct Spent;
        impl Drop for Spent { fn drop(&mut self) { note(1); } }
        let mut sums = [std::num::Wrapping(2u32)];
        sums[{ Spent; 0 }] += std::num::Wrapping(heard(yield_!(3)));
    }

    an_overloaded_update_may_be_left_before_its_right_side_moves {
        let (held, mut sums) = (guard(1), [Sum]);
        struct Sum;
        impl std::ops::AddAssign<Guard> for Sum { fn add_assign(&mut self, _: Guard) {} }
        'update: { sums[if coin() { break 'update } else { 0 }] += held; }
        yield_!(2);
    }

    a_pattern_macro_moves_out_of_a_local_that_its_arm_sets_again {
        let mut held = Some(guard(1));
        match held { present!(_taken) => { held = None; yield_!(2); } _ => {} }
    }

    an_assignment_that_extends_a_temporary_drops_the_old_value_first {
        let mut held = guard(1);
        if coin() { drop(held); }
        yield_!(2);
        (held, _) = (guard(3), &guard(4));
    }

    a_branch_beside_a_move_extends_the_target_of_a_raw_pointer {
        let held = guard(1);
        {
            let _pointer = if coin() { drop(held); std::ptr::null() } else if coin() { &guard(2) as *const Guard } else { drop(held); std::ptr::null() };
            note(3);
        }
        yield_!(4);
    }

    an_arm_in_parentheses_beside_a_move_extends_the_target_of_a_raw_pointer {
        let held = guard(1);
        { let _pointer = match coin() { true => (&guard(2) as *const Guard), _ => { drop(held); std::ptr::null() } }; note(3); }
        yield_!(4);
    }

    a_destructuring_assignment_beside_a_move_extends_the_target_of_a_raw_pointer {
        let (held, mut other) = (guard(1), guard(2));
        (_, other) = if coin() { (&guard(3) as *const Guard, guard(4)) } else { drop(held); (std::ptr::null(), guard(5)) };
        yield_!(6);
    }

    a_let_in_a_guard_that_yields_extends_the_target_of_a_raw_pointer {
        match 1 { n if { yield_!(2); let _pointer = &guard(n) as *const Guard; note(3) > 0 } => {} _ => {} }
    }
}
