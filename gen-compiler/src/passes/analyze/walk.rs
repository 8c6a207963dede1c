//! Adds a statement with no yield to the graph: its branches, and how it uses each variable that is declared ahead.

use syn::{BinOp, Block, Expr, Lifetime, Member, Pat, Stmt, UnOp};

use super::closures::Maker;
use super::graph::{Builder, Target};
use crate::ir::flow::{Edge, Event, HiddenJumps, How, Leftovers, Listing, NodeId, Use, Vertex};
use crate::ir::vars::VarId;
use crate::query::extension::is_extending;
use crate::query::{alternatives, kinds, macros, operands, patterns, point, questions, unbound};
use crate::syntax;

/// Methods that a blanket implementation gives to every reference, so that a replay cannot judge them. They borrow.
const ALWAYS_BORROW: [&str; 4] = ["clone", "to_owned", "to_string", "clone_into"];

type Path = (VarId, Vec<Member>);

impl Builder<'_> {
    /// As `Vars::field_path`, for the variables that are declared ahead.
    pub fn path(&self, expr: &Expr) -> Option<Path> {
        self.vars.field_path(expr).filter(|(var, _)| self.graph.scopes.contains_key(var))
    }

    /// The variable of `*name`. Only a `Box` lets anything move out of that.
    fn dereferenced(&self, expr: &Expr) -> Option<Path> {
        let Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), expr, .. }) = syntax::bare(expr) else { return None };
        self.path(expr).filter(|(_, path)| path.is_empty())
    }

    pub fn used(&mut self, (var, path): Path, how: How) {
        self.event(Event::Use(Use { var, path, how, within: self.within.clone() }));
    }

    pub fn stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Expr(expr, _) => self.value(expr),
            Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
                let Some((_, otherwise)) = &init.diverge else {
                    let name = if let Pat::Type(typed) = pat { &*typed.pat } else { pat };
                    return match pat {
                        Pat::Wild(_) if self.path(&init.expr).is_some() => {}
                        _ if patterns::is_plain_name(pat) && patterns::is_binding(name, self.vars) => {
                            self.value(&init.expr)
                        }
                        _ => _ = self.test(pat, &init.expr),
                    };
                };
                let refuted = self.test(pat, &init.expr);
                let matched = std::mem::replace(&mut self.current, refuted);
                self.value(otherwise);
                self.current = matched;
            }
            _ => {}
        }
    }

    fn block(&mut self, block: &Block) {
        block.stmts.iter().for_each(|stmt| self.stmt(stmt));
    }

    /// An expression that may be borrowed.
    pub fn place(&mut self, expr: &Expr) {
        match (self.path(expr), syntax::bare(expr)) {
            (Some(path), _) => self.used(path, How::Borrow),
            (_, Expr::Index(index)) => {
                self.place(&index.expr);
                self.value(&index.index);
            }
            (_, other) => match syntax::place_base(other) {
                Some(base) => self.place(base),
                None => self.value(other),
            },
        }
    }

    /// A value that is matched against `pats`. Reading an enum's variant needs all of it.
    pub fn inspect<'p>(&mut self, scrutinee: &Expr, pats: impl IntoIterator<Item = &'p Pat>) {
        // In a module, two names could be one struct.
        let is_in_type = |path: &syn::Path| {
            path.segments
                .iter()
                .nth_back(1)
                .is_some_and(|owner| owner.ident.to_string().starts_with(char::is_uppercase))
        };
        let variant = |pat: &Pat| match if let Pat::Guard(guarded) = pat { &*guarded.pat } else { pat } {
            pat if patterns::std_variant(pat, self.vars).is_some() => Some(String::new()),
            Pat::Path(syn::PatPath { path, .. })
            | Pat::TupleStruct(syn::PatTupleStruct { path, .. })
            | Pat::Struct(syn::PatStruct { path, .. })
                if is_in_type(path) =>
            {
                Some(syntax::last_name(path))
            }
            _ => None,
        };
        let pats: Vec<&Pat> = pats.into_iter().collect();
        let variants: Vec<String> = pats.iter().copied().filter_map(variant).collect();
        let is_enum = variants.iter().any(|name| name.is_empty() || *name != variants[0]);
        let is_scalar = pats.iter().any(|pat| patterns::is_scalar(pat));
        let is_glance = pats.iter().all(|pat| self.reads_only_parts(pat));
        // With nothing to bind it may not even read what a pointer leads to.
        let is_idle = pats.iter().all(|pat| patterns::bindings(pat, self.vars).is_empty());
        let parts = std::iter::successors(Some(scrutinee), |part| syntax::place_base(part).filter(|_| is_idle));
        match parts.take_while(|part| !matches!(syntax::bare(part), Expr::Index(_))).find_map(|part| self.path(part)) {
            Some(path) if !is_enum && !is_scalar => self.used(path, if is_glance { How::Glance } else { How::Inspect }),
            _ => self.place(scrutinee),
        }
    }

    fn reads_only_parts(&self, pat: &Pat) -> bool {
        match pat {
            Pat::Guard(_) | Pat::Or(_) | Pat::Paren(_) | Pat::Type(_) => {
                patterns::children(pat).into_iter().all(|child| self.reads_only_parts(child))
            }
            Pat::TupleStruct(syn::PatTupleStruct { path, .. }) | Pat::Struct(syn::PatStruct { path, .. }) => {
                path.segments.len() == 1 && patterns::std_variant(pat, self.vars).is_none()
            }
            _ => matches!(pat, Pat::Wild(_) | Pat::Tuple(_) | Pat::Slice(_) | Pat::Macro(_)),
        }
    }

    /// Matches a value. The path goes on as if it fitted, and the other one is given back.
    fn test(&mut self, pat: &Pat, scrutinee: &Expr) -> Option<Vertex> {
        self.inspect(scrutinee, [pat]);
        let tested = self.current;
        if patterns::is_any_some(pat, self.vars) {
            self.emptied(scrutinee);
        }
        let refuted = std::mem::replace(&mut self.current, tested);
        self.matched(pat, scrutinee);
        refuted
    }

    /// Notes that `scrutinee` is `None`, unless a raw pointer could fill it again.
    fn emptied(&mut self, scrutinee: &Expr) {
        if let Some((var, path)) = self.path(scrutinee)
            && path.is_empty()
            && !(self.has_unsafe && self.vars[var].mutability.is_some())
        {
            self.used((var, path), How::Emptied);
        }
    }

    fn matched(&mut self, pat: &Pat, scrutinee: &Expr) {
        self.note_borrowing_pattern(pat, scrutinee);
        let (direct, contents) = (self.path(scrutinee), self.dereferenced(scrutinee));
        let is_unboxed = contents.is_some();
        let Some(path) = direct.or(contents) else { return };
        let inner = if let Pat::Guard(guarded) = pat { &*guarded.pat } else { pat };
        if matches!(inner, Pat::Ident(_)) && patterns::std_variant(inner, self.vars).is_some() {
            return self.emptied(scrutinee);
        }
        let is_unusual =
            |pat: &Pat| patterns::is_by_ref(pat) || matches!(pat, Pat::Reference(_) | Pat::Type(_) | Pat::Macro(_));
        let how = if patterns::may_move(pat, self.vars) {
            let (leftovers, bindings) = (patterns::leftovers(pat, self.vars), patterns::bindings(pat, self.vars));
            let listing = unbound::listing_all_fields(pat, self.vars)
                .filter(|_| leftovers == Leftovers::Some && path.1.is_empty())
                .map(|pat| Box::new(Listing { pat: pat.clone(), is_unboxed }));
            let leftovers = match (is_unboxed, leftovers) {
                _ if listing.is_some() => leftovers,
                (false, _) => leftovers,
                (_, Leftovers::Some) => return,
                _ => Leftovers::NothingIfMoved,
            };
            // Matched again, it could not tell which alternative its guard had accepted.
            let is_ambiguous = matches!(pat, Pat::Guard(_)) && alternatives::may_overlap(pat);
            let is_plain = !is_ambiguous && !patterns::any(pat, &is_unusual);
            How::Pattern { pattern: NodeId::of(pat), leftovers, bindings, is_plain, listing }
        } else if self.reads_only_parts(pat) {
            How::Glance
        } else {
            How::Inspect
        };
        self.used(path, how);
    }

    /// The path goes on as if `condition` held, and those on which it did not are given back.
    fn condition(&mut self, condition: &Expr) -> Vec<Vertex> {
        // An earlier test fails with the value still there, and the paths can be joined only if they agree.
        if let Expr::Binary(syn::ExprBinary { left, op: BinOp::And(_), right, .. }) = condition
            && let Expr::Let(last) = &**right
        {
            let mut refuted = self.conjuncts(left);
            self.inspect(&last.expr, [&*last.pat]);
            refuted.extend(self.current);
            self.matched(&last.pat, &last.expr);
            return refuted;
        }
        self.conjuncts(condition)
    }

    fn conjuncts(&mut self, condition: &Expr) -> Vec<Vertex> {
        match condition {
            Expr::Let(test) => self.test(&test.pat, &test.expr).into_iter().collect(),
            Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
                let mut refuted = self.conjuncts(&both.left);
                refuted.extend(self.conjuncts(&both.right));
                refuted
            }
            _ => self.fork(condition, false).into_iter().collect(),
        }
    }

    /// Evaluates a `bool`, and gives back the path on which it is `taken`.
    fn fork(&mut self, test: &Expr, taken: bool) -> Option<Vertex> {
        self.value(test);
        let evaluated = self.current;
        let branch = self.leave(Edge::When(NodeId::of(test), taken));
        self.current = evaluated;
        branch
    }

    fn jump(&mut self, expr: &Expr, label: Option<&Lifetime>) {
        let from = self.leave(Edge::Before(NodeId::of(expr)));
        let is_target = |target: &&mut Target| {
            if label.is_some() { target.label.as_ref() == label } else { target.is_loop }
        };
        if let Some(target) = self.targets.iter_mut().rev().find(is_target) {
            if matches!(expr, Expr::Break(_)) { &mut target.breaks } else { &mut target.continues }.extend(from);
        }
    }

    /// `head` starts each turn, and gives the paths on which the loop ends there.
    fn repeat(
        &mut self,
        expr: &Expr,
        label: &Option<syn::Label>,
        body: &Block,
        entry: Edge,
        head: impl FnOnce(&mut Self) -> Vec<Vertex>,
    ) {
        let entry = self.leave(entry);
        let start = self.join(entry);
        let mut ended = Vec::new();
        let Target { breaks: mut exits, continues: mut again, macros, .. } =
            self.within(label.as_ref().map(|label| &label.name), true, |builder| {
                ended = head(builder);
                builder.block(body);
            });
        again.extend(self.leave(Edge::AfterBlock(NodeId::of(body))));
        self.graph.predecessors[start].extend(again);
        self.join(ended);
        exits.extend(self.leave(Edge::Otherwise(NodeId::of(expr))));
        // If nothing else ends the loop, a macro does.
        let end = self.join(if exits.is_empty() { macros.clone() } else { exits });
        if !macros.is_empty() {
            self.graph.hidden_jumps.push(HiddenJumps { repeat: NodeId::of(expr), from: macros, to: [start, end] });
        }
    }

    /// Evaluates the arguments of a call that uses `first`, its receiver or callee, which has just been evaluated.
    fn arguments<'e>(&mut self, arguments: impl Iterator<Item = &'e Expr>, first: Option<Path>, how: How) {
        let start = self.graph.events.len();
        arguments.for_each(|argument| self.value(argument));
        let Some((first, place)) = first else { return };
        let is_taken_first = self.graph.events[start..].iter().any(|event| match event {
            Event::Assign { var, path, .. } | Event::Use(Use { var, path, how: How::Opaque, .. }) => {
                *var == first && place.starts_with(path)
            }
            Event::MayAssign(var) => *var == first,
            Event::Edge(Edge::Before(_)) => place.is_empty(),
            _ => false,
        });
        // Arguments that assign it anew or jump away show that a call consumes it before them. A field is taken to be set,
        // which the borrow checker confirms.
        match &mut self.graph.events[start - 1] {
            _ if !is_taken_first => self.used((first, place), how),
            Event::Use(evaluated) if place.is_empty() => evaluated.how = how,
            _ => {}
        }
    }

    fn method_call(&mut self, expr: &Expr, call: &syn::ExprMethodCall) {
        let contents = self.dereferenced(&call.receiver);
        let is_dereferenced = contents.is_some();
        let receiver = self.path(&call.receiver).or(contents);
        self.place(&call.receiver);
        let how = match questions::method_call(call, is_dereferenced, self.vars) {
            // The blanket implementation takes any receiver by value, which comes before any method that borrows it.
            _ if kinds::is_conversion(call) => {
                if is_dereferenced {
                    How::Borrow
                } else {
                    How::Value(NodeId::of(&*call.receiver))
                }
            }
            Some(signature) if !self.is_unsafe && !ALWAYS_BORROW.iter().any(|name| call.method == name) => {
                How::Method { call: NodeId::of(expr), signature }
            }
            _ => How::Borrow,
        };
        self.arguments(call.args.iter(), receiver, how);
    }

    /// An expression whose value is taken.
    pub fn value(&mut self, expr: &Expr) {
        if let Some(path) = self.path(expr) {
            return self.used(path, How::Value(NodeId::of(expr)));
        }
        let node = NodeId::of(expr);
        match expr {
            Expr::Call(call) => match (macros::opened(expr), self.path(&call.func)) {
                (Some((kind, mac)), _) => {
                    let depth = self.within.len();
                    self.within.extend(macros::std_path(expr).cloned());
                    self.macro_call(expr, kind, &syntax::last_name(&mac.path), call);
                    self.within.truncate(depth);
                }
                _ if matches!(&*call.func, Expr::Path(callee) if self.vars.is_runtimes(&callee.path) && syntax::last_name(&callee.path) == "contain") =>
                {
                    call.args.iter().for_each(|code| self.closure(code, Maker::Handler));
                }
                (_, callee) => {
                    self.place(&call.func);
                    self.arguments(call.args.iter(), callee, How::Call(call.args.len()));
                }
            },
            Expr::MethodCall(call) => self.method_call(expr, call),
            Expr::Assign(assign) => {
                self.assigned_value(assign, node);
                self.note_closures(node, &assign.left, &assign.right);
                self.note_borrow(&assign.left, &assign.right);
                let extends =
                    operands::is_destructuring(&assign.left) && is_extending(&mut assign.right.clone(), self.vars);
                self.assign(&assign.left, node, extends.then(|| syntax::first_span(&assign.left)));
            }
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => {
                let decided = self.fork(&lazy.left, matches!(lazy.op, BinOp::Or(_)));
                self.value(&lazy.right);
                let evaluated = self.leave(Edge::After(NodeId::of(&*lazy.right)));
                self.join(decided.into_iter().chain(evaluated));
            }
            Expr::Binary(binary) if syntax::is_comparison(&binary.op) => {
                [&binary.left, &binary.right].into_iter().for_each(|side| self.place(side))
            }
            Expr::Binary(update) if syntax::is_compound_assignment(&update.op) => {
                let start = self.graph.events.len();
                self.value(&update.right);
                if point::contains(&update.left, &|part| matches!(part, Expr::Break(_) | Expr::Continue(_))) {
                    self.doubt_moves(start, |_| true);
                }
                self.place(&update.left);
                // The left side runs first unless both are primitives.
                let [mut shared, right] = [&update.left, &update.right].map(|side| self.vars.named_in(side));
                shared.retain(|var| right.contains(var) && self.vars.of_expr(&update.left) != Some(*var));
                self.doubt_order(start, &shared);
            }
            Expr::Binary(binary) => [&binary.left, &binary.right].into_iter().for_each(|side| self.value(side)),
            Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => match self.dereferenced(expr) {
                Some(whole) => self.used(whole, How::Unbox(node)),
                None => self.place(&unary.expr),
            },
            Expr::Field(_) | Expr::Index(_) => self.place(expr),
            Expr::Reference(syn::ExprReference { expr, .. }) | Expr::RawAddr(syn::ExprRawAddr { expr, .. }) => {
                self.place(expr)
            }
            Expr::Unary(syn::ExprUnary { expr, .. })
            | Expr::Cast(syn::ExprCast { expr, .. })
            | Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::Repeat(syn::ExprRepeat { expr, .. })
            | Expr::Try(syn::ExprTry { expr, .. })
            | Expr::Await(syn::ExprAwait { base: expr, .. })
            | Expr::Yield(syn::ExprYield { expr: Some(expr), .. }) => self.value(expr),
            Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
                elems.iter().for_each(|element| self.value(element))
            }
            Expr::Range(range) => range.start.iter().chain(&range.end).for_each(|bound| self.value(bound)),
            Expr::Struct(literal) => {
                literal.fields.iter().for_each(|field| self.value(&field.expr));
                let left = literal.fields.iter().map(|field| field.member.clone()).collect();
                match literal.rest.as_deref().map(|base| (base, self.path(base))) {
                    Some((_, Some(path))) => self.used(path, How::Update { literal: node, left }),
                    Some((base, None)) => self.inspect(base, []),
                    None => {}
                }
            }
            Expr::Closure(_) | Expr::Async(_) => self.closure(expr, Maker::User),
            Expr::Return(exit) => {
                exit.expr.iter().for_each(|value| self.value(value));
                self.current = None;
            }
            Expr::Break(jump) => {
                jump.expr.iter().for_each(|value| self.value(value));
                self.jump(expr, jump.label.as_ref());
            }
            Expr::Continue(jump) => self.jump(expr, jump.label.as_ref()),
            Expr::Unsafe(block) => {
                let was_unsafe = std::mem::replace(&mut self.is_unsafe, true);
                self.block(&block.block);
                self.is_unsafe = was_unsafe;
            }
            Expr::Block(syn::ExprBlock { label: None, block, .. })
            | Expr::TryBlock(syn::ExprTryBlock { block, .. }) => self.block(block),
            Expr::Block(syn::ExprBlock { label: Some(label), block, .. }) => {
                let Target { breaks: mut exits, .. } =
                    self.within(Some(&label.name), false, |builder| builder.block(block));
                exits.extend(self.leave(Edge::AfterBlock(NodeId::of(block))));
                self.join(exits);
            }
            _ => self.branching(expr),
        }
    }

    fn branching(&mut self, expr: &Expr) {
        let node = NodeId::of(expr);
        match expr {
            Expr::If(branch) => {
                let refuted = self.condition(&branch.cond);
                self.block(&branch.then_branch);
                let then = self.leave(Edge::AfterBlock(NodeId::of(&branch.then_branch)));
                self.join(refuted);
                branch.else_branch.iter().for_each(|(_, otherwise)| self.value(otherwise));
                let otherwise = self.leave(Edge::Otherwise(node));
                self.join(then.into_iter().chain(otherwise));
            }
            Expr::Match(matched) => {
                self.inspect(&matched.expr, matched.arms.iter().map(|arm| &arm.pat));
                let (mut untried, mut ends): (Vec<Vertex>, _) = (self.current.into_iter().collect(), Vec::new());
                for (index, arm) in matched.arms.iter().enumerate() {
                    let tried = self.join(untried);
                    untried = self.current.map(|_| tried).into_iter().collect();
                    if let Pat::Guard(guarded) = &arm.pat {
                        let start = self.graph.events.len();
                        untried.extend(self.condition(&guarded.guard));
                        // It runs again for each alternative that fits.
                        if patterns::any(&guarded.pat, &|part| matches!(part, Pat::Or(_))) {
                            self.doubt_order(start, &self.vars.named_in(&guarded.guard));
                        }
                    }
                    let follows_some = index == 1
                        && matches!(arm.pat, Pat::Wild(_))
                        && patterns::is_any_some(&matched.arms[0].pat, self.vars);
                    if follows_some {
                        self.emptied(&matched.expr)
                    } else {
                        self.matched(&arm.pat, &matched.expr)
                    }
                    self.value(&arm.body);
                    ends.extend(self.leave(Edge::After(NodeId::of(&*arm.body))));
                }
                self.join(ends);
            }
            Expr::Loop(repeat) => self.repeat(expr, &repeat.label, &repeat.body, Edge::Before(node), |_| Vec::new()),
            Expr::While(repeat) => self.repeat(expr, &repeat.label, &repeat.body, Edge::Before(node), |builder| {
                builder.condition(&repeat.cond)
            }),
            Expr::ForLoop(each) => {
                self.value(&each.expr);
                let entry = Edge::After(NodeId::of(&*each.expr));
                self.repeat(expr, &each.label, &each.body, entry, |builder| builder.current.into_iter().collect());
            }
            _ => {}
        }
    }
}
