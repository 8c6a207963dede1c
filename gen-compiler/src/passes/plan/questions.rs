//! Writes the questions for the type checker. See `gen_runtime`'s `typeck` module for how they are answered.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;

use crate::ir::Unit;
use crate::ir::flow::{ClosureShape, Closures, MethodCall};
use crate::ir::vars::{Kind, VarId};
use crate::names::respanned;

/// A boolean that we know, or an expression whose type is `Yes` or `No`.
#[derive(Clone)]
pub enum Verdict {
    Known(bool),
    Typed(TokenStream),
}

impl Verdict {
    pub fn not(self) -> Self {
        match self {
            Self::Known(holds) => Self::Known(!holds),
            Self::Typed(answer) => Self::Typed(quote!(#answer.not())),
        }
    }

    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(true), other) | (other, Self::Known(true)) => other,
            (Self::Typed(left), Self::Typed(right)) => Self::Typed(quote!(#left.and(#right))),
            _ => Self::Known(false),
        }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(false), other) | (other, Self::Known(false)) => other,
            (Self::Typed(left), Self::Typed(right)) => Self::Typed(quote!(#left.or(#right))),
            _ => Self::Known(true),
        }
    }
}

/// The witnesses of a replayed call: of its result, and of each argument.
pub struct CallTypes {
    pub result: Ident,
    pub arguments: Vec<Ident>,
}

pub struct Questions<'a> {
    pub unit: &'a mut Unit,
    closures: &'a HashMap<VarId, Closures>,
    pub declarations: TokenStream,
    pub answers: TokenStream,
    pub witnesses: HashMap<VarId, Ident>,
    /// What has been written already, by its text.
    named: HashMap<String, Ident>,
    asked: HashMap<String, Ident>,
    /// The closures whose captures are being followed.
    following: Vec<VarId>,
}

