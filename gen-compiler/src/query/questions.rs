//! Writes the questions for the type checker. See `gen_runtime`'s `typeck` module for how they are answered.

mod calls;

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Expr, GenericArgument};

use super::macros;
use crate::ir::Unit;
use crate::ir::flow::{ClosureShape, Closures, MethodCall};
use crate::ir::vars::{Kind, VarId, Vars};
use crate::names::{generated_at, respanned};
use crate::syntax;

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

    pub fn name_of(&self, var: VarId) -> String {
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

    /// A value that has been evaluated is coerced only where it is used, which must then call no `Deref` but std's.
    pub fn confirm_coercion(&mut self, value: &mut Expr, refusal: &str) {
        let (rt, span) = (self.unit.fixed.rt.clone(), generated_at(syntax::first_span(value)));
        let (from, to) = (self.witness("operand"), self.witness("parameter"));
        self.refuse_if(Verdict::Typed(quote!(#rt::is_coerced!(#from, #to))), refusal, &from, span);
        *value = macros::generated(&rt, "coerced", span, quote!(#from, #to, _), vec![syntax::take(value)]);
    }

    /// Asks one of the runtime's questions, such as `is_copy`.
    pub fn has(&self, witness: &impl ToTokens, question: &str) -> Verdict {
        self.has_at(Span::call_site(), witness, question)
    }

    fn has_at(&self, span: Span, witness: &impl ToTokens, question: &str) -> Verdict {
        let (rt, question) = (respanned(&self.unit.fixed.rt, span), Ident::new(question, span));
        Verdict::Typed(quote::quote_spanned!(span=> #rt::ask!(#witness, #question)))
    }

    pub fn is_box(&self, witness: &Ident) -> Verdict {
        let rt = &self.unit.fixed.rt;
        Verdict::Typed(quote!(#rt::ask!(#witness, unboxed).0))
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
            // A field that does not move is only borrowed. For a `&mut` in a box, the closure takes the box.
            if !path.is_empty() && !matches!(holds, Verdict::Known(true)) {
                let (whole, rt) = (self.type_of(capture), &self.unit.fixed.rt);
                let field = self.name("field_type", quote!(#rt::type_of(&#whole.value() #(.#path)*)));
                let is_reborrowed = self.moves(&field).not().and(self.is_box(&whole).not());
                holds = holds.or(self.has(&field, "is_copy")).or(is_reborrowed);
            }
            all = all.and(holds);
        }
        self.following.pop();
        all
    }

    /// Whether `var` is not known to move. Where closures leave that in doubt, `is_copy` says no and this says yes.
    pub fn may_be_copy(&mut self, var: VarId) -> Verdict {
        match self.closures_of(var).filter(|closures| closures.shape != ClosureShape::Adaptor) {
            Some(Closures { taken, is_move, .. }) => {
                let question = if *is_move { Self::may_be_copy } else { Self::may_stay };
                self.of_captures(var, taken.iter().map(|&whole| (whole, Vec::new())).collect(), question)
            }
            None => self.is_copy(var),
        }
    }

    /// Whether `var` is not known to move where it is used as a value. A `&mut` is taken to be reborrowed. If it has
    /// moved, the borrow checker refuses to store what it has left.
    fn may_stay(&mut self, var: VarId) -> Verdict {
        match self.unit.vars[var].kind {
            Kind::MutRef => Verdict::Known(true),
            Kind::Unknown if !self.holds_closures(var) => {
                let witness = self.type_of(var);
                self.moves(&witness).not()
            }
            _ => self.may_be_copy(var),
        }
    }

    pub fn is_copy(&mut self, var: VarId) -> Verdict {
        // An iterator's adaptor is never `Copy`, and an `Option`'s holds no closure. So the type can be asked.
        let closures = self.closures_of(var).filter(|closures| closures.shape != ClosureShape::Adaptor);
        match (closures, self.unit.vars[var].kind) {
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
}

/// What is needed to replay `call`. One with a const argument cannot be, nor one that a trait of the body may declare.
pub fn method_call(call: &syn::ExprMethodCall, is_dereferenced: bool, vars: &Vars) -> Option<MethodCall> {
    if vars.own_methods.contains(&call.method) {
        return None;
    }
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
