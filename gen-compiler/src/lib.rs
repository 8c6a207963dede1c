//! The compiler.
#![allow(missing_docs)]
mod describe;
pub mod description;
use proc_macro2::TokenStream;
pub fn expand_attribute(_: TokenStream, _: TokenStream) -> TokenStream {
    unimplemented!()
}
pub fn expand_block(_: TokenStream) -> TokenStream {
    unimplemented!()
}
pub fn expand_genexpr(_: TokenStream) -> TokenStream {
    unimplemented!()
}
