//! Rewrites that change nothing in what a body does, but let an enum store more of it, or move less of it.

mod closures;
mod fields;
mod slots;

use syn::Block;

use crate::ir::Unit;

pub fn rewrite(body: &mut Block, unit: &mut Unit) {
    closures::copy_captures(body, &unit.vars);
    fields::split_borrows(body, unit);
}

pub use slots::park_arrays;
