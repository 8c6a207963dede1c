//! The CPU time of debug builds, ours against diapause's.

mod composed;
mod package;
mod programs;

use anyhow::Result;

use self::package::Package;
use self::programs::{Library, SHAPES, small_generators};
use crate::markdown::{figure, line, section};
use crate::targets::{Bound, Target};

const ROUNDS: usize = 3;
const LIBRARIES: [Library; 2] = [Library::Ours, Library::Diapause];

/// Prints the tables.
pub fn report() -> Result<Vec<Target>> {
    let packages = LIBRARIES.iter().map(|library| Package::library(library.name(), library.dependency()));
    let packages = packages.collect::<Result<Vec<_>>>()?;
    let mut lines = vec![line(&["build"], LIBRARIES.map(|library| library.name().into()))];
    let mut time = |name: &str, rounds: usize, program: &dyn Fn(Library) -> String| -> Result<[f64; 2]> {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..rounds {
            for ((best, package), library) in best.iter_mut().zip(&packages).zip(LIBRARIES) {
                *best = best.min(package.build(&program(library))?);
            }
        }
        lines.push(line(&[name], best.map(figure)));
        Ok(best)
    };

    time("the dependencies, from clean", 1, &|_| String::new())?;
    let [empty, _] = time("an empty crate", ROUNDS, &|_| String::new())?;
    let [ours, theirs] = time("200 small generators", ROUNDS, &|library| small_generators(library, 200))?;
    let mut targets = vec![Target {
        measure: "200 small generators: our build time over diapause's".into(),
        bound: Bound::AtMost(1.0),
        figure: ours / theirs,
        detail: String::new(),
    }];
    for shape in &SHAPES {
        let [few, _] = time(&format!("25 yields {}", shape.name), ROUNDS, &|library| shape.program(library, 25))?;
        let [many, _] = time(&format!("250 yields {}", shape.name), ROUNDS, &|library| shape.program(library, 250))?;
        targets.push(Target {
            measure: "the build time of 250 yields over that of 25".into(),
            bound: Bound::AtMost(15.0),
            figure: many / few,
            detail: format!("{}; {} less the empty crate's", shape.name, figure((many - empty) / (few - empty))),
        });
    }
    section("Build time", "CPU seconds of `cargo build`. After the first row, only the user's crate is built.", &lines);
    targets.extend(composed::report()?);
    Ok(targets)
}
