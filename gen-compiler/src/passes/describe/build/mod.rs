//! Makes the outline of a desugared body.
//!
//! An expression that holds a yield or a cleanup is taken apart: `control` does that for branches and loops, `operands`
//! for other expressions, and `suspension` for the yields themselves. `words` prints what is left, and `jumps` finds
//! where it may go.

mod control;
mod jumps;
mod operands;
mod suspension;
mod words;

use std::collections::{HashMap, HashSet};
use std::mem;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::{Expr, Lifetime, Pat, Stmt};

use super::forms::{self, Jump, Parts, Survey};
use super::print;
use crate::ir::Unit;
use crate::ir::marks::{Marks, Role};
use crate::ir::outline::{Arm, Block, BlockId, BranchKind, End, Outline, Shown};
use crate::ir::vars::{Origin, VarId};
use crate::query::point::{self, Point};
use crate::syntax;

/// The name of what follows a labeled block that the user did not write.
const AFTER_BLOCK: &str = "after_block";

/// The source of a yield, and of what it yields.
#[derive(Default, Clone)]
pub struct YieldText {
    pub whole: String,
    pub value: String,
}

/// Gives the outline, and the text of each state's yield. Without `explains`, only what the table needs is filled in.
pub fn outline(body: &syn::Block, unit: &mut Unit, survey: &Survey, explains: bool) -> (Outline, Vec<YieldText>) {
    let states = unit.yields.len() + 1;
    let mut builder = Builder {
        marks: &mem::take(&mut unit.marks),
        sent: unit.vars.temporary("sent"),
        unit,
        survey,
        explains,
        outline: Outline { blocks: vec![Block::default(); states], resumes: (0..states).collect() },
        yields: vec![YieldText::default(); states],
        at: 0,
        entered: 0,
        depth: 0,
        cleanup: None,
        targets: Vec::new(),
        names: HashMap::new(),
        assigned: HashSet::new(),
        units: HashSet::new(),
    };
    builder.block(&body.stmts, None);
    (builder.outline, builder.yields)
}

/// The variable that is to get an expression's value, unless that is discarded.
type Destination = Option<VarId>;

/// A loop or a labeled block that has been taken apart.
struct Target {
    label: Lifetime,
    after: BlockId,
    head: Option<BlockId>,
    destination: Destination,
    /// Whether it is a `try_!` or a `catch_exit!`, whose value is a `Result`.
    is_handler: bool,
}

struct Builder<'a> {
    unit: &'a mut Unit,
    marks: &'a Marks,
    survey: &'a Survey,
    explains: bool,
    outline: Outline,
    yields: Vec<YieldText>,
    /// The block that is being written, and how many have been.
    at: BlockId,
    entered: usize,
    /// The nesting of the source.
    depth: usize,
    /// The mark of the cleanup that is being written, and how many of its statements have been shown.
    cleanup: Option<(usize, usize)>,
    targets: Vec<Target>,
    /// The value of the last yield.
    sent: VarId,
    /// The names of the temporaries that have been printed.
    names: HashMap<VarId, Ident>,
    /// The variables that have been a destination for something other than `()`.
    assigned: HashSet<VarId>,
    /// The temporaries of desugaring that hold `()`, and are left out.
    units: HashSet<VarId>,
}

