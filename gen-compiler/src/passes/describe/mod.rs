//! Works out the state table from a body as it was written: what each state runs, and where it may stop next.
//!
//! Only syntax is known here, so either side of a branch counts as possible. The table shows what follows `resume`
//! and `send`. It adds `throw` and `close` where the body can answer them by doing more than finishing.

mod flow;
mod graph;
mod macros;
mod print;
#[cfg(test)]
mod tests;
mod walk;

use proc_macro2::Span;

use crate::description::Description;

pub(crate) use macros::map_arguments;

/// Describes `body`, after `#[cfg]` and before any rewriting. Later passes fill in `variables` and `stores`.
///
/// `is_delegate_fallible` says that the generator has an error type.
pub(crate) fn describe(name: &str, name_span: Span, body: &syn::Block, is_delegate_fallible: bool) -> Description {
    let graph = walk::graph_of(body.clone(), name_span, is_delegate_fallible);
    Description { name: name.to_owned(), variables: Vec::new(), states: graph.states() }
}
