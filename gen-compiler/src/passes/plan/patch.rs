//! Adds the plan's code to the body, at the nodes and edges that the graph named.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Stmt};

use super::bindings::{self, Extraction};
use super::surroundings::{Standing, Surroundings};
use super::{jumps, lazy};
use crate::ir::Unit;
use crate::ir::checks::CallTypes;
use crate::ir::flow::{Edge, NodeId};
use crate::ir::tree::{Block, Node};
use crate::ir::vars::VarId;
use crate::query::macros;
use crate::query::questions::{Questions, Verdict};
use crate::query::{operands, scopes};
use crate::syntax::{self, template};

pub enum Patch {
    /// Runs these statements after a value has been read.
    Value(TokenStream),
    /// Ties the types of a method call, and runs these statements after it.
    Call {
        types: Option<CallTypes>,
        afterwards: TokenStream,
    },
    /// Runs these statements when a pattern has matched.
    Matched(TokenStream),
    Extract(Extraction),
    /// Runs these statements after a closure has been made. The witness stands for the closure's type.
    Closure(Ident, TokenStream),
}

#[derive(Default)]
pub struct Patches {
    nodes: HashMap<NodeId, Patch>,
    edges: HashMap<Edge, TokenStream>,
    /// The `Option` that is declared beside a variable.
    pub rests: HashMap<VarId, VarId>,
    /// The loops in which no macro may hide a jump.
    pub closed_to_jumps: HashSet<NodeId>,
    /// For each closure whose calls have been patched, whether one of them consumes a capture.
    pub spent_by_method: HashMap<VarId, Verdict>,
    /// See `Layout`.
    pub changed: HashSet<VarId>,
    pub exposed: HashSet<VarId>,
    /// Whether a patch has taken the place of another.
    has_lost_one: bool,
}

impl Patches {
    pub fn at_node(&mut self, node: NodeId, patch: Patch) {
        self.has_lost_one |= self.nodes.insert(node, patch).is_some();
    }

    /// Gives back the statements that were to run when `pattern` has matched.
    pub fn take_matched(&mut self, pattern: NodeId) -> TokenStream {
        let earlier = self.nodes.remove(&pattern);
        self.has_lost_one |= !matches!(earlier, None | Some(Patch::Matched(_)));
        if let Some(Patch::Matched(stmts)) = earlier { stmts } else { TokenStream::new() }
    }

    pub fn after_closure(&mut self, closure: NodeId, stmts: TokenStream, witness: impl FnOnce() -> Ident) {
        if let Patch::Closure(_, earlier) =
            self.nodes.entry(closure).or_insert_with(|| Patch::Closure(witness(), quote!()))
        {
            earlier.extend(stmts);
        }
    }

    pub fn at_edge(&mut self, edge: Edge, stmts: TokenStream) {
        self.edges.entry(edge).or_default().extend(stmts);
    }

    /// A patch that is lost could leave a value undropped, so the body is then refused.
    pub fn apply(self, root: &mut Block, unit: &mut Unit) -> syn::Result<()> {
        let mut patcher = Patcher { patches: self, surroundings: Surroundings::default(), unit };
        let Patches { nodes, rests, closed_to_jumps, .. } = &patcher.patches;
        if !nodes.is_empty() || !rests.is_empty() || !closed_to_jumps.is_empty() {
            patcher.lowered(root);
        }
        let Patches { nodes, edges, closed_to_jumps, has_lost_one, .. } = patcher.patches;
        if nodes.is_empty() && edges.is_empty() && closed_to_jumps.is_empty() && !has_lost_one {
            return Ok(());
        }
        let message = "the generator cannot follow what this body moves before a yield: write `#[generator(pinned)]`";
        Err(syn::Error::new(unit.yields.first().map_or_else(proc_macro2::Span::call_site, |point| point.span), message))
    }
}

/// Each node is looked up before its children change, and changed after them, so that no address goes stale.
struct Patcher<'a> {
    patches: Patches,
    surroundings: Surroundings,
    unit: &'a mut Unit,
}

