//! A `let` whose branches may have to be coerced to one type. An assignment in each would fix the type at the first.
//! So each branch leaves one labeled block with its value, which rustc treats as it treats the arms of a `match`.

use syn::{Expr, Lit, Stmt};

use super::{Dest, Lowerer};
use crate::edition::Edition;
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Origin, VarId};
use crate::query::branches::values;
use crate::query::macros;
use crate::query::point::suspends;
use crate::query::{operands, patterns};
use crate::syntax;

impl Lowerer<'_> {
    /// Lowers the value of the `let` that declares `var`.
    pub fn initialize(&mut self, var: VarId, mut value: Expr, out: &mut Block) {
        let is_open = self.unit.vars[var].ty.is_none() && suspends(&value);
        let branches = if is_open { values(&value) } else { Vec::new() };
        if branches.len() < 2 || branches.iter().any(is_settled) {
            return self.expr(value, &Dest::Var(var), out);
        }
        if self.unit.vars[var].origin == Origin::User {
            self.finish_branches_first(&mut value);
        }
        self.expr(value, &Dest::Joined(var), out);
    }

    /// Lowers a value with branches. The blocks around it stay outside the label, so that `var` is set before they end.
    pub fn join_branches(&mut self, var: VarId, value: Expr, out: &mut Block) {
        self.unit.has_dead_ends = true;
        self.labeled_values += 1;
        let label = self.unit.names.value_label(self.labeled_values);
        let mut whole = Block { gives: Some(var), ..Block::labeled(label) };
        self.expr(value, &Dest::Labeled(self.labeled_values), &mut whole);
        self.leaf(syntax::tail(macros::unreachable(&self.unit.fixed.rt)), &mut whole);
        out.nodes.push(Node::Block(whole));
    }

    /// Rust coerces the block of a branch when its locals are gone, and a `break` would do so before. So such a block
    /// gives its value to a variable first.
    fn finish_branches_first(&mut self, value: &mut Expr) {
        match syntax::bare_mut(value) {
            Expr::Block(syn::ExprBlock { label: None, block, .. }) => {
                if let Some(Stmt::Expr(tail, None)) = block.stmts.last_mut() {
                    self.finish_branches_first(tail);
                }
            }
            Expr::If(branch) => {
                let mut then = syntax::block_expr(syntax::take_block(&mut branch.then_branch));
                self.finish_first(&mut then);
                if let Expr::Block(then) = then {
                    branch.then_branch = then.block;
                }
                branch.else_branch.iter_mut().for_each(|(_, otherwise)| self.finish_first(otherwise));
            }
            Expr::Match(matched) => matched.arms.iter_mut().for_each(|arm| self.finish_first(&mut arm.body)),
            _ => {}
        }
    }

    /// Whether `block` holds only temporaries that outlive the coercion: those of an arm, or before 2024 of a tail.
    fn ends_after_coercion(&self, block: &syn::Block) -> bool {
        let vars = &self.unit.vars;
        let bound =
            |stmt: &Stmt| if let Stmt::Local(local) = stmt { patterns::bindings(&local.pat, vars) } else { Vec::new() };
        let own: Vec<VarId> = block.stmts.iter().flat_map(bound).collect();
        own.iter().all(|&var| vars[var].origin == Origin::Temporary)
            && (self.unit.edition == Edition::E2021 || !own.is_empty())
    }

    fn finish_first(&mut self, branch: &mut Expr) {
        if let Expr::Block(syn::ExprBlock { label: None, block, .. }) = syntax::bare_mut(branch)
            && self.ends_after_coercion(block)
        {
            return operands::tail(block).into_iter().for_each(|tail| self.finish_first(tail));
        }
        let is_block = matches!(syntax::bare(branch), Expr::Block(_) | Expr::Unsafe(_));
        let drops_tail = self.unit.edition == Edition::E2024
            && values(branch).iter().any(|value| operands::has_temporaries(&mut value.clone(), self.unit));
        let drops_nothing = !drops_tail && patterns::declared_in(branch, &self.unit.vars).is_empty();
        if !is_block || values(branch).is_empty() || drops_nothing {
            return self.finish_branches_first(branch);
        }
        self.finish_branches_first(branch);
        let (finished, vars) = (self.unit.vars.temporary("branch"), &self.unit.vars);
        self.unit.sources.unnumbered.insert(finished);
        let set = syntax::local(vars.pat(finished), Some(syntax::take(branch)));
        *branch = syntax::block(vec![set, syntax::tail(vars.expr(finished))]);
    }
}

/// Whether `value` is no reference or function, so that no other type is coerced to or from its own.
fn is_settled(value: &Expr) -> bool {
    match value {
        Expr::Lit(literal) => !matches!(literal.lit, Lit::Str(_) | Lit::ByteStr(_) | Lit::CStr(_)),
        Expr::Binary(binary) => syntax::is_comparison(&binary.op),
        _ => matches!(value, Expr::Array(_) | Expr::Range(_) | Expr::Struct(_) | Expr::Tuple(_)),
    }
}
