//! A macro that takes the value of one call, as in `match attempt!(read()) { .. }`, and whose temporaries would live
//! through a yield.
//!
//! That value is a temporary to the borrow checker even when the macro takes it apart. If nothing can tell when it is
//! dropped, rustc need only confirm that there is no other, on a copy of the macro that is given a variable.

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::Expr;
use syn::ext::IdentExt;

use super::Lifter;
use crate::names::respanned;
use crate::query::macros::{self, MacroKind};
use crate::query::questions::{Questions, Verdict};
use crate::syntax;

impl Lifter<'_> {
    /// Has rustc confirm that a macro that we cannot see into, or a cast of one, has no temporary whose drop could be noticed.
    pub fn confirm_macro_temporaries(&mut self, whole: &mut Expr) {
        let mut copy = whole.clone();
        let call = if macros::kind(&copy).is_some() { Some(&mut copy) } else { macros::under_cast(&mut copy) };
        let Some(call) = call else { return };
        let (rt, span) = (self.unit.fixed.rt.clone(), macros::place_of(call));
        let check = "if_it_hides_a_temporary__put_its_value_in_a_let_first";
        let (Some(mac), Expr::Call(opened)) = (unwrapping(call), &*call) else {
            return *whole = macros::through(&rt, check, span, syntax::take(whole));
        };
        let argument = self.unit.names.local("argument");
        let alone = syn::Macro { path: syn::parse_quote!(#rt::value), ..mac.clone() };
        let alone = macros::open(alone, MacroKind::Foreign, opened.args.iter().cloned().collect());
        let given_variable = syn::Macro { tokens: respanned(&argument, span).to_token_stream(), ..mac.clone() };

        let std_try = mac.path.get_ident().filter(|name| name.unraw() == "try");
        std_try.into_iter().for_each(|name| self.unit.guesses.macros.add(&Ident::new_raw("try", name.span()).into()));
        let is_std_try = std_try.is_some();
        *call = macros::open(given_variable, MacroKind::Foreign, Vec::new());
        let mut questions = Questions::new(self.unit);
        let (witness, is_spent) = (questions.witness("argument"), questions.ask_later("argument_is_spent"));
        let verdict = Verdict::Known(is_std_try).or(questions.is_freely_dropped(&witness));
        questions.answer(&is_spent, verdict);
        let skeleton = quote!(if #is_spent, #argument: #witness = _, _, _);
        *whole = macros::generated(&rt, check, span, skeleton, vec![alone, copy, syntax::take(whole)]);
    }
}

/// The macro, if its input is one call that can be written twice. One like `syscall!(read(fd))` reads the call itself.
fn unwrapping(call: &Expr) -> Option<&syn::Macro> {
    let (_, mac) = macros::opened(call).filter(|(kind, _)| *kind == MacroKind::Foreign)?;
    let input: Expr = syn::parse2(mac.tokens.clone()).ok()?;
    let is_value = matches!(input, Expr::MethodCall(_))
        || matches!(input, Expr::Call(_)) && !syntax::last_name(&mac.path).contains("call");
    let has_closure = crate::query::point::contains(&input, &|part| matches!(part, Expr::Closure(_) | Expr::Async(_)));
    (is_value && !has_closure).then_some(mac)
}