impl Patcher<'_> {
    fn edge(&mut self, edge: Edge) -> Option<Expr> {
        self.patches.edges.remove(&edge).map(|stmts| template!({ { #stmts } }))
    }

    fn then(&self, expr: &mut Expr, standing: &mut Standing, afterwards: Expr) {
        standing.shield(expr, self.unit);
        let (rt, value) = (&self.unit.fixed.rt, scopes::as_argument(syntax::take(expr), self.unit));
        *expr = template!({ #rt::then(__0, __1) }, value, unbraced(afterwards));
    }

    fn lowered(&mut self, block: &mut Block) {
        block.locals =
            block.locals.iter().flat_map(|var| [Some(var), self.patches.rests.get(var)]).flatten().copied().collect();
        let as_leaf = |code: Expr| Node::leaf(syntax::tail(code));
        let mut entries = Vec::new();
        for (index, node) in block.nodes.iter_mut().enumerate() {
            match node {
                Node::Leaf(stmt) => self.visit_stmt_mut(stmt),
                Node::Suspend(suspend) => suspend.operands.iter_mut().for_each(|operand| self.visit_expr_mut(operand)),
                Node::Block(inner) => self.lowered(inner),
                Node::Frame(_) => {}
                Node::Region(region) => {
                    self.lowered(&mut region.body);
                    entries.extend(self.edge(Edge::Enter(region.id())).map(|code| (index, code)));
                    if let Some(code) = self.edge(Edge::Repeat(region.id())) {
                        let turn = Node::Block(std::mem::take(&mut region.body));
                        region.body.nodes = vec![turn, as_leaf(code)];
                    }
                }
            }
        }
        entries.into_iter().rev().for_each(|(index, code)| block.nodes.insert(index, as_leaf(code)));
        let end = block.label.as_ref().and_then(|label| self.edge(Edge::End(label.ident.clone())));
        block.nodes.extend(end.map(as_leaf));
    }

    /// The patches of a call's closures, which must wait for the call. A wrapped closure would not learn its signature.
    fn closure_arguments(&mut self, expr: &Expr) -> TokenStream {
        let (Expr::Call(syn::ExprCall { args, .. }) | Expr::MethodCall(syn::ExprMethodCall { args, .. })) = expr else {
            return TokenStream::new();
        };
        let rt = &self.unit.fixed.rt;
        let closures = args.iter().filter(|argument| matches!(argument, Expr::Closure(_)));
        let patch = |closure| match self.patches.nodes.remove(&NodeId::of(closure)) {
            // The witness is not needed here, but it must still have a type.
            Some(Patch::Closure(witness, afterwards)) => quote!(#rt::tie!(#witness = ()); #afterwards),
            _ => TokenStream::new(),
        };
        closures.map(patch).collect()
    }

    fn call(&mut self, expr: &mut Expr, standing: &mut Standing, types: Option<CallTypes>, afterwards: &TokenStream) {
        match types {
            Some(types) => {
                let afterwards = unbraced(template!({ { #afterwards } }));
                let is_coerced = !standing.is_uncoerced;
                Questions::new(self.unit)
                    .tie_call(expr, &types, afterwards, is_coerced, |call, unit| standing.shield(call, unit));
            }
            None if afterwards.is_empty() => {}
            None => self.then(expr, standing, template!({ { #afterwards } })),
        }
    }

    /// Rewrites `let pat = place`, so that the patch runs even if a later test in the same condition fails.
    fn binding_test(&mut self, pat: &mut Pat, place: &mut Expr, patch: &Patch, is_refutable: bool) {
        if let Pat::Type(typed) = pat {
            // The place already has the type, and a coercion would have made it a value.
            let (rt, ty) = (&self.unit.fixed.rt, &typed.ty);
            let check = macros::types_only(
                rt,
                "tie",
                quote!(_ = _),
                vec![template!({ (#rt::TypeOf::<#ty>::UNKNOWN) }), place.clone()],
            );
            *pat = (*typed.pat).clone();
            self.binding_test(pat, place, patch, is_refutable);
            let rt = &self.unit.fixed.rt;
            return *place = template!({ #rt::after(__0, __1) }, check, syntax::take(place));
        }
        let (bound, rt) = (bindings::tuple(pat, &self.unit.vars), self.unit.fixed.rt.clone());
        *place = match patch {
            Patch::Extract(extraction) => extraction.of_let(pat, place, is_refutable, self.unit),
            _ => {
                let matched = if let Patch::Matched(stmts) = patch { Some(stmts) } else { None };
                let names = bindings::names(pat, &self.unit.vars);
                let (inner, taken) = (bindings::inner(pat, self.unit), template!({ { #matched (#(#names,)*) } }));
                bindings::tested(syntax::take(place), &inner, taken, is_refutable, &rt)
            }
        };
        *pat = if is_refutable { syn::parse_quote!(#rt::Some(#bound)) } else { bound };
    }

    fn arm(&mut self, arm: &mut syn::Arm, place: &Expr, patch: &Patch) {
        let first: Vec<Stmt> = match patch {
            Patch::Matched(stmts) => syn::parse_quote!(#stmts),
            Patch::Extract(extraction) => vec![extraction.of_arm(&mut arm.pat, place, self.unit)],
            _ => return self.patches.has_lost_one = true,
        };
        let body = scopes::as_operand(syntax::take(&mut arm.body), self.unit);
        *arm.body = syntax::block(first.into_iter().chain([syntax::tail(body)]).collect());
    }

    fn before(&mut self, expr: &mut Expr, code: Expr) {
        match expr {
            Expr::Break(syn::ExprBreak { expr: Some(value), .. }) => self.then(value, &mut Standing::default(), code),
            _ => {
                *expr = template!(
                    {
                        {
                            __0;
                            __1
                        }
                    },
                    code,
                    syntax::take(expr)
                )
            }
        }
    }

    fn otherwise(&mut self, expr: &mut Expr, mut standing: Standing, code: Expr) {
        let rt = &self.unit.fixed.rt;
        match expr {
            Expr::If(branch) => {
                let mut otherwise = branch.else_branch.take().map_or_else(syntax::unit, |(_, otherwise)| *otherwise);
                self.then(&mut otherwise, &mut standing, code);
                // The last brace of an `if let` helps to decide its edition, so it must be one of the user's.
                let block =
                    syn::Block { brace_token: branch.then_branch.brace_token, stmts: vec![syntax::tail(otherwise)] };
                branch.else_branch = Some((Default::default(), Box::new(syntax::block_expr(block))));
            }
            Expr::While(repeat) => {
                let (label, body) = (&repeat.label, syntax::block_expr(syntax::take_block(&mut repeat.body)));
                *expr = template!({ #label loop { if __0 { __1 } else { __2; break; } } }, syntax::take(&mut repeat.cond), body, code);
            }
            Expr::ForLoop(each) => {
                let (label, pat, iterator) = (&each.label, &each.pat, self.unit.names.fresh("iter"));
                let repeat = template!(
                    {
                        match #rt::IntoIterator::into_iter(__0) {
                            mut #iterator => #label loop {
                                match #rt::Iterator::next(&mut #iterator) { #rt::Some(#pat) => __1, #rt::None => { __2; break; } }
                            }
                        }
                    },
                    syntax::take(&mut each.expr),
                    syntax::block_expr(syntax::take_block(&mut each.body)),
                    code,
                );
                // A `for` drops the temporaries of its head itself.
                *expr = syntax::block(vec![syntax::statement(repeat)]);
            }
            _ => {}
        }
    }
}

impl VisitMut for Patcher<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let node = NodeId::of(expr);
        let patch = self.patches.nodes.remove(&node);
        let (before, otherwise, after) =
            (self.edge(Edge::Before(node)), self.edge(Edge::Otherwise(node)), self.edge(Edge::After(node)));
        let assigned = self.edge(Edge::Assigned(node));
        let when = [false, true].map(|value| self.edge(Edge::When(node, value)));
        let mut pattern_patch = |pat: &Pat| self.patches.nodes.remove(&NodeId::of(pat));
        let pattern_patches: Vec<Option<Patch>> = match expr {
            Expr::Let(test) => vec![pattern_patch(&test.pat)],
            Expr::Match(matched) => matched.arms.iter().map(|arm| pattern_patch(&arm.pat)).collect(),
            _ => Vec::new(),
        };
        let after_arguments = self.closure_arguments(expr);
        let skipped = lazy::skipped_code(expr, &mut |edge| self.edge(edge));
        let mut standing = self.surroundings.take(node);
        self.surroundings.note_parts(expr);
        // A destructuring assignment is a `let`.
        if let Expr::Assign(assign) = expr
            && operands::is_destructuring(&assign.left)
        {
            self.surroundings.note_extending(&mut assign.right, &self.unit.vars);
        }
        visit_mut::visit_expr_mut(self, expr);
        lazy::run_when_skipped(expr, skipped, self.unit);
        if self.patches.closed_to_jumps.remove(&node) {
            jumps::refuse_hidden(expr, self.unit);
        }
        for (index, patch) in pattern_patches.iter().enumerate() {
            match (patch, &mut *expr) {
                (Some(patch), Expr::Let(test)) => self.binding_test(&mut test.pat, &mut test.expr, patch, true),
                (Some(patch), Expr::Match(matched)) => self.arm(&mut matched.arms[index], &matched.expr, patch),
                _ => {}
            }
        }
        match patch {
            Some(Patch::Value(afterwards)) => self.then(expr, &mut standing, template!({ { #afterwards } })),
            Some(Patch::Closure(witness, afterwards)) => {
                let rt = self.unit.fixed.rt.clone();
                let made = template!({ #rt::then(#rt::same!(#witness).tie(__0), { #afterwards }) }, syntax::take(expr));
                *expr = Questions::new(self.unit).expecting(&witness, made);
            }
            Some(Patch::Call { types, afterwards }) => self.call(expr, &mut standing, types, &afterwards),
            _ => {}
        }
        if !after_arguments.is_empty() {
            self.then(expr, &mut standing, template!({ { #after_arguments } }));
        }
        otherwise.into_iter().for_each(|code| self.otherwise(expr, standing, code));
        before.into_iter().for_each(|code| self.before(expr, code));
        assigned.into_iter().chain(after).for_each(|code| self.then(expr, &mut standing, code));
        match when {
            [Some(code), _] => {
                *expr = template!(
                    {
                        __0 || {
                            __1;
                            false
                        }
                    },
                    syntax::take(expr),
                    code
                )
            }
            [_, Some(code)] => {
                *expr = template!(
                    {
                        __0 && {
                            __1;
                            true
                        }
                    },
                    syntax::take(expr),
                    code
                )
            }
            _ => {}
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let patch = self.patches.nodes.remove(&NodeId::of(&local.pat));
        if let Some(init) = &mut local.init {
            self.surroundings.note_extending(&mut init.expr, &self.unit.vars);
        }
        visit_mut::visit_local_mut(self, local);
        if let (Some(patch), Some(init)) = (patch, &mut local.init) {
            self.binding_test(&mut local.pat, &mut init.expr, &patch, init.diverge.is_some());
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let afterwards = self.edge(Edge::AfterBlock(NodeId::of(block)));
        let mut standing = self.surroundings.take(NodeId::of(block));
        self.surroundings.note_tail(block, self.unit.edition);
        visit_mut::visit_block_mut(self, block);
        if let Some(afterwards) = afterwards {
            let mut whole = syntax::block_expr(syntax::take_block(block));
            self.then(&mut whole, &mut standing, afterwards);
            block.stmts.push(syntax::tail(whole));
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// A patch that is one call of a macro needs no block.
fn unbraced(patch: Expr) -> Expr {
    let Expr::Block(code) = &patch else { return patch };
    let [Stmt::Macro(only)] = &code.block.stmts[..] else { return patch };
    Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: only.mac.clone() })
}
