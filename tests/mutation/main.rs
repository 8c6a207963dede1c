//! The compiler may refuse a damaged body, but it must come back, without a panic, and with Rust that parses.
//!
//! `GEN_SEED` is the first seed and `GEN_COUNT` the number of seeds:
//!
//! ```sh
//! GEN_SEED=1000 GEN_COUNT=20000 cargo test --test mutation -- --nocapture
//! ```

#[expect(dead_code, reason = "only the generators are needed here")]
#[path = "../differential/body/mod.rs"]
mod body;
#[expect(dead_code, reason = "only the generators are needed here")]
#[path = "../cpython/program.rs"]
mod program;
#[expect(dead_code, reason = "only the generators are needed here")]
#[path = "../cpython/rust.rs"]
mod rust;
#[path = "../seeded/mod.rs"]
mod seeded;
mod syntax;
mod tokens;

use std::panic::{self, AssertUnwindSafe};

use fastrand::Rng;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use seeded::Failure;
use syn::parse::Parse;

/// A valid function, with no attribute.
fn original(rng: &mut Rng) -> syn::ItemFn {
    let source = if rng.bool() {
        body::Function::random(rng.u64(..), rng.bool()).generator()
    } else {
        rust::functions(&program::Program::of_kind(rng.u64(..), rng.bool()), false).remove(0)
    };
    syn::ItemFn { attrs: Vec::new(), ..syn::parse_str(&source).expect("a random function parses") }
}

/// A function in which some syntax has been replaced by other syntax, or some tokens by other tokens.
fn mutant(rng: &mut Rng) -> TokenStream {
    let mut function = original(rng);
    if rng.u32(..3) == 0 {
        return tokens::mutate(function.to_token_stream(), rng);
    }
    for _ in 0..rng.u32(1..4) {
        syntax::mutate(&mut function, rng);
    }
    // Through text, since a tree that was edited may print as a different one.
    function.to_token_stream().to_string().parse().expect("printed tokens can be read")
}

/// Checks one entry point, whose expansion is an `Output`. `make` gives an input and what to expand it with.
fn survives<Output: Parse>(default_count: u64, make: Maker) {
    // A macro runs on rustc's stack, which is larger than a test's.
    let like_rustc = std::thread::Builder::new().stack_size(8 << 20);
    let run =
        like_rustc.spawn(move || expand_mutants(default_count, make, |output| syn::parse2::<Output>(output).map(drop)));
    run.expect("a thread starts").join().unwrap_or_else(|payload| panic::resume_unwind(payload));
}

fn expand_mutants(default_count: u64, make: Maker, parse: fn(TokenStream) -> syn::Result<()>) {
    let (mut accepted, mut refused, mut failures) = (0, 0, Vec::new());
    for seed in seeded::seeds(default_count) {
        let Some((input, expand)) = make(&mut Rng::with_seed(seed)) else { continue };
        let problem = match panic::catch_unwind(AssertUnwindSafe(|| expand(input.clone()))) {
            Err(_) => "the compiler panicked".to_owned(),
            Ok(output) => match parse(output.clone()) {
                Err(error) => format!("the output does not parse ({error}):\n{output}"),
                Ok(()) => {
                    *if output.to_string().contains("compile_error") { &mut refused } else { &mut accepted } += 1;
                    continue;
                }
            },
        };
        failures.push(Failure { seed, source: input.to_string(), problem });
    }
    println!("{accepted} mutants were accepted and {refused} refused");
    seeded::assert_none(failures);
    assert!(accepted + refused < 50 || accepted > 0 && refused > 0, "the mutants should meet both fates");
}

type Maker = fn(&mut Rng) -> Option<(TokenStream, Expander)>;
type Expander = Box<dyn Fn(TokenStream) -> TokenStream>;

#[test]
fn the_attribute_survives_mutants() {
    survives::<syn::File>(600, |rng| {
        let options = match rng.u32(..20) {
            0 => tokens::mutate(quote!(pinned), rng),
            1..6 => quote!(pinned),
            _ => quote!(),
        };
        // rustc gives an attribute only what parses as an item.
        let function = (0..20).map(|_| mutant(rng)).find(|item| syn::parse2::<syn::Item>(item.clone()).is_ok())?;
        let expand = move |function: TokenStream| {
            let compiled =
                gen_compiler::compile(options.clone(), function.clone(), gen_compiler::Edition::E2024, &|_| true);
            drop(compiled.map(|compiled| gen_compiler::explain(&compiled.description)));
            gen_compiler::expand_attribute(options.clone(), function)
        };
        Some((function, Box::new(expand)))
    });
}

#[test]
fn gen_block_survives_mutants() {
    survives::<syn::Expr>(300, |rng| {
        let proc_macro2::TokenTree::Group(body) = mutant(rng).into_iter().last()? else { return None };
        let body = if rng.bool() { body.stream() } else { body.into_token_stream() };
        Some((body, Box::new(|body| gen_compiler::expand_block(quote!(::gen_runtime; #body)))))
    });
}

#[test]
fn genexpr_survives_mutants() {
    survives::<syn::Expr>(600, |rng| {
        let (item, pattern) = (syntax::expression(rng), syntax::pattern(rng));
        let (iterable, condition) = (syntax::expression(rng), syntax::expression(rng));
        let clauses = match rng.u32(..4) {
            0 => quote!(#item for #pattern in 0..9),
            1 => quote!((x, y) for x in #iterable if #condition for y in 0..x),
            2 => tokens::mutate(quote!(x * y for x in 0..9 if x % 2 == 0 for (y, _) in pairs(x)), rng),
            _ => tokens::mutate(quote!(#item for #pattern in #iterable if #condition), rng),
        };
        Some((clauses, Box::new(|clauses| gen_compiler::expand_genexpr(quote!(::gen_runtime; #clauses)))))
    });
}
