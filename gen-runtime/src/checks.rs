//! Macros with which generated code has rustc confirm a guess, or refuse a body.
//!
//! Those errors are rustc's own, so their text cannot give a remedy. It reaches the user in one of two ways:
//!
//! - rustc adds "this error originates in the macro `NAME`". So a check is re-exported under a name that is its remedy.
//! - rustc quotes the line of each thing that an error mentions. `quoting!` gives some code the place of a word in this
//!   file, and the comment on that line is the remedy. Those comments are part of the errors in `tests/ui`.

mod names;

gen_macro::probe!(edition and hygiene);

/// The generator's state. The borrow checker mentions it when it refuses to store a borrow there.
#[doc(hidden)]
#[macro_export]
macro_rules! __stored {
    ($($state:ident)+) => {
        $crate::__private::quoting! { [$($state)+] $($state)+
            yields // This borrow is in scope at a yield. End it before the yield, or write #[generator(pinned)].
        }
    };
}

/// A variable that goes into a state after a use that may have moved it. rustc shows the call that an error comes from.
#[doc(hidden)]
#[macro_export]
macro_rules! __unmoved {
    ($rt:ident, $variable:ident) => {
        $crate::__private::quoting! { [$variable] $rt::blame!($variable { $variable })
            stored // To show the attribute this move, wrap it in `{ let x = x; .. }`. Or write #[generator(pinned)].
        }
    };
}

/// The generator, as its function returns it.
#[doc(hidden)]
#[macro_export]
macro_rules! __as_returned {
    ($rt:ident, $machine:ident) => {
        $crate::__private::quoting! { [$machine] $rt::blame!($machine { $machine })
            holds // A stored value has two lifetimes. Name one for both, or write #[generator(pinned)].
        }
    };
}

/// The step closure's return type, where a macro could hide a `return`. rustc shows it if that has no value.
#[doc(hidden)]
#[macro_export]
macro_rules! __step_result {
    ($state:ident) => {
        $crate::__private::quoting! { [$state] _
            step // A macro can hide only `return Err(..)`. Write it out, or write #[generator(pinned)].
        }
    };
}

/// The step closure of an `unchanging_stepper`.
#[doc(hidden)]
#[macro_export]
macro_rules! __unchanging {
    ($rt:ident, $state:ident, $context:ident, $body:tt) => {
        $crate::__private::quoting! { [$state] #[inline(always)] move |$state, $rt::value!($context)| $body
            changes // To change a variable that it only calls or gives to macros, start with `let mut name = name;`.
        }
    };
}

/// An argument of a recursive call. rustc quotes this function if its type is wrong.
#[inline(always)]
#[rustfmt::skip]
pub fn of_same_type<T>(argument: T) -> T { // To call itself with other types, a generator needs #[generator(pinned)].
    argument
}

pub use gen_macro::blame as if_an_import_hides_this_local__rename_one;
pub use gen_macro::blame as if_this_is_a_constant_or_a_variant__write_its_path;
pub use gen_macro::blame as if_this_is_a_function__spell_it_in_lower_case_or_give_its_argument_a_let;
pub use gen_macro::blame as if_this_is_a_variable__spell_it_in_lower_case;
pub use gen_macro::blame as if_this_macro_hides_another__rename_it_or_define_it_first;
pub use gen_macro::blame as if_this_macro_is_not_stds__call_it_by_a_path_or_another_name;
pub use gen_macro::blame as if_this_name_is_not_stds__write_its_path;
pub use gen_macro::remedy as if_it_hides_an_await__put_it_in_an_async_block_and_await_that;
pub use gen_macro::remedy as if_it_hides_a_jump__write_it_out_or_use_generator_pinned;
pub use gen_macro::{blame, quoting, quoting_self};

