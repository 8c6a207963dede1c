//! Confirms that a name means what the macro took it for.

/// Confirms that a path is a tuple struct or a variant. One that cannot be imported goes through a type alias, and then
/// extends no temporary.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_constructor {
    (($first:tt $($rest:tt)*), $value:expr $(, $($import:tt)+)?) => {
        if false {
            $($crate::__private::if_this_is_a_function__spell_it_in_lower_case_or_give_its_argument_a_let!(
                $first { #[allow(unused_imports)] use $($import)+ as _; }
            );)?
            loop {}
            if let $crate::__private::if_this_is_a_function__spell_it_in_lower_case_or_give_its_argument_a_let!(
                $first { $first $($rest)*(..) }
            ) = $value {}
        }
    };
}

/// Confirms that a name in a pattern is a constant or a unit struct, and so binds nothing.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_constant {
    ($name:ident) => {{
        $crate::__private::if_this_is_a_variable__spell_it_in_lower_case!($name { use $name as _; });
    }};
}

/// Confirms that a name is a static or a variable, and no unit struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_place {
    ($name:expr) => {
        if false {
            loop {}
            let _ = &raw const $name;
        }
    };
}

/// Confirms that a macro declares no named item, which its second copy would declare again, and no import for later code,
/// which would be unused here. Neither copy runs.
#[doc(hidden)]
#[macro_export]
macro_rules! __declares_no_item {
    ({ $($statement:tt)* } $($given:ident)*) => {
        #[allow(warnings, clippy::all, clippy::pedantic, clippy::nursery)]
        #[deny(unused_imports)]
        if false {
            loop {}
            let given = ($($crate::__private::type_of(&$given).value(),)*);
            $($statement)*
            // The first copy may have shadowed them.
            let ($(mut $given,)*) = given;
            $($statement)*
        }
    };
}

/// Confirms that an import gives none of these names to a value.
#[doc(hidden)]
#[macro_export]
macro_rules! __hides_no_local {
    ({ $($import:tt)* } $($name:ident)*) => {{
        $(#[allow(non_upper_case_globals)] const $name: $crate::__private::Yes = $crate::__private::Yes;)*
        {
            #[allow(unused_imports, clippy::all, clippy::pedantic)]
            $($import)*
            $crate::__private::if_an_import_hides_this_local__rename_one!($($name {
                let _: $crate::__private::Yes = $name;
            })*);
        }
    }};
}

/// Confirms that no macro has this name. A glob import makes it ambiguous if one has.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_new_macro {
    ($name:ident) => {{
        mod only {
            pub(super) use ::core::stringify as $name;
        }
        use only::*;
        $crate::__private::if_this_macro_hides_another__rename_it_or_define_it_first!($name { $name!(); });
    }};
}

/// Confirms that a name means an item, and no local that a macro has declared.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_outer_item {
    ($name:ident) => {
        #[allow(unused_imports)]
        {
            use $name as _;
            $crate::__private::quoting! {
                [$name] use $name as _;
                hidden // A macro binds this function's name. Write its `let` out, or write #[generator(pinned)].
            }
        }
    };
}

/// Confirms that no alternative of a pattern is within another.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_disjoint {
    ($value:expr, $alternatives:pat, $reversed:pat) => {
        #[deny(unreachable_patterns)]
        match ($value, 0) {
            (&$alternatives, 0) | (&$reversed, 1) | (_, _) => {}
        }
    };
}

/// Confirms that a macro's name or `$path` means std's. A glob import makes it ambiguous if it means any other.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_std_macro {
    ($source:ident::$name:ident, $($path:tt)+) => {{
        #[allow(unused_imports, clippy::all, clippy::pedantic)]
        use $($path)+;
        $crate::__is_std_macro!($source::$name);
    }};
    // `vec` is also a module, which an import would check too.
    (alloc::$name:ident) => { $crate::__is_std_macro!(alloc::$name => let _ = || $name![""];) };
    ($source:ident::$name:ident) => { $crate::__is_std_macro!($source::$name => use $name as _;) };
    ($source:ident::$name:ident => $($check:tt)*) => {
        #[allow(unused_imports, unused_extern_crates, clippy::all, clippy::pedantic)]
        {
            mod genuine {
                extern crate $source;
                pub(super) use $source::$name;
            }
            use genuine::*;
            $crate::__private::if_this_macro_is_not_stds__call_it_by_a_path_or_another_name!($name { $($check)* });
        }
    };
}

/// Runs the four checks below.
#[doc(hidden)]
#[macro_export]
macro_rules! __names_are {
    ($($check:ident($($name:ident)*)),*) => { $($crate::__private::names_are::$check!($($name)*);)* };
}

/// Confirms that each name would bind a variable in a pattern.
#[doc(hidden)]
#[macro_export]
macro_rules! __are_variables {
    ($($name:ident)*) => {{
        $crate::__private::if_this_is_a_constant_or_a_variant__write_its_path!($($name { let $name @ _ = (); })*);
    }};
}

/// Confirms that each name is that variant of `Option` or `Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! __are_std_variants {
    (@None) => { $crate::__private::Option<()> };
    (@Some) => { fn(()) -> $crate::__private::Option<()> };
    (@$other:ident) => { fn(()) -> $crate::__private::Result<(), ()> };
    ($($name:ident)*) => {
        $crate::__private::if_this_name_is_not_stds__write_its_path!($($name {
            let _: $crate::__are_std_variants!(@$name) = $name;
        })*);
    };
}

/// Confirms that each name is that primitive type.
#[doc(hidden)]
#[macro_export]
macro_rules! __are_primitives {
    ($($name:ident)*) => {
        $crate::__private::if_this_name_is_not_stds__write_its_path!($($name {
            let _: [::core::primitive::$name; 0] = [] as [$name; 0];
        })*);
    };
}

/// Confirms that std's trait for each method is in scope. It takes any receiver by value, and so hides any that borrows.
#[doc(hidden)]
#[macro_export]
macro_rules! __are_conversions {
    (@into) => { () };
    (@try_into) => { $crate::__private::Result<(), _> };
    ($($name:ident)*) => {
        $crate::__private::if_this_name_is_not_stds__write_its_path!($($name {
            let _: $crate::__are_conversions!(@$name) = ().$name();
        })*);
    };
}
