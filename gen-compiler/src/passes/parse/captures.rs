//! Guesses which of the outer names in an inline generator are variables, for its state to take.
//!
//! The rest stay with the step closure. Either way they mean the same, but a state holds one instance of a generic
//! function, and the closure cannot give away what it holds. So a wrong guess costs only a refusal.

use proc_macro2::Ident;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Pat};

use crate::query::kinds::is_among;
use crate::query::macros;
use crate::query::point::Point;
use crate::syntax;

/// The methods of iterators, options and results whose last argument is a function.
const TAKE_A_FUNCTION: &str = "all and_then any filter filter_map find_map flat_map fold for_each inspect map map_err \
                               map_or map_while or_else reduce try_for_each unwrap_or_else";

/// `is_read` is whether the opened `body` does more with `name` than to call it, or to give it to a macro.
pub fn is_variable(name: &Ident, is_read: bool, body: &Block) -> bool {
    let mut uses =
        Uses { name, context: Context::default(), borrowless: Vec::new(), declared: Vec::new(), found: Vec::new() };
    uses.visit_block(body);
    match uses.found.as_slice() {
        // It may be an `FnOnce`.
        [Use::CalledOnce] => name != "drop",
        // A variable that is passed on twice is `Copy`, and the closure can give that away.
        all if all.iter().all(|used| *used != Use::Other)
            && (name == "drop" || all.len() > 1 && all.contains(&Use::SurelyPassed)) =>
        {
            false
        }
        _ => is_read,
    }
}

#[derive(PartialEq)]
enum Use {
    /// It is called at most once, with nothing that could borrow a local.
    CalledOnce,
    Called,
    /// It is passed as a function, outside every branch.
    SurelyPassed,
    Passed,
    Other,
}

#[derive(Clone, Copy, Default)]
struct Context {
    repeats: bool,
    branches: bool,
}

struct Uses<'a> {
    name: &'a Ident,
    context: Context,
    /// The body's own variables, and those of them that start with a value which borrows nothing.
    declared: Vec<Ident>,
    borrowless: Vec<Ident>,
    found: Vec<Use>,
}

impl Uses<'_> {
    fn is_name(&self, expr: &Expr) -> bool {
        syntax::as_ident(syntax::bare(expr)) == Some(self.name)
    }

    fn borrows_nothing(&self, value: &Expr) -> bool {
        match syntax::bare(value) {
            Expr::Lit(_) | Expr::Cast(_) | Expr::Binary(_) => true,
            Expr::Call(call) if macros::kind(value).is_none() => {
                call.args.iter().all(|part| self.borrows_nothing(part))
            }
            Expr::Call(_) => macros::kind(value) == Some(macros::MacroKind::Format),
            Expr::MethodCall(call) => is_among(&call.method, "count len sum to_owned to_string"),
            Expr::Tuple(tuple) => tuple.elems.iter().all(|part| self.borrows_nothing(part)),
            path @ Expr::Path(_) => syntax::as_ident(path)
                .is_none_or(|name| self.borrowless.contains(name) || !self.declared.contains(name)),
            _ => false,
        }
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let outer = self.context;
        match expr {
            _ if self.is_name(expr) => return self.found.push(Use::Other),
            Expr::Call(call) if self.is_name(&call.func) && Point::of(expr).is_none() => {
                let is_once = !outer.repeats && call.args.iter().all(|argument| self.borrows_nothing(argument));
                self.found.push(if is_once { Use::CalledOnce } else { Use::Called });
                return call.args.iter().for_each(|argument| self.visit_expr(argument));
            }
            Expr::MethodCall(call)
                if is_among(&call.method, TAKE_A_FUNCTION)
                    && call.args.last().is_some_and(|last| self.is_name(last)) =>
            {
                self.found.push(if outer.branches { Use::Passed } else { Use::SurelyPassed });
                let others = call.args.iter().rev().skip(1);
                return [&*call.receiver].into_iter().chain(others).for_each(|operand| self.visit_expr(operand));
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.visit_pat(&each.pat);
                self.context.repeats = true;
                self.visit_block(&each.body);
                return self.context = outer;
            }
            Expr::Loop(_) | Expr::While(_) | Expr::Closure(_) => self.context.repeats = true,
            Expr::If(_) | Expr::Match(_) => self.context.branches = true,
            _ => {}
        }
        visit::visit_expr(self, expr);
        self.context = outer;
    }

    fn visit_local(&mut self, local: &syn::Local) {
        let is_borrowless = local.init.as_ref().is_some_and(|init| self.borrows_nothing(&init.expr));
        visit::visit_local(self, local);
        if let Pat::Ident(name) = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat } {
            self.borrowless.extend(is_borrowless.then(|| name.ident.clone()));
        }
    }

    fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
        self.declared.push(pat.ident.clone());
        self.borrowless.retain(|name| *name != pat.ident);
        visit::visit_pat_ident(self, pat);
    }

    fn visit_pat_tuple_struct(&mut self, pat: &syn::PatTupleStruct) {
        self.found.extend(pat.path.is_ident(self.name).then_some(Use::Called));
        visit::visit_pat_tuple_struct(self, pat);
    }

    fn visit_macro(&mut self, mac: &syn::Macro) {
        let is_named = syntax::find_ident(mac.tokens.clone(), &|ident| ident == self.name).is_some();
        self.found.extend(is_named.then_some(Use::Other));
    }

    /// A variable of that name would hide the function from a nested one.
    fn visit_item(&mut self, item: &syn::Item) {
        let is_named = syntax::find_ident(quote::quote!(#item), &|ident| ident == self.name).is_some();
        self.found.extend(is_named.then_some(Use::Called));
    }
}
