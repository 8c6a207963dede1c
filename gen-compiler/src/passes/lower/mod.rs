//! Takes apart each construct that holds a yield, into the blocks, loops and jumps of `ir::tree`.
//!
//! Statements with no yield pass through whole. A variable whose scope holds a later yield is declared ahead by its
//! block and assigned where its `let` stood, so rustc still drops it where it would have.

mod alternatives;
mod branches;
mod coercion;
mod guards;
mod items;
mod leaves;
mod loops;
mod order;
mod patterns;
mod shape;
mod watches;

use std::collections::HashSet;

use proc_macro2::Ident;
use syn::{Error, Expr, Lifetime, Pat, Stmt};

use crate::ir::Unit;
use crate::ir::tree::{Block, Lowered, Node, Region, Suspend};
use crate::ir::vars::{Kind, Origin, VarId};
use crate::query;
use crate::query::macros;
use crate::query::point::{self, Point, PointKind, stmt_suspends, suspends};
use crate::syntax::{self, template};

pub fn lower(body: syn::Block, unit: &mut Unit) -> syn::Result<Lowered> {
    let mut lowerer = Lowerer {
        unit,
        targets: Vec::new(),
        has_code: false,
        outcomes: Vec::new(),
        exposed: HashSet::new(),
        open_types: HashSet::new(),
        labeled_values: 0,
        error: None,
    };
    let mut root = Block::default();
    let has_path = |pat: &Pat| query::patterns::names_an_item(pat, &lowerer.unit.vars);
    let names_items = lowerer.unit.params.iter().filter_map(|param| param.pattern.as_ref()).any(has_path);
    for index in 0..lowerer.unit.params.len() {
        let param = &mut lowerer.unit.params[index];
        let (var, pattern) = (param.var, param.pattern.take());
        root.locals.push(var);
        match pattern {
            Some(pattern) => lowerer.take_apart_argument(pattern, var, &mut root),
            None => root.nodes.extend(lowerer.unused_warning(var).map(Node::leaf)),
        }
    }
    lowerer.has_code = names_items;
    lowerer.statements(body.stmts, &Dest::Unit, &mut root);
    let Lowerer { outcomes, exposed, error, .. } = lowerer;
    error.map_or(Ok(()), Err)?;
    shape::limit_depth(&mut root, unit)?;
    Ok(Lowered { root, outcomes, exposed })
}

/// Where the value of an expression goes.
#[derive(Clone, Copy)]
enum Dest {
    /// Nowhere, and it must be `()`.
    Unit,
    Discard,
    Var(VarId),
    /// The same, once the branches of the value have been coerced to one type.
    Joined(VarId),
    /// Out of the block whose label has this number.
    Labeled(u32),
}

/// A lowered loop or labeled block.
struct Target {
    label: Lifetime,
    dest: Dest,
    /// The label of a loop's body, which `continue` leaves.
    next_turn: Option<Lifetime>,
}

struct Lowerer<'a> {
    unit: &'a mut Unit,
    targets: Vec<Target>,
    /// Whether any of the user's code has been lowered. A later block's items must not be visible to it.
    has_code: bool,
    outcomes: Vec<(u32, Ident)>,
    exposed: HashSet<VarId>,
    /// The variables whose `let` may not settle their types.
    open_types: HashSet<VarId>,
    /// How many of `Dest::Labeled` there are.
    labeled_values: u32,
    error: Option<Error>,
}

