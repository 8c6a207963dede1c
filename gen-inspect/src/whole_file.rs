//! A file with its generators expanded in place. All else in it, comments included, stays as it was written.

use std::rc::Rc;

use proc_macro2::TokenStream;
use syn::parse_quote;

use crate::args::Input;
use crate::find::Function;
use crate::machine::Machine;
use crate::problem::Problem;
use crate::source::Source;
use crate::{expand, files, load};

const MAX_COPIES: usize = 256;

pub fn render(input: &Input, problems: &mut Vec<Problem>) -> String {
    if files::folder_of(&input.path).is_some() {
        problems.push(Problem::in_file(&input.path, "`--whole-file` takes one Rust file, not a folder or a crate"));
        return String::new();
    }
    let Some((source, found)) = load::sources(input, problems).pop() else { return String::new() };

    let mut edits = Vec::new();
    for function in found.functions.iter().filter(|function| function.inline.is_none()) {
        match copies(&source, function, &input.cfg) {
            Ok(copies) => {
                let depth = function.span.start().column / expand::INDENT;
                let text: Vec<_> = copies.iter().map(|copy| expand::formatted(copy, depth)).collect();
                edits.push((source.range(function.span, function.span), text.join("\n").trim().to_owned()));
            }
            Err(error) => problems.extend(Problem::all_in(&source.path, error)),
        }
    }
    // Nothing may use the attribute's import now.
    edits.extend(found.imports.iter().map(|import| {
        let start = source.offset(import.start());
        (start..start, format!("#[allow(unused_imports)]\n{}", " ".repeat(import.start().column)))
    }));
    edits.sort_by_key(|(range, _)| range.start);

    let mut text = String::new();
    let mut copied = 0;
    for (range, replacement) in edits {
        // What lies inside an expanded function is already in its expansion.
        if range.start >= copied {
            text.extend([&source.text[copied..range.start], &replacement]);
            copied = range.end;
        }
    }
    text + &source.text[copied..]
}

/// One machine for each way to set the `#[cfg]` options that `function` asks for, under the matching `#[cfg]`.
fn copies(source: &Rc<Source>, function: &Function, given: &[String]) -> syn::Result<Vec<Machine>> {
    let mut copies = Vec::new();
    // Each entry is some options to set, and some that another entry sets.
    let mut pending = vec![(Vec::new(), Vec::new())];
    while let Some((set, mut unset)) = pending.pop() {
        if copies.len() == MAX_COPIES {
            let message = format!("its `#[cfg]`s need over {MAX_COPIES} copies: settle some of them with `--cfg`");
            return Err(syn::Error::new(function.name_span, message));
        }
        let mut machine = Machine::compile(source, function, &[given, &set].concat())?;
        for option in &machine.unset_options {
            if !unset.contains(option) {
                pending.push(([set.as_slice(), std::slice::from_ref(option)].concat(), unset.clone()));
                unset.push(option.clone());
            }
        }
        let terms: Vec<_> = set.into_iter().chain(unset.iter().map(|option| format!("not({option})"))).collect();
        if !terms.is_empty() {
            let terms: TokenStream = terms.join(", ").parse()?;
            machine.expansion.attrs.insert(0, parse_quote!(#[cfg(all(#terms))]));
        }
        // rustc spares a macro's output these lints, but not the same code as text.
        machine.expansion.attrs.push(parse_quote!(#[allow(unused, clippy::all)]));
        copies.push(machine);
    }
    Ok(copies)
}