pub use crate::{
    __as_returned as as_returned, __as_tail as as_tail, __borrowing as borrowing,
    __borrows_nothing_dropped as are_disjoint,
    __borrows_nothing_dropped as if_a_temporary_here_outlives_its_let__give_it_a_let_of_its_own,
    __declares_no_item as declares_no_item, __declares_nothing as declares_nothing,
    __declares_nothing as if_a_temporary_here_outlives_this_let__give_it_a_let_of_its_own,
    __declares_nothing as if_this_macro_declares_a_local__write_it_out_or_use_generator_pinned,
    __diverging as diverging, __has_no_drop as if_this_constant_has_a_drop__give_it_a_name_with_let_first,
    __has_one_copy as has_one_copy, __hides_no_local as hides_no_local, __hides_no_return as hides_no_return,
    __is_constant as is_constant, __is_constructor as is_constructor,
    __is_disjoint as if_two_alternatives_are_one_value__give_each_its_own_arm,
    __is_frozen as if_this_constant_can_change__give_it_a_name_with_let_first, __is_new_macro as is_new_macro,
    __is_not_held as if_this_macro_moves_a_local__put_its_value_in_a_let_first,
    __is_only_borrowed as if_a_closure_consumes_it__write_move_before_the_closure, __is_outer_item as is_outer_item,
    __is_place as if_this_is_a_unit_struct__write_an_underscore, __is_std_macro as is_std_macro,
    __is_still_there as if_a_macro_takes_it_inside_a_handler__move_it_to_a_let_in_a_block_around_the_macro,
    __is_unchanged as is_unchanged, __outlive as if_this_macro_shadows_a_local__write_it_out_or_use_generator_pinned,
    __quoted as quoted, __shadows_nothing as shadows_nothing,
    __stays_in_place as if_it_holds_an_await_or_a_question_mark__put_its_operand_in_a_let_first,
    __step_result as step_result, __stored as stored, __unchanging as unchanging, __unmoved as unmoved,
    __variable as value,
    __without_temporaries as if_a_constant_or_a_closure_here_has_a_drop__give_it_a_name_with_let_first,
    __without_temporaries as if_it_borrows_a_temporary__give_that_a_let_of_its_own,
    __without_temporaries as if_it_hides_a_temporary__put_its_value_in_a_let_first,
};

/// The checks of `names_are!`.
pub mod names_are {
    pub use crate::{
        __are_conversions as conversions, __are_primitives as primitives, __are_std_variants as variants,
        __are_variables as variables,
    };
}

/// Detects a hidden drop. It holds a borrow, which its own `Drop` keeps in use.
///
/// A check lets one borrow a local that is declared after it, and then forgets it. That compiles as long as nothing in
/// between can unwind, since unwinding would drop the local first. Any drop can unwind, so the borrow checker refuses the
/// check if a temporary or a local is dropped there.
pub struct Watch<T>(pub Option<T>);

impl<T> Drop for Watch<T> {
    #[inline(always)]
    fn drop(&mut self) {}
}

/// The error type of a macro whose error could mean two things. No error has it.
#[expect(non_camel_case_types)]
pub enum where_Return_is_a_Result__write_out_the_return_or_question_mark_that_this_macro_hides {}

/// Gives such a macro that error type.
pub fn no_hidden_error(
    error: where_Return_is_a_Result__write_out_the_return_or_question_mark_that_this_macro_hides,
) -> core::convert::Infallible {
    match error {}
}

/// Passes `value` on. A later use of `witness` counts as a use of all that it borrows.
#[inline(always)]
pub fn borrowing_as<T>(value: T, _witness: &mut crate::__private::TypeOf<T>) -> T {
    value
}

/// The same for a place, in a guard that never holds.
#[inline(always)]
pub fn lends_to<T: ?Sized>(_place: &T, _witness: &mut crate::__private::TypeOf<T>) -> bool {
    false
}

/// `borrowing_as`, as a check that the passes see through.
#[doc(hidden)]
#[macro_export]
macro_rules! __borrowing {
    ($value:expr, $witness:expr) => {
        $crate::__private::borrowing_as($value, $witness)
    };
}