impl Lowerer<'_> {
    fn expr(&mut self, mut expr: Expr, dest: &Dest, out: &mut Block) {
        if !suspends(&expr) {
            return self.deliver(expr, dest, out);
        }
        self.unit.keep_lints(syntax::attributes(&mut expr));
        if let Some(point) = Point::of(&expr) {
            return self.suspend(point, point::take_operands(&mut expr), dest, out);
        }
        let is_wrapper = matches!(expr, Expr::Block(syn::ExprBlock { label: None, .. }));
        if let (Dest::Joined(var), false) = (dest, is_wrapper) {
            return self.join_branches(*var, expr, out);
        }
        match expr {
            Expr::Block(block) => {
                let mut inner = Block { label: block.label.map(|label| label.name), ..Block::default() };
                self.block(block.block, dest, &mut inner);
                self.push_block(inner, out);
            }
            Expr::Unsafe(block) => {
                let mut inner = Block { unsafety: Some(block.unsafe_token), ..Block::default() };
                self.block(block.block, dest, &mut inner);
                self.push_block(inner, out);
            }
            Expr::If(branch) => self.branch(branch, dest, out),
            Expr::Match(matched) => self.matched(matched, dest, out),
            Expr::Loop(repeat) => self.endless_loop(repeat, dest, out),
            Expr::While(repeat) => self.while_loop(repeat, dest, out),
            Expr::ForLoop(each) => self.for_loop(each, dest, out),
            // Lifting sets a temporary that it has declared ahead in this way.
            Expr::Assign(assign) if self.unit.vars.of_expr(&assign.left).is_some() => {
                let var = self.unit.vars.of_expr(&assign.left).map_or(Dest::Discard, Dest::Var);
                self.expr(*assign.right, &var, out);
            }
            other => self.refuse_misplaced_yield(&other),
        }
    }

    fn suspend(&mut self, point: Point, mut operands: Vec<Expr>, dest: &Dest, out: &mut Block) {
        for operand in &mut operands {
            self.rewrite_jumps(operand);
            self.watch_operand(operand);
        }
        self.has_code = true;
        out.nodes.push(Node::Suspend(Suspend { point, operands }));
        let calls = &self.unit.fixed.calls;
        let value = match point.kind {
            PointKind::Yield => syntax::unit(),
            PointKind::Recurse => template!({ #calls.outcome() }),
            PointKind::Delegate => {
                let (rt, outcome) = (&self.unit.fixed.rt, self.unit.names.fresh("ended"));
                self.outcomes.push((point.state, outcome.clone()));
                template!({ #rt::take(&mut #outcome) })
            }
        };
        self.deliver(value, dest, out);
    }

    /// Lowers a block into `out`, which stands for it.
    fn block(&mut self, block: syn::Block, dest: &Dest, out: &mut Block) {
        let target = out.label.clone().map(|label| Target { label, dest: *dest, next_turn: None });
        let depth = self.targets.len();
        self.targets.extend(target);
        self.statements(block.stmts, dest, out);
        self.targets.truncate(depth);
    }

    /// Lowers a block that is a scope of its own inside `out`.
    fn scope(&mut self, block: syn::Block, dest: &Dest, out: &mut Block) {
        self.expr(syntax::block_expr(block), dest, out);
    }

    /// A block opens before all the earlier code of its region. One with items starts a region, to hide them from that.
    fn push_block(&mut self, block: Block, out: &mut Block) {
        out.nodes.push(if block.hides_items {
            Node::Region(Region { label: self.unit.names.label("items"), is_loop: false, body: block })
        } else {
            Node::Block(block)
        });
    }

    fn statements(&mut self, stmts: Vec<Stmt>, dest: &Dest, out: &mut Block) {
        let follows_code = self.has_code;
        let mut stmts = items::hoist(stmts, &mut out.items, self.unit);
        out.hides_items |= follows_code && !out.items.is_empty();
        let after_last_yield = stmts.iter().rposition(stmt_suspends).map_or(0, |last| last + 1);
        let mut rest = stmts.split_off(after_last_yield);
        let has_no_value = matches!(dest, Dest::Unit | Dest::Discard);
        let stays_bare = has_no_value && matches!(rest.last(), Some(Stmt::Expr(_, Some(_))));
        // An item among these must be visible to the code before them in this block, and to no other.
        if follows_code || !stays_bare {
            rest = items::confirm_none_hidden(rest, has_no_value, self.unit);
        }
        let (count, mut has_value, mut diverges) = (stmts.len(), false, false);
        for (index, stmt) in stmts.into_iter().enumerate() {
            match stmt {
                Stmt::Local(local) => self.local(local, out),
                Stmt::Expr(tail, None) if index + 1 == count && rest.is_empty() => {
                    has_value = true;
                    self.expr(tail, dest, out);
                }
                Stmt::Expr(expr, semicolon) if suspends(&expr) => {
                    diverges = leaves::never_ends(&expr, self.unit);
                    self.expr(expr, if semicolon.is_some() { &Dest::Discard } else { &Dest::Unit }, out);
                }
                other => self.leaf(other, out),
            }
        }
        match rest.as_slice() {
            [] if has_value => {}
            [] if diverges && matches!(dest, Dest::Labeled(_) | Dest::Joined(_)) => {}
            [] if diverges && matches!(dest, Dest::Var(_)) => {
                let (rt, Dest::Var(var)) = (&self.unit.fixed.rt, dest) else { return };
                let never = syntax::assign(self.unit.vars.expr(*var), macros::unreachable(rt));
                self.leaf(syntax::statement(never), out);
            }
            [] => self.deliver(syntax::unit(), dest, out),
            _ if stays_bare => rest.into_iter().for_each(|stmt| self.leaf(stmt, out)),
            _ => self.deliver(query::scopes::rest_of_block(rest, self.unit), dest, out),
        }
    }

    fn local(&mut self, mut local: syn::Local, out: &mut Block) {
        self.unit.keep_lints(Some(&mut local.attrs));
        let pat = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat };
        let plain = match pat {
            Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) => self.unit.vars.of_ident(ident),
            _ => None,
        };
        let type_must_stay = matches!(&local.pat, Pat::Type(typed) if syntax::has_macro(&typed.ty));
        match (plain.filter(|&var| !type_must_stay || self.unit.vars[var].origin != Origin::User), local.init) {
            (Some(var), init @ (None | Some(syn::LocalInit { diverge: None, .. }))) => {
                // It is assigned inside its own initializer, where a variable of the same name could hide it.
                self.exposed.extend(init.as_ref().filter(|init| suspends(&init.expr)).map(|_| var));
                if self.unit.vars[var].kind == Kind::Unknown {
                    query::patterns::rely_on_bindings(&[var], self.unit);
                }
                if self.unit.vars[var].ty.is_none() && order::leaves_type_open(init.as_ref().map(|init| &*init.expr)) {
                    self.open_types.insert(var);
                }

                out.locals.push(var);
                init.into_iter().for_each(|init| self.initialize(var, *init.expr, out));
                out.nodes.extend(self.unused_warning(var).map(Node::leaf));
            }
            (_, init) => self.destructure(syn::Local { init, ..local }, out),
        }
    }
}
