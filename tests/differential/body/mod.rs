//! Random functions that are valid Rust. Each says whether its back end may refuse it.

pub mod grammar;
mod kind;
mod ownership;
mod setting;
pub mod text;
mod writer;

use fastrand::Rng;
use kind::Kind;
pub use setting::{Form, Setting, Shape};
use text::{RETURNED, Side, side_of};
use writer::{Notes, Writer};

pub struct Parameter {
    pattern: String,
    pub ty: &'static str,
    /// What a caller passes. It may borrow from `lent`.
    pub argument: &'static str,
}

/// A generator called `subject`, and its plain twin, called `twin`.
pub struct Function {
    pub seed: u64,
    pub setting: Setting,
    pub parameters: Vec<Parameter>,
    pub notes: Notes,
    body: String,
}

impl Function {
    /// The first choices that a seed makes, and the source of the rest.
    pub fn setting(seed: u64, pinned: bool) -> (Setting, Rng) {
        let mut rng = Rng::with_seed(seed);
        (Setting::random(&mut rng, if seed.is_multiple_of(2) { 2024 } else { 2021 }, pinned), rng)
    }

    pub fn random(seed: u64, pinned: bool) -> Self {
        let (setting, mut rng) = Self::setting(seed, pinned);
        let mut writer = Writer::new(rng.fork(), setting);
        let (candidates, mention) = match setting.form {
            Form::Block => rng.choice(grammar::CAPTURES).map(|(capture, mention)| (vec![capture], *mention)).unwrap(),
            _ => (random_parameters(&mut rng, setting), ""),
        };
        let parameters: Vec<_> = (candidates.into_iter())
            // Or these would be the one rare template of too many bodies.
            .filter(|(pattern, ..)| !pattern.contains("$rare") || pinned || rng.u32(..4) == 0)
            .filter_map(|&(pattern, ty, argument)| {
                Some(Parameter { pattern: writer.parameter(pattern)?, ty, argument })
            })
            .collect();
        if parameters.iter().all(|parameter| parameter.argument != "lent") {
            writer.callable = Some(parameters.iter().map(|parameter| (parameter.ty, parameter.argument)).collect());
        }
        let body = writer.attempt(mention, Kind::Int).unwrap_or_default() + &writer.body();
        Self { seed, setting, parameters, notes: writer.notes, body }
    }

    /// An iterator with no parameters, whose body is given.
    pub fn written(seed: u64, edition: u16, pinned: bool, body: &str) -> Self {
        let [open, close] = RETURNED;
        let body = format!("{{ {body} }} {open}{close}").replace("return;", &format!("return {open}{close};"));
        let (shape, form) = (Shape::Items, Form::Function);
        let setting = Setting { shape, form, edition, pinned, is_method: false, allows_rare: false };
        let mut notes = Notes::default();
        notes.has_cleanup = body.contains("finally!");
        Self { seed, setting, parameters: Vec::new(), notes, body }
    }

    pub fn may_be_refused(&self) -> bool {
        self.notes.may_be_refused(&self.setting)
    }

    pub fn generator(&self) -> String {
        let wrapper = if self.setting.shape == Shape::Outcome { ["Ok(", ")"] } else { ["", ""] };
        let body = wrap_returns(&side_of(&self.body, Side::Generator), wrapper);
        let (signature, prologue) = (self.generator_signature(), self.definitions(grammar::Site::Body));
        let attributes = self.definitions(grammar::Site::Attribute);
        if self.setting.form == Form::Block {
            return format!("{signature} {{ {prologue} gen_runtime::gen_block!({{\n{body}\n}}) }}");
        }
        let options = if self.setting.pinned { "(pinned)" } else { "" };
        format!("{attributes}#[gen_runtime::generator{options}]\n{signature} {{\n{body}\n}}")
    }

    fn generator_signature(&self) -> String {
        format!("fn subject({}) -> {}", self.written_parameters(), self.output())
    }

    /// The generator's return type.
    pub fn output(&self) -> String {
        let bound = match self.setting.shape {
            Shape::Items => "Iterator<Item = u32>",
            Shape::Results => "Iterator<Item = Result<u32, Fault>>",
            Shape::Protocol => "Generator<Yield = u32, Input = Guard, Return = Guard, Error = Fault>",
            Shape::Outcome => "Generator<Yield = u32, Input = Guard, Return = Result<Guard, Fault>, Error = Fault>",
        };
        let lifetime = if self.parameters.iter().any(|parameter| parameter.ty.starts_with('&')) { " + '_" } else { "" };
        match self.setting.form {
            Form::Function | Form::Block => format!("impl {bound}{lifetime}"),
            Form::Boxed | Form::TraitMethod => format!("Box<dyn {bound}{lifetime}>"),
        }
    }

    /// The same text, but for the handlers, and for a wrapper around each returned value, which lets `?` work.
    pub fn plain(&self) -> String {
        let (output, wrapper) = match self.setting.shape {
            Shape::Items => ("Option<()>", ["Some(", ")"]),
            Shape::Results => ("Result<(), Fault>", ["Ok(", ")"]),
            Shape::Protocol => ("Result<Guard, Fault>", ["Ok(", ")"]),
            Shape::Outcome => ("Result<Result<Guard, Fault>, Fault>", ["Ok(Ok(", "))"]),
        };
        let [open, close] = RETURNED;
        let body = side_of(&self.body, Side::Plain).replace(&format!("{open}{close}"), &format!("{open}(){close}"));
        let [attributes, prologue] = [grammar::Site::Attribute, grammar::Site::Body].map(|site| self.definitions(site));
        let (parameters, body) = (self.written_parameters(), wrap_returns(&body, wrapper));
        format!("{attributes}fn twin({parameters}) -> {output} {{ {prologue}\n{body}\n}}")
    }

    /// The items that must come before both functions.
    pub fn surroundings(&self) -> String {
        self.definitions(grammar::Site::Module)
    }

    fn definitions(&self, site: grammar::Site) -> String {
        let needed = grammar::DEFINITIONS.iter().filter(|it| it.1 == site && self.notes.definitions.contains(it.0));
        needed.map(|(_, _, text)| format!("{text}\n")).collect()
    }

    fn written_parameters(&self) -> String {
        let written = |Parameter { pattern, ty, .. }: &Parameter| {
            if pattern.ends_with("self") { pattern.clone() } else { format!("{pattern}: {ty}") }
        };
        self.parameters.iter().map(written).collect::<Vec<_>>().join(", ")
    }
}

fn random_parameters(rng: &mut Rng, setting: Setting) -> Vec<&'static grammar::Parameter> {
    let first = match setting.form {
        Form::TraitMethod => rng.choice(grammar::OWNED_RECEIVERS),
        _ if setting.is_method => {
            rng.choice([grammar::OWNED_RECEIVERS, grammar::LENT_RECEIVERS]).and_then(|it| rng.choice(it))
        }
        _ => rng.choice(grammar::REFERENCES).filter(|_| rng.u32(..4) == 0),
    };
    first.into_iter().chain((0..rng.usize(..3)).map(|_| rng.choice(grammar::PARAMETERS).unwrap())).collect()
}

fn wrap_returns(body: &str, [open, close]: [&str; 2]) -> String {
    body.replace(RETURNED[0], open).replace(RETURNED[1], close)
}
