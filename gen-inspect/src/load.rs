//! From the command line's path and name to generators. A fault in one file or generator never hides the others.

use std::rc::Rc;

use proc_macro2::TokenStream;

use crate::args::Input;
use crate::files;
use crate::find::{self, Found};
use crate::machine::Machine;
use crate::problem::Problem;
use crate::source::Source;

/// Each file that parses, with those of its generators that were asked for.
pub fn sources(input: &Input, problems: &mut Vec<Problem>) -> Vec<(Rc<Source>, Found)> {
    let mut sources = Vec::new();
    for path in files::rust_files(&input.path, problems) {
        let Ok(source) = Source::read(path, input.edition).map_err(|problem| problems.push(problem)) else { continue };
        match syn::parse_file(&source.text) {
            Ok(file) => sources.push((Rc::new(source), find::generators_in(&file))),
            // The lexer's own message names no cause.
            Err(error) if source.text.parse::<TokenStream>().is_err() => {
                let message = "an unmatched bracket, an unclosed string or comment, or a character that is not Rust";
                problems.push(Problem::at(&source.path, error.span(), message));
            }
            Err(error) => problems.extend(Problem::all_in(&source.path, error)),
        }
    }
    let all_functions = || sources.iter().flat_map(|(_, found)| &found.functions);
    let is_name_found = input.name.as_ref().is_some_and(|name| all_functions().any(|function| function.is_named(name)));
    if !is_name_found {
        let names: Vec<_> = all_functions().map(|function| function.name.as_str()).collect();
        problems.extend(nothing_found(input, &names, problems.is_empty()));
        problems.extend(sources.iter().flat_map(|(source, found)| hidden_in_macros(source, found)));
    }
    if let Some(name) = &input.name {
        sources.iter_mut().for_each(|(_, found)| found.functions.retain(|function| function.is_named(name)));
    }
    sources
}

fn nothing_found(input: &Input, names: &[&str], was_all_read: bool) -> Option<Problem> {
    let problem = |message: &str| Problem::in_file(&input.path, message);
    match (&input.name, names) {
        (_, []) if !was_all_read => None,
        (None, []) => Some(problem("found no generator to show").into_note()),
        (None, _) => None,
        (Some(name), []) => Some(problem(&format!("no generator is named `{name}`, and there are no others to show"))),
        (Some(name), _) => Some(problem(&format!("no generator is named `{name}`; there are: {}", names.join(", ")))),
    }
}

fn hidden_in_macros(source: &Source, found: &Found) -> impl Iterator<Item = Problem> {
    let message = "this generator is inside a macro, so it is left as written";
    found.in_macros.iter().map(move |&span| Problem::at(&source.path, span, message).into_note())
}

/// The generators that were asked for and that the compiler accepts.
pub fn machines(input: &Input, problems: &mut Vec<Problem>) -> Vec<Machine> {
    let mut machines = Vec::new();
    for (source, found) in sources(input, problems) {
        for function in &found.functions {
            match Machine::compile(&source, function, &input.cfg) {
                Ok(machine) => machines.push(machine),
                Err(error) => problems.extend(Problem::all_in(&source.path, error)),
            }
        }
    }
    machines
}
