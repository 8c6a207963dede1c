//! Mutations that leave a function that parses, and so reach the compiler's later passes.

use fastrand::Rng;
use quote::ToTokens;
use syn::parse::Parser;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ItemFn, Pat, Signature};

// In each table, `OLD` stands for what is being replaced.

#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "yield_!(OLD)", "yield_!()", "yield_!(OLD, OLD)", "yield_![OLD,]", "yield OLD", "yield", "yield_from!(OLD)",
    "yield_from!()", "yield_from!(f0(OLD))", "yield_from!(Self::f0(OLD))", "yield_from!(x.f0())", "raise!(OLD)",
    "raise!()", "raise!(GeneratorExit)", "try_!({ OLD })", "try_!(Fault, { OLD })", "try_!(OLD)", "try_!()",
    "catch_exit!({ OLD })", "catch_exit!(OLD)", "finally!({ OLD; })", "gen_runtime::yield_!(OLD)",
    "gen_block!({ yield OLD; })", "genexpr!(x for x in OLD)", "return", "return OLD", "break", "break OLD", "continue",
    "break 'nowhere OLD", "continue 'l1", "'l1: { OLD }", "'l1: loop { break 'l1 OLD }", "loop { yield_!(OLD); }",
    "while yield_!(OLD) { continue }", "while break { OLD }", "for x in yield_!(1) { OLD }", "OLD?", "OLD.await",
    "|| OLD", "move |x| yield_!(x)", "async { OLD }", "async move { yield_!(1) }", "const { yield_!(1) }",
    "unsafe { yield_!(OLD) }", "&OLD", "&mut yield_!(OLD)", "&raw const x[yield_!(1)]", "*OLD", "-yield_!(OLD)",
    "OLD.0", "OLD[yield_!(1)]", "OLD(yield_!(1))", "OLD.method::<u8>(yield_!(1))", "OLD = yield_!(1)",
    "yield_!(1) = OLD", "OLD += yield_!(1)", "(x, [_, ..], S { x, .. }) = yield_!(OLD)", "(x[yield_!(1)], _) = OLD",
    "yield_!(1)..=OLD", "..yield_!(OLD)", "yield_!(OLD) as u8", "[OLD; yield_!(1)]", "[yield_!(1); OLD]",
    "S { x, 0: yield_!(1), ..OLD }", "S { #[cfg(any())] x: yield_!(OLD) }", "[#[cfg(any())] yield_!(1), OLD]",
    "let x = yield_!(OLD)", "OLD && let Some(x) = yield_!(1)", "if let x = OLD && yield_!(x) { x }", "match OLD {}",
    "match yield_!(OLD) {}", "match OLD { x | x if yield_!(x) => x, #[cfg(any())] _ => yield_!(2) }",
    "match OLD { x if let Some(y) = yield_!(x) => y }", "unknown!(OLD)", "unknown!(yield_!(1) => OLD)",
    "unknown! { let x = 1; return OLD }", "format!(\"{x:v1$} {} {{ {\", yield_!(OLD))", "format!(yield_!(1))",
    "println!(\"{x}\", x = yield_!(OLD))", "vec![yield_!(1); OLD]", "matches!(yield_!(OLD), x if yield_!(x))",
    "assert!(yield_!(OLD), \"{}\", yield_!(2))", "assert_eq!(yield_!(OLD))", "write!(yield_!(OLD))",
    "dbg!(yield_!(OLD), x)", "debug_assert!(yield_!(OLD))", "stringify!(yield_!(1))", "self", "self.x.y", "Self",
    "r#type", "_", "()", "{}", "<[u8; yield_!(1)]>::new()",
];

#[rustfmt::skip]
const PATTERNS: &[&str] = &[
    "_", "..", "x", "ref x", "ref mut x", "r#type", "None", "UPPER", "x @ OLD", "&OLD", "&mut OLD", "(OLD | OLD)",
    "(OLD | y)", "(OLD, OLD)", "(.., OLD)", "[OLD, rest @ ..]", "[]", "S { x, ref y, 0: OLD, .. }",
    "S { #[cfg(any())] x, y: OLD }", "Some(OLD)", "1..=2", "-1", "unknown!(OLD)", "yield_!(1)", "<S>::CONSTANT",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "", ";", "OLD OLD", "{ OLD }", "#[cfg(any())] OLD", "#[cfg(all())] { OLD }", "#[cfg_attr(all(), cfg(any()))] OLD",
    "#[cfg] OLD", "#[allow(unused)] OLD", "return; OLD", "loop {} OLD", "loop { OLD }", "finally!({ OLD });",
    "finally! { OLD }", "finally!();", "finally!({ finally!({ yield_!(1); }); OLD });", "try_!({ OLD });",
    "let _ = catch_exit!({ OLD });", "yield_! { 1 } OLD", "fn nested() { OLD }", "struct x; OLD", "use x::*; OLD",
    "const X: () = { OLD };", "static mut X: u8 = yield_!(1);", "impl S { fn f(self) { yield_!(self); } }",
    "macro_rules! local { () => { x } } OLD local!();", "macro_rules! yield_ { () => {} } OLD", "let x; OLD",
    "let (x, y); OLD", "let _; OLD", "let x: impl Sized = yield_!(1);", "let x = &mut &(yield_!(1), &S { x: &f() }).0;",
    "let Some(x) = x else { OLD };", "let closure = || { OLD };", "drop(x); OLD", "#[generator] fn inner() { OLD }",
];

