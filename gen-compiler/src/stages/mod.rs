//! The body after each pass, for people who work on the compiler, and a check of what each pass promises.

mod print;
mod verify;

use proc_macro2::TokenStream;
use syn::Block;

use crate::ir::layout::Layout;
use crate::ir::{Unit, tree};
use crate::query::patterns;

/// A pass that rewrites the body. A pinned generator has only `Resolve`, `Desugar` and `Lift`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// Gives each variable an identity.
    Resolve,
    /// Makes more of the body storable.
    Storable,
    /// Turns the forms into labeled blocks and suspension points.
    Desugar,
    /// Lifts yields out of expressions.
    Lift,
    /// Takes apart what holds a yield.
    Lower,
    /// Decides what each state stores.
    Plan,
}

impl Pass {
    /// All of them, in the order in which they run.
    pub const ALL: [Self; 6] = [Self::Resolve, Self::Storable, Self::Desugar, Self::Lift, Self::Lower, Self::Plan];

    /// The name of its module.
    pub fn name(self) -> &'static str {
        ["resolve", "storable", "desugar", "lift", "lower", "plan"][self as usize]
    }
}

/// The body as one pass has left it.
pub struct Stage {
    /// That pass.
    pub pass: Pass,
    /// A block that parses as Rust, and is not meant to compile. Each variable has its number after its name.
    pub body: TokenStream,
    /// The promises that it breaks. Any is a fault in the compiler.
    pub faults: Vec<String>,
}

/// The stages of one generator. By default none is recorded.
#[derive(Default)]
pub struct Stages(Option<Vec<Stage>>);

impl Stages {
    /// Records the stages of the generator that it is passed with. Those before a refusal are recorded too.
    pub fn recording() -> Self {
        Self(Some(Vec::new()))
    }

    /// What it has recorded, in order.
    pub fn into_vec(self) -> Vec<Stage> {
        self.0.unwrap_or_default()
    }

    pub(crate) fn after(&mut self, pass: Pass, body: &Block, unit: &Unit) {
        let Some(stages) = &mut self.0 else { return };
        let mut arguments = Vec::new();
        // Lowering declares them itself.
        for param in unit.params.iter().filter(|_| pass < Pass::Lower) {
            arguments.push(param.var);
            arguments.extend(param.pattern.iter().flat_map(|pat| patterns::bindings(pat, &unit.vars)));
        }
        let contract = verify::Contract { pass, is_pinned: unit.options.pinned, yields: unit.yields.len(), arguments };
        let faults = contract.faults(body, &unit.vars);
        stages.push(Stage { pass, body: print::readable(body.clone(), &unit.vars), faults });
    }

    pub(crate) fn after_lowered(&mut self, pass: Pass, root: &tree::Block, layout: Option<&Layout>, unit: &Unit) {
        if self.0.is_some() {
            self.after(pass, &print::lowered(root, layout, &unit.vars), unit);
        }
    }
}
