//! The variables of a body. Once names are resolved, the tree spells variable `n` as `__gen_vn`, so that no later pass
//! needs scopes or hygiene to tell two apart. Emission puts the real names back.
//!
//! A variable is written only by the pass that adds it. What later passes find out is in their own results.

use std::collections::HashSet;
use std::ops::Index;

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{Expr, Pat, Token, Type};

use super::snapshot::Unnamed;
use crate::syntax;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(usize);

/// Who introduced a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    User,
    /// It holds a value that has no name in the source.
    Temporary,
    /// It holds the value of a block while a `finally!` runs. The block's tail is not at the end of a statement.
    Leaving,
    /// It takes a user's binding's place in a pattern, and is at once moved to that variable.
    Matched(VarId),
    /// It takes a user's binding's place in a pattern that is matched only to look at the value.
    Peeked,
    /// An `Option` that holds what is left of a variable that may have moved.
    RestOf(VarId),
    /// It holds the value of a variable while a call that consumes it waits for its arguments.
    TakenFrom(VarId),
}

/// What the syntax alone tells of a variable's type. It saves asking the type checker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Unknown,
    /// A primitive, so that arithmetic on it gives another.
    Number,
    /// A shared reference, or a tuple of `Copy` values.
    Copy,
    /// An array of `Copy` values.
    Array,
    MutRef,
    /// A range that a `for` steps through.
    Range,
}

impl Kind {
    pub fn is_copy(self) -> bool {
        matches!(self, Self::Number | Self::Copy | Self::Array)
    }
}

/// How macros name a variable. Each is harder to rename under than the one before.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum InMacro {
    #[default]
    Never,
    /// As an argument of a macro that has the name of one of std's.
    Std,
    /// As a token of a macro that may turn it into text.
    Token,
    /// Inside a string that such a macro is given.
    Captured,
}

/// How the source uses a variable.
#[derive(Clone, Default)]
pub struct Usage {
    pub mentions: usize,
    /// Whether it is used other than by being called, or by being given to a macro.
    pub is_read: bool,
    pub in_macro: InMacro,
    /// The parts of it that macros defined in the body name: a field each, or an empty path for the whole.
    pub in_definitions: Vec<Vec<syn::Member>>,
    /// Whether it is bound by a plain name, which would match a constant of that name if there were one.
    pub may_be_constant: bool,
    /// Whether its `let` gives it no value.
    pub starts_unset: bool,
    /// Whether its `let` gives it an array, written out.
    pub starts_as_array: bool,
    /// Whether its `let` gives it a closure, of whose type nothing can be asked until the body's end.
    pub starts_as_closure: bool,
    /// Whether an arm with a guard binds it. What the guard reads is not the stored variable.
    pub has_guard: bool,
    /// Whether a reference could not stand for it: a `move` closure takes it, or something is assigned through `*name`.
    pub needs_ownership: bool,
}

#[derive(Clone)]
pub struct Var {
    /// As the user wrote it, or a hint for a made-up name.
    pub spelling: Ident,
    pub origin: Origin,
    pub kind: Kind,
    pub mutability: Option<Token![mut]>,
    pub ty: Option<Type>,
    /// What a temporary holds, for snapshots to name it by.
    pub unnamed: Option<Unnamed>,
    /// The variable of which a temporary borrows a field, for the state table to name it by.
    pub part_of: Option<VarId>,
    pub usage: Usage,
}

impl Var {
    pub fn new(spelling: Ident, origin: Origin) -> Self {
        Self {
            spelling,
            origin,
            kind: Kind::Unknown,
            mutability: None,
            ty: None,
            unnamed: None,
            part_of: None,
            usage: Usage::default(),
        }
    }

    pub fn temporary(hint: &str) -> Self {
        Self::new(Ident::new(hint, Span::call_site()), Origin::Temporary)
    }

    pub fn mutable(self) -> Self {
        Self { mutability: Some(Default::default()), ..self }
    }

    /// Whether no code can change or consume it.
    pub fn is_fixed(&self) -> bool {
        self.kind.is_copy() && self.mutability.is_none()
    }
}

#[derive(Clone)]
pub struct Vars {
    all: Vec<Var>,
    /// The name by which generated code knows the runtime. No name of the user's is spelled so.
    runtime: Ident,
    /// The names in the body that are not variables of it.
    pub free: HashSet<String>,
    /// Those of them that a macro or a pattern could have bound after all.
    pub doubtful: HashSet<String>,
    /// The names that items and imports in the body declare, with the variants of its enums.
    pub declared: HashSet<String>,
    /// The methods that may be of a trait which has no name outside the body.
    pub own_methods: HashSet<Ident>,
}

