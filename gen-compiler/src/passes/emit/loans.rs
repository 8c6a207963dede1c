//! Places the borrow checker's errors about a local that a state holds together with a borrow of it.
//!
//! It would report the local's move at each yield, and then the end of its scope. But it reports a variable only once
//! for one span, and keeps quiet about the scope if that span is the borrow's. So all the moves get one place: the
//! yield that the borrow crosses, or the borrow itself. A wrong guess can only misplace an error.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Ident, Span};
use syn::Expr;
use syn::visit::{self, Visit};

use crate::ir::Unit;
use crate::ir::layout::Layout;
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::{Block, Node, Region, Suspend};
use crate::ir::vars::{InMacro, Kind, Origin, VarId, Vars};
use crate::query::point::PointKind;
use crate::query::questions;
use crate::syntax;

/// How many locals a value is followed back to, so that a long body takes linear time.
const MAX_LENDERS: usize = 8;

pub struct Loans {
    /// The place of each local's moves into a state.
    places: HashMap<VarId, Span>,
    /// The yield that is likeliest of all to be crossed.
    pub crossed: Option<Span>,
    /// The receivers of methods that the type checker cannot be asked about, and that are only taken to borrow them.
    pub doubtful: HashSet<VarId>,
}

/// The locals that a value may borrow, each with the place of that borrow if it is one token.
type Lenders = BTreeMap<VarId, Option<Span>>;

/// A yield at which a local may be lent.
#[derive(Clone, Copy)]
struct Suspect {
    borrower: Borrower,
    state: u32,
    borrow: Option<Span>,
}

/// The likeliest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Borrower {
    IteratorOrDelegate,
    UsedAgain,
    HeldForItsDrop,
}

impl Loans {
    pub fn new(root: &Block, layout: &Layout, unit: &Unit) -> Self {
        let mut finder = Finder {
            vars: &unit.vars,
            layout,
            lenders: HashMap::new(),
            suspects: HashMap::new(),
            doubtful: HashSet::new(),
        };
        finder.block(root);
        let crossed = |suspect: &Suspect| unit.yield_at(suspect.state).span;
        let likeliest = finder.suspects.values().min_by_key(|suspect| (suspect.borrower, suspect.state));
        // An error that also points at the yield is clearer. But with type parameters, rustc adds a third error.
        let borrow = |suspect: &Suspect| suspect.borrow.filter(|_| unit.signature.has_type_parameters);
        let places = finder.suspects.iter().map(|(&var, suspect)| (var, borrow(suspect).unwrap_or(crossed(suspect))));
        Self { places: places.collect(), crossed: likeliest.map(crossed), doubtful: finder.doubtful }
    }

    pub fn of(&self, var: VarId) -> Option<Span> {
        self.places.get(&var).copied()
    }
}

struct Finder<'a> {
    vars: &'a Vars,
    layout: &'a Layout,
    lenders: HashMap<VarId, Lenders>,
    suspects: HashMap<VarId, Suspect>,
    doubtful: HashSet<VarId>,
}

