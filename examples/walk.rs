//! A recursive directory walk, which lists each file with its size and goes on past what it cannot read.
//!
//! ```text
//! cargo run --example walk -- docs
//! ```

use std::path::{Path, PathBuf};
use std::{env, fs, io, process::ExitCode};

use gen_runtime::generator;

/// An error ends only the call in which `?` met it. To that call's parent it is one more item.
#[generator]
fn walk(path: PathBuf) -> impl Iterator<Item = Result<(PathBuf, u64), String>> {
    let metadata = fs::metadata(&path).map_err(|error| describe(&path, &error))?;
    if !metadata.is_dir() {
        yield_!(Ok((path, metadata.len())));
        return;
    }
    for child in sorted_children(&path).map_err(|error| describe(&path, &error))? {
        // A link to a directory could lead back up the tree.
        if !(child.is_symlink() && child.is_dir()) {
            yield_from!(walk(child));
        }
    }
}

fn sorted_children(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut children = fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    Ok(children)
}

fn describe(path: &Path, error: &io::Error) -> String {
    format!("{}: {error}", path.display())
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    for file in walk(env::args_os().nth(1).unwrap_or_else(|| ".".into()).into()) {
        match file {
            Ok((path, size)) => println!("{size} {}", path.display()),
            Err(message) => {
                eprintln!("walk: {message}");
                status = ExitCode::FAILURE;
            }
        }
    }
    status
}