impl<'a> Questions<'a> {
    pub fn new(unit: &'a mut Unit, closures: &'a HashMap<VarId, Closures>) -> Self {
        let (declarations, answers, witnesses, named, asked, following) = Default::default();
        Self { unit, closures, declarations, answers, witnesses, named, asked, following }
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
        }
    }

    /// A name for the body to branch on, such as `keeps_guard`.
    pub fn ask(&mut self, verb: &str, var: VarId, verdict: Verdict) -> Ident {
        let answer = self.tokens(verdict);
        let (text, hint) = (answer.to_string(), format!("{verb}_{}", self.name_of(var)));
        let Self { unit, declarations, answers, asked, .. } = self;
        let declare = || {
            let (name, rt) = (unit.names.fresh(&hint), &unit.fixed.rt);
            declarations.extend(quote!(let #name = #rt::Ask::LATER;));
            answers.extend(quote!(#name.is(#answer);));
            name
        };
        asked.entry(text).or_insert_with(declare).clone()
    }

    fn named(&mut self, hint: &str, answer: TokenStream) -> Verdict {
        let Self { unit, answers, named, .. } = self;
        let name = named.entry(answer.to_string()).or_insert_with(|| {
            let name = unit.names.fresh(hint);
            answers.extend(quote!(let #name = #answer;));
            name
        });
        Verdict::Typed(name.to_token_stream())
    }

    /// A witness that the caller ties to a type.
    pub fn witness(&mut self, hint: &str) -> Ident {
        let (name, rt) = (self.unit.names.fresh(&format!("type_of_{hint}")), &self.unit.fixed.rt);
        self.declarations.extend(quote!(let #name = #rt::TypeOf::UNKNOWN;));
        name
    }

    pub fn type_of(&mut self, var: VarId) -> Ident {
        if !self.witnesses.contains_key(&var) {
            let witness = self.witness(&self.name_of(var));
            self.witnesses.insert(var, witness);
        }
        self.witnesses[&var].clone()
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
        self.has(witness, "is_copy").or(self.has(witness, "is_mut_ref")).not()
    }

    pub fn is_freely_dropped(&mut self, witness: &Ident) -> Verdict {
        self.has(witness, "is_copy").or(self.has(witness, "is_inert"))
    }

    fn of_captures(&mut self, var: VarId, captures: Vec<VarId>, question: fn(&mut Self, VarId) -> Verdict) -> Verdict {
        if self.following.contains(&var) {
            return Verdict::Known(true);
        }
        self.following.push(var);
        let all = captures.into_iter().fold(Verdict::Known(true), |all, capture| all.and(question(self, capture)));
        self.following.pop();
        all
    }

    pub fn is_copy(&mut self, var: VarId) -> Verdict {
        match (self.closures.get(&var), self.unit.vars[var].kind) {
            (Some(closures), _) if closures.shape == ClosureShape::Literal => {
                self.of_captures(var, closures.owned.clone(), Self::is_copy)
            }
            (Some(_), _) | (_, Kind::Inert | Kind::MutRef) => Verdict::Known(false),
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
        let (hint, closures) = (format!("{}_is_inert", self.name_of(var)), self.closures.get(&var));
        let verdict = match closures.map(|closures| (closures.shape, closures.owned.clone())) {
            Some((ClosureShape::Hidden, _)) => Verdict::Known(false),
            Some((ClosureShape::Literal, owned)) => self.of_captures(var, owned, Self::releases),
            // An adaptor is `Inert` if its closures are `Copy`. A wrong yes to that would be an error only later.
            Some((ClosureShape::Adaptor, owned)) => {
                let can_ask = is_whole.and(self.of_captures(var, owned, Self::is_copy));
                let (can_ask, witness, rt) = (self.tokens(can_ask), self.type_of(var), &self.unit.fixed.rt);
                let asked = quote!(#can_ask.pick(#witness, #rt::TypeOf::<#rt::Fell>::UNKNOWN));
                let span = crate::names::generated_at(self.unit.vars[var].spelling.span());
                self.has_at(span, &asked, "is_inert").or(self.has(&asked, "is_copy"))
            }
            None => {
                let witness = self.type_of(var);
                self.is_freely_dropped(&witness)
            }
        };
        match verdict {
            Verdict::Typed(answer) => self.named(&hint, answer),
            known => known,
        }
    }

    pub fn releases(&mut self, var: VarId) -> Verdict {
        self.releases_if(var, Verdict::Known(true))
    }

    /// Refuses a stored borrow of `owner`, if that is a string or a collection and not a reference to one.
    pub fn refuse_borrow_of(&mut self, owner: VarId, span: Span) {
        if matches!(self.unit.vars[owner].kind, Kind::Copy | Kind::MutRef) {
            return;
        }
        let (witness, rt) = (self.type_of(owner), &self.unit.fixed.rt);
        let answer = respanned(&self.unit.names.fresh("owns"), span);
        self.answers
            .extend(quote!(let #answer = #rt::ask!(#witness, is_owner); #rt::refuse_borrow(#witness, #answer);));
    }

    pub fn holds_closures(&self, var: VarId) -> bool {
        self.closures.contains_key(&var)
    }

    /// Whether calling `var` consumes it.
    pub fn call_consumes(&mut self, var: VarId, arguments: usize) -> Verdict {
        match self.closures.get(&var) {
            Some(closures) if closures.shape == ClosureShape::Literal => {
                let only_lends = |this: &mut Self, var| match this.unit.vars[var].kind {
                    Kind::MutRef => Verdict::Known(true),
                    _ => this.is_copy(var),
                };
                self.of_captures(var, closures.consumed.clone(), only_lends).not()
            }
            Some(_) => Verdict::Known(false),
            None => {
                let (witness, rt) = (self.type_of(var), &self.unit.fixed.rt);
                let arguments = proc_macro2::Literal::usize_unsuffixed(arguments);
                self.has(&quote!(#rt::Callee::<_, #arguments>(#witness)), "is_consumed")
            }
        }
    }

    /// Whether a method takes `receiver` by value, if that `matters`. The caller ties the call's types, if there are any.
    pub fn method_consumes(
        &mut self,
        receiver: &Ident,
        call: &MethodCall,
        matters: Verdict,
    ) -> (Verdict, Option<CallTypes>) {
        let name = call.name.unraw().to_string();
        let rt = &self.unit.fixed.rt;
        let is_box = || Verdict::Typed(quote!(#rt::ask!(#receiver, unboxed).0));
        let matters = if call.is_dereferenced { matters.and(is_box()) } else { matters };
        // References have these by value too, which would mislead a replay.
        if name == "into_iter" && call.arguments == 0 {
            return (matters.and(self.has(receiver, "is_into_iterator")), None);
        }
        let is_ord = matches!((name.as_str(), call.arguments), ("max" | "min", 1) | ("clamp", 2));
        let is_ord = if is_ord { self.has(receiver, "is_ord") } else { Verdict::Known(false) };
        let open = self.tokens(matters.clone().and(is_ord.clone().not()));
        let types = CallTypes {
            result: self.witness(&name),
            arguments: (0..call.arguments).map(|_| self.witness("argument")).collect(),
        };
        let (rt, CallTypes { result, arguments }, given) = (&self.unit.fixed.rt, &types, &call.generics);
        let mut method = call.name.clone();
        method.set_span(crate::names::generated_at(method.span()));
        let generics = (0..given.len()).map(|index| format_ident!("G{index}"));
        let replay =
            quote!(#rt::consumes!(#open, #receiver.#method::<#(#generics = #given),*>(#(#arguments),*) -> #result));
        (self.named(&format!("{name}_consumes"), replay).or(matters.and(is_ord)), Some(types))
    }
}
