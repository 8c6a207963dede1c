//! Macros that change nothing, and are there for their names. Some refusals are rustc's own errors, which have no room
//! for a remedy. But rustc adds "this error originates in the macro `NAME`", so the name is the remedy.

pub use gen_macro::remedy as if_it_hides_a_jump__write_it_out_or_use_generator_pinned;

pub use crate::{
    __variable as if_a_value_borrows_from_two_lifetimes__name_one_lifetime_for_both,
    __variable as if_it_is_lent_across_the_yield__use_an_index_or_generator_pinned,
    __variable as if_a_macro_moved_it__write_the_move_out_or_use_generator_pinned,
    __without_temporaries as if_it_hides_a_temporary__put_its_value_in_a_let_first,
};

/// The value of a macro whose temporaries would have to live through a yield. The borrow checker confirms that none has
/// a drop: such a drop could unwind, and `watch` would then be dropped after what it borrows.
#[doc(hidden)]
#[macro_export]
macro_rules! __without_temporaries {
    ($call:expr) => {{
        let value;
        let mut watch = $crate::__private::Watch($crate::__private::None);
        let a_temporary_in_this_macro_would_not_outlive_the_yield =
            $crate::__private::Watch::<()>($crate::__private::None);
        let ((), ()) =
            (value = $call, watch.0 = $crate::__private::Some(&a_temporary_in_this_macro_would_not_outlive_the_yield));
        $crate::__private::forget(watch);
        value
    }};
}

/// The value of a variable.
#[doc(hidden)]
#[macro_export]
macro_rules! __variable {
    ($variable:ident) => {
        $variable
    };
}