#[rustfmt::skip]
const SIGNATURES: &[&str] = &[
    "const OLD", "async OLD", "unsafe OLD", "extern \"C\" OLD", "OLD + Clone + Send + use<>", "OLD + Snapshot",
    "OLD where Self: Sized", "fn f0()", "fn f0() -> u32", "fn f0() -> impl Sized", "fn f0() -> impl Iterator",
    "fn f0() -> impl Generator", "fn f0() -> impl Generator<u8>", "fn f0() -> impl Generator<Yield = u8, Yield = u8>",
    "fn f0() -> impl Generator<Yield: Copy, Other = u8>", "fn f0() -> impl Iterator<Item = impl Sized>",
    "fn f0() -> Box<>", "fn f0(&self) -> Box<dyn Iterator<Item = Result<u8>> + '_>", "fn f0() -> (impl Iterator<Item = !>)",
    "fn f0(self: Box<Self>) -> Box<dyn Generator<Yield = u8>>", "fn r#fn(x: u8, x: u8, ...) -> impl Iterator<Item = u8>",
    "fn f0<'a, T: ?Sized, const N: usize>(&'a mut self, x: &impl Sized) -> impl Iterator<Item = &'a T>",
    "fn f0(#[cfg(any())] x: u8, #[cfg(all())] (x, _): (u8, u8)) -> impl Generator<Yield = &str, Error = &u8>",
];

fn instance(table: &[&str], old: &dyn ToTokens, rng: &mut Rng) -> String {
    rng.choice(table).unwrap().replace("OLD", &old.to_token_stream().to_string())
}

pub fn expression(rng: &mut Rng) -> proc_macro2::TokenStream {
    instance(EXPRESSIONS, &quote::quote!(x), rng).parse().expect("the tables hold tokens")
}

pub fn pattern(rng: &mut Rng) -> proc_macro2::TokenStream {
    instance(PATTERNS, &quote::quote!(x), rng).parse().expect("the tables hold tokens")
}

/// Replaces one node. A replacement that does not parse there is skipped.
pub fn mutate(function: &mut ItemFn, rng: &mut Rng) {
    let mut counter = Mutator { rng, seen: 0, chosen: None };
    counter.visit_item_fn_mut(function);
    let chosen = Some(counter.rng.usize(1..=counter.seen));
    Mutator { rng, seen: 0, chosen }.visit_item_fn_mut(function);
}

struct Mutator<'a> {
    rng: &'a mut Rng,
    seen: usize,
    chosen: Option<usize>,
}

impl Mutator<'_> {
    /// Counts a node as `weight` nodes, and replaces it if it is the chosen one.
    fn offer<T>(
        &mut self,
        weight: usize,
        table: &[&str],
        old: &dyn ToTokens,
        parser: impl Parser<Output = T>,
    ) -> Option<T> {
        self.seen += weight;
        self.chosen.take_if(|chosen| *chosen <= self.seen)?;
        parser.parse_str(&instance(table, old, self.rng)).ok()
    }
}

impl VisitMut for Mutator<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        match self.offer(1, EXPRESSIONS, expression, <Expr as syn::parse::Parse>::parse) {
            Some(new) => *expression = new,
            None => visit_mut::visit_expr_mut(self, expression),
        }
    }

    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        match self.offer(2, PATTERNS, pattern, Pat::parse_single) {
            Some(new) => *pattern = new,
            None => visit_mut::visit_pat_mut(self, pattern),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(&mut block.stmts) {
            self.visit_stmt_mut(&mut statement);
            let new = self.offer(2, STATEMENTS, &statement, Block::parse_within);
            block.stmts.extend(new.unwrap_or_else(|| vec![statement]));
        }
    }

    fn visit_signature_mut(&mut self, signature: &mut Signature) {
        match self.offer(6, SIGNATURES, signature, <Signature as syn::parse::Parse>::parse) {
            Some(new) => *signature = new,
            None => visit_mut::visit_signature_mut(self, signature),
        }
    }
}
