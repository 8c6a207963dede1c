//! Lists the Rust files under a path, and looks up their editions.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::args::Edition;
use crate::problem::Problem;

const MANIFEST: &str = "Cargo.toml";

/// The folder that `path` stands for, unless it is a single file.
pub fn folder_of(path: &Path) -> Option<&Path> {
    if path.ends_with(MANIFEST) && path.is_file() {
        path.parent().map(|parent| if parent == Path::new("") { Path::new(".") } else { parent })
    } else {
        path.is_dir().then_some(path)
    }
}

/// The file itself, or the Rust files of a folder or a crate in order of their names.
pub fn rust_files(path: &Path, problems: &mut Vec<Problem>) -> Vec<PathBuf> {
    let Some(folder) = folder_of(path) else { return vec![path.to_owned()] };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| !is_skipped(entry));
    entries
        .filter_map(|entry| entry.map_err(|error| problems.push(Problem::in_file(path, error))).ok())
        .map(DirEntry::into_path)
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs") && file.is_file())
        .collect()
}

fn is_skipped(entry: &DirEntry) -> bool {
    let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    let is_build_output = entry.file_name() == "target" && entry.path().with_file_name(MANIFEST).exists();
    entry.depth() > 0 && (is_hidden || is_build_output)
}

/// The edition of the package that holds `file`, or 2024 if none does.
pub fn edition_of(file: &Path) -> Result<Edition, Problem> {
    // A pipe, such as `/dev/stdin`, is in no folder.
    let Ok(file) = fs::canonicalize(file) else { return Ok(Edition::E2024) };
    let mut is_inherited = false;
    for path in file.ancestors().map(|folder| folder.join(MANIFEST)).filter(|path| path.is_file()) {
        let text = fs::read_to_string(&path).map_err(|error| Problem::in_file(&path, error))?;
        let manifest: toml::Table = text.parse().map_err(|error| Problem::in_file(&path, error))?;
        let package = match is_inherited {
            true => manifest.get("workspace").and_then(|workspace| workspace.get("package")),
            false => manifest.get("package"),
        };
        let Some(mut edition) = package.map(|package| package.get("edition")) else { continue };
        if edition.is_some_and(toml::Value::is_table) {
            is_inherited = true;
            edition = manifest.get("workspace").and_then(|workspace| workspace.get("package")?.get("edition"));
            if edition.is_none() {
                continue;
            }
        }
        // Cargo's default is 2015, and the editions before 2024 agree on when temporaries drop.
        let is_old = edition.and_then(toml::Value::as_str).is_none_or(|year| year < "2024");
        return Ok(if is_old { Edition::E2021 } else { Edition::E2024 });
    }
    Ok(Edition::E2024)
}
