//! Generated code is read, so it is reviewed. `tests/expand/NAME.expanded.rs` is the exact expansion of `NAME.rs`.
//! `EXPAND=overwrite cargo test --test expand` rewrites them.

use std::path::Path;
use std::{env, fs};

use gen_compiler::{Edition, compile};
use proc_macro2::TokenStream;
use quote::ToTokens;

fn check(name: &str) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/expand").join(name).with_extension("rs");
    let mut function: syn::ItemFn = syn::parse_str(&fs::read_to_string(&source).unwrap()).unwrap();
    function.attrs.retain(|attr| !attr.path().is_ident("generator"));
    let compiled = compile(TokenStream::new(), function.into_token_stream(), Edition::E2024, &|_| true).unwrap();
    let expansion = prettyplease::unparse(&syn::parse2(compiled.function).unwrap());

    let expected = source.with_extension("expanded.rs");
    if env::var_os("EXPAND").is_some_and(|mode| mode == "overwrite") {
        fs::write(&expected, &expansion).unwrap();
    }
    assert!(expansion == fs::read_to_string(expected).unwrap(), "`{name}` now expands to:\n{expansion}");
}

#[test]
fn two_yields_in_sequence() {
    check("my_gen");
}

#[test]
fn one_loop() {
    check("squares");
}

#[test]
fn nested_loops() {
    check("words");
}

#[test]
fn a_guard_that_is_held_across_a_yield() {
    check("drained");
}
