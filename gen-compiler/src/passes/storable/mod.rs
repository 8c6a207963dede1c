//! Rewrites that change nothing in what a body does, but let an enum store more of it.

mod closures;
mod fields;
mod lenders;
mod positions;

use syn::Block;

use crate::ir::Unit;

pub fn rewrite(body: &mut Block, unit: &mut Unit) {
    // A raw pointer could tell a copy from its original.
    if !unit.has_unsafe {
        closures::copy_captures(body, unit);
    }
    fields::split_borrows(body, unit);
    positions::keep_positions(body, unit);
}
