//! The CPU time of debug builds, ours against diapause's.

mod programs;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use self::programs::{Library, SHAPES, small_generators};
use crate::markdown::{figure, line, section};
use crate::subprocess::{in_benches, output};
use crate::targets::{Bound, Target};

const ROUNDS: usize = 3;
const LIBRARIES: [Library; 2] = [Library::Ours, Library::Diapause];

/// Prints the table.
pub fn report() -> Result<Vec<Target>> {
    let crates = [Crate::new(LIBRARIES[0])?, Crate::new(LIBRARIES[1])?];
    let mut lines = vec![line(&["build"], LIBRARIES.map(|library| library.name().into()))];
    let mut time = |name: &str, rounds: usize, program: &dyn Fn(Library) -> String| -> Result<[f64; 2]> {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..rounds {
            for (best, package) in best.iter_mut().zip(&crates) {
                *best = best.min(package.build(&program(package.library))?);
            }
        }
        lines.push(line(&[name], best.map(figure)));
        Ok(best)
    };

    time("the dependencies, from clean", 1, &|_| String::new())?;
    let [empty, _] = time("an empty crate", ROUNDS, &|_| String::new())?;
    let [ours, theirs] = time("200 small generators", ROUNDS, &|library| small_generators(library, 200))?;
    let mut targets = vec![Target {
        measure: "200 small generators: our build time over diapause's",
        bound: Bound::AtMost(1.0),
        figure: ours / theirs,
        detail: String::new(),
    }];
    for shape in &SHAPES {
        let [few, _] = time(&format!("25 yields {}", shape.name), ROUNDS, &|library| shape.program(library, 25))?;
        let [many, _] = time(&format!("250 yields {}", shape.name), ROUNDS, &|library| shape.program(library, 250))?;
        targets.push(Target {
            measure: "the build time of 250 yields over that of 25",
            bound: Bound::AtMost(15.0),
            figure: many / few,
            detail: format!("{}; {} less the empty crate's", shape.name, figure((many - empty) / (few - empty))),
        });
    }
    section("Build time", "CPU seconds of `cargo build`. After the first row, only the user's crate is built.", &lines);
    Ok(targets)
}

/// A user's library crate with one dependency.
struct Crate {
    library: Library,
    folder: PathBuf,
}

impl Crate {
    /// Creates it with nothing built.
    fn new(library: Library) -> Result<Self> {
        let folder = in_benches("target/build-time").join(library.name());
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(folder.join("src"))?;
        let package = "[workspace]\n[package]\nname = \"user\"\nedition = \"2024\"";
        fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{}\n", library.dependency()))?;
        // This gives it the versions that the other benchmarks use.
        fs::copy(in_benches("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { library, folder })
    }

    /// The CPU seconds of a build of `source`, on stable Rust with no flags and no incremental cache.
    fn build(&self, source: &str) -> Result<f64> {
        fs::write(self.folder.join("src/lib.rs"), source)?;
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--target-dir", "target"]).current_dir(&self.folder);
        cargo.env("CARGO_INCREMENTAL", "0").env_remove("RUSTC_BOOTSTRAP").env_remove("RUSTFLAGS");
        let before = seconds_used_by_children()?;
        output(&mut cargo)?;
        Ok(seconds_used_by_children()? - before)
    }
}

fn seconds_used_by_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
