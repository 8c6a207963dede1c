//! Writes the compiler's own forms of a body as Rust's syntax.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt};

use crate::ir::layout::Layout;
use crate::ir::tree::{Block, FrameStep, Node};
use crate::ir::vars::Vars;
use crate::query::macros;
use crate::syntax::{self, template};

/// A lowered tree. With a `layout`, each suspension is followed by `stores(..)`, and the variables of its state.
pub fn lowered(block: &Block, layout: Option<&Layout>, vars: &Vars) -> syn::Block {
    let mut stmts = block.items.clone();
    stmts.extend(block.locals.iter().map(|&var| syntax::local(vars.pat(var), None)));
    let nested = |inner: &Block| {
        let (label, unsafety, body) = (&inner.label, inner.unsafety, syntax::block_expr(lowered(inner, layout, vars)));
        let mut body = if unsafety.is_some() { template!({ unsafe { __0 } }, body) } else { body };
        match (label, &mut body) {
            (Some(label), Expr::Block(plain)) => plain.label = Some(syntax::label(label.clone())),
            (Some(label), _) => body = syntax::labeled(label.clone(), vec![syntax::tail(body)]),
            (None, _) => {}
        }
        body
    };
    let call = |name: &str, arguments: Vec<Expr>| syntax::call(syntax::path(format_ident!("{name}")), arguments);
    for node in &block.nodes {
        stmts.push(match node {
            Node::Leaf(stmt) => match &**stmt {
                Stmt::Expr(expr, None) => syntax::statement(expr.clone()),
                other => other.clone(),
            },
            Node::Block(inner) if inner.gives.is_some() => syntax::statement(nested(inner)),
            Node::Block(inner) => syntax::tail(nested(inner)),
            Node::Region(region) => {
                let (label, repeat) = (&region.label, region.is_loop.then(<syn::Token![loop]>::default));
                syntax::tail(template!({ #label: #repeat { __0 } }, nested(&region.body)))
            }
            Node::Suspend(suspend) => {
                syntax::statement(suspend.point.with(proc_macro2::Span::call_site(), suspend.operands.clone()))
            }
            Node::Frame(step) => syntax::statement(match step {
                FrameStep::OpenPart(part) => call("open_part_of_frame", vec![template!({ #part })]),
                FrameStep::MoveIn(var, value) => call("move_into_frame", vec![vars.expr(*var), (**value).clone()]),
                FrameStep::MoveOut(var) => call("move_out_of_frame", vec![vars.expr(*var)]),
            }),
        });
        if let (Node::Suspend(suspend), Some(layout)) = (node, layout) {
            let fields = layout.states[suspend.point.state as usize].fields.iter().map(|field| match &field.kept_if {
                Some(question) => template!({ __0.only_if(#question) }, vars.expr(field.var)),
                None => vars.expr(field.var),
            });
            stmts.push(syntax::statement(call("stores", fields.collect())));
        }
    }
    syntax::braces(stmts)
}

/// Spells each variable as its name and its number, and the kind of each opened macro as a word.
pub fn readable(mut body: syn::Block, vars: &Vars) -> TokenStream {
    NameKinds.visit_block_mut(&mut body);
    name_variables(body.into_token_stream(), vars)
}

fn name_variables(tokens: TokenStream, vars: &Vars) -> TokenStream {
    let numbered = |name: &Ident| {
        let number = name.to_string().replace("__gen_v", "");
        vars.of_ident(name).map(|var| format_ident!("{}_{number}", vars[var].spelling.unraw()))
    };
    let rename = |token| match token {
        TokenTree::Group(group) => syntax::regrouped(&group, name_variables(group.stream(), vars)),
        TokenTree::Ident(name) => numbered(&name).unwrap_or(name).into(),
        other => other,
    };
    tokens.into_iter().map(rename).collect()
}

struct NameKinds;

impl VisitMut for NameKinds {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let (Some(kind), Expr::Call(call)) = (macros::kind(expr), &mut *expr)
            && let Expr::Index(callee) = &mut *call.func
        {
            let kind: TokenStream = format!("{kind:?}").parse().unwrap_or_else(|_| quote!(_));
            *callee.index = template!({ #kind });
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
