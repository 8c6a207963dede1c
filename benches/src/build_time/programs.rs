//! The crates whose builds are timed. Each generator has a caller, or its code would never be generated.

/// The library that a program is written for.
#[derive(Clone, Copy)]
pub enum Library {
    Ours,
    Diapause,
}

impl Library {
    /// Its name in paths and tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Diapause => "diapause",
        }
    }

    /// Its line in the manifest of a crate in `benches/target/build-time/NAME`.
    pub fn dependency(self) -> &'static str {
        match self {
            Self::Ours => super::package::RUNTIME,
            Self::Diapause => r#"diapause = "*""#,
        }
    }

    fn generator(self, index: usize, body: &str) -> String {
        let head = match self {
            Self::Ours => format!("#[gen_runtime::generator]\nfn g{index}(n: u64) -> impl Iterator<Item = u64>"),
            Self::Diapause => format!("#[diapause::coroutine(yield = u64)]\nfn g{index}(n: u64)"),
        };
        let caller = format!("let mut total = 0; for item in g{index}(n) {{ total += item; }} total");
        format!("{head} {{\n{body}\n}}\npub fn sum{index}(n: u64) -> u64 {{ {caller} }}\n")
    }
}

/// Small bodies of the common shapes. `K` stands for a number that makes each copy different.
const SMALL_BODIES: [&str; 5] = [
    "for i in 0u64..n { yield_!(i * K); }",
    "yield_!(n); yield_!(n + K); yield_!(n * 2);",
    "for i in 0u64..n { for j in 0u64..K { if (i + j) % 3 != 0 { yield_!(i ^ j); } } }",
    "let mut rest: u64 = n + K; while rest >= 128 { yield_!(rest & 127); rest >>= 7; } yield_!(rest);",
    "let mut kept: Vec<u64> = Vec::new(); for i in 0u64..n { kept.push(i + K); yield_!(kept.len() as u64); }",
];

/// A crate of `count` small generators.
pub fn small_generators(library: Library, count: usize) -> String {
    let bodies = SMALL_BODIES.iter().cycle().take(count).enumerate();
    bodies.map(|(index, body)| library.generator(index, &body.replace('K', &format!("{}u64", index + 2)))).collect()
}

/// A way to put many yields in one body.
pub struct Shape {
    pub name: &'static str,
    before: &'static str,
    /// Repeated for each yield, with its number for `K`.
    each: &'static str,
    after: &'static str,
}

/// The shapes. In each, one local is used across every yield.
pub const SHAPES: [Shape; 3] = [
    Shape { name: "in sequence", before: "", each: "yield_!(total); total += K;", after: "" },
    Shape { name: "in `if`s", before: "", each: "if n > K { yield_!(total); total += K; }", after: "" },
    Shape {
        name: "in match arms",
        before: "for i in 0u64..n { match i {",
        each: "K => { yield_!(total); total += K; }",
        after: "_ => {} } }",
    },
];

impl Shape {
    /// A crate of one generator with this many yields.
    pub fn program(&self, library: Library, yields: usize) -> String {
        let repeated: String = (1..yields).map(|index| self.each.replace('K', &index.to_string()) + "\n").collect();
        let Self { before, after, .. } = self;
        library.generator(0, &format!("let mut total: u64 = n;\n{before}\n{repeated}{after}\nyield_!(total);"))
    }
}
