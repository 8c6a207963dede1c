//! What the random bodies reach.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Expr, Pat, Stmt};

use crate::body::Function;
use crate::body::grammar::all_templates;
use crate::body::text::GROUPED;

/// The kinds that no body has, each with the reason.
const LACKING: [(&str, &str); 4] = [
    ("Expr::TryBlock", "`try` blocks are unstable"),
    ("Expr::Verbatim", "it holds only unstable syntax, such as `become`"),
    ("Pat::Const", "Rust has no `const` blocks in patterns"),
    ("Pat::Verbatim", "it holds only unstable syntax, such as `box` patterns"),
];

/// Defines the names of all the kinds, and a visitor that collects those that it meets.
macro_rules! kinds {
    ($($node:ident, $visit:ident: $($kind:ident)*;)*) => {
        const KINDS: &[&str] = &[$($(concat!(stringify!($node), "::", stringify!($kind)),)*)*];

        impl Visit<'_> for Met {
            $(fn $visit(&mut self, node: &$node) {
                $(if let $node::$kind(..) = node {
                    self.0.insert(concat!(stringify!($node), "::", stringify!($kind)));
                })*
                assert!(matches!(node, $($node::$kind(..))|*), "syn has a kind that is not listed");
                visit::$visit(self, node);
            })*

            fn visit_macro(&mut self, call: &syn::Macro) {
                let arguments = call.parse_body_with(Punctuated::<Expr, syn::Token![,]>::parse_terminated);
                arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
            }
        }
    };
}

#[derive(Default)]
struct Met(BTreeSet<&'static str>);

kinds! {
    Expr, visit_expr: Array Assign Async Await Binary Block Break Call Cast Closure Const Continue Field ForLoop Group
        If Index Infer Let Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try
        TryBlock Tuple Unary Unsafe Verbatim While Yield;
    Pat, visit_pat: Const Guard Ident Lit Macro Or Paren Path Range Reference Rest Slice Struct Tuple TupleStruct Type
        Verbatim Wild;
    Stmt, visit_stmt: Local Item Expr Macro;
}

/// The tokens as the compiler gets them from the macro that writes the function.
pub fn with_groups(tokens: TokenStream) -> TokenStream {
    let replaced = |token| match token {
        TokenTree::Group(group) => Group::new(group.delimiter(), with_groups(group.stream())).into(),
        TokenTree::Ident(name) if name == GROUPED => Group::new(Delimiter::None, quote::quote!(1 + 2)).into(),
        other => other,
    };
    tokens.into_iter().map(replaced).collect()
}

fn sample(count: u64) -> impl Iterator<Item = Function> {
    (0..count).map(|seed| Function::random(seed / 2, seed % 2 == 1))
}

#[test]
fn the_grammar_reaches_every_kind_of_syntax() {
    let mut met = Met::default();
    for function in sample(2000) {
        let tokens = with_groups(function.generator().parse().expect("a body is tokens"));
        met.visit_item_fn(&syn::parse2(tokens).unwrap_or_else(|error| panic!("{error}: {}", function.generator())));
    }
    let lacking: Vec<&str> = KINDS.iter().copied().filter(|kind| !met.0.contains(kind)).collect();
    assert_eq!(lacking, LACKING.map(|(kind, _)| kind));
}

#[test]
fn every_template_fits_some_body() {
    let mut unused = all_templates();
    // These can have any template, and the others only some.
    let seeds = (0..40_000).filter(|&seed| Function::setting(seed, false).0.allows_rare);
    for function in seeds.map(|seed| Function::random(seed, seed % 4 < 2)) {
        unused.retain(|template| !function.notes.templates.contains(template));
        if unused.is_empty() {
            return;
        }
    }
    panic!("no body has {unused:#?}");
}

#[test]
fn most_bodies_may_not_be_refused() {
    let rare = sample(1000).filter(Function::may_be_refused).count();
    assert!((50..300).contains(&rare), "{rare} of 1000 may be refused");
}
