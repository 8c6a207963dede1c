//! A compiled generator, and the words that every format uses for its parts.

use std::rc::Rc;

use gen_compiler::Compiled;
use gen_compiler::description::{Description, Next, State, Stored};
use gen_compiler::stages::Stages;
use proc_macro2::Span;
use quote::quote;

use crate::args::Edition;
use crate::cfg::Options;
use crate::find::Function;
use crate::source::Source;

pub struct Machine {
    pub source: Rc<Source>,
    pub name: String,
    /// The function as it was written.
    pub span: Span,
    pub description: Description,
    /// What the macro makes of the function. For an inline generator, a function that has its expansion as its body.
    pub expansion: syn::ItemFn,
    pub is_inline: bool,
    /// The `#[cfg]` options that it asks for and that were taken as not set.
    pub unset_options: Vec<String>,
}

impl Machine {
    pub fn compile(source: &Rc<Source>, function: &Function, set_options: &[String]) -> syn::Result<Self> {
        Self::compile_in_stages(source, function, set_options, &mut Stages::default())
    }

    pub fn compile_in_stages(
        source: &Rc<Source>,
        function: &Function,
        set_options: &[String],
        stages: &mut Stages,
    ) -> syn::Result<Self> {
        let edition = match source.edition {
            Edition::E2021 => gen_compiler::Edition::E2021,
            Edition::E2024 => gen_compiler::Edition::E2024,
        };
        let cfg = Options::new(set_options);
        let (options, tokens) = (function.options.clone(), function.tokens.clone());
        let holds = |predicate: &syn::Meta| cfg.holds(predicate);
        let (expansion, description) = match function.inline {
            None => {
                let compiled = gen_compiler::compile_in_stages(options, tokens, edition, &holds, stages)?;
                (compiled.function, compiled.description)
            }
            Some(form) => {
                let Compiled { function: code, mut description } =
                    gen_compiler::compile_inline(form, tokens, edition, &holds, stages)?;
                place_inline(&mut description, function.name_span);
                (quote!(fn inline() { #code }), description)
            }
        };
        Ok(Self {
            source: Rc::clone(source),
            name: function.name.clone(),
            span: function.span,
            description,
            expansion: syn::parse2(expansion)?,
            is_inline: function.inline.is_some(),
            unset_options: cfg.into_missed(),
        })
    }

    pub fn states(&self) -> &[State] {
        &self.description.states
    }

    /// Its file and line.
    pub fn place(&self) -> String {
        format!("{}:{}", self.source.path.display(), line_of(&self.states()[0]))
    }

    /// Its name, its place, and what was assumed of `#[cfg]`.
    pub fn title(&self) -> String {
        match self.unset_options.as_slice() {
            [] => format!("{} ({})", self.name, self.place()),
            unset => format!("{} ({}, without cfg {})", self.name, self.place(), unset.join(", ")),
        }
    }
}

/// An inline generator has no name to start at, and `genexpr!` writes its own loops. Those go to the macro's name.
fn place_inline(description: &mut Description, name: Span) {
    description.states[0].span = name;
    for snippet in description.states.iter_mut().flat_map(|state| &mut state.runs) {
        if [snippet.start, snippet.end].iter().any(|token| token.source_text().is_none()) {
            (snippet.start, snippet.end) = (name, name);
        }
    }
}

pub fn line_of(state: &State) -> usize {
    state.span.start().line
}

/// The headings of the state table.
pub const COLUMNS: [&str; 5] = ["state", "runs", "next", "line", "stores"];

/// A row of the state table. A cell may have several lines.
pub fn cells(number: usize, state: &State) -> [String; 5] {
    let next = state.next.iter().map(|next| match next {
        Next::Yields { state, .. } => format!("{}, state {state}", action(next)),
        Next::Returns | Next::Raises => action(next),
    });
    let stores = match &state.stores {
        Some(fields) => fields.iter().map(field_text).collect::<Vec<_>>().join(", "),
        None => "pinned".to_owned(),
    };
    [number.to_string(), state.runs_text(), next.collect::<Vec<_>>().join("\n"), line_of(state).to_string(), stores]
}

fn field_text(field: &Stored) -> String {
    if field.only_for_drop { format!("({})", field.name) } else { field.name.clone() }
}

/// What the generator does as it stops.
pub fn action(next: &Next) -> String {
    match next {
        Next::Yields { value, .. } => format!("yields {value}"),
        Next::Returns => "returns".to_owned(),
        Next::Raises => "raises".to_owned(),
    }
}
