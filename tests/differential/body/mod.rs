//! Random functions that are valid Rust, and that no documented refusal covers.

mod grammar;
mod kind;
mod ownership;
mod writer;

use fastrand::Rng;

use writer::{RETURNED, Writer};
pub use writer::{Setting, Shape};

pub struct Parameter {
    pattern: String,
    pub ty: &'static str,
    /// What a caller passes. It may borrow from `lent`.
    pub argument: &'static str,
}

pub struct Function {
    pub seed: u64,
    pub setting: Setting,
    pub parameters: Vec<Parameter>,
    body: String,
}

impl Function {
    /// A pinned one may also do what only that back end accepts.
    pub fn random(seed: u64, pinned: bool) -> Self {
        let mut rng = Rng::with_seed(seed);
        let shape = rng.choice([Shape::Items, Shape::Items, Shape::Results, Shape::Protocol]).unwrap();
        let setting = Setting { shape, pinned, edition: if seed.is_multiple_of(2) { 2024 } else { 2021 } };
        let mut writer = Writer::new(rng.fork(), setting);
        let first = rng.bool().then(|| rng.choice(grammar::FIRST_PARAMETERS).unwrap());
        let rest: Vec<_> = (0..rng.usize(..3)).map(|_| rng.choice(grammar::PARAMETERS).unwrap()).collect();
        let parameters = (first.into_iter().chain(rest))
            .filter_map(|&(pattern, ty, argument)| {
                Some(Parameter { pattern: writer.parameter(pattern)?, ty, argument })
            })
            .collect();
        Self { seed, setting, parameters, body: writer.body() }
    }

    /// An iterator with no parameters, whose body is given.
    pub fn written(seed: u64, edition: u16, pinned: bool, body: &str) -> Self {
        let [open, close] = RETURNED;
        let body = format!("{{ {body} }} {open}{close}").replace("return;", &format!("return {open}{close};"));
        Self { seed, setting: Setting { shape: Shape::Items, edition, pinned }, parameters: Vec::new(), body }
    }

    /// Whether it belongs in `impl Record`.
    pub fn is_method(&self) -> bool {
        self.parameters.first().is_some_and(|parameter| parameter.pattern.ends_with("self"))
    }

    pub fn generator(&self) -> String {
        let options = if self.setting.pinned { "(pinned)" } else { "" };
        let output = match self.setting.shape {
            Shape::Items => "impl Iterator<Item = u32>",
            Shape::Results => "impl Iterator<Item = Result<u32, Fault>>",
            Shape::Protocol => "impl Generator<Yield = u32, Input = Guard, Return = Guard, Error = Fault>",
        };
        let lifetime = if self.parameters.iter().any(|parameter| parameter.ty.starts_with('&')) { " + '_" } else { "" };
        let (signature, body) = (self.signature("generator"), self.body.replace(RETURNED, ""));
        format!("#[gen_runtime::generator{options}]\n{signature} -> {output}{lifetime} {{\n{body}\n}}")
    }

    /// The same text, but for a wrapper around each returned value, which lets `?` work.
    pub fn plain(&self) -> String {
        let (output, wrapper) = match self.setting.shape {
            Shape::Items => ("Option<()>", "Some("),
            Shape::Results => ("Result<(), Fault>", "Ok("),
            Shape::Protocol => ("Result<Guard, Fault>", "Ok("),
        };
        let [open, close] = RETURNED;
        let body = self.body.replace(&format!("{open}{close}"), &format!("{open}(){close}"));
        format!("{} -> {output} {{\n{}\n}}", self.signature("plain"), body.replace(open, wrapper).replace(close, ")"))
    }

    fn signature(&self, name: &str) -> String {
        let written = |Parameter { pattern, ty, .. }: &Parameter| {
            if pattern.ends_with("self") { pattern.clone() } else { format!("{pattern}: {ty}") }
        };
        format!("fn {name}_{}({})", self.seed, self.parameters.iter().map(written).collect::<Vec<_>>().join(", "))
    }
}
