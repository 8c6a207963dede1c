//! Gives each variable an identity (see `ir::vars`), and each loop that holds a form a label of its own.
//!
//! Afterwards no two labels are spelled alike, and each jump out of such a loop names it.

mod bindings;
mod imports;
mod items;
mod macros;
mod units;

use std::collections::HashSet;

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, Item, Label, Lifetime, Pat, Stmt};

use crate::ir::signature::Lent;
use crate::ir::vars::{Kind, Origin, Usage, Var, VarId};
use crate::ir::{Param, Unit};
use crate::names::{Hygienic, respanned};
use crate::query::macros::{self as opened, MacroKind};
use crate::query::point::{self, Point};
use crate::query::{kinds, patterns};
use crate::syntax::{self, is_capitalised};
use items::value_names;

/// A name that the body uses as a value and does not declare.
pub struct Undeclared {
    pub name: Ident,
    /// Whether it is used other than by being called, or by being given to a macro.
    pub is_read: bool,
    /// Whether it is also used with another hygiene, and may there be the same variable or not.
    pub has_namesake: bool,
}

/// Resolves a function's arguments, given as patterns with their types, and its body.
/// For an inline generator, it gives the undeclared names in the order of their first use.
pub fn resolve(arguments: Vec<Pat>, body: &mut Block, unit: &mut Unit) -> syn::Result<Vec<Undeclared>> {
    let own_names = items::survey(body, unit);
    let (scope, labels, seen_labels, macros, undeclared, imported, imports, error) = Default::default();
    let read = units::names_read(body);
    let mut resolver = Resolver {
        unit,
        read,
        scope,
        labels,
        seen_labels,
        macros,
        cleanups: 0,
        undeclared,
        imported,
        imports,
        own_names,
        outer_imports: Vec::new(),
        error,
    };
    arguments.into_iter().for_each(|argument| resolver.argument(argument));
    resolver.lent();
    resolver.visit_block_mut(body);
    let Resolver { mut undeclared, imported, error, .. } = resolver;
    undeclared.retain(|used| !imported.contains(&used.name));
    error.map_or(Ok(undeclared), Err)
}

/// A loop or a labeled block that a jump could leave.
struct Target {
    written: Option<Hygienic>,
    label: Option<Lifetime>,
    is_loop: bool,
    has_forms: bool,
    /// How many `finally!` blocks are in force around it.
    cleanups: usize,
}

struct Resolver<'a> {
    unit: &'a mut Unit,
    /// The names that the body uses as values.
    read: HashSet<String>,
    /// The names in scope, innermost last. An item has no variable.
    scope: Vec<(Ident, Option<VarId>)>,
    labels: Vec<Target>,
    seen_labels: Vec<Ident>,
    /// The macros in scope that the body defines, innermost last.
    macros: Vec<macros::Definition>,
    /// How many `finally!` blocks are in force.
    cleanups: usize,
    undeclared: Vec<Undeclared>,
    /// The names that a `use` in the body brings in.
    imported: Vec<Ident>,
    imports: Vec<imports::Import>,
    /// The names that mean nothing outside the body.
    own_names: Vec<Ident>,
    /// For each block in scope that has any, the imports that would also work outside the body.
    outer_imports: Vec<Vec<syn::ItemUse>>,
    error: Option<Error>,
}

