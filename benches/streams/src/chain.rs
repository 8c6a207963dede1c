//! The cost of building a chain of ten generic streams, each of which wraps the one before.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::markdown::{figure, line, section};

const LENGTH: usize = 10;
const STAGES: [&str; 3] = [
    "let mut source = pin!(source); while let Some(x) = source.next().await { if x != 7 { YIELD(x + 1); } }",
    "let mut source = pin!(source); while let Some(x) = source.next().await { YIELD(std::future::ready(x).await); }",
    "YIELD(1); DELEGATE",
];

fn program(is_ours: bool) -> String {
    let stage = |(index, body): (usize, &&str)| {
        let head = format!("fn stage{index}(source: impl Stream<Item = u32>) -> impl Stream<Item = u32>");
        if is_ours {
            let body = body.replace("YIELD", "yield_!").replace("DELEGATE", "yield_from!(source);");
            format!("#[gen_runtime::generator] async {head} {{ {body} }}\n")
        } else {
            let body = body.replace("YIELD", "yield ").replace("DELEGATE", "for await x in source { yield x; }");
            format!("{head} {{ async_stream::stream! {{ {body} }} }}\n")
        }
    };
    let stages: String = STAGES.iter().cycle().take(LENGTH).enumerate().map(stage).collect();
    let chain = (0..LENGTH).fold("stream::iter(0..10)".to_owned(), |inner, index| format!("stage{index}({inner})"));
    format!(
        "#![allow(unused)]\nuse std::pin::pin;\nuse futures_util::{{FutureExt, Stream, StreamExt, stream}};\n{stages}
        fn main() {{ let chain = {chain}; println!(\"{{}} {{:?}}\", size_of_val(&chain), chain.count().now_or_never()); }}"
    )
}

/// Prints the table.
pub fn report() -> Result<()> {
    let benches = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = benches.join("target/stream-chain");
    fs::create_dir_all(folder.join("src"))?;
    fs::copy(benches.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let manifest = r#"[workspace]
        [package]
        name = "chain"
        edition = "2024"
        [dependencies]
        async-stream = "*"
        futures-util = { version = "*", default-features = false }
        gen-runtime = { path = "../../../gen-runtime", features = ["stream"] }"#;
    fs::write(folder.join("Cargo.toml"), manifest)?;

    let mut lines = vec![line(&["profile", "ours", "async-stream"], [])];
    for profile in ["dev", "release"] {
        build(&folder, profile, "fn main() {}")?;
        let times = [build(&folder, profile, &program(true))?, build(&folder, profile, &program(false))?];
        lines.push(line(&[profile], times.map(figure)));
    }
    section("A chain of ten streams", "CPU seconds to build the user's crate.", &lines);
    Ok(())
}

fn build(folder: &Path, profile: &str, source: &str) -> Result<f64> {
    let used = || -> Result<f64> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
    };
    fs::write(folder.join("src/main.rs"), source)?;
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--target-dir", "target", "--profile", profile]).current_dir(folder);
    cargo.env("CARGO_INCREMENTAL", "0").env_remove("RUSTC_BOOTSTRAP").env_remove("RUSTFLAGS");
    let before = used()?;
    ensure!(cargo.status()?.success(), "the chain does not build");
    Ok(used()? - before)
}
