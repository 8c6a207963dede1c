//! What a closure does with the variables that it captures.

use std::collections::HashSet;

use syn::{Expr, Stmt};

use super::graph::Builder;
use crate::ir::flow::{BorrowedPlace, ClosureShape, Closures, Event, Graph, How, Leftovers, NodeId, Use, Vertex};
use crate::ir::vars::{Kind, VarId};
use crate::query::macros::{self, MacroKind};
use crate::query::{kinds, patterns};
use crate::syntax;

/// One use of a variable inside a closure.
struct Capture {
    used: Use,
    /// Whether the closure owns the whole variable.
    is_owned: bool,
}

/// Whose closure it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Maker {
    User,
    /// It stands for the body of an inline generator.
    Inline,
    /// A handler runs a statement in it at once, so no variable holds what it takes.
    Handler,
}

impl Builder<'_> {
    /// An inline generator takes whole variables that could not be items, where a `move` closure may take single fields.
    fn captures(&self, closure: &Expr, takes_whole: bool) -> (bool, Vec<Capture>) {
        let block;
        let (is_move, body) = match closure {
            Expr::Closure(closure) => (closure.capture.is_some(), &*closure.body),
            Expr::Async(future) => {
                block = syntax::block_expr(future.block.clone());
                (future.capture.is_some(), &block)
            }
            _ => return (false, Vec::new()),
        };
        let named = self.vars.named_in(body).into_iter();
        let scopes = named.filter(|var| self.graph.scopes.contains_key(var)).map(|var| (var, (0, 0))).collect();
        let mut inner = Builder::new(self.vars, Graph { scopes, ..Graph::default() });
        inner.within.clone_from(&self.within);
        inner.value(body);
        let uses = inner.graph.events.into_iter().filter_map(|event| match event {
            Event::Use(used) => Some(used),
            Event::Assign { var, path, .. } => Some(Use { var, path, how: How::Borrow, within: Vec::new() }),
            _ => None,
        });
        let capture = |mut used: Use| {
            // An import in an inline generator may hide the variable, and no check could stand there.
            if takes_whole && self.vars.declared.contains(&self.vars[used.var].spelling.to_string()) {
                used.how = How::Opaque;
            }
            // Where a pattern or a macro may name only some fields, the variable is taken to be still there.
            // The borrow checker refuses that if it is wrong, and the closure has taken it all.
            let may_be_partial = matches!(
                used.how,
                How::Opaque
                    | How::Perhaps
                    | How::Inspect
                    | How::Glance
                    | How::Update { .. }
                    | How::Pattern { .. }
                    | How::Captured { .. }
            );
            let is_emptied = matches!(used.how, How::Value(_) | How::Pattern { leftovers: Leftovers::Nothing, .. });
            let is_whole = used.path.is_empty() && (is_emptied || !may_be_partial);
            let is_consumed = is_whole && matches!(used.how, How::Value(_));
            let is_moved_in = is_whole && is_move
                || takes_whole
                    && !syntax::is_capitalised(&self.vars[used.var].spelling)
                    && !matches!(used.how, How::Opaque | How::Perhaps);
            Capture { is_owned: is_consumed || is_moved_in, used }
        };
        (is_move, uses.map(capture).collect())
    }

    pub fn closure(&mut self, closure: &Expr, maker: Maker) {
        let (is_move, mut captures) = self.captures(closure, maker == Maker::Inline);
        let takes_field = |used: &Use| {
            let may_take_less =
                matches!(used.how, How::Opaque | How::Inspect | How::Glance | How::Update { .. } | How::Pattern { .. });
            !used.path.is_empty() && !may_take_less && (is_move || matches!(used.how, How::Value(_)))
        };
        captures.sort_by_key(|capture| (capture.is_owned, takes_field(&capture.used)));
        if maker == Maker::User && captures.iter().any(|it| it.is_owned && self.vars[it.used.var].kind == Kind::Unknown)
        {
            self.graph.bound_in_closures.extend(patterns::declared_in(closure, self.vars));
        }
        for Capture { used, is_owned } in captures {
            let (path, how) = match (is_owned, takes_field(&used)) {
                (true, _) => (Vec::new(), How::Emptied),
                _ if maker == Maker::Handler && used.path.is_empty() && matches!(used.how, How::Method { .. }) => {
                    (used.path, used.how)
                }
                (_, true) => (used.path, How::Captured { closure: NodeId::of(closure), is_move }),
                _ if matches!(used.how, How::Opaque | How::Perhaps | How::Inspect | How::Glance) => {
                    (used.path, used.how)
                }
                _ if matches!(used.how, How::Borrow | How::Method { .. } | How::Call(_)) => (used.path, How::Borrow),
                _ => (used.path, How::Glance),
            };
            self.event(Event::Use(Use { var: used.var, path, how, within: used.within }));
        }
    }

    /// The variables that a closure without `move` surely captures, each with whether it may move that in.
    pub fn lent_to(&self, closure: &Expr) -> Vec<(VarId, bool)> {
        let (_, captures) = self.captures(syntax::bare(closure), false);
        let only_borrows = |how: &How| match how {
            How::Method { signature, .. } => kinds::is_among(&signature.name, "contains get insert iter len pop push"),
            other => matches!(other, How::Borrow),
        };
        let is_sure = |used: &&Use| used.path.is_empty() && matches!(used.how, How::Borrow | How::Value(_));
        let uses = || captures.iter().map(|capture| &capture.used);
        let may_move = |var| uses().any(|used| used.var == var && !only_borrows(&used.how));
        let mut lent: Vec<_> = uses().filter(is_sure).map(|used| (used.var, may_move(used.var))).collect();
        lent.sort();
        lent.dedup();
        lent
    }

    /// Notes the closures that an assignment puts in a variable.
    pub fn note_closures(&mut self, assignment: NodeId, left: &Expr, right: &Expr) {
        if let Some(var) = self.vars.of_expr(left)
            && let Some(mut found) = self.closures_in(right).or_else(|| self.closures_behind(right))
        {
            // Within a statement, it may own a local that resolution has not seen.
            if self.statement != Some(assignment)
                && found.shape == ClosureShape::Literal
                && self.vars.may_name_unseen(right)
            {
                found.shape = ClosureShape::Hidden;
            }
            found.owned.retain(|&(owned, _)| owned != var);
            if let Some(earlier) = self.graph.closures.remove(&var) {
                found.owned.extend(earlier.owned);
            }
            self.graph.closures.insert(var, found);
        }
    }

    /// That a closure only borrows a variable is confirmed when that is stored. One that is assigned again is stored
    /// whatever became of its first value, and one whose scope ends first is not stored at all. Then a closure that
    /// is used has its borrow confirmed where it is made, and any other is stored.
    pub fn settle_borrowed_captures(&mut self) {
        let Graph { closures, events, predecessors, scopes, unconfirmed, .. } = &mut self.graph;
        for (holder, found) in closures {
            for place @ BorrowedPlace { var, path, made_at, .. } in &found.borrowed {
                let can_change = self.vars[*var].mutability.is_some();
                let refills = |&vertex: &Vertex| match &events[vertex] {
                    Event::Assign { var: assigned, path: part, .. } => {
                        assigned == var && (path.starts_with(part) || part.starts_with(path))
                    }
                    Event::Use(Use { var: given, how: How::Opaque | How::Perhaps, .. }) | Event::MayAssign(given) => {
                        given == var && can_change
                    }
                    _ => false,
                };
                let (Some(&(_, end)), Some(&(declared, holders_end))) = (scopes.get(var), scopes.get(holder)) else {
                    continue;
                };
                let later = events.get(*made_at..holders_end).unwrap_or_default();
                if end >= holders_end
                    && !leads_to(*made_at, (declared..holders_end).filter(refills).collect(), declared, predecessors)
                {
                    continue;
                }
                if later.iter().any(|event| matches!(event, Event::Use(used) if used.var == *holder)) {
                    unconfirmed.push(place.clone());
                } else {
                    found.owned.push((*var, Vec::new()));
                }
            }
        }
        unconfirmed.sort_by_key(|place| (place.made_at, place.var));
    }

    /// The closures among the operands of `value`, if they own anything. Only its type could tell whether it holds them.
    fn closures_behind(&self, value: &Expr) -> Option<Closures> {
        let (parts, is_wrapper): (Vec<&Expr>, _) = match syntax::bare(value) {
            Expr::Call(call) => {
                let is_new = matches!(&*call.func, Expr::Path(callee) if ["new", "Some"].contains(&&*syntax::last_name(&callee.path)));
                (call.args.iter().collect(), is_new || macros::kind(value) == Some(MacroKind::Values))
            }
            Expr::MethodCall(call) => ([&*call.receiver].into_iter().chain(&call.args).collect(), false),
            Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
                (elems.iter().collect(), true)
            }
            _ => return None,
        };
        let is_sure = |found: &Closures| found.shape != ClosureShape::Perhaps { is_wrapper: false };
        let found = parts.into_iter().filter_map(|part| self.closures_in(part).or_else(|| self.closures_behind(part)));
        let found: Vec<Closures> = found.collect();
        let shape = ClosureShape::Perhaps { is_wrapper: is_wrapper && found.iter().any(is_sure) };
        let mut owned: Vec<_> = found.into_iter().flat_map(|part| part.owned).collect();
        owned.retain(|&(var, _)| !self.vars[var].kind.is_copy());
        (!owned.is_empty()).then_some(Closures { shape, owned, ..Closures::default() })
    }

    fn closures_in_one<'e>(&self, branches: impl IntoIterator<Item = &'e Expr>) -> Option<Closures> {
        let mut found = branches.into_iter().filter_map(|branch| self.closures_in(branch));
        found.next().filter(|_| found.next().is_none())
    }

    fn closures_in(&self, value: &Expr) -> Option<Closures> {
        let hidden = |parts: Vec<&Expr>| {
            let is_closure =
                |part: &Expr| self.closures_in(part).is_some_and(|found| found.shape != ClosureShape::Adaptor);
            parts.into_iter().any(is_closure).then(|| Closures { shape: ClosureShape::Hidden, ..Closures::default() })
        };
        let is_unknown = |var| !self.graph.scopes.contains_key(&var) && self.vars[var].kind == Kind::Unknown;
        if let Some(inner) = kinds::passed_iterator(value, self.vars).or_else(|| macros::passed_on(value)) {
            return self.closures_in(inner);
        }
        match syntax::bare(value) {
            // Nothing is known of the variables of a block with no yield, which such a closure has outlived.
            Expr::Closure(closure) if patterns::captures(closure, self.vars).into_iter().any(is_unknown) => {
                Some(Closures { shape: ClosureShape::Hidden, ..Closures::default() })
            }
            closure @ Expr::Closure(literal) => {
                let (is_move, captures) = self.captures(closure, false);
                let may_own = |capture: &&Capture| {
                    is_move
                        || !matches!(
                            capture.used.how,
                            How::Borrow
                                | How::Inspect
                                | How::Glance
                                | How::Method { .. }
                                | How::Call(_)
                                | How::Opaque
                                | How::Perhaps
                        )
                };
                let call_on_owned = |Capture { used, is_owned }: &Capture| match &used.how {
                    How::Method { call, signature } if *is_owned && used.path.is_empty() => {
                        Some((used.var, *call, signature.clone()))
                    }
                    _ => None,
                };
                let place = |(var, path)| BorrowedPlace {
                    var,
                    path,
                    closure: NodeId::of(closure),
                    made_at: self.graph.events.len(),
                };
                let part = |Capture { used, .. }: &Capture| {
                    let is_field = !is_move && matches!(used.how, How::Value(_));
                    (used.var, if is_field { used.path.clone() } else { Vec::new() })
                };
                let uses = captures.iter().map(|capture| &capture.used);
                let lent = captures.iter().filter(|it| !may_own(it)).map(|it| (it.used.var, it.used.path.clone()));
                // A macro may use a variable whose name stands where a field's does.
                let is_unseen =
                    |var: &VarId| self.vars[*var].kind == Kind::Unknown && uses.clone().all(|used| used.var != *var);
                let unseen =
                    patterns::captures(literal, self.vars).into_iter().filter(is_unseen).map(|var| (var, Vec::new()));
                Some(Closures {
                    calls: captures.iter().filter_map(call_on_owned).collect(),
                    shape: ClosureShape::Literal,
                    is_move,
                    taken: captures.iter().filter(|it| it.is_owned).map(|it| it.used.var).collect(),
                    borrowed: lent.chain(unseen).map(place).collect(),
                    owned: captures.iter().filter(may_own).map(part).collect(),
                    consumed: uses
                        .filter(|used| matches!(used.how, How::Value(_)))
                        .map(|used| (used.var, used.path.clone()))
                        .collect(),
                })
            }
            Expr::MethodCall(call) if kinds::is_adaptor(call) => {
                let parts: Vec<Closures> =
                    [&*call.receiver].into_iter().chain(&call.args).filter_map(|part| self.closures_in(part)).collect();
                let is_hidden = parts.iter().any(|part| part.shape == ClosureShape::Hidden);
                let shape = if is_hidden { ClosureShape::Hidden } else { ClosureShape::Adaptor };
                let owned = parts.iter().flat_map(|part| part.owned.iter().cloned()).collect();
                let borrowed = parts.iter().flat_map(|part| part.borrowed.iter().cloned()).collect();
                (!parts.is_empty()).then_some(Closures { shape, owned, borrowed, ..Closures::default() })
            }
            Expr::Async(_) => Some(Closures { shape: ClosureShape::Hidden, ..Closures::default() }),
            Expr::Block(block) => match block.block.stmts.last() {
                Some(Stmt::Expr(tail, None)) => hidden(vec![tail]),
                _ => None,
            },
            // Two closures have two types, so only one branch can give one as it is.
            Expr::Match(matched) => {
                let mut found = self.closures_in_one(matched.arms.iter().map(|arm| &*arm.body))?;
                // It may own what resolution took for a constant.
                let may_own_more = matched.arms.iter().any(|arm| patterns::may_hide_binding(&arm.pat, self.vars));
                if may_own_more && found.shape == ClosureShape::Literal {
                    found.shape = ClosureShape::Hidden;
                }
                Some(found)
            }
            Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
                self.closures_in_one([&syntax::block_expr(then_branch.clone()), &**otherwise])
            }
            Expr::Tuple(tuple) => hidden(tuple.elems.iter().collect()),
            other => match syntax::argument_of(other, "Some") {
                Some(inner) => hidden(vec![inner]),
                None => {
                    let found = self.graph.closures.get(&self.vars.of_expr(other)?);
                    found.filter(|found| !matches!(found.shape, ClosureShape::Perhaps { .. })).cloned()
                }
            },
        }
    }
}

/// Whether a path leads from `start` to one of the `goals`, and does not pass `barrier`.
fn leads_to(start: Vertex, mut goals: Vec<Vertex>, barrier: Vertex, predecessors: &[Vec<Vertex>]) -> bool {
    let mut seen = HashSet::from([barrier]);
    while let Some(vertex) = goals.pop() {
        goals.extend(predecessors[vertex].iter().filter(|&&before| seen.insert(before)));
    }
    seen.contains(&start)
}