/// The text of an expression. Given its tokens as the user wrote them, it keeps their spacing.
#[doc(hidden)]
#[macro_export]
macro_rules! __quoted {
    (@one $code:expr $(,)?) => {
        ::core::stringify!($code)
    };
    ($($code:expr),* $(,)?) => {
        [$(::core::stringify!($code)),*]
    };
}

/// A value for a path that is never taken.
pub fn never<T>() -> T {
    unreachable!()
}

/// A macro call that hides no `.await`, jump or error: a copy of it compiles in a closure that is never made.
#[doc(hidden)]
#[macro_export]
macro_rules! __stays_in_place {
    (statement: $($call:tt)*) => {
        $crate::__stays_in_place!(check: $($call)*);
        $($call)*;
    };
    (check: $first:tt $($call:tt)*) => {
        if false {
            loop {}
            let _ = $crate::__private::quoting! { [$first] || { $first $($call)*; $crate::__private::Ran(()) }
                stays // Under a handler, this macro cannot hold an `.await` or a `?`. Put its operand in a `let` first.
            };
        }
    };
    ($($call:tt)*) => {{
        $crate::__stays_in_place!(check: $($call)*);
        $($call)*
    }};
}

/// The value of an expression that has no temporary with a drop.
///
/// The first form is for a macro `$call` that has one `$operand`. If the answer to `$is_spent` is yes, nobody can tell when
/// that operand is dropped. The check is then made on `$copy`, which is the same macro given the variable `$argument`.
#[doc(hidden)]
#[macro_export]
macro_rules! __without_temporaries {
    (if $is_spent:ident, $argument:ident: $witness:ident = $operand:expr, $copy:expr, $call:expr) => {
        $crate::__either!(
            $is_spent,
            if false {
                let mut $argument = $crate::__same!($witness).tie($crate::__without_temporaries!($operand));
                $crate::__without_temporaries!($copy)
            } else {
                let value = $call;
                value
            },
            $crate::__without_temporaries!($call)
        )
    };
    ($code:expr) => {{
        let value;
        // Under a lint level of its own, rustc does not suggest a `let` around the attribute.
        #[deny(useless_deprecated)]
        {
            let mut watch = $crate::__private::Watch($crate::__private::None);
            let watched = $crate::__private::Watch::<()>($crate::__private::None);
            let ((), ()) = (value = $code, watch.0 = $crate::__private::Some(&watched));
            $crate::__private::forget(watch);
        }
        value
    }};
}

/// Confirms that an operand is a static, or a constant with no drop.
#[doc(hidden)]
#[macro_export]
macro_rules! __has_no_drop {
    ($constant:expr) => {
        if false {
            $crate::__without_temporaries!(match $constant {
                _ => {}
            })
        }
    };
}

/// Confirms that an operand is a static, or a constant with no cell. Only those can be borrowed for ever.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_frozen {
    ($constant:expr) => {
        if false {
            let _lent: &'static _ = &$constant;
        }
    };
}

/// Runs a statement in a block of its own, and confirms that this changes nothing: it declares no local with a drop,
/// and none of the `$used` variables.
#[doc(hidden)]
#[macro_export]
macro_rules! __declares_nothing {
    ({ $($statement:tt)* } $($used:expr),*) => {{
        #[allow(unused_variables)]
        let used;
        // As in `without_temporaries!`.
        #[deny(useless_deprecated)]
        {
            let mut watch = $crate::__private::Watch($crate::__private::None);
            let watched = $crate::__private::Watch::<()>($crate::__private::None);
            {
                $($statement)*
                $crate::__private::if_this_macro_shadows_a_local__write_it_out_or_use_generator_pinned!(used, $($used),*);
                watch.0 = $crate::__private::Some(&watched);
            }
            $crate::__private::forget(watch);
        }
    }};
}

/// Runs a statement, and confirms that it declares none of the `$used` variables again.
#[doc(hidden)]
#[macro_export]
macro_rules! __shadows_nothing {
    ({ $($statement:tt)* } $($used:expr),*) => {
        let used;
        $($statement)*
        $crate::__private::if_this_macro_shadows_a_local__write_it_out_or_use_generator_pinned!(used, $($used),*);
    };
}

