//! Pass 2: gives each variable an identity (see `ir::vars`), and each loop that holds a form a label of its own.
//!
//! Afterwards no two labels are spelled alike, and each jump out of such a loop names it.

use std::collections::HashMap;

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Label, Lifetime, Pat, Stmt};

use crate::ir::vars::{Kind, Origin, VarId};
use crate::ir::{Param, Unit};
use crate::names::Hygienic;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point};
use crate::query::{kinds, patterns};
use crate::syntax::{self, template};

/// Resolves a function's arguments, given as patterns with their types, and its body.
/// It gives the names that the body uses as values but does not declare, in the order of their first use.
pub fn resolve(arguments: Vec<Pat>, body: &mut Block, unit: &mut Unit) -> Vec<Ident> {
    let mut resolver = Resolver {
        unit,
        scope: Vec::new(),
        labels: Vec::new(),
        seen_labels: Vec::new(),
        macros: HashMap::new(),
        undeclared: Vec::new(),
    };
    arguments.into_iter().for_each(|argument| resolver.argument(argument));
    resolver.visit_block_mut(body);
    resolver.undeclared
}

/// A loop or a labeled block that a jump could leave.
struct Target {
    written: Option<Hygienic>,
    label: Option<Lifetime>,
    is_loop: bool,
    has_forms: bool,
}

struct Resolver<'a> {
    unit: &'a mut Unit,
    /// The names in scope, innermost last. An item has no variable.
    scope: Vec<(Ident, Option<VarId>)>,
    labels: Vec<Target>,
    seen_labels: Vec<Ident>,
    /// The variables that each macro defined in the body names, and so uses wherever it is called.
    macros: HashMap<String, Vec<VarId>>,
    undeclared: Vec<Ident>,
}

impl Resolver<'_> {
    fn argument(&mut self, mut pat: Pat) {
        self.bind(&mut pat, Kind::Unknown, false);
        kinds::note_size(&pat, None, &mut self.unit.vars);
        let pat = if let Pat::Type(typed) = pat { *typed.pat } else { pat };
        let param = match &pat {
            Pat::Ident(plain @ syn::PatIdent { by_ref: None, subpat: None, .. })
                if patterns::is_binding(&pat, &self.unit.vars) =>
            {
                self.unit.vars.of_ident(&plain.ident).map(|var| Param { var, pattern: None })
            }
            _ => None,
        };
        let pattern = (!matches!(pat, Pat::Wild(_))).then_some(pat);
        let param = param.unwrap_or_else(|| Param { var: self.unit.vars.temporary("argument"), pattern });
        self.unit.params.push(param);
    }

    fn lookup(&self, name: &Ident) -> Option<Option<VarId>> {
        let spelling = name.unraw();
        let mut candidates = self.scope.iter().rev().filter(|(declared, _)| *declared == spelling).peekable();
        candidates.peek()?;
        let wanted = Hygienic::of(name);
        candidates.find(|(declared, var)| var.is_none() || Hygienic::of(declared) == wanted).map(|&(_, var)| var)
    }

    /// Resolves a use of `name`. An undeclared name that is called is taken for a function.
    fn mention(&mut self, name: &mut Ident, is_value: bool) -> Option<VarId> {
        let found = self.lookup(name);
        if let Some(Some(var)) = found {
            self.unit.vars[var].mentions += 1;
            *name = var.at(name.span());
            return Some(var);
        }
        self.unit.vars.free.insert(name.unraw().to_string());
        if found.is_none() && is_value && !is_capitalised(name) && !self.undeclared.contains(name) {
            self.undeclared.push(name.clone());
        }
        None
    }

    /// Declares the variables of a pattern, whose guard is left to the caller.
    fn bind(&mut self, pat: &mut Pat, kind: Kind, refutable: bool) {
        let first = self.scope.len();
        patterns::rewrite(pat, &mut |pat| {
            match pat {
                Pat::Struct(fields) => {
                    fields.fields.iter_mut().for_each(|field| _ = field.colon_token.get_or_insert_default())
                }
                Pat::Ident(binding) => self.bind_name(binding, first, refutable),
                _ => {}
            }
            true
        });
        kinds::assign(pat, kind, &mut self.unit.vars);
    }

    fn bind_name(&mut self, binding: &mut syn::PatIdent, first: usize, refutable: bool) {
        let could_be_constant = binding.by_ref.is_none() && binding.mutability.is_none() && binding.subpat.is_none();
        let is_item = self.lookup(&binding.ident) == Some(None) && is_capitalised(&binding.ident);
        if could_be_constant && (is_item || binding.ident == "None" || refutable && is_capitalised(&binding.ident)) {
            self.unit.vars.free.insert(binding.ident.to_string());
            return;
        }
        let spelling = binding.ident.unraw();
        let is_same = |declared: &Ident| *declared == spelling && Hygienic::of(declared) == Hygienic::of(&spelling);
        // The alternatives of an or-pattern bind the same variables.
        let earlier = self.scope[first..].iter().find(|(declared, _)| is_same(declared)).and_then(|&(_, var)| var);
        let var = earlier.unwrap_or_else(|| {
            let var = self.unit.vars.add(binding.ident.clone(), Origin::User);
            self.unit.vars[var].mutability = binding.mutability.filter(|_| binding.by_ref.is_none());
            self.unit.vars[var].may_be_constant = refutable && could_be_constant;
            self.scope.push((spelling.clone(), Some(var)));
            var
        });
        binding.ident = var.at(binding.ident.span());
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let depth = self.scope.len();
        visit(self);
        self.scope.truncate(depth);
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
        self.labels.push(Target { written, label: label.as_ref().map(|label| label.name.clone()), is_loop, has_forms });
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

    fn foreign_macro(&mut self, name: &str, call: &mut syn::ExprCall) {
        self.unit.has_foreign_macros = true;
        let mut variables = Vec::new();
        for mut argument in std::mem::take(&mut call.args) {
            let root = if let Expr::Field(field) = &mut argument { &mut *field.base } else { &mut argument };
            if let Some(var) = as_ident_mut(root).and_then(|name| self.mention(name, false)) {
                self.unit.vars[var].in_foreign_macro = true;
                variables.push(argument);
            }
        }
        let in_definition = self.macros.get(name).into_iter().flatten();
        variables.extend(in_definition.map(|&var| template!({ (__0) }, self.unit.vars.expr(var))));
        call.args = variables.into_iter().collect();
    }

    fn define_macro(&mut self, name: &Ident, mac: &mut syn::Macro) {
        let mut used = Vec::new();
        mac.tokens = macros::respell(mac.tokens.clone(), &mut |name, _| {
            let mut name = name.clone();
            let var = self.mention(&mut name, false)?;
            self.unit.vars[var].in_foreign_macro = true;
            used.push(var);
            Some(name)
        });
        let calls = |other: &String| syntax::find_ident(mac.tokens.clone(), &|ident| ident == other).is_some();
        used.extend(self.macros.iter().filter(|(other, _)| calls(other)).flat_map(|(_, used)| used));
        used.sort();
        self.macros.insert(name.to_string(), used);
    }
}

