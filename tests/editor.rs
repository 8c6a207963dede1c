//! What an editor and rustdoc see: a body that is half typed, and a function's documentation.

use gen_compiler::expand_attribute;
use proc_macro2::TokenStream;
use quote::quote;

const BACK_ENDS: [&str; 2] = ["", "pinned"];

fn expand(options: &str, function: TokenStream) -> TokenStream {
    expand_attribute(options.parse().unwrap(), function)
}

/// Whether `part` stands in `whole`, however they are spaced.
fn contains(whole: &TokenStream, part: &TokenStream) -> bool {
    whole.to_string().replace(' ', "").contains(&part.to_string().replace(' ', ""))
}

#[test]
fn a_half_typed_body_keeps_its_tokens_and_its_signature() {
    let signature = quote!(pub fn lengths<T: AsRef<str>>(&self, lines: Vec<T>) -> impl Iterator<Item = usize>);
    let bodies = [
        quote!(for line in lines { let text = line.; yield_!(text.len()); }),
        quote!(let total = ; yield_!(total);),
        quote!(yield_!(1); if self.is_ready),
        quote!(yield_!(lines.);),
        quote!(try_!({ lines.iter().; });),
    ];
    for options in BACK_ENDS {
        for body in &bodies {
            let expansion = expand(options, quote!(#signature { #body }));
            for part in [&signature, body, &quote!(compile_error!)] {
                assert!(contains(&expansion, part), "`{part}` is missing from `{expansion}`");
            }
        }
    }
}

#[test]
fn a_refused_generator_still_has_its_omitted_types() {
    let expansion = expand("", quote!(fn ticks() -> impl Generator<Yield = u8> { yield_!(1). }));
    assert!(contains(&expansion, &quote!(Input = (), Return = ())), "{expansion}");
}

#[test]
fn documentation_attributes_and_argument_names_stay_on_the_function() {
    for options in BACK_ENDS {
        for body in [quote!(yield_!(start);), quote!(yield_!(start).await;)] {
            let written = quote! {
                /// Counts from `start`.
                #[must_use]
                pub(crate) fn count(start: u32) -> impl Iterator<Item = u32> { #body }
            };
            let expanded: syn::ItemFn = syn::parse2(expand(options, written.clone())).expect("one function");
            let written: syn::ItemFn = syn::parse2(written).unwrap();
            let head = |syn::ItemFn { attrs, vis, sig, .. }: &syn::ItemFn| {
                let own = attrs.iter().filter(|attr| !attr.path().is_ident("allow"));
                quote!(#(#own)* #vis #sig).to_string()
            };
            assert_eq!(head(&expanded), head(&written));
        }
    }
}

#[test]
fn a_dot_expands_alike_with_and_without_the_editors_marker() {
    let signature = "fn widths(line: Line) -> impl Iterator<Item = usize>";
    for body in ["yield_!(line.$);", "println!(\"{}\", line.$); yield_!(1);", "line.$ yield_!(1);"] {
        let [plain, marked] = ["", "raCompletionMarker"].map(|marker| {
            let function = format!("{signature} {{ {} }}", body.replace('$', marker));
            expand("", function.parse().unwrap()).to_string().replace(marker, "").replace(' ', "")
        });
        assert!(plain.contains("expectedafieldoramethod"), "{plain}");
        assert_eq!(plain, marked);
    }
}
