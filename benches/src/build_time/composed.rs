//! Generators that are built out of each other, beside the same program on rustc's `gen` blocks.

use anyhow::Result;

use super::package::{Package, RUNTIME};
use crate::markdown::{figure, line, section};
use crate::targets::{Bound, Target};

const ROUNDS: usize = 2;
/// The attribute of each of our back ends.
const BACK_ENDS: [&str; 2] = ["generator", "generator(pinned)"];

/// Writes the function with this head and body.
type Define<'a> = &'a dyn Fn(&str, &str) -> String;

struct Composition {
    name: &'static str,
    program: fn(Define<'_>, usize) -> String,
    sizes: [usize; 2],
    /// What our generators return beside `Iterator`.
    bounds: &'static str,
    /// A pinned generator cannot be saved.
    back_ends: &'static [&'static str],
}

const COMPOSITIONS: [Composition; 4] = [
    Composition { name: "stages of a pipeline", program: pipeline, sizes: [10, 14], bounds: "", back_ends: &BACK_ENDS },
    Composition {
        name: "stages that are `Generator`s",
        program: pipeline,
        sizes: [10, 14],
        bounds: "+ gen_runtime::Generator<Yield = u64>",
        back_ends: &BACK_ENDS,
    },
    Composition {
        name: "levels that delegate twice",
        program: levels,
        sizes: [6, 8],
        bounds: "",
        back_ends: &BACK_ENDS,
    },
    Composition {
        name: "`Snapshot` delegates",
        program: saved_chain,
        sizes: [6, 12],
        bounds: "+ gen_runtime::Snapshot",
        back_ends: &[BACK_ENDS[0]],
    },
];

fn pipeline(define: Define<'_>, stages: usize) -> String {
    let bodies = [
        "for n in source { if n % 5 != 0 { yield_!(n + 1); } }",
        "let mut seen = Vec::new(); for n in source { seen.push(n); yield_!(n + seen.len() as u64); } yield_!(0);",
        "yield_!(1); yield_from!(source);",
    ];
    let stage = |(index, body)| define(&format!("stage{index}(source: impl Iterator<Item = u64>)"), body);
    let functions: String = bodies.into_iter().cycle().take(stages).enumerate().map(stage).collect();
    let call = (0..stages).fold("0..n".to_owned(), |inner, index| format!("stage{index}({inner})"));
    functions + &main(&call)
}

fn levels(define: Define<'_>, depth: usize) -> String {
    chain(define, depth, "yield_from!(INNER(n)); yield_!(n); yield_from!(INNER(n + 1));")
}

fn saved_chain(define: Define<'_>, depth: usize) -> String {
    chain(define, depth, "yield_!(n); yield_from!(INNER(n + 1));")
}

fn chain(define: Define<'_>, depth: usize, body: &str) -> String {
    let level = |index: usize| match index.checked_sub(1) {
        Some(inner) => define(&format!("level{index}(n: u64)"), &body.replace("INNER", &format!("level{inner}"))),
        None => define("level0(n: u64)", "for i in 0..n { yield_!(i); }"),
    };
    (0..=depth).map(level).collect::<String>() + &main(&format!("level{depth}(n)"))
}

/// Runs the generator by `next` and by `fold`.
fn main(call: &str) -> String {
    let count = "let n = std::env::args().count() as u64;";
    format!(
        r#"fn main() {{ {count} for item in {call} {{ println!("{{item}}"); }} println!("{{}}", {call}.count()); }}"#
    )
}

fn on_gen_blocks(composition: &Composition, size: usize) -> String {
    let prelude = "#![feature(gen_blocks, yield_expr)]
        macro_rules! yield_ { ($item:expr) => { yield $item } }
        macro_rules! yield_from { ($items:expr) => { for item in $items { yield item } } }\n";
    let define =
        |head: &str, body: &str| format!("fn {head} -> impl Iterator<Item = u64> {{ gen move {{ {body} }} }}\n");
    prelude.to_owned() + &(composition.program)(&define, size)
}

/// Prints the table.
pub fn report() -> Result<Vec<Target>> {
    let ours = Package::binary("composed", &format!("{RUNTIME}\ngen-runtime.features = [\"serde\"]"))?;
    let theirs = Package::binary("composed-gen", "")?.unstable();
    ours.build("fn main() {}")?;
    let mut lines = vec![line(&["program", "`gen` s", "`gen` MB", "enum s", "enum MB", "pinned s", "pinned MB"], [])];
    let mut worst = (0.0, String::new());
    for (composition, size) in COMPOSITIONS.iter().flat_map(|each| each.sizes.map(|size| (each, size))) {
        let name = format!("{size} {}", composition.name);
        let peer = measure(&theirs, &on_gen_blocks(composition, size))?;
        let mut cells = peer.to_vec();
        let bounds = composition.bounds;
        for attribute in composition.back_ends {
            let define = |head: &str, body: &str| {
                format!("#[gen_runtime::{attribute}] fn {head} -> impl Iterator<Item = u64> {bounds} {{ {body} }}\n")
            };
            let cost = measure(&ours, &(composition.program)(&define, size))?;
            cells.extend(cost);
            if cost[0] > worst.0 {
                worst = (cost[0], format!("{name}, `{attribute}`"));
            }
        }
        lines.push(line(&[&name], (0..6).map(|at| cells.get(at).map_or_else(String::new, |&cell| figure(cell)))));
    }
    section(
        "Composed generators",
        "CPU seconds of a debug build of the user's crate, and the size of its binary.",
        &lines,
    );
    let (figure, detail) = worst;
    Ok(vec![Target {
        measure: "the longest build of composed generators, in seconds".into(),
        bound: Bound::AtMost(10.0),
        figure,
        detail,
    }])
}

/// The best time, and the binary's megabytes.
fn measure(package: &Package, source: &str) -> Result<[f64; 2]> {
    let seconds = (0..ROUNDS).try_fold(f64::INFINITY, |best, _| package.build(source).map(|time| best.min(time)))?;
    Ok([seconds, package.binary_bytes()? as f64 / 1e6])
}
