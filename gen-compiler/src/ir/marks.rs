//! Marks that say what a piece of a desugared body stands for, so that it can be described in the source's terms.
//!
//! A mark is an invisible group around an expression. Only the copy of a body that is being described has any.

use std::rc::Rc;

use proc_macro2::Span;
use quote::format_ident;
use syn::Expr;

const PREFIX: &str = "__gen_mark_";

/// Why control leaves a piece of code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Return,
    Raise,
    Close,
    /// A `break` or a `continue`.
    Jump,
}

#[derive(Clone)]
pub enum Role {
    /// A `?`, a jump, a `raise!` or a handler. This is how it was written, with a hole for its `Operand`.
    Form(Rc<Expr>),
    /// The user's expression in a `Form` or a `Wrapper`.
    Operand,
    /// A yield or a delegation, with the function that its operand calls. A point that recurses keeps only the arguments.
    Suspension { callee: Option<Rc<Expr>> },
    /// The block of the `finally!` at this place.
    Cleanup(Span),
    /// The `return`, `break` or `continue` that takes an exit.
    Exit(Way),
    /// An `Exit` that raises what the caller threw.
    Thrown,
    /// What an `Exit` or a `Pending` carries.
    Value,
    /// Generated code that stands for its `Operand`, such as that which watches over a macro.
    Wrapper,
    /// The value that stands for the exit of this name while a cleanup yields.
    Pending(String),
    /// The body of the arm that takes that exit afterwards.
    Resumes(String),
}

/// By default it makes no marks.
#[derive(Default, Clone)]
pub struct Marks(Option<Vec<Role>>);

impl Marks {
    pub fn enabled() -> Self {
        Self(Some(Vec::new()))
    }

    pub fn are_enabled(&self) -> bool {
        self.0.is_some()
    }

    pub fn put(&mut self, role: Role, expr: Expr) -> Expr {
        let Some(roles) = &mut self.0 else { return expr };
        let (pound_token, bracket_token, group_token) = Default::default();
        let meta = syn::Meta::Path(format_ident!("{PREFIX}{}", roles.len()).into());
        roles.push(role);
        let attrs = vec![syn::Attribute { pound_token, style: syn::AttrStyle::Outer, bracket_token, meta }];
        Expr::Group(syn::ExprGroup { attrs, group_token, expr: Box::new(expr) })
    }

    /// The number of the mark that `expr` is. The copies of a marked expression share it.
    pub fn number(expr: &Expr) -> Option<usize> {
        let Expr::Group(group) = expr else { return None };
        group.attrs.first()?.path().get_ident()?.to_string().strip_prefix(PREFIX)?.parse().ok()
    }

    /// The role of `expr` and the expression that has it, if `expr` is a mark.
    pub fn of<'a>(&self, expr: &'a Expr) -> Option<(&Role, &'a Expr)> {
        let Expr::Group(group) = expr else { return None };
        Some((self.0.as_ref()?.get(Self::number(expr)?)?, &group.expr))
    }
}