impl Finder<'_> {
    fn block(&mut self, block: &Block) {
        for node in &block.nodes {
            let mut flow =
                Flow { vars: self.vars, lenders: &self.lenders, borrowed: Lenders::new(), assigned: Vec::new() };
            match node {
                Node::Block(inner) | Node::Region(Region { body: inner, .. }) => self.block(inner),
                Node::Frame(_) => {}
                Node::Leaf(stmt) => {
                    Doubts(self.vars, &mut self.doubtful, block.unsafety.is_some()).visit_stmt(stmt);
                    flow.visit_stmt(stmt);
                    let Flow { borrowed, assigned, .. } = flow;
                    for var in assigned {
                        self.lenders.entry(var).or_default().extend(borrowed.iter().rev().take(MAX_LENDERS));
                    }
                }
                Node::Suspend(Suspend { point, operands }) => {
                    let mut doubts = Doubts(self.vars, &mut self.doubtful, block.unsafety.is_some());
                    operands.iter().for_each(|operand| doubts.visit_expr(operand));
                    let delegates = operands.iter().filter(|_| point.kind == PointKind::Delegate);
                    delegates.for_each(|delegate| flow.visit_expr(delegate));
                    let lent_to_delegate = flow.borrowed;
                    self.state(point.state, &lent_to_delegate);
                }
            }
        }
    }

    fn state(&mut self, state: u32, lent_to_delegate: &Lenders) {
        let mut borrowers = vec![(None, Borrower::IteratorOrDelegate, lent_to_delegate)];
        for field in &self.layout.states[state as usize].fields {
            let borrower = match (&self.vars[field.var], &field.kept_if) {
                (info, _) if matches!(info.kind, Kind::Number | Kind::Range) => continue,
                (info, _) if matches!(info.unnamed, Some(Unnamed::Loop(_))) => Borrower::IteratorOrDelegate,
                (_, None) => Borrower::UsedAgain,
                (_, Some(_)) => Borrower::HeldForItsDrop,
            };
            borrowers.extend(self.lenders.get(&field.var).map(|lenders| (Some(field.var), borrower, lenders)));
        }
        for (var, borrower, lenders) in borrowers {
            // A macro may have moved its variable, and that error belongs at its own yield.
            let may_lend = |lender: VarId| Some(lender) != var && self.vars[lender].usage.in_macro < InMacro::Token;
            for (&lender, &borrow) in lenders.iter().filter(|(lender, _)| may_lend(**lender)) {
                if self.suspects.get(&lender).is_none_or(|known| borrower < known.borrower) {
                    self.suspects.insert(lender, Suspect { borrower, state, borrow });
                }
            }
        }
    }
}

/// Collects `Loans::doubtful`. The flag says whether it is in an `unsafe` block or in a closure.
struct Doubts<'a>(&'a Vars, &'a mut HashSet<VarId>, bool);

impl Visit<'_> for Doubts<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let Self(vars, doubtful, is_hidden) = self;
        if let Expr::MethodCall(call) = expr
            && (*is_hidden || questions::method_call(call, false, vars).is_none())
        {
            doubtful.extend(vars.of_expr(&call.receiver));
        }
        let is_hidden = *is_hidden || matches!(expr, Expr::Unsafe(_) | Expr::Closure(_));
        visit::visit_expr(&mut Doubts(vars, doubtful, is_hidden), expr);
    }
}

/// What one statement may borrow, and the variables that it sets.
struct Flow<'a> {
    vars: &'a Vars,
    lenders: &'a HashMap<VarId, Lenders>,
    borrowed: Lenders,
    assigned: Vec<VarId>,
}

impl Flow<'_> {
    fn borrow(&mut self, place: &Expr, span: Option<Span>) {
        let may_own = |var: &VarId| matches!(self.vars[*var].kind, Kind::Unknown | Kind::Array | Kind::MutRef);
        if let Some(owner) = self.vars.of_expr(syntax::place_root(place)).filter(may_own) {
            self.borrowed.entry(owner).or_insert(span);
        }
    }
}

impl Visit<'_> for Flow<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Assign(assignment) if self.vars.of_expr(&assignment.left).is_some() => {
                self.assigned.extend(self.vars.of_expr(&assignment.left));
                return self.visit_expr(&assignment.right);
            }
            Expr::Reference(reference) => {
                let is_generated = |var| self.vars[var].origin != Origin::User;
                let has_one_place = self.vars.of_expr(&reference.expr).is_some_and(is_generated);
                self.borrow(&reference.expr, has_one_place.then_some(reference.and_token.span));
            }
            Expr::MethodCall(call) => self.borrow(&call.receiver, syntax::as_ident(&call.receiver).map(Ident::span)),
            _ => {
                let passed_on = self.vars.of_expr(expr).and_then(|var| self.lenders.get(&var));
                self.borrowed.extend(passed_on.into_iter().flatten());
            }
        }
        visit::visit_expr(self, expr);
    }
}
