//! Keeps the generated code shallow enough for rustc.
//!
//! A dispatch can jump only out of blocks, so it lies inside every block of its region, and their number is its depth.
//! A long run of statements is therefore cut into regions.

use syn::Error;

use crate::ir::Unit;
use crate::ir::tree::{Block, Node, Region};
use crate::query::tree::is_scope;

/// rustc's parser overflows its stack at about 800.
const MAX_DEPTH: usize = 600;

/// Runs that would nest deeper than this are cut. A region costs some moves, so short bodies have none.
const RUN_DEPTH: usize = 64;

pub fn limit_depth(root: &mut Block, unit: &mut Unit) -> syn::Result<()> {
    if depth(root) > 2 * RUN_DEPTH {
        cut_runs(root, unit);
    }
    match unit.yields.last() {
        Some(last) if depth(root) > MAX_DEPTH => {
            let message =
                "too many branches yield in one `match` or `if`: move some to another generator, and `yield_from!` it";
            Err(Error::new(last.span, message))
        }
        _ => Ok(()),
    }
}

/// How many blocks of `node` enclose the dispatch of its region, and how deep the regions inside it go.
fn extent(node: &Node) -> (usize, usize) {
    match node {
        Node::Leaf(_) | Node::Frame(_) => (0, 0),
        Node::Suspend(_) => (1, 0),
        Node::Region(region) => (1, 1 + depth(&region.body)),
        Node::Block(block) => block_extent(block),
    }
}

fn block_extent(block: &Block) -> (usize, usize) {
    let (mut enclosing, mut deepest) = (usize::from(is_scope(block)), 0);
    for (blocks, inner) in block.nodes.iter().rev().map(extent) {
        deepest = deepest.max(enclosing + inner);
        enclosing += blocks;
    }
    (enclosing, deepest)
}

fn depth(block: &Block) -> usize {
    let (enclosing, deepest) = block_extent(block);
    enclosing.max(deepest)
}

fn cut_runs(block: &mut Block, unit: &mut Unit) {
    let mut uncut = 0;
    for mut node in std::mem::take(&mut block.nodes) {
        if let Node::Block(inner) | Node::Region(Region { body: inner, .. }) = &mut node {
            cut_runs(inner, unit);
        }
        let start = block.nodes.len().min(uncut);
        let ends_run = node.suspends();
        block.nodes.push(node);
        let run = &block.nodes[start..];
        let blocks = || run.iter().map(|node| extent(node).0).collect::<Vec<_>>();
        // One deep node gains nothing from a region around it.
        if ends_run
            && blocks().iter().sum::<usize>() > RUN_DEPTH
            && blocks().iter().filter(|&&count| count > 0).count() > 2
        {
            let body = Block { nodes: block.nodes.split_off(start), ..Block::default() };
            block.nodes.push(Node::Region(Region { label: unit.names.label("part"), is_loop: false, body }));
            uncut = block.nodes.len();
        }
    }
}
