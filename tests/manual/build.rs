//! Writes a module for each page of the manual, so that a new page is tested without being listed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=docs");
    let mut pages = vec![PathBuf::from("README.md")];
    for entry in fs::read_dir("docs")? {
        pages.extend(Some(entry?.path()).filter(|path| path.extension().is_some_and(|extension| extension == "md")));
    }
    let module = |page: &PathBuf| {
        let name = page.file_stem().unwrap().to_string_lossy().to_lowercase().replace(['-', '.'], "_");
        format!("#[doc = include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {page:?}))] mod r#{name} {{}}\n")
    };
    let modules: String = pages.iter().map(module).collect();
    let code = format!("{modules}/// The pages above.\npub const PAGES: &[&str] = &{pages:?};\n");
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("pages.rs"), code)
}
