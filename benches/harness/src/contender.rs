//! A contender is a list of cells: one function for each body and driver.

use crate::drivers::Output;
use crate::input::Input;

/// Why a contender is in the benchmark.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// One of our back ends.
    Ours,
    /// Another kind of generator. The targets are set against the fastest of these.
    Peer,
    /// What one would write with no generator.
    Baseline,
}

/// One body under one driver.
#[derive(Clone, Copy)]
pub struct Cell {
    /// The name of the body.
    pub body: &'static str,
    /// The name of the driver.
    pub driver: &'static str,
    /// Creates the generator, consumes it and drops it.
    pub run: fn(&Input) -> Output,
}

/// Makes a generator that yields without end from the given depth of recursion.
pub type Descend = fn(u64) -> Box<dyn Iterator<Item = u64>>;

/// One way to write the bodies.
pub struct Contender {
    /// Its name in filters and tables.
    pub name: &'static str,
    /// Why it is here.
    pub role: Role,
    /// The cells that it can express.
    pub cells: Vec<Cell>,
    /// Its deep recursion, if it is a generator.
    pub descend: Option<Descend>,
}

impl Contender {
    /// Its cell for a body and a driver.
    pub fn cell(&self, body: &str, driver: &str) -> Option<Cell> {
        self.cells.iter().find(|cell| cell.body == body && cell.driver == driver).copied()
    }
}

/// Defines `mod $module`, which holds `$items` and a cell for each body under `$driver`.
///
/// Each driver gets its own copy of the bodies. A generator then has one caller, as in most programs, and LLVM is as
/// willing to inline it.
#[macro_export]
macro_rules! cells {
    (mod $module:ident, $name:literal, $driver:path, { $($items:tt)* }) => {
        $crate::cells!(mod $module, $name, $driver, { $($items)* }, |input|
            squares(input.size),
            nested(input.grid.0, input.grid.1),
            filter(input.numbers),
            flatten(input.rows),
            triples(input.third),
            varint(input.third),
            run_lengths(input.runs),
            merge(input.sorted.0, input.sorted.1),
            words(input.text),
            distinct(input.numbers),
            window(input.numbers),
            bits(input.eighth),
            pairs(input.numbers),
            breadth_first(input.tree),
            pipeline(input.numbers),
            ten_stages(input.numbers),
            large_upstream(input.numbers),
            delegation(input.size),
            tree(input.tree)
        );
    };
    (
        mod $module:ident, $name:literal, $driver:path, { $($items:tt)* },
        |$input:ident| $($body:ident $arguments:tt),*
    ) => {
        mod $module {
            use super::*;

            $($items)*

            mod cell {
                $(#[inline(never)]
                pub fn $body($input: &$crate::input::Input) -> $crate::drivers::Output {
                    $driver(super::$body $arguments, $input)
                })*
            }

            pub const CELLS: &[Cell] = &[$(Cell { body: stringify!($body), driver: $name, run: cell::$body }),*];
        }
    };
}

/// Defines `iterator_cells()`: each body that `$items` defines, under each driver of iterators.
#[macro_export]
macro_rules! iterator_cells {
    ($($items:tt)*) => {
        $crate::driven_by!(iterator_cells, { $($items)* },
            by_fold "fold" fold,
            by_for "for" for_loop,
            by_filter "filtered" filtered,
            by_collect "collect" collect,
            by_dyn "dyn" dynamic,
            by_early "early" early_exit,
            by_size "size" size
        );
    };
}

/// Defines `$function()`, which gives the cells of `$items` under each of these drivers.
#[macro_export]
macro_rules! driven_by {
    ($function:ident, $items:tt, $($module:ident $name:literal $driver:ident),*) => {
        $($crate::cells!(mod $module, $name, $crate::drivers::$driver, $items);)*

        fn $function() -> Vec<Cell> {
            [$($module::CELLS),*].concat()
        }
    };
}

/// Defines `send_cells()`: each body that `$items` defines, under each driver that sends.
#[macro_export]
macro_rules! send_cells {
    ($($items:tt)*) => {
        $crate::cells!(mod by_send, "send", $crate::drivers::send, { $($items)* }, |input| totals(), frames());
        $crate::cells!(
            mod by_dyn_send, "dyn-send", $crate::drivers::dynamic_send, { $($items)* }, |input| totals(), frames()
        );

        fn send_cells() -> Vec<Cell> {
            [by_send::CELLS, by_dyn_send::CELLS].concat()
        }
    };
}
