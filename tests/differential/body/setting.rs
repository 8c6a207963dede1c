//! What is chosen for a function before its body is written.

use fastrand::Rng;

/// The return type.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Items,
    Results,
    Protocol,
    /// The protocol, with a `Return` that is itself a `Result`.
    Outcome,
}

/// Where the body stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Function,
    /// A function that returns a boxed iterator.
    Boxed,
    /// The same, in the impl of a trait. An inherent method has the same name.
    TraitMethod,
    /// A `gen_block!`.
    Block,
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub shape: Shape,
    pub form: Form,
    pub edition: u16,
    pub pinned: bool,
    pub is_method: bool,
    /// Whether the body may have a template that its back end may refuse.
    pub allows_rare: bool,
}

impl Setting {
    pub fn random(rng: &mut Rng, edition: u16, pinned: bool) -> Self {
        let (shape, form) = match rng.u32(..20) {
            0..5 => (Shape::Results, Form::Function),
            5..9 => (Shape::Protocol, Form::Function),
            9 => (Shape::Outcome, Form::Function),
            10 => (Shape::Items, Form::Boxed),
            11 => (Shape::Items, Form::TraitMethod),
            12..14 if !pinned => (Shape::Items, Form::Block),
            _ => (Shape::Items, Form::Function),
        };
        let is_method = form == Form::TraitMethod || form != Form::Block && rng.u32(..3) == 0;
        Self { shape, form, edition, pinned, is_method, allows_rare: rng.u32(..3) == 0 }
    }

    pub fn has_protocol(self) -> bool {
        matches!(self.shape, Shape::Protocol | Shape::Outcome)
    }

    pub fn allows(self, condition: &str) -> bool {
        match condition {
            "2021" => self.edition == 2021,
            "2024" => self.edition == 2024,
            "items" => self.shape == Shape::Items,
            "results" => self.shape == Shape::Results,
            "protocol" => self.has_protocol(),
            "outcome" => self.shape == Shape::Outcome,
            "direct" => self.shape != Shape::Outcome,
            "errors" => self.shape != Shape::Items,
            "numbers" => self.shape != Shape::Results,
            "free" => !self.is_method && self.form != Form::Block,
            "inherent" => self.is_method && self.form != Form::TraitMethod,
            "inline" => self.form == Form::Block,
            "attribute" => self.form != Form::Block,
            "trait" => self.form == Form::TraitMethod,
            _ => panic!("no condition is called {condition}"),
        }
    }
}
