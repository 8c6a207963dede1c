//! Macros that the compiler cannot see into. Those whose twins differ are in `case.rs`.

#![expect(unused_macros)]

macro_rules! through {
    ($value:expr) => {
        $value
    };
}

macro_rules! entry {
    ($key:ident : $value:expr) => { mix($key, $value) };
    ({ $($key:ident : $value:expr),* }) => { 0 $(+ mix($key, $value))* };
    ($key:expr => $value:expr) => { mix($key, $value) };
}

/// Its names are fields, whichever locals are in scope.
macro_rules! fields {
    ($($name:ident = $value:expr),*) => { 0 $(+ say(stringify!($name)) + $value)* };
}

macro_rules! bound {
    ($name:ident in $value:expr => $body:expr) => {{
        let $name: u32 = $value;
        $body
    }};
}

macro_rules! spelled {
    ($($token:tt)*) => { say(stringify!($($token)*)) };
}

macro_rules! logged {
    ($($argument:tt)*) => { say(&format!($($argument)*)) };
}

macro_rules! first {
    ($items:expr) => {
        $items[0]
    };
}

macro_rules! same {
    ($place:expr) => {
        $place
    };
}

macro_rules! shift {
    ($place:expr) => {
        $place.shift()
    };
}

macro_rules! set {
    ($name:ident = $value:expr) => {
        $name = $value
    };
}

macro_rules! hold {
    ($tag:expr) => {
        let _held = guard($tag);
    };
}

macro_rules! declare {
    ($name:pat = $value:expr) => {
        let $name = $value;
    };
}

macro_rules! release {
    ($value:expr) => {
        drop($value)
    };
    ($value:expr, if $test:expr) => {
        if $test {
            drop($value)
        }
    };
}

macro_rules! peeked {
    ($tag:expr) => {
        guard($tag).peek()
    };
}

macro_rules! or_continue {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => continue,
        }
    };
}

macro_rules! present {
    ($inner:pat) => {
        Some($inner)
    };
}
