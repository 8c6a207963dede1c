//! Writes the questions for the type checker. See `gen_runtime`'s `typeck` module for how they are answered.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Expr, GenericArgument, Stmt};

use super::macros;
use crate::ir::Unit;
use crate::ir::checks::{CallTypes, EarlyOperand, TakenBy};
use crate::ir::flow::{ClosureShape, Closures, MethodCall};
use crate::ir::vars::{Kind, VarId};
use crate::names::{generated_at, respanned};
use crate::syntax::{self, template};

/// The token trees of `one.or(other).not()`.
const MAX_SHORT_ANSWER: usize = 7;

/// A boolean that we know, or an expression whose type is `Yes` or `No`.
#[derive(Clone)]
pub enum Verdict {
    Known(bool),
    Typed(TokenStream),
    /// The opposite of such an expression. It is kept apart so that negations cancel.
    Negated(TokenStream),
}

impl Verdict {
    pub fn not(self) -> Self {
        match self {
            Self::Known(holds) => Self::Known(!holds),
            Self::Typed(answer) => Self::Negated(answer),
            Self::Negated(answer) => Self::Typed(answer),
        }
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(true), other) | (other, Self::Known(true)) => other,
            (Self::Known(false), _) | (_, Self::Known(false)) => Self::Known(false),
            (Self::Typed(left), Self::Typed(right)) => Self::Typed(quote!(#left.and(#right))),
            (Self::Typed(left), Self::Negated(right)) => Self::Typed(quote!(#left.and(#right.not()))),
            (Self::Negated(left), Self::Typed(right)) => Self::Typed(quote!(#left.not().and(#right))),
            (Self::Negated(left), Self::Negated(right)) => Self::Negated(quote!(#left.or(#right))),
        }
    }

    pub fn or(self, other: Self) -> Self {
        self.not().and(other.not()).not()
    }
}

pub struct Questions<'a> {
    pub unit: &'a mut Unit,
    /// The stored variables that hold closures, once those are known.
    closures: Option<&'a HashMap<VarId, Closures>>,
    /// The closures whose captures are being followed.
    following: Vec<VarId>,
}

impl<'a> Questions<'a> {
    pub fn new(unit: &'a mut Unit) -> Self {
        Self { unit, closures: None, following: Vec::new() }
    }

    pub fn knowing(unit: &'a mut Unit, closures: &'a HashMap<VarId, Closures>) -> Self {
        Self { closures: Some(closures), ..Self::new(unit) }
    }

    fn closures_of(&self, var: VarId) -> Option<&'a Closures> {
        self.closures?.get(&var).filter(|closures| !matches!(closures.shape, ClosureShape::Perhaps { .. }))
    }

    fn name_of(&self, var: VarId) -> String {
        self.unit.vars[var].spelling.unraw().to_string().trim_matches('_').to_lowercase()
    }

    fn tokens(&self, verdict: Verdict) -> TokenStream {
        let rt = &self.unit.fixed.rt;
        match verdict {
            Verdict::Known(true) => quote!(#rt::Yes),
            Verdict::Known(false) => quote!(#rt::No),
            Verdict::Typed(answer) => answer,
            Verdict::Negated(answer) => quote!(#answer.not()),
        }
    }

    /// A name for the body to branch on, such as `keeps_guard`.
    pub fn ask(&mut self, verb: &str, var: VarId, verdict: Verdict) -> Ident {
        let text = format!("{verb} {}", self.tokens(verdict.clone()));
        if let Some(name) = self.unit.asked.question_names.get(&text) {
            return name.clone();
        }
        let name = self.ask_later(&format!("{verb}_{}", self.name_of(var)));
        self.answer(&name, verdict);
        self.unit.asked.question_names.insert(text, name.clone());
        name
    }

    /// The same, for a question that is to be given to `answer`.
    pub fn ask_later(&mut self, hint: &str) -> Ident {
        let name = self.unit.names.fresh(hint);
        self.unit.asked.declared_questions.push(name.clone());
        name
    }

    pub fn answer(&mut self, question: &Ident, verdict: Verdict) {
        let (answer, rt) = (self.tokens(verdict), &self.unit.fixed.rt);
        // A formatter gives each call of a long chain a line, unless that stands in a macro.
        let is_short = answer.clone().into_iter().count() <= MAX_SHORT_ANSWER;
        let stmt = if is_short { quote!(#question.is(#answer)) } else { quote!(#rt::answer!(#question = #answer)) };
        self.unit.asked.answers.push((None, stmt));
    }

    /// A compile error at `span` if `verdict` holds. `refusal` is the runtime's trait that words it for `witness`.
    pub fn refuse_if(&mut self, verdict: Verdict, refusal: &str, witness: &Ident, span: Span) {
        self.refuse_at(verdict, refusal, witness, span, span);
    }

    /// The same, and the error also shows the yield at `crossed`.
    pub fn refuse_at(&mut self, verdict: Verdict, refusal: &str, witness: &Ident, span: Span, crossed: Span) {
        let (verdict, crossed) = (self.tokens(verdict), generated_at(crossed));
        // If a variable stood at `span`, the borrow checker would show its name in its own errors there.
        let declared = self.unit.names.fresh("refused");
        let (answer, rt) = (quote::quote_spanned!(span=> [#declared]), respanned(&self.unit.fixed.rt, crossed));
        let refusal = Ident::new(refusal, crossed);
        let check = quote::quote_spanned!(crossed=> #rt::refusals::#refusal::check(#witness, #answer));
        self.unit.asked.answers.push((None, quote!(let #declared = #verdict; #check)));
    }

    fn named(&mut self, hint: &str, answer: TokenStream) -> Verdict {
        Verdict::Typed(self.name(hint, answer).into_token_stream())
    }

    fn name(&mut self, hint: &str, answer: TokenStream) -> Ident {
        let Unit { names, asked, .. } = self.unit;
        let name = asked.answer_names.entry(answer.to_string()).or_insert_with(|| {
            let name = names.fresh(hint);
            asked.answers.push((Some(name.clone()), answer));
            name
        });
        name.clone()
    }

    /// A witness that the caller ties to a type.
    pub fn witness(&mut self, hint: &str) -> Ident {
        let name = self.unit.names.fresh(&format!("{hint}_type"));
        self.unit.asked.declared_witnesses.push(name.clone());
        name
    }

    /// A witness of the type of `place`, and the code that ties it to that.
    pub fn type_of_place(&mut self, hint: &str, place: Expr) -> (Ident, Expr) {
        let (witness, rt) = (self.witness(hint), &self.unit.fixed.rt);
        let tie = macros::types_only(rt, "tie", quote!(#witness = _), vec![place]);
        (witness, tie)
    }

    /// The witness of a variable that is declared ahead.
    pub fn type_of(&mut self, var: VarId) -> Ident {
        if !self.unit.asked.witnesses.contains_key(&var) {
            let witness = self.witness(&self.name_of(var));
            self.unit.asked.witnesses.insert(var, witness);
        }
        self.unit.asked.witnesses[&var].clone()
    }

    /// Statements that fail to compile if `var`, or its field at `path`, has moved, unless nothing can tell when it is dropped.
    /// A macro `may_take_all` of the variable. `check` is the runtime's macro whose name gives the remedy.
    pub fn still_there(
        &mut self,
        var: VarId,
        path: &[syn::Member],
        may_take_all: bool,
        check: &str,
        span: Span,
    ) -> [Stmt; 2] {
        let name = var.at(self.unit.vars[var].spelling.span().located_at(span));
        let taken = if may_take_all { &[] } else { path };
        let (witness, tie) = self.type_of_place(&self.name_of(var), syn::parse_quote!(#name #(.#taken)*));
        let is_inert = self.is_freely_dropped(&witness);
        let is_inert = self.ask("may_take", var, is_inert);
        [
            syntax::statement(tie),
            syntax::statement(macros::generated(
                &self.unit.fixed.rt,
                check,
                span,
                quote!(#is_inert, #name #(.#path)*),
                Vec::new(),
            )),
        ]
    }

    /// Asks one of the runtime's questions, such as `is_copy`.
    pub fn has(&self, witness: &impl ToTokens, question: &str) -> Verdict {
        self.has_at(Span::call_site(), witness, question)
    }

    fn has_at(&self, span: Span, witness: &impl ToTokens, question: &str) -> Verdict {
        let (rt, question) = (respanned(&self.unit.fixed.rt, span), Ident::new(question, span));
        Verdict::Typed(quote::quote_spanned!(span=> #rt::ask!(#witness, #question)))
    }

    /// Whether taking a value of this type leaves its place empty. A `&mut` is reborrowed, and has no drop anyway.
    pub fn moves(&self, witness: &Ident) -> Verdict {
        let rt = &self.unit.fixed.rt;
        Verdict::Typed(quote!(#rt::moves!(#witness)))
    }

    pub fn is_freely_dropped(&mut self, witness: &Ident) -> Verdict {
        // A raw pointer may lead into what an `Inert` value owns.
        let rt = &self.unit.fixed.rt;
        if self.unit.has_unsafe { self.moves(witness).not() } else { Verdict::Typed(quote!(#rt::is_inert!(#witness))) }
    }

    fn of_captures(
        &mut self,
        var: VarId,
        captures: Vec<(VarId, Vec<syn::Member>)>,
        question: fn(&mut Self, VarId) -> Verdict,
    ) -> Verdict {
        if self.following.contains(&var) {
            return Verdict::Known(true);
        }
        self.following.push(var);
        let mut all = Verdict::Known(true);
        for (capture, path) in captures {
            let mut holds = question(self, capture);
            // A field that is copied is only borrowed.
            if !path.is_empty() && !matches!(holds, Verdict::Known(true)) {
                let (whole, rt) = (self.type_of(capture), &self.unit.fixed.rt);
                holds = holds.or(self.has(&quote!(#rt::type_of(&#whole.value() #(.#path)*)), "is_copy"));
            }
            all = all.and(holds);
        }
        self.following.pop();
        all
    }

    pub fn is_copy(&mut self, var: VarId) -> Verdict {
        match (self.closures_of(var), self.unit.vars[var].kind) {
            (Some(closures), _) if closures.shape == ClosureShape::Literal => {
                self.of_captures(var, closures.owned.clone(), Self::is_copy)
            }
            (Some(_), _) | (_, Kind::Range | Kind::MutRef) => Verdict::Known(false),
            (_, Kind::Unknown) => {
                let witness = self.type_of(var);
                self.has(&witness, "is_copy")
            }
            _ => Verdict::Known(true),
        }
    }

    /// Whether `var` may be dropped early. `is_whole` is whether it is still there to be asked about.
    pub fn releases_if(&mut self, var: VarId, is_whole: Verdict) -> Verdict {
        if self.unit.vars[var].kind != Kind::Unknown {
            return Verdict::Known(true);
        }
        let (hint, closures) = (format!("{}_is_inert", self.name_of(var)), self.closures.and_then(|all| all.get(&var)));
        let verdict = match closures.map(|closures| (closures.shape, closures.owned.clone())) {
            Some((ClosureShape::Hidden | ClosureShape::Called, _)) => Verdict::Known(false),
            Some((ClosureShape::Adaptor, _)) if self.unit.has_unsafe => Verdict::Known(false),
            Some((ClosureShape::Literal, owned)) => self.of_captures(var, owned, Self::releases),
            // An adaptor is `Inert` if its closures are `Copy`. A wrong yes to that would be an error only later.
            Some((ClosureShape::Adaptor, owned)) => {
                let can_ask = is_whole.and(self.of_captures(var, owned, Self::is_copy));
                let (can_ask, witness, rt) = (self.tokens(can_ask), self.type_of(var), &self.unit.fixed.rt);
                let asked = quote!(#can_ask.pick(#witness, #rt::TypeOf::<#rt::Fell>::UNKNOWN));
                let span = generated_at(self.unit.vars[var].spelling.span());
                self.has_at(span, &asked, "is_inert").or(self.has(&asked, "is_copy"))
            }
            Some((ClosureShape::Perhaps { is_wrapper }, owned)) => {
                let witness = self.type_of(var);
                let holds_them = Verdict::Known(is_wrapper).or(self.has(&witness, "is_iterator"));
                let can_ask = holds_them.not().or(self.of_captures(var, owned, Self::is_copy));
                let (can_ask, rt) = (self.tokens(can_ask), &self.unit.fixed.rt);
                let asked = self.name("asked", quote!(#can_ask.pick(#witness, #rt::TypeOf::<#rt::Fell>::UNKNOWN)));
                self.is_freely_dropped(&asked)
            }
            None => {
                let witness = self.type_of(var);
                self.is_freely_dropped(&witness)
            }
        };
        match verdict {
            Verdict::Typed(answer) => self.named(&hint, answer),
            Verdict::Negated(answer) => self.named(&hint, quote!(#answer.not())),
            known => known,
        }
    }

    pub fn releases(&mut self, var: VarId) -> Verdict {
        self.releases_if(var, Verdict::Known(true))
    }

    pub fn holds_closures(&self, var: VarId) -> bool {
        self.closures_of(var).is_some()
    }

    /// Whether calling `var` consumes it.
    pub fn call_consumes(&mut self, var: VarId, arguments: usize) -> Verdict {
        match self.closures_of(var) {
            Some(closures) if closures.shape == ClosureShape::Literal => {
                let only_lends = |this: &mut Self, var| match this.unit.vars[var].kind {
                    Kind::MutRef => Verdict::Known(true),
                    _ => this.is_copy(var),
                };
                let consumed = closures.consumed.iter().map(|&var| (var, Vec::new())).collect();
                self.of_captures(var, consumed, only_lends).not()
            }
            Some(closures) if closures.shape != ClosureShape::Called => Verdict::Known(false),
            _ => {
                let witness = self.type_of(var);
                self.is_called_once(&witness, arguments)
            }
        }
    }

    fn is_called_once(&self, callee: &Ident, arguments: usize) -> Verdict {
        let (rt, arguments) = (&self.unit.fixed.rt, proc_macro2::Literal::usize_unsuffixed(arguments));
        self.has(&quote!(#rt::Callee::<_, #arguments>(#callee)), "is_consumed")
    }

    /// The witnesses that `method_consumes` needs, which the caller ties with `tie_call`.
    pub fn call_types(&mut self, call: &MethodCall) -> CallTypes {
        let result = self.witness(&call.name.unraw().to_string());
        CallTypes { result, arguments: (0..call.arguments).map(|_| self.witness("argument")).collect() }
    }

    /// Whether a method takes `receiver` by value, if that `matters`. The caller ties the call's types, if there are any.
    pub fn method_consumes(
        &mut self,
        receiver: &Ident,
        call: &MethodCall,
        matters: Verdict,
    ) -> (Verdict, Option<CallTypes>) {
        let rt = &self.unit.fixed.rt;
        let is_box = || Verdict::Typed(quote!(#rt::ask!(#receiver, unboxed).0));
        let matters = if call.is_dereferenced { matters.and(is_box()) } else { matters };
        // References have this by value too, which would mislead a replay.
        if call.name == "into_iter" && call.arguments == 0 {
            return (matters.and(self.has(receiver, "is_into_iterator")), None);
        }
        let types = self.call_types(call);
        (self.replay(receiver, call, &types, matters), Some(types))
    }

    fn replay(&mut self, receiver: &Ident, call: &MethodCall, types: &CallTypes, matters: Verdict) -> Verdict {
        let name = call.name.unraw().to_string();
        let is_ord = matches!((name.as_str(), call.arguments), ("max" | "min", 1) | ("clamp", 2));
        let is_ord = if is_ord { self.has(receiver, "is_ord") } else { Verdict::Known(false) };
        let open = self.tokens(matters.clone().and(is_ord.clone().not()));
        let (rt, CallTypes { result, arguments }, given) = (&self.unit.fixed.rt, types, &call.generics);
        let method = respanned(&call.name, generated_at(call.name.span()));
        let generics = (0..given.len()).map(|index| format_ident!("G{index}"));
        let turbofish = (!given.is_empty()).then(|| quote!(::<#(#generics = #given),*>));
        let replay = quote!(#rt::consumes!(#open, #receiver.#method #turbofish (#(#arguments),*) -> #result));
        self.named(&format!("{name}_consumes"), replay).or(matters.and(is_ord))
    }

    /// Answers whether an operand is read before the yield, and gives whether that moves it.
    pub fn answer_early(&mut self, operand: &EarlyOperand) -> Verdict {
        let EarlyOperand { ty, is_whole, must_copy, may_move, .. } = operand;
        let closure = operand.root.filter(|&root| *is_whole && self.holds_closures(root));
        let (is_copy, is_inert) = match closure {
            Some(closure) => (self.is_copy(closure), self.releases(closure)),
            None => (self.has(ty, "is_copy"), self.is_freely_dropped(ty)),
        };
        let (copy_shows, move_shows) =
            (Verdict::Known(*must_copy).and(is_copy), Verdict::Known(*may_move).and(is_inert.not()));
        let (copies, moves) = match &operand.taken_by {
            TakenBy::Comparison => (copy_shows, Verdict::Known(false)),
            TakenBy::Call(arguments) => match closure {
                Some(closure) => (copy_shows, move_shows.and(self.call_consumes(closure, *arguments))),
                None => (copy_shows, move_shows.and(self.is_called_once(ty, *arguments))),
            },
            TakenBy::Method(call, types) => {
                let matters = copy_shows.clone().or(move_shows.clone()).and(self.has(ty, "is_sized"));
                let (picks, rt) = (self.tokens(matters.clone()), &self.unit.fixed.rt);
                let sized = self.name("receiver", quote!(#picks.pick(#ty, #rt::TypeOf::<()>::UNKNOWN)));
                let by_value = self.replay(&sized, call, types, matters);
                // A reference is copied even if the method is found behind it.
                (copy_shows.and(by_value.clone().or(self.has(ty, "is_shared_ref"))), move_shows.and(by_value))
            }
        };
        if *is_whole {
            self.answer(&operand.is_early, copies.or(moves.clone()));
            return moves;
        }
        self.answer(&operand.is_early, copies);
        self.refuse_if(moves, "part_consumed_late", ty, operand.span);
        Verdict::Known(false)
    }

    /// Ties the types of the method call `expr`, and runs `afterwards` when it has returned.
    pub fn tie_call(&mut self, expr: &mut Expr, types: &CallTypes, afterwards: Expr) {
        let (rt, result) = (self.unit.fixed.rt.clone(), &types.result);
        let mut is_brief = false;
        if let Expr::MethodCall(call) = expr {
            // A call that may be recursion must stay in view of `emit/self_call.rs`.
            is_brief = call.args.iter().all(|argument| matches!(argument, Expr::Lit(_) | Expr::Path(_)))
                && Some(&call.method) != self.unit.signature.function.as_ref()
                && matches!(&afterwards, Expr::Block(code) if code.block.stmts.is_empty());
            for (argument, witness) in call.args.iter_mut().zip(&types.arguments) {
                *argument = if let Expr::Closure(_) = syntax::bare(argument) {
                    self.expecting(witness, syntax::take(argument))
                } else {
                    template!({ #rt::same!(#witness).tie(__0) }, syntax::take(argument))
                };
            }
        }
        *expr = if is_brief {
            macros::generated(&rt, "typed", Span::call_site(), quote!(#result, _), vec![syntax::take(expr)])
        } else {
            template!({ #rt::same!(#result).exactly(__0, __1).0 }, syntax::take(expr), afterwards)
        };
    }

    /// Ties `witness` to the type that is expected of `value`. Passed through a function instead, a closure would not
    /// learn its signature from the parameter.
    pub fn expecting(&mut self, witness: &Ident, value: Expr) -> Expr {
        let label = self.unit.names.label("tie");
        template!({ #label: { if false { loop {} break #label #witness.value(); } __0 } }, value)
    }
}

/// What is needed to replay `call`. One with a const argument cannot be.
pub fn method_call(call: &syn::ExprMethodCall, is_dereferenced: bool) -> Option<MethodCall> {
    let as_type =
        |argument: &GenericArgument| if let GenericArgument::Type(ty) = argument { Some(ty.clone()) } else { None };
    let mut generics: Vec<syn::Type> =
        call.turbofish.iter().flat_map(|turbofish| &turbofish.args).map(as_type).collect::<Option<_>>()?;
    // Nothing would fill a `_` in a replay that misses. Without the turbofish, one that hits has the call's own types.
    if generics.iter().any(|ty| syntax::find_ident(ty.to_token_stream(), &|name| name == "_").is_some()) {
        generics.clear();
    }
    Some(MethodCall { name: call.method.clone(), generics, arguments: call.args.len(), is_dereferenced })
}
