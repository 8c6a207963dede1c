//! The variables of a body. Once names are resolved, the tree spells variable `n` as `__vn`, so that no later pass
//! needs scopes or hygiene to tell two apart. Emission puts the real names back.

use std::collections::HashSet;
use std::ops::{Index, IndexMut};

use proc_macro2::{Ident, Span};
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
    /// It takes a user's binding's place in a pattern, and is at once moved to that variable.
    Matched(VarId),
    /// An `Option` that holds what is left of a variable that may have moved.
    RestOf(VarId),
}

/// What the syntax alone tells of a variable's type. It saves asking the type checker, and is never a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Unknown,
    /// A number, a shared reference, or a tuple of those.
    Copy,
    /// An array of those.
    Array {
        large: bool,
    },
    MutRef,
    /// What `format!` gives, or a range.
    Inert,
}

impl Kind {
    pub fn is_copy(self) -> bool {
        matches!(self, Self::Copy | Self::Array { .. })
    }
}

#[derive(Clone)]
pub struct Var {
    /// As the user wrote it, or a hint for a made-up name.
    pub spelling: Ident,
    pub origin: Origin,
    pub kind: Kind,
    /// Whether it is known to be a primitive, so that arithmetic on it gives another.
    pub is_number: bool,
    /// Whether it is likely to be a few words in size, though its kind is unknown. Only speed depends on this.
    pub is_small: bool,
    /// Whether it is made in a way that could give a large array or a struct with one. Only speed depends on this.
    pub looks_large: bool,
    pub mutability: Option<Token![mut]>,
    /// Whether generated code needs it mutable, whatever the user wrote.
    pub forced_mut: bool,
    pub ty: Option<Type>,
    pub mentions: usize,
    /// Whether a macro that we cannot see into names it, and might notice a new name.
    pub in_foreign_macro: bool,
    /// Whether a raw pointer is taken into it, which would dangle if it were freed early.
    pub is_pointed_into: bool,
    /// Whether it is bound where a constant of the same name would be matched instead.
    pub may_be_constant: bool,
    /// Whether an arm with a guard binds it. What the guard reads is not the stored variable.
    pub has_guard: bool,
    /// Whether generated code names it in the midst of the user's, where another variable could shadow it.
    pub is_patched: bool,
    /// The slot beside the enum in which its value stays. The variable is then a reference to that.
    pub slot: Option<usize>,
    /// The variable that empties that slot at the end of the scope, unless the value is known to have no drop.
    pub guard: Option<Ident>,
    /// What a temporary holds, for snapshots to name it by.
    pub unnamed: Option<Unnamed>,
    /// The variable of which a temporary borrows a field, for the state table to name it by.
    pub part_of: Option<VarId>,
}

#[derive(Default, Clone)]
pub struct Vars {
    all: Vec<Var>,
    /// The names in the body that are not variables of it.
    pub free: HashSet<String>,
}

impl Vars {
    pub fn add(&mut self, spelling: Ident, origin: Origin) -> VarId {
        self.all.push(Var {
            spelling,
            origin,
            kind: Kind::Unknown,
            is_number: false,
            is_small: false,
            looks_large: false,
            mutability: None,
            forced_mut: matches!(origin, Origin::RestOf(_)),
            ty: None,
            mentions: 0,
            in_foreign_macro: false,
            is_pointed_into: false,
            may_be_constant: false,
            has_guard: false,
            is_patched: false,
            slot: None,
            guard: None,
            unnamed: None,
            part_of: None,
        });
        VarId(self.all.len() - 1)
    }

    pub fn temporary(&mut self, hint: &str) -> VarId {
        self.add(Ident::new(hint, Span::call_site()), Origin::Temporary)
    }

    pub fn mutable_temporary(&mut self, hint: &str) -> VarId {
        let var = self.temporary(hint);
        self[var].forced_mut = true;
        var
    }

    /// There are at most 12, the longest tuple that has a `Default`.
    pub fn has_free_slot(&self) -> bool {
        self.all.iter().filter(|var| var.slot.is_some()).count() < 12
    }

    pub fn give_slot(&mut self, var: VarId) -> usize {
        let slot = self.all.iter().filter(|var| var.slot.is_some()).count();
        self[var].slot = Some(slot);
        slot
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
        syntax::binding(self.ident(var))
    }

    /// The variable that `ident` stands for. A user's own `__v1` is none, since it has been resolved too or is free.
    pub fn of_ident(&self, ident: &Ident) -> Option<VarId> {
        let name = ident.to_string();
        let index = name.strip_prefix("__v")?.parse().ok()?;
        (index < self.all.len() && !self.free.contains(&name)).then_some(VarId(index))
    }

    pub fn of_expr(&self, expr: &Expr) -> Option<VarId> {
        self.of_ident(syntax::as_ident(syntax::bare(expr))?)
    }

    /// The variables that `expr` names, bindings included, in source order and with repeats.
    pub fn named_in(&self, expr: &Expr) -> Vec<VarId> {
        struct Collect<'a>(&'a Vars, Vec<VarId>);
        impl Visit<'_> for Collect<'_> {
            fn visit_ident(&mut self, ident: &Ident) {
                self.1.extend(self.0.of_ident(ident));
            }
        }
        let mut collect = Collect(self, Vec::new());
        collect.visit_expr(expr);
        collect.1
    }
}

impl VarId {
    /// Its spelling in the tree.
    pub fn at(self, span: Span) -> Ident {
        Ident::new(&format!("__v{}", self.0), span)
    }
}

impl Index<VarId> for Vars {
    type Output = Var;

    fn index(&self, var: VarId) -> &Var {
        &self.all[var.0]
    }
}

impl IndexMut<VarId> for Vars {
    fn index_mut(&mut self, var: VarId) -> &mut Var {
        &mut self.all[var.0]
    }
}
