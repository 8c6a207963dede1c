//! Lays out the frame, and marks where each of its locals moves in and out.
//!
//! A block's slots stand side by side. The blocks inside it never run at once, so they share the rest of the space.

use std::collections::{HashMap, HashSet};

use syn::{Expr, Stmt};

use super::residence::Residence;
use crate::ir::layout::{Frame, Open, Opened, Shape, StateLayout, Storage};
use crate::ir::tree::{Block, FrameStep, Node};
use crate::ir::vars::{Kind, VarId, Vars};
use crate::syntax;

pub fn lay_out(root: &mut Block, residences: &[Residence], states: &mut [StateLayout], vars: &Vars) -> Option<Frame> {
    if residences.is_empty() {
        return None;
    }
    // An argument may be as large as the local that it becomes, so the two share their space as well.
    let start = &mut states[0].fields;
    let mut arguments = Vec::new();
    if start.iter().any(|field| matches!(vars[field.var].kind, Kind::Unknown | Kind::Array)) {
        for field in start.iter_mut().filter(|field| field.storage == Storage::Variant) {
            field.storage = Storage::Frame;
            arguments.push(Shape::Argument(field.var));
        }
    }
    let arguments = balanced(arguments, Shape::Both);
    let residences = residences.iter().map(|residence| (residence.var, residence)).collect();
    let mut builder = Builder { residences, vars, parts: 0, always_inside: HashSet::new() };
    let locals = balanced(builder.block(root, arguments.is_some()), Shape::Either);
    note_open(root, 0, &mut Vec::new(), states);
    let shape = balanced(arguments.into_iter().chain(locals).collect(), Shape::Either)?;
    Some(Frame { shape, always_inside: builder.always_inside })
}

/// Joins shapes in pairs, so that the depth of the frame's type grows slowly.
fn balanced(mut shapes: Vec<Shape>, join: fn(Box<[Shape; 2]>) -> Shape) -> Option<Shape> {
    if shapes.len() < 2 {
        return shapes.pop();
    }
    let later = shapes.split_off(shapes.len() / 2);
    Some(join(Box::new([balanced(shapes, join)?, balanced(later, join)?])))
}

struct Builder<'a> {
    residences: HashMap<VarId, &'a Residence>,
    vars: &'a Vars,
    parts: usize,
    always_inside: HashSet<VarId>,
}

impl Builder<'_> {
    /// The shapes that `block` may need, one at a time. `may_share` is whether anything outside it could use their space.
    fn block(&mut self, block: &mut Block, may_share: bool) -> Vec<Shape> {
        let mut inner = Vec::new();
        for node in &mut block.nodes {
            match node {
                Node::Block(block) => inner.extend(self.block(block, true)),
                Node::Region(region) => inner.extend(self.block(&mut region.body, true)),
                _ => {}
            }
        }
        let residents: Vec<&Residence> =
            block.locals.iter().filter_map(|var| self.residences.get(var).copied()).collect();
        if residents.is_empty() {
            return inner;
        }
        residents.iter().for_each(|residence| self.mark(residence, &mut block.nodes));
        let slots = residents.iter().map(|residence| Shape::Slot(residence.var));
        let shape = balanced(slots.chain(balanced(inner, Shape::Either)).collect(), Shape::Both);
        let as_part = |shape| match shape {
            Shape::Both(_) if may_share => {
                self.parts += 1;
                block.nodes.insert(0, Node::Frame(FrameStep::OpenPart(self.parts)));
                Shape::Part(self.parts, Box::new(shape))
            }
            _ => shape,
        };
        shape.map(as_part).into_iter().collect()
    }

    fn mark(&mut self, residence: &Residence, nodes: &mut Vec<Node>) {
        let (var, position) = (residence.var, |state| nodes.iter().position(|node| node.holds_state(state)));
        let (Some(first), last) = (position(residence.first_state), residence.last_state.and_then(position)) else {
            return;
        };
        if let Some(last) = last {
            nodes.insert(last + 1, Node::Frame(FrameStep::MoveOut(var)));
        }
        let mut earlier = nodes[..first].iter_mut().filter(|_| residence.is_born_inside);
        if earlier.find(|node| self.is_named_in(node, var)).is_some_and(|node| self.make_birth_move_in(node, var)) {
            self.always_inside.extend(last.is_none().then_some(var));
        } else {
            nodes.insert(first, Node::Frame(FrameStep::MoveIn(var, Box::new(self.vars.expr(var)))));
        }
    }

    fn is_named_in(&self, node: &Node, var: VarId) -> bool {
        match node {
            Node::Leaf(stmt) => self.vars.named_in_statements(std::slice::from_ref(stmt)).contains(&var),
            Node::Block(block) => block.nodes.iter().any(|node| self.is_named_in(node, var)),
            _ => false,
        }
    }

    fn make_birth_move_in(&self, node: &mut Node, var: VarId) -> bool {
        let Node::Leaf(stmt) = node else { return false };
        let Stmt::Expr(Expr::Assign(birth), _) = &mut **stmt else { return false };
        let is_birth = self.vars.of_expr(&birth.left) == Some(var);
        if is_birth {
            *node = Node::Frame(FrameStep::MoveIn(var, Box::new(syntax::take(&mut birth.right))));
        }
        is_birth
    }
}

/// Tells each state in `block` what is open at its yield. `depth` counts the regions around the block.
fn note_open(block: &Block, depth: usize, open: &mut Vec<Open>, states: &mut [StateLayout]) {
    let outer = open.len();
    for node in &block.nodes {
        match node {
            Node::Leaf(_) => {}
            Node::Frame(FrameStep::OpenPart(part)) => open.push(Open { what: Opened::Part(*part), depth }),
            Node::Frame(FrameStep::MoveIn(var, _)) => open.push(Open { what: Opened::Slot(*var), depth }),
            Node::Frame(FrameStep::MoveOut(var)) => open.retain(|open| open.what != Opened::Slot(*var)),
            Node::Suspend(suspend) => states[suspend.point.state as usize].open.clone_from(open),
            Node::Block(inner) => note_open(inner, depth, open, states),
            Node::Region(region) => note_open(&region.body, depth + 1, open, states),
        }
    }
    open.truncate(outer);
}