/// Confirms that the variables were declared before `$watch`, on a path that goes no further.
#[doc(hidden)]
#[macro_export]
macro_rules! __outlive {
    ($watch:ident,) => {
        $watch = ();
    };
    ($watch:ident, $($used:expr),*) => {
        if false {
            $watch = $crate::__private::Watch($crate::__private::Some(($(&$used,)*)));
            // A panic would not do, since unwinding ends no borrow of a local that has no drop.
            return $crate::__private::never();
        }
    };
}

/// Runs a macro, and confirms that it gives no value. In the `if`, clippy does not take it for a sub-expression.
#[doc(hidden)]
#[macro_export]
macro_rules! __diverging {
    ($call:expr) => {{
        let never: $crate::__private::Infallible = if true { $call } else { loop {} };
        match never {}
    }};
}

/// Runs a macro that never returns, and confirms that it does not `return` either.
#[doc(hidden)]
#[macro_export]
macro_rules! __hides_no_return {
    ($call:expr) => {
        match (|| -> $crate::__private::Infallible { $call })() {}
    };
}

/// Confirms that each variable borrows only what is still alive.
#[doc(hidden)]
#[macro_export]
macro_rules! __borrows_nothing_dropped {
    ($($variable:expr),*) => {
        if false {
            $($crate::__private::drop(&$variable);)*
        }
    };
}

/// Confirms that a variable has not moved, unless the answer to `$may_move` is yes.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_still_there {
    ($may_move:ident, $variable:expr) => {
        if !$may_move.holds() {
            $may_move.no();
            let _ = &$variable;
        }
    };
}

/// The same on a path that goes no further, so that a closure may still have it borrowed.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_only_borrowed {
    ($may_move:ident, $variable:expr) => {
        if false {
            $may_move.no();
            let _ = &$variable;
            return $crate::__private::never();
        }
    };
}

/// The same for a variable that `$holder` may have borrowed.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_not_held {
    ($may_move:ident, $holder:expr, $variable:expr) => {
        if false {
            $may_move.no();
            $crate::__private::forget($holder);
            let _ = &$variable;
            loop {}
        }
    };
}

/// Declares `$watch`, and confirms that a variable does not change until the second form, if the answer is yes.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_unchanged {
    ($watch:ident, $ask:ident, $variable:expr) => {
        let $watch = $crate::__private::Watch($crate::__private::Some($crate::__take_if!($ask, &$variable)));
    };
    (until $watch:ident) => {{
        let _ended = $crate::__private::quoting! { [$watch] $watch
            ends // A macro in this block could miss this change. Start the block with `let mut name = name;`.
        };
    }};
}

/// Confirms that a machine's step closure has no second copy of the `$changed` variables.
#[doc(hidden)]
#[macro_export]
macro_rules! __has_one_copy {
    ([$($changed:ident),*] $machine:expr) => {
        $crate::__private::capturing_nothing(
            {
                use $crate::__private::questions::*;
                $crate::__private::No$(.or($crate::__ask!($crate::__private::type_of(&$changed), is_copy)))*
            },
            $machine,
        )
    };
}

/// A value that is still the tail of a block.
#[doc(hidden)]
#[macro_export]
macro_rules! __as_tail {
    ($value:expr) => {{ $value }};
}

/// The value of a variable.
#[doc(hidden)]
#[macro_export]
macro_rules! __variable {
    // rustc names this macro only for an error in a name that it was given as such.
    ($variable:ident) => {
        $variable
    };
    ($variable:expr) => {
        $variable
    };
}

/// Declares an unused variable a second time, so that rustc still warns of it. Storing the real one counts as a use.
#[doc(hidden)]
#[macro_export]
macro_rules! __unused {
    ($($name:tt)*) => {{
        let $($name)* = ();
    }};
}
