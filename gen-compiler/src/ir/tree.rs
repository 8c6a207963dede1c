//! The lowered body: statements with no yield, suspensions, blocks and loops. All branching is by `break`.

use std::collections::HashSet;

use proc_macro2::Ident;
use syn::{Expr, Lifetime, Stmt, Token};

use super::point::Point;
use super::vars::VarId;

pub enum Node {
    /// A statement with no yield, as the user wrote it but for its jumps.
    Leaf(Box<Stmt>),
    Suspend(Suspend),
    Block(Block),
    Region(Region),
    /// Only `plan` adds these.
    Frame(FrameStep),
}

pub enum FrameStep {
    /// The block takes its part of the frame.
    OpenPart(usize),
    /// A local's slot gets this value, and the code that follows uses it there.
    MoveIn(VarId, Box<Expr>),
    MoveOut(VarId),
}

pub struct Suspend {
    pub point: Point,
    pub operands: Vec<Expr>,
}

#[derive(Default)]
pub struct Block {
    pub label: Option<Lifetime>,
    /// The variable that is given the value with which its label is left.
    pub gives: Option<VarId>,
    pub unsafety: Option<Token![unsafe]>,
    /// The variables that it declares ahead, unset, in the order of their declarations. Only these can be stored.
    pub locals: Vec<VarId>,
    pub items: Vec<Stmt>,
    /// Whether it has items that earlier code must not see.
    pub hides_items: bool,
    pub nodes: Vec<Node>,
}

/// Code that a forward jump cannot enter, and that has a dispatch of its own at its head.
pub struct Region {
    pub label: Lifetime,
    pub is_loop: bool,
    pub body: Block,
}

impl Region {
    pub fn id(&self) -> Ident {
        self.label.ident.clone()
    }
}

impl Node {
    pub fn leaf(stmt: Stmt) -> Self {
        Self::Leaf(Box::new(stmt))
    }

    /// Calls `visit` on each suspension, in the order of the code.
    pub fn each_suspend<'a>(&'a self, visit: &mut dyn FnMut(&'a Suspend)) {
        match self {
            Self::Leaf(_) | Self::Frame(_) => {}
            Self::Suspend(suspend) => visit(suspend),
            Self::Block(block) | Self::Region(Region { body: block, .. }) => block.each_suspend(visit),
        }
    }

    pub fn holds_state(&self, state: u32) -> bool {
        let mut is_found = false;
        self.each_suspend(&mut |suspend| is_found |= suspend.point.state == state);
        is_found
    }

    pub fn suspends(&self) -> bool {
        match self {
            Self::Leaf(_) | Self::Frame(_) => false,
            Self::Suspend(_) => true,
            Self::Block(block) | Self::Region(Region { body: block, .. }) => {
                block.nodes.iter().rev().any(Self::suspends)
            }
        }
    }
}

impl Block {
    pub fn labeled(label: Lifetime) -> Self {
        Self { label: Some(label), ..Self::default() }
    }

    pub fn each_suspend<'a>(&'a self, visit: &mut dyn FnMut(&'a Suspend)) {
        self.nodes.iter().for_each(|node| node.each_suspend(visit));
    }
}

/// What lowering gives.
pub struct Lowered {
    /// It declares the arguments.
    pub root: Block,
    /// For each delegating state, the variable in which the delegate's outcome waits to be read.
    pub outcomes: Vec<(u32, Ident)>,
    /// The variables that are assigned in the midst of the user's code, where a namesake could hide them.
    pub exposed: HashSet<VarId>,
}