impl Vars {
    pub fn new(runtime: Ident) -> Self {
        Self {
            all: Vec::new(),
            runtime,
            free: HashSet::new(),
            doubtful: HashSet::new(),
            declared: HashSet::new(),
            own_methods: HashSet::new(),
        }
    }

    pub fn runtime(&self) -> &Ident {
        &self.runtime
    }

    /// Whether `code` has a `doubtful` name.
    pub fn may_name_unseen(&self, code: &Expr) -> bool {
        let is_doubtful = |name: &Ident| self.doubtful.contains(&name.unraw().to_string());
        syntax::find_ident(code.to_token_stream(), &is_doubtful).is_some()
    }

    pub fn is_runtimes(&self, path: &syn::Path) -> bool {
        path.segments.first().is_some_and(|first| first.ident == self.runtime)
    }

    pub fn add(&mut self, var: Var) -> VarId {
        self.all.push(var);
        VarId(self.all.len() - 1)
    }

    pub fn temporary(&mut self, hint: &str) -> VarId {
        self.add(Var::temporary(hint))
    }

    /// For name resolution alone, which learns about the user's variables as it reads on.
    pub fn while_resolving(&mut self, var: VarId) -> &mut Var {
        &mut self.all[var.0]
    }

    /// Gives a temporary a better hint for its name.
    pub fn rename(&mut self, var: VarId, hint: &str) {
        self.all[var.0].spelling = Ident::new(hint, Span::call_site());
    }

    pub fn ids(&self) -> impl Iterator<Item = VarId> + use<> {
        (0..self.all.len()).map(VarId)
    }

    pub fn ident(&self, var: VarId) -> Ident {
        var.at(self[var].spelling.span())
    }

    pub fn expr(&self, var: VarId) -> Expr {
        syntax::path(self.ident(var))
    }

    pub fn pat(&self, var: VarId) -> Pat {
        let (ident, mutability) = (self.ident(var), self[var].mutability);
        Pat::Ident(syn::PatIdent { attrs: Vec::new(), by_ref: None, mutability, ident, subpat: None })
    }

    /// The variable that `ident` stands for.
    pub fn of_ident(&self, ident: &Ident) -> Option<VarId> {
        let name = ident.to_string();
        let index = name.strip_prefix("__gen_v")?.parse().ok()?;
        (index < self.all.len()).then_some(VarId(index))
    }

    pub fn of_expr(&self, expr: &Expr) -> Option<VarId> {
        self.of_ident(syntax::as_ident(syntax::bare(expr))?)
    }

    /// The variable and the fields that `expr` names, if it is no more than that.
    pub fn field_path(&self, expr: &Expr) -> Option<(VarId, Vec<syn::Member>)> {
        let Expr::Field(field) = syntax::bare(expr) else { return Some((self.of_expr(expr)?, Vec::new())) };
        let (var, mut path) = self.field_path(&field.base)?;
        path.push(field.member.clone());
        Some((var, path))
    }

    /// The variable whose value `var` holds. That is itself, unless it only stands in for another.
    pub fn owner(&self, var: VarId) -> VarId {
        match self[var].origin {
            Origin::RestOf(owner) | Origin::TakenFrom(owner) => self.owner(owner),
            _ => var,
        }
    }

    /// The variables that `expr` names, bindings included, in source order and with repeats.
    pub fn named_in(&self, expr: &Expr) -> Vec<VarId> {
        let mut collect = Collect(self, Vec::new());
        collect.visit_expr(expr);
        collect.1
    }

    pub fn named_in_statements(&self, stmts: &[syn::Stmt]) -> Vec<VarId> {
        let mut collect = Collect(self, Vec::new());
        stmts.iter().for_each(|stmt| collect.visit_stmt(stmt));
        collect.1
    }
}

struct Collect<'a>(&'a Vars, Vec<VarId>);

impl Visit<'_> for Collect<'_> {
    fn visit_ident(&mut self, ident: &Ident) {
        self.1.extend(self.0.of_ident(ident));
    }
}

impl VarId {
    /// Its spelling in the tree.
    pub fn at(self, span: Span) -> Ident {
        Ident::new(&format!("__gen_v{}", self.0), span)
    }
}

impl Index<VarId> for Vars {
    type Output = Var;

    fn index(&self, var: VarId) -> &Var {
        &self.all[var.0]
    }
}