impl Builder<'_> {
    fn current(&mut self) -> &mut Block {
        &mut self.outline.blocks[self.at]
    }

    fn new_block(&mut self, name: impl Into<String>) -> BlockId {
        self.outline.blocks.push(Block { name: name.into(), ..Block::default() });
        self.outline.blocks.len() - 1
    }

    /// Ends the current block, and goes on writing in `next`.
    fn end(&mut self, end: End, next: BlockId) {
        self.current().end = end;
        self.entered += 1;
        self.at = next;
        self.current().position = self.entered;
    }

    fn enter(&mut self, next: BlockId) {
        self.end(End::Goto(next), next);
    }

    /// Ends the current block. Nothing leads to what is written next.
    fn stop(&mut self, end: End) {
        let unreached = self.new_block("unreached");
        self.end(end, unreached);
    }

    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    /// Adds a line to the table.
    fn show(&mut self, code: TokenStream) {
        let Some(extent) = print::extent(code.clone()) else { return };
        self.cleanup.iter_mut().for_each(|(_, count)| *count += 1);
        let shown = Shown { text: print::lines(code), depth: self.depth, extent, original: self.cleanup };
        self.current().shown.push(shown);
    }

    /// Adds a statement to the explanation.
    fn say(&mut self, code: TokenStream) {
        if self.explains {
            self.current().code.push(print::text(code));
        }
    }

    /// Whether `expr` must be taken apart.
    fn is_apart(&self, expr: &Expr) -> bool {
        point::contains(expr, &|part| match self.marks.of(part) {
            Some((role, _)) => matches!(role, Role::Cleanup(_) | Role::Resumes(_) | Role::Suspension { .. }),
            None => Point::of(part).is_some(),
        })
    }

    /// Writes the statements of a block but for its tail, and gives that.
    fn statements<'e>(&mut self, mut stmts: &'e [Stmt]) -> Option<&'e Expr> {
        while let Some((stmt, rest)) = stmts.split_first() {
            stmts = rest;
            match stmt {
                Stmt::Expr(tail, None) if rest.is_empty() => return Some(tail),
                // Its braces say where its locals are dropped.
                Stmt::Expr(block @ Expr::Block(_), _) if !self.is_apart(block) => self.put(block, None),
                Stmt::Expr(expr, _) => self.expr(expr, None),
                Stmt::Local(local) => {
                    let Some((var, value)) = self.temporary_of(local) else {
                        self.local(local);
                        continue;
                    };
                    // `let returned = value; return returned` is `return value`.
                    if let Some(jump) = self.jump_with(rest, var) {
                        let value = self.value(value);
                        self.leave(jump, Some(&value));
                        break;
                    }
                    self.define(var, value);
                }
                Stmt::Item(_) | Stmt::Macro(_) => {}
            }
        }
        None
    }

    fn block(&mut self, stmts: &[Stmt], destination: Destination) {
        if let Some(tail) = self.statements(stmts) {
            self.expr(tail, destination);
        }
    }

    /// Writes `expr`, and gives its value to `destination`.
    fn expr(&mut self, expr: &Expr, destination: Destination) {
        if !self.jump(expr) && !self.control(expr, destination) {
            let value = self.value(expr);
            self.put(&value, destination);
        }
    }

    /// Writes an expression that has nothing left to take apart.
    fn put(&mut self, value: &Expr, destination: Destination) {
        let is_temporary = self.temporary(value).is_some();
        let destination = destination.filter(|_| !self.is_unit(value));
        if destination.is_none() && (is_temporary || is_empty_tuple(value)) {
            return;
        }
        let shown = self.written(value);
        self.show(shown);
        let code = self.explained(value);
        match destination {
            Some(var) => self.assign(var, code),
            None if ends_in_braces(value) => self.say(code),
            None => self.say(quote!(#code;)),
        }
        self.may_jump(value);
    }

    fn assign(&mut self, var: VarId, value: TokenStream) {
        self.assigned.insert(var);
        let name = self.set(var);
        self.say(quote!(#name = #value;));
    }

    fn is_unit(&self, value: &Expr) -> bool {
        point::is_unit(value) || self.temporary(value).is_some_and(|var| self.units.contains(&var))
    }

    /// The variable that `expr` is, unless it is the user's.
    fn temporary(&self, expr: &Expr) -> Option<VarId> {
        self.unit.vars.of_expr(expr).filter(|&var| self.unit.vars[var].origin != Origin::User)
    }

    /// The variable of `let name = ..` or `let name: Type = ..`.
    fn bound_by(&self, pat: &Pat) -> Option<VarId> {
        match pat {
            Pat::Type(typed) => self.bound_by(&typed.pat),
            Pat::Ident(syn::PatIdent { ident, by_ref: None, subpat: None, .. }) => self.unit.vars.of_ident(ident),
            _ => None,
        }
    }

    /// The variable and the value of a `let` that desugaring wrote.
    fn temporary_of<'e>(&self, local: &'e syn::Local) -> Option<(VarId, &'e Expr)> {
        let var = self.bound_by(&local.pat).filter(|&var| self.unit.vars[var].origin != Origin::User)?;
        Some((var, &local.init.as_ref()?.expr))
    }

    /// The jump that `stmts` are, if it carries just `var`.
    fn jump_with<'e>(&self, stmts: &'e [Stmt], var: VarId) -> Option<Jump<'e>> {
        let [Stmt::Expr(expr, _)] = stmts else { return None };
        let jump = Jump::of(expr, self.marks)?;
        let value = Parts::of(expr, self.marks).value?;
        (self.temporary(value) == Some(var)).then_some(jump)
    }

    fn define(&mut self, var: VarId, value: &Expr) {
        self.expr(value, Some(var));
        if !self.assigned.contains(&var) {
            self.units.insert(var);
        }
    }

    fn local(&mut self, local: &syn::Local) {
        let syn::Local { let_token, pat, init, .. } = local;
        let Some(syn::LocalInit { eq_token, expr, diverge }) = init else {
            let pat = self.pattern(pat);
            self.show(quote!(#let_token #pat));
            return self.say(quote!(#let_token #pat;));
        };
        let shown_pat = self.pattern(pat);
        if let Some(var) = self.bound_by(pat).filter(|_| diverge.is_none() && self.has_branches(expr)) {
            self.expr(expr, Some(var));
            let gap = forms::gap();
            return self.show(quote!(#let_token #shown_pat #eq_token #gap));
        }
        let value = if self.is_apart(expr) { self.value(expr) } else { (**expr).clone() };
        let (shown, code) = (self.written(&value), self.explained(&value));
        let (shown, code) = (quote!(#let_token #shown_pat #eq_token #shown), quote!(#let_token #shown_pat = #code));
        self.may_exit(&value);
        match diverge {
            None => {
                self.show(shown);
                self.say(quote!(#code;));
            }
            Some((else_token, otherwise)) if self.is_apart(otherwise) => {
                self.show(quote!(#shown #else_token));
                let (refused, join) = (self.new_block("else"), self.new_block("after_let"));
                let arms = vec![Arm::to(refused), Arm::to(join)];
                self.branch(BranchKind::LetElse, quote!(#code else), arms, join);
                self.nested(|this| this.expr(otherwise, None));
                self.end(End::Diverge, join);
            }
            Some((else_token, otherwise)) => {
                let (shown_else, code_else) = (self.written(otherwise), self.explained(otherwise));
                self.show(quote!(#shown #else_token #shown_else));
                self.say(quote!(#code else #code_else;));
                self.may_exit(otherwise);
            }
        }
    }

    /// Writes a copy of the cleanup that `mark` is.
    fn cleanup(&mut self, mark: &Expr, span: proc_macro2::Span, block: &Expr) {
        if self.is_apart(block) || self.current().name == AFTER_BLOCK {
            let entry = self.new_block("finally");
            self.enter(entry);
        }
        let outer = mem::replace(&mut self.cleanup, Marks::number(mark).map(|number| (number, 0)));
        self.show(quote::quote_spanned!(span=> finally!).into_token_stream());
        self.nested(|this| this.expr(block, None));
        self.cleanup = outer;
    }
}

/// Whether `expr` needs no semicolon as a statement.
fn ends_in_braces(expr: &Expr) -> bool {
    use Expr::{Block, ForLoop, If, Loop, Match, Unsafe, While};
    matches!(expr, Block(_) | If(_) | Match(_) | Unsafe(_) | ForLoop(_) | While(_) | Loop(_))
}

fn is_empty_tuple(expr: &Expr) -> bool {
    matches!(syntax::bare(expr), Expr::Tuple(tuple) if tuple.elems.is_empty())
}