impl Resolver<'_> {
    fn argument(&mut self, mut pat: Pat) {
        self.bind(&mut pat, Kind::Unknown, false);
        let pat = if let Pat::Type(typed) = pat { *typed.pat } else { pat };
        let param = match &pat {
            Pat::Ident(plain @ syn::PatIdent { by_ref: None, subpat: None, .. })
                if patterns::is_binding(&pat, &self.unit.vars) =>
            {
                self.unit.vars.of_ident(&plain.ident).map(|var| Param { var, pattern: None })
            }
            _ => None,
        };
        // An inline generator cannot tell how its variables were declared.
        if let (Some(param), None) = (&param, &self.unit.signature.function) {
            let variable = self.unit.vars.while_resolving(param.var);
            (variable.mutability, variable.usage.may_be_constant) = (Some(Default::default()), false);
        }
        let pattern = (!matches!(pat, Pat::Wild(_))).then_some(pat);
        let whole = || Var::temporary("argument").mutable();
        let param = param.unwrap_or_else(|| Param { var: self.unit.vars.add(whole()), pattern });
        self.unit.params.push(param);
    }

    /// Declares the name that `with` gives.
    fn lent(&mut self) {
        let Some(name) = self.unit.options.with.clone() else { return };
        let usage = Usage { starts_unset: true, ..Usage::default() };
        let var =
            self.unit.vars.add(Var { kind: Kind::MutRef, usage, ..Var::new(name.clone(), Origin::User).mutable() });
        self.scope.push((name.unraw(), Some(var)));
        // The borrow checker has no other place for a reason, and names a variable only if it has the user's span.
        let loan = respanned(&self.unit.names.fresh("_a_borrow_of_the_lent_value_cannot_cross_a_yield"), name.span());
        self.unit.lent = Some(Lent { var, loan });
    }

    fn lookup(&self, name: &Ident) -> Option<Option<VarId>> {
        let spelling = name.unraw();
        let mut candidates = self.scope.iter().rev().filter(|(declared, _)| *declared == spelling).peekable();
        candidates.peek()?;
        let wanted = Hygienic::of(name);
        candidates.find(|(declared, var)| var.is_none() || Hygienic::of(declared) == wanted).map(|&(_, var)| var)
    }

    fn mention(&mut self, name: &mut Ident) -> Option<VarId> {
        let Some(Some(var)) = self.lookup(name) else {
            self.unit.vars.free.insert(name.unraw().to_string());
            return None;
        };
        for import in &mut self.imports {
            import.pass_over(name, self.scope.iter().rposition(|(_, other)| *other == Some(var)).unwrap_or_default());
        }
        self.unit.vars.while_resolving(var).usage.mentions += 1;
        *name = var.at(name.span());
        Some(var)
    }

    fn value(&mut self, name: &mut Ident, is_read: bool) -> Option<VarId> {
        if self.unit.signature.function.is_none() && self.lookup(name).is_none() && !is_capitalised(name) {
            match self.undeclared.iter_mut().find(|used| used.name == *name) {
                Some(used) => {
                    used.is_read |= is_read;
                    used.has_namesake |= Hygienic::of(&used.name) != Hygienic::of(name);
                }
                None => self.undeclared.push(Undeclared { name: name.clone(), is_read, has_namesake: false }),
            }
        }
        let var = self.mention(name)?;
        self.unit.vars.while_resolving(var).usage.is_read |= is_read;
        Some(var)
    }

    fn declare_item(&mut self, item: &Item, outer_names: usize) {
        if let Item::Use(import) = item {
            self.imports.push(imports::Import::new(import, outer_names));
        }
        if let Item::Macro(syn::ItemMacro { ident: None, mac, .. }) = item {
            self.scope.extend(items::statics(mac).into_iter().map(|name| (name.unraw(), None)));
        }
        let names = value_names(item);
        let is_import = matches!(item, Item::Use(_));
        self.imported.extend(names.iter().filter(|_| is_import).map(|&name| name.clone()));
        // A lower-case import may be a module, which hides no variable.
        let hiding = names.into_iter().filter(|name| !is_import || is_capitalised(name));
        self.scope.extend(hiding.map(|name| (name.unraw(), None)));
    }

    fn note_imports(&mut self, method: &Ident) {
        // No replay could tell two such calls apart.
        if !self.unit.imports.note(method, self.outer_imports.clone()) {
            self.unit.vars.own_methods.insert(method.clone());
        }
    }

    fn note_method(&mut self, call: &syn::ExprMethodCall) {
        self.note_imports(&call.method);
        if kinds::is_conversion(call) && syntax::is_place(&call.receiver) && !self.unit.options.pinned {
            self.unit.guesses.conversions.add(&call.method);
        }
    }

    /// See `Usage::needs_ownership`.
    fn note_ownership(&mut self, expr: &Expr) {
        let is_dereference = |part: &Expr| matches!(part, Expr::Unary(_));
        let owned = match expr {
            Expr::Closure(syn::ExprClosure { capture: Some(_), .. })
            | Expr::Async(syn::ExprAsync { capture: Some(_), .. }) => expr,
            Expr::Assign(assign) if point::contains(&assign.left, &is_dereference) => syntax::place_root(&assign.left),
            _ => return,
        };
        for var in self.unit.vars.named_in(owned) {
            self.unit.vars.while_resolving(var).usage.needs_ownership = true;
        }
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let (depth, macros, cleanups) = (self.scope.len(), self.macros.len(), self.cleanups);
        visit(self);
        self.scope.truncate(depth);
        self.macros.truncate(macros);
        self.cleanups = cleanups;
    }

    fn labeled(&mut self, label: &mut Option<Label>, is_loop: bool, has_forms: bool, visit: impl FnOnce(&mut Self)) {
        let written = label.as_ref().map(|label| Hygienic::of(&label.name.ident));
        match label {
            Some(Label { name, .. }) if self.seen_labels.contains(&name.ident) => {
                *name = self.unit.names.label(&name.ident.unraw().to_string());
            }
            Some(Label { name, .. }) => self.seen_labels.push(name.ident.clone()),
            None if has_forms => *label = Some(syntax::label(self.unit.names.label("repeat"))),
            None => {}
        }
        let label = label.as_ref().map(|label| label.name.clone());
        self.labels.push(Target { written, label, is_loop, has_forms, cleanups: self.cleanups });
        visit(self);
        self.labels.pop();
    }

    fn retarget(&self, label: &mut Option<Lifetime>) {
        let written = label.as_ref().map(|label| Hygienic::of(&label.ident));
        let is_target = |target: &&Target| if written.is_some() { target.written == written } else { target.is_loop };
        if let Some(target) = self.labels.iter().rev().find(is_target)
            && let Some(name) = &target.label
            && label.as_ref().map_or(target.has_forms, |label| label.ident != name.ident)
        {
            *label = Some(name.clone());
        }
    }
}

