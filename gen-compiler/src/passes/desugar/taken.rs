//! What the closure around a macro takes (see `foreign`). It takes all that its code may move, and drops what that has
//! left. So rustc confirms that it takes nothing whose drop could be noticed, but for what moves before any code runs.

use proc_macro2::Span;
use quote::quote;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Member, Stmt};

use crate::ir::Unit;
use crate::ir::flow::NodeId;
use crate::ir::vars::{Kind, VarId, Vars};
use crate::query::macros::{self, MacroKind, Mention};
use crate::query::questions::{Questions, Verdict};
use crate::query::{patterns, point};
use crate::syntax;

/// What the code may do with a place.
#[derive(Clone, Copy, PartialEq)]
enum Taking {
    /// If it moves the place, it does so before anything can leave it.
    First,
    Perhaps,
    /// A macro or a closure is given it, and may take all of its variable.
    Hidden,
}

/// The statements that fail to compile if the closure has taken too much. `last_to_drop` is dropped next in any case.
pub fn confirm_still_there(code: &Expr, last_to_drop: Option<VarId>, span: Span, unit: &mut Unit) -> Vec<Stmt> {
    let mut first = Vec::new();
    leading_operands(code, &unit.vars, &mut first);
    let mut search = Search { vars: &unit.vars, first, found: Vec::new() };
    search.visit_expr(code);
    let mut found = search.found;
    found.retain(|(var, path, taking)| {
        let is_gone = path.is_empty() && *taking == Taking::First;
        let is_dropped_next = path.is_empty() && Some(*var) == last_to_drop;
        unit.vars[*var].kind == Kind::Unknown && !is_dropped_next && !is_gone
    });
    found.sort_by_key(|&(var, ..)| var);
    found.dedup();
    found.into_iter().flat_map(|(var, path, taking)| still_there(var, &path, taking, span, unit)).collect()
}

/// A mention of `last_to_drop`, if a macro is given all of it. A closure with that takes all of it or nothing.
pub fn keep_whole(code: &Expr, last_to_drop: Option<VarId>, vars: &Vars) -> Option<Stmt> {
    let var = last_to_drop.filter(|&var| vars[var].kind == Kind::Unknown)?;
    let is_given = point::contains(code, &|part| macros::given_whole(part, Mention::Likely, vars).contains(&var));
    let name = vars.ident(var);
    is_given.then(|| syn::parse_quote!(let _ = &#name;))
}

fn still_there(var: VarId, path: &[Member], taking: Taking, span: Span, unit: &mut Unit) -> Vec<Stmt> {
    let name = var.at(unit.vars[var].spelling.span().located_at(span));
    let is_closure = unit.vars[var].usage.starts_as_closure;
    let (mut questions, mut stmts) = (Questions::new(unit), Vec::new());
    let mut type_of = |questions: &mut Questions<'_>, path: &[Member]| {
        let (witness, tie) = questions.type_of_place(&questions.name_of(var), syn::parse_quote!(#name #(.#path)*));
        stmts.push(syntax::statement(tie));
        witness
    };
    let taken = if taking == Taking::Hidden { &[] } else { path };
    let mut may_take = Verdict::Known(taking == Taking::First);
    if taking != Taking::First && !is_closure {
        let witness = type_of(&mut questions, taken);
        may_take = questions.is_freely_dropped(&witness);
    }
    // A closure takes all of a box to move a part of it.
    for length in 0..taken.len() {
        let owner = type_of(&mut questions, &taken[..length]);
        may_take = may_take.and(questions.is_box(&owner).not());
    }
    let may_take = questions.ask("may_take", var, may_take);
    let check = "if_a_macro_takes_it_inside_a_handler__move_it_to_a_let_in_a_block_around_the_macro";
    let skeleton = quote!(#may_take, #name #(.#path)*);
    stmts.push(syntax::statement(macros::generated(&unit.fixed.rt, check, span, skeleton, Vec::new())));
    stmts
}

/// Adds the operands that `expr` takes before it runs any code, and says whether it runs none.
fn leading_operands(expr: &Expr, vars: &Vars, found: &mut Vec<NodeId>) -> bool {
    let expr = syntax::bare(macros::kept_as_tail(expr).unwrap_or(expr));
    let (operands, is_idle): (Vec<&Expr>, bool) = match expr {
        Expr::Lit(_) | Expr::Path(_) | Expr::Field(_) | Expr::Closure(_) => {
            found.push(NodeId::of(expr));
            return !matches!(expr, Expr::Field(_)) || vars.field_path(expr).is_some();
        }
        Expr::Reference(borrow) => (vec![&borrow.expr], true),
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            (elems.iter().collect(), true)
        }
        Expr::Struct(literal) => (literal.fields.iter().map(|field| &field.expr).collect(), literal.rest.is_none()),
        Expr::Call(call) if macros::kind(expr).is_none() => {
            ([&*call.func].into_iter().chain(&call.args).collect(), false)
        }
        Expr::MethodCall(call) => ([&*call.receiver].into_iter().chain(&call.args).collect(), false),
        Expr::Assign(assign) if syntax::is_place(&assign.left) => (vec![&assign.right], false),
        Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => (vec![&lazy.left], false),
        Expr::Binary(binary) => (vec![&binary.left, &binary.right], false),
        Expr::Block(syn::ExprBlock { block, .. }) => match &block.stmts[..] {
            [Stmt::Expr(only, _)] => (vec![only], false),
            _ => return false,
        },
        _ => return false,
    };
    operands.into_iter().all(|operand| leading_operands(operand, vars, found)) && is_idle
}

struct Search<'a> {
    vars: &'a Vars,
    first: Vec<NodeId>,
    found: Vec<(VarId, Vec<Member>, Taking)>,
}

impl Visit<'_> for Search<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let (vars, is_first) = (self.vars, self.first.contains(&NodeId::of(syntax::bare(expr))));
        match (vars.field_path(expr), expr) {
            (Some((var, path)), _) => {
                self.found.push((var, path, if is_first { Taking::First } else { Taking::Perhaps }))
            }
            (_, Expr::Call(call)) if macros::kind(expr) == Some(MacroKind::Foreign) => {
                for (mention, name) in call.args.iter().map(Mention::of) {
                    let Some(var) = vars.of_expr(name) else { continue };
                    let is_likely = Mention::is_likely(&(mention, name));
                    let is_spelled = |(_, mac): (_, &syn::Macro)| {
                        syntax::find_ident(mac.tokens.clone(), &|name| *name == vars[var].spelling).is_some()
                    };
                    let paths = match &vars[var].usage.in_definitions {
                        _ if is_likely => macros::fields_given(expr, var, vars),
                        // It can reach the variable only by calling a macro of the body.
                        named if !named.is_empty() && !macros::opened(expr).is_some_and(is_spelled) => named.clone(),
                        _ => vec![Vec::new()],
                    };
                    self.found.extend(paths.into_iter().map(|path| (var, path, Taking::Hidden)));
                }
            }
            (_, Expr::Closure(_)) if is_first => {}
            (_, Expr::Closure(_) | Expr::Async(_)) => {
                let (declared, start) = (patterns::declared_in(expr, vars), self.found.len());
                visit::visit_expr(self, expr);
                let captures = self.found.split_off(start).into_iter().filter(|(var, ..)| !declared.contains(var));
                self.found.extend(captures.map(|(var, path, _)| (var, path, Taking::Hidden)));
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
