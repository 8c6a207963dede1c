//! The body as one pass of the compiler leaves it.

use gen_compiler::stages::{Stage, Stages};

use crate::args::Input;
use crate::load;
use crate::machine::Machine;
use crate::problem::Problem;

/// A generator that a later pass refuses is printed too.
pub fn render(input: &Input, pass: &str, problems: &mut Vec<Problem>) -> String {
    let mut bodies = Vec::new();
    for (source, found) in load::sources(input, problems) {
        for function in &found.functions {
            let mut stages = Stages::recording();
            let refusal = Machine::compile_in_stages(&source, function, &input.cfg, &mut stages).err();
            let problem = |message: &str| Problem::at(&source.path, function.name_span, message);
            match stages.into_vec().into_iter().find(|stage| stage.pass.name() == pass) {
                Some(Stage { body, faults, .. }) => {
                    let file = syn::parse2(quote::quote!(fn body() #body));
                    let text = file.map_or_else(|_| format!("{body}\n"), |file| prettyplease::unparse(&file));
                    bodies.push(format!("// {}, after {pass}\n{text}", function.name));
                    problems.extend(faults.iter().map(|fault| problem(&format!("a fault in the compiler: {fault}"))));
                }
                None if refusal.is_none() => {
                    problems.push(problem(&format!("a pinned generator skips `{pass}`")).into_note())
                }
                None => {}
            }
            problems.extend(refusal.into_iter().flat_map(|error| Problem::all_in(&source.path, error)));
        }
    }
    bodies.join("\n")
}