impl VisitMut for Resolver<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|resolver| {
            let (outer_names, earlier_imports) = (resolver.scope.len(), resolver.imports.len());
            for stmt in &block.stmts {
                if let Stmt::Item(item) = stmt {
                    resolver.declare_item(item, outer_names);
                }
            }
            let (depth, reaching_out) =
                (resolver.outer_imports.len(), imports::reaching_out(block, &mut resolver.own_names));
            resolver.outer_imports.extend((!reaching_out.is_empty()).then_some(reaching_out));
            visit_mut::visit_block_mut(resolver, block);
            resolver.outer_imports.truncate(depth);
            let Unit { fixed, options, .. } = &*resolver.unit;
            // A pinned body leaves each name as it is.
            let imports = resolver.imports.drain(earlier_imports..).filter(|_| !options.pinned);
            block.stmts.splice(0..0, imports.filter_map(|import| import.check(&fixed.rt)));
        });
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Item::Macro(syn::ItemMacro { ident: Some(name), mac, .. }) = item {
            self.define_macro(name, mac);
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.visit_local_init_mut(init);
        }
        let value = local.init.as_ref().map(|init| &*init.expr);
        let kind = value.map_or(Kind::Unknown, |value| kinds::of_expr(value, self.unit));
        let is_array = patterns::is_plain_name(&local.pat) && matches!(value, Some(Expr::Repeat(_) | Expr::Array(_)));
        let is_closure = matches!(value.map(syntax::bare), Some(Expr::Closure(_)));
        let may_move = kind == Kind::Unknown && value.is_some_and(|value| self.unit.vars.of_expr(value).is_some());
        self.bind(&mut local.pat, kind, local.init.as_ref().is_some_and(|init| init.diverge.is_some()));
        for var in patterns::bindings(&local.pat, &self.unit.vars) {
            let usage = &mut self.unit.vars.while_resolving(var).usage;
            (usage.starts_unset, usage.starts_as_array) = (local.init.is_none(), is_array);
            usage.starts_as_closure = is_closure;
            // A unit struct would leave the other variable where it is.
            if may_move && patterns::is_plain_name(&local.pat) && !self.unit.options.pinned {
                patterns::rely_on_bindings(&[var], self.unit);
            }
        }
        if let Pat::Type(typed) = &local.pat
            && let Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) = &*typed.pat
            && let Some(var) = self.unit.vars.of_ident(ident)
            // A declaration may move ahead of a macro's definition.
            && !syntax::has_macro(&typed.ty)
        {
            self.unit.vars.while_resolving(var).ty = Some((*typed.ty).clone());
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_form = |expr: &Expr| Point::of(expr).is_some() || opened::kind(expr).is_some_and(MacroKind::is_form);
        let has_forms =
            matches!(expr, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)) && point::contains(expr, &is_form);
        if opened::kind(expr).is_some() {
            return self.macro_call(expr);
        }
        if let Expr::MethodCall(call) = &*expr {
            self.note_method(call);
        }
        let is_point = Point::of(expr).is_some();
        if let (Some(point), Some(function)) = (Point::of(expr), &self.unit.signature.function) {
            self.unit.yields[point.state as usize - 1].has_namesake = self.lookup(function).is_some();
        }
        match expr {
            Expr::Path(_) => _ = as_ident_mut(expr).map(|name| self.value(name, true)),
            Expr::Call(call) => {
                match as_ident_mut(&mut call.func) {
                    Some(_) if is_point => {}
                    Some(name) => _ = self.value(name, false),
                    None => self.visit_expr_mut(&mut call.func),
                }
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            }
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                let kind = kinds::of_expr(&test.expr, self.unit);
                self.bind(&mut test.pat, kind, true);
            }
            Expr::If(branch) => {
                self.scoped(|resolver| {
                    resolver.visit_expr_mut(&mut branch.cond);
                    resolver.visit_block_mut(&mut branch.then_branch);
                });
                branch.else_branch.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
            }
            Expr::Match(matched) => {
                self.visit_expr_mut(&mut matched.expr);
                let kind = kinds::of_expr(&matched.expr, self.unit);
                for arm in &mut matched.arms {
                    self.scoped(|resolver| {
                        resolver.bind(&mut arm.pat, kind, true);
                        if let Pat::Guard(guarded) = &mut arm.pat {
                            resolver.visit_expr_mut(&mut guarded.guard);
                        }
                        resolver.visit_expr_mut(&mut arm.body);
                    });
                }
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                // Only `Copy` types can be stepped through.
                let kind = match syntax::bare(&each.expr) {
                    Expr::Range(syn::ExprRange { start: Some(start), .. }) => match kinds::of_expr(start, self.unit) {
                        Kind::Number => Kind::Number,
                        _ => Kind::Copy,
                    },
                    _ => Kind::Unknown,
                };
                self.scoped(|resolver| {
                    resolver.bind(&mut each.pat, kind, false);
                    resolver
                        .labeled(&mut each.label, true, has_forms, |resolver| resolver.visit_block_mut(&mut each.body));
                });
            }
            Expr::While(repeat) => self.scoped(|resolver| {
                resolver.labeled(&mut repeat.label, true, has_forms, |resolver| {
                    resolver.visit_expr_mut(&mut repeat.cond);
                    resolver.visit_block_mut(&mut repeat.body);
                });
            }),
            Expr::Loop(repeat) => {
                self.labeled(&mut repeat.label, true, has_forms, |resolver| resolver.visit_block_mut(&mut repeat.body));
            }
            Expr::Block(block) => {
                self.labeled(&mut block.label, false, false, |resolver| resolver.visit_block_mut(&mut block.block));
            }
            Expr::Break(jump) => {
                self.retarget(&mut jump.label);
                jump.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
            }
            Expr::Continue(jump) => self.retarget(&mut jump.label),
            Expr::Closure(closure) => self.scoped(|resolver| {
                closure.inputs.iter_mut().for_each(|input| resolver.bind(input, Kind::Unknown, false));
                resolver.visit_expr_mut(&mut closure.body);
            }),
            Expr::Const(_) | Expr::Macro(_) => {}
            Expr::Repeat(repeat) => self.visit_expr_mut(&mut repeat.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        self.note_ownership(expr);
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

fn as_ident_mut(expr: &mut Expr) -> Option<&mut Ident> {
    syntax::as_ident(expr)?;
    let Expr::Path(path) = expr else { return None };
    path.path.segments.first_mut().map(|segment| &mut segment.ident)
}
