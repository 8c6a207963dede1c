//! A user's package, whose builds are timed.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

use crate::subprocess::{in_benches, output};

/// Our line in such a package's manifest.
pub const RUNTIME: &str = r#"gen-runtime.path = "../../../../gen-runtime""#;

pub struct Package {
    folder: PathBuf,
    source: &'static str,
    is_unstable: bool,
}

impl Package {
    pub fn library(name: &str, dependencies: &str) -> Result<Self> {
        Self::new(name, dependencies, "src/lib.rs")
    }

    pub fn binary(name: &str, dependencies: &str) -> Result<Self> {
        Self::new(name, dependencies, "src/main.rs")
    }

    /// Creates it with nothing built.
    fn new(name: &str, dependencies: &str, source: &'static str) -> Result<Self> {
        let folder = in_benches("target/build-time").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(folder.join("src"))?;
        let package = "[workspace]\n[package]\nname = \"user\"\nedition = \"2024\"";
        fs::write(folder.join("Cargo.toml"), format!("{package}\n[dependencies]\n{dependencies}\n"))?;
        // This gives it the versions that the other benchmarks use.
        fs::copy(in_benches("Cargo.lock"), folder.join("Cargo.lock"))?;
        Ok(Self { folder, source, is_unstable: false })
    }

    /// Lets it use rustc's unstable features.
    pub fn unstable(self) -> Self {
        Self { is_unstable: true, ..self }
    }

    /// The CPU seconds of a build of `source`, with no flags and no incremental cache.
    pub fn build(&self, source: &str) -> Result<f64> {
        fs::write(self.folder.join(self.source), source)?;
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--target-dir", "target"]).current_dir(&self.folder);
        cargo.env("CARGO_INCREMENTAL", "0").env_remove("RUSTFLAGS");
        if !self.is_unstable {
            cargo.env_remove("RUSTC_BOOTSTRAP");
        }
        let before = seconds_used_by_children()?;
        output(&mut cargo)?;
        Ok(seconds_used_by_children()? - before)
    }

    pub fn binary_bytes(&self) -> Result<u64> {
        Ok(fs::metadata(self.folder.join("target/debug/user"))?.len())
    }
}

fn seconds_used_by_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
