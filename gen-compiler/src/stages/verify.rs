//! Checks a body against what the passes so far have promised. It shares no logic with them.

use syn::visit::{self, Visit};
use syn::{BinOp, Block, Expr, Lifetime, Pat, Stmt};

use super::Pass;
use crate::ir::vars::{VarId, Vars};
use crate::query::point::{self, Point};
use crate::query::{macros, patterns};

pub struct Contract {
    /// The last pass that has run.
    pub pass: Pass,
    pub is_pinned: bool,
    pub yields: usize,
    /// The variables that are in scope around the body.
    pub arguments: Vec<VarId>,
}

impl Contract {
    pub fn faults(&self, body: &Block, vars: &Vars) -> Vec<String> {
        let (scope, points) = (self.arguments.clone(), vec![0; self.yields]);
        let mut verifier = Verifier {
            contract: self,
            vars,
            scope,
            labels: Vec::new(),
            points,
            may_suspend: true,
            is_nested: false,
            faults: Vec::new(),
        };
        verifier.visit_block(body);
        let miscounted = (1..).zip(verifier.points).filter(|&(_, count)| count != 1);
        verifier.faults.extend(miscounted.map(|(state, count)| format!("yield {state} stands {count} times")));
        verifier.faults
    }
}

struct Verifier<'a> {
    contract: &'a Contract,
    vars: &'a Vars,
    scope: Vec<VarId>,
    labels: Vec<Lifetime>,
    /// How often each yield has been met.
    points: Vec<usize>,
    /// Whether the contract allows a yield inside all the expressions around this one.
    may_suspend: bool,
    /// Whether this is a closure's code, or that of an inline generator with forms of its own.
    is_nested: bool,
    faults: Vec<String>,
}

impl Verifier<'_> {
    fn scoped(&mut self, label: Option<&syn::Label>, visit: impl FnOnce(&mut Self)) {
        let (variables, labels) = (self.scope.len(), self.labels.len());
        if let Some(label) = label {
            if self.labels.contains(&label.name) {
                self.faults.push(format!("the label {} hides another", label.name));
            }
            self.labels.push(label.name.clone());
        }
        visit(self);
        self.scope.truncate(variables);
        self.labels.truncate(labels);
    }

    fn bind(&mut self, pat: &Pat) {
        self.scope.extend(patterns::bindings(pat, self.vars));
    }

    fn may_hold_yield(&self, expr: &Expr) -> bool {
        use Expr::*;
        match expr {
            Closure(_) | Async(_) | Const(_) => false,
            _ if self.contract.is_pinned || self.contract.pass < Pass::Lift => true,
            Block(_) | Unsafe(_) | Loop(_) => true,
            Assign(assign) if matches!(*assign.right, Block(_)) => self.vars.of_expr(&assign.left).is_some(),
            _ if self.contract.pass >= Pass::Lower => false,
            If(_) | Match(_) | While(_) | ForLoop(_) | Let(_) | Paren(_) | Group(_) => true,
            Binary(chain) => matches!(chain.op, BinOp::And(_)),
            Assign(assign) => self.vars.of_expr(&assign.left).is_some(),
            _ => false,
        }
    }

    fn check(&mut self, expr: &Expr) {
        if let Some(Point { state, .. }) = Point::of(expr) {
            match self.points.get_mut((state as usize).wrapping_sub(1)) {
                Some(count) => *count += 1,
                None => self.faults.push(format!("there is no yield {state}")),
            }
            if !self.may_suspend {
                self.faults.push(format!("yield {state} is inside an expression"));
            }
        }
        let is_form = macros::kind(expr).is_some_and(macros::MacroKind::is_form);
        match expr {
            _ if is_form && !self.is_nested && self.contract.pass >= Pass::Desugar => {
                self.faults.push("a form is not desugared".to_owned());
            }
            Expr::Path(_) => {
                let unbound = self.vars.of_expr(expr).filter(|var| !self.scope.contains(var));
                self.faults.extend(unbound.map(|var| format!("`{}` is not in scope", self.vars[var].spelling)));
            }
            Expr::Break(syn::ExprBreak { label: Some(label), .. })
            | Expr::Continue(syn::ExprContinue { label: Some(label), .. })
                if !self.labels.contains(label) =>
            {
                self.faults.push(format!("the label {label} is not in scope"));
            }
            _ => {}
        }
    }

    fn visit_parts(&mut self, expr: &Expr) {
        match expr {
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.bind(&test.pat);
            }
            Expr::If(branch) => {
                self.scoped(None, |this| {
                    this.visit_expr(&branch.cond);
                    this.visit_block(&branch.then_branch);
                });
                branch.else_branch.iter().for_each(|(_, otherwise)| self.visit_expr(otherwise));
            }
            Expr::ForLoop(each) => {
                self.visit_expr(&each.expr);
                self.scoped(each.label.as_ref(), |this| {
                    this.bind(&each.pat);
                    this.visit_block(&each.body);
                });
            }
            Expr::Block(syn::ExprBlock { label, .. })
            | Expr::Loop(syn::ExprLoop { label, .. })
            | Expr::While(syn::ExprWhile { label, .. }) => {
                self.scoped(label.as_ref(), |this| visit::visit_expr(this, expr));
            }
            Expr::Closure(closure) => self.scoped(None, |this| {
                closure.inputs.iter().for_each(|input| this.bind(input));
                this.visit_expr(&closure.body);
            }),
            _ => visit::visit_expr(self, expr),
        }
    }
}

