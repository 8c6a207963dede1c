//! Compiles many cases as one program, by calling rustc directly, and runs it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;

/// How many cases are worth one run of rustc.
pub const SIZE: usize = 50;

/// For each seed, what its case printed, or why it could not be built or run.
pub type Outputs = BTreeMap<u64, Result<String, String>>;

static RUNTIME: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = Command::new(env!("CARGO"))
        .args(["build", "--package=gen-runtime", "--features=stream", "--message-format=json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .expect("cargo starts");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let artifact = json_lines(&built.stdout)
        .find(|message| message["reason"] == "compiler-artifact" && message["target"]["name"] == "gen_runtime")
        .expect("cargo built the runtime");
    artifact["filenames"][0].as_str().expect("an artifact has a file").into()
});

fn json_lines(output: &[u8]) -> impl Iterator<Item = Value> {
    output.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok())
}

/// Runs the `pub fn run()` of each case. A case is the source of a module, which sees all that `harness` exports.
pub fn run(edition: u16, harness: &str, cases: impl IntoIterator<Item = (u64, String)>) -> Outputs {
    let (mut outputs, unbuilt) = run_those_that_build(edition, harness, cases);
    outputs.extend(unbuilt.into_iter().map(|(seed, errors)| (seed, Err(errors))));
    outputs
}

/// The same, but with rustc's errors apart.
pub fn run_those_that_build(
    edition: u16,
    harness: &str,
    cases: impl IntoIterator<Item = (u64, String)>,
) -> (Outputs, BTreeMap<u64, String>) {
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).expect("the folder is writable");
    write("harness.rs", harness);
    let mut seeds = Vec::new();
    for (seed, source) in cases {
        write(&format!("case_{seed}.rs"), &format!("use crate::harness::*;\n{source}"));
        seeds.push(seed);
    }

    // The cases that rustc blames are taken out, so that they do not hide the results of the rest.
    let mut unbuilt = BTreeMap::new();
    while !seeds.is_empty() {
        write("main.rs", &main_source(&seeds));
        let Err(errors) = compile(folder.path(), edition) else { break };
        let count = seeds.len();
        seeds.retain(|&seed| {
            let file = format!("case_{seed}.rs");
            let own: String = errors.iter().filter(|error| error.contains(&file)).map(String::as_str).collect();
            let is_blameless = own.is_empty();
            if !is_blameless {
                unbuilt.insert(seed, own);
            }
            is_blameless
        });
        assert!(seeds.len() < count, "the seeds {seeds:?} do not build:\n{}", errors.concat());
    }
    (seeds.into_iter().map(|seed| (seed, execute(folder.path(), seed))).collect(), unbuilt)
}

fn main_source(seeds: &[u64]) -> String {
    let modules: String = seeds.iter().map(|seed| format!("mod case_{seed};\n")).collect();
    let arms: String = seeds.iter().map(|seed| format!("\"{seed}\" => case_{seed}::run(),\n")).collect();
    format!(
        "mod harness;\n{modules}
        fn main() {{ match std::env::args().nth(1).unwrap().as_str() {{ {arms} _ => unreachable!() }} }}"
    )
}

fn compile(folder: &Path, edition: u16) -> Result<(), Vec<String>> {
    let compiled = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
        .args(["main.rs", "--cap-lints=allow", "--error-format=json", "-Ccodegen-units=1", "-Cstrip=debuginfo"])
        .arg(format!("--edition={edition}"))
        .arg(format!("--extern=gen_runtime={}", RUNTIME.display()))
        .arg(format!("-Ldependency={}", RUNTIME.with_file_name("deps").display()))
        .current_dir(folder)
        .output()
        .expect("rustc starts");
    if compiled.status.success() {
        return Ok(());
    }
    let rendered = json_lines(&compiled.stderr).filter_map(|error| error["rendered"].as_str().map(str::to_owned));
    Err(rendered.chain([format!("rustc: {}", compiled.status)]).collect())
}

/// Each case has a process of its own, so that an abort is blamed on the right one.
fn execute(folder: &Path, seed: u64) -> Result<String, String> {
    let ran = Command::new(folder.join("main")).arg(seed.to_string()).output().expect("the program starts");
    let printed = String::from_utf8_lossy(&ran.stdout).into_owned();
    if ran.status.success() {
        Ok(printed)
    } else {
        Err(format!("{printed}{}{}", String::from_utf8_lossy(&ran.stderr), ran.status))
    }
}