impl VisitMut for Resolver<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        self.scoped(|resolver| {
            for stmt in &block.stmts {
                if let Stmt::Item(item) = stmt {
                    resolver.scope.extend(value_names(item).into_iter().map(|name| (name.unraw(), None)));
                }
            }
            visit_mut::visit_block_mut(resolver, block);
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
        let kind = value.map_or(Kind::Unknown, |value| kinds::of_expr(value, &self.unit.vars));
        self.bind(&mut local.pat, kind, local.init.as_ref().is_some_and(|init| init.diverge.is_some()));
        kinds::note_size(&local.pat, value, &mut self.unit.vars);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_form = |expr: &Expr| Point::of(expr).is_some() || macros::kind(expr).is_some_and(MacroKind::is_form);
        let has_forms =
            matches!(expr, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)) && point::contains(expr, &is_form);
        let foreign = macros::opened(expr).filter(|(kind, _)| *kind == MacroKind::Foreign);
        let foreign = foreign.map(|(_, mac)| syntax::last_name(&mac.path));
        match expr {
            Expr::Path(_) => _ = as_ident_mut(expr).map(|name| self.mention(name, true)),
            Expr::Call(call) if foreign.is_some() => self.foreign_macro(&foreign.unwrap_or_default(), call),
            Expr::Call(call) => {
                match as_ident_mut(&mut call.func) {
                    Some(name) => _ = self.mention(name, false),
                    None => self.visit_expr_mut(&mut call.func),
                }
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            }
            Expr::Let(test) => {
                self.visit_expr_mut(&mut test.expr);
                let kind = kinds::of_expr(&test.expr, &self.unit.vars);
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
                let kind = kinds::of_expr(&matched.expr, &self.unit.vars);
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
                let range = if let Expr::Range(range) = syntax::bare(&each.expr) { Some(range) } else { None };
                self.scoped(|resolver| {
                    resolver.bind(&mut each.pat, if range.is_some() { Kind::Copy } else { Kind::Unknown }, false);
                    kinds::note_size(
                        &each.pat,
                        range.and_then(|range| range.start.as_deref()),
                        &mut resolver.unit.vars,
                    );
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
            Expr::MethodCall(call) if call.method == "as_ptr" || call.method == "as_mut_ptr" => {
                visit_mut::visit_expr_method_call_mut(self, call);
                for var in self.unit.vars.named_in(&call.receiver) {
                    self.unit.vars[var].is_pointed_into = true;
                }
            }
            Expr::Const(_) | Expr::Macro(_) => {}
            Expr::Repeat(repeat) => self.visit_expr_mut(&mut repeat.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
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

fn is_capitalised(name: &Ident) -> bool {
    name.to_string().trim_start_matches('_').starts_with(char::is_uppercase)
}

/// The names that an item gives to values.
fn value_names(item: &Item) -> Vec<&Ident> {
    fn imported(tree: &syn::UseTree) -> Vec<&Ident> {
        match tree {
            syn::UseTree::Path(path) => imported(&path.tree),
            syn::UseTree::Name(name) => vec![&name.ident],
            syn::UseTree::Rename(renamed) => vec![&renamed.rename],
            syn::UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
            syn::UseTree::Glob(_) => Vec::new(),
        }
    }
    match item {
        Item::Fn(function) => vec![&function.sig.ident],
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. }) => vec![ident],
        // A lower-case import may be a module, which hides no variable. Only one that is capitalised surely counts.
        Item::Use(import) => imported(&import.tree).into_iter().filter(|name| is_capitalised(name)).collect(),
        _ => Vec::new(),
    }
}