impl Visit<'_> for Verifier<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.check(expr);
        let outer = (self.may_suspend, self.is_nested);
        self.may_suspend &= self.may_hold_yield(expr);
        self.is_nested |= matches!(expr, Expr::Closure(_));
        self.visit_parts(expr);
        (self.may_suspend, self.is_nested) = outer;
    }

    fn visit_block(&mut self, block: &Block) {
        self.scoped(None, |this| block.stmts.iter().for_each(|stmt| this.visit_stmt(stmt)));
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Local(local) => {
                if self.contract.pass >= Pass::Lower && point::stmt_suspends(stmt) {
                    self.faults.push("a `let` that yields is not lowered".to_owned());
                }
                local.init.iter().for_each(|init| self.visit_local_init(init));
                self.bind(&local.pat);
            }
            Stmt::Expr(expr, _) => self.visit_expr(expr),
            _ => {}
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scoped(None, |this| {
            this.bind(&arm.pat);
            visit::visit_arm(this, arm);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_broken_promise_is_found_from_its_pass_on() {
        let form = macros::open(syn::parse_quote!(raise!()), macros::MacroKind::Raise, Vec::new());
        let bodies: [(Pass, Block, &str); 8] = [
            (
                Pass::Resolve,
                syn::parse_quote!({
                    {
                        let __gen_v0;
                    }
                    __gen_yield_1(__gen_v0);
                }),
                "`x` is not in scope",
            ),
            (
                Pass::Resolve,
                syn::parse_quote!({
                    __gen_yield_1();
                    break 'a;
                }),
                "the label 'a is not in scope",
            ),
            (
                Pass::Resolve,
                syn::parse_quote!({
                    'a: {
                        'a: {
                            __gen_yield_1();
                        }
                    }
                }),
                "the label 'a hides another",
            ),
            (
                Pass::Resolve,
                syn::parse_quote!({
                    __gen_yield_1();
                    __gen_yield_1();
                }),
                "yield 1 stands 2 times",
            ),
            (Pass::Desugar, syn::parse_quote!({ __gen_yield_1(); #form; }), "a form is not desugared"),
            (
                Pass::Lift,
                syn::parse_quote!({
                    f(__gen_yield_1());
                }),
                "yield 1 is inside an expression",
            ),
            (
                Pass::Lower,
                syn::parse_quote!({
                    if a {
                        __gen_yield_1();
                    }
                }),
                "yield 1 is inside an expression",
            ),
            (
                Pass::Lower,
                syn::parse_quote!({
                    let __gen_v0 = __gen_yield_1();
                }),
                "a `let` that yields is not lowered",
            ),
        ];
        let mut vars = Vars::new(syn::parse_quote!(runtime));
        vars.temporary("x");
        for (first, body, fault) in bodies {
            for pass in Pass::ALL {
                let faults = Contract { pass, is_pinned: false, yields: 1, arguments: Vec::new() }.faults(&body, &vars);
                assert_eq!(faults, Vec::from_iter((pass >= first).then_some(fault)), "after {pass:?}");
            }
        }
    }
}
