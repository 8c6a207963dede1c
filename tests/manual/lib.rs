//! The README and the pages in `docs/`, whose examples run as doctests.

#[cfg(any(test, doctest))]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::{Path, PathBuf};

    use super::PAGES;

    /// The Markdown files in `folder`, at any depth. Tests run in the package's root.
    fn pages_in(folder: &Path) -> Vec<PathBuf> {
        let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let files = paths.flat_map(|path| if path.is_dir() { pages_in(&path) } else { vec![path] });
        files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
    }

    #[test]
    fn no_page_is_left_out() {
        for page in pages_in(Path::new("docs")).into_iter().chain(["README.md".into()]) {
            assert!(PAGES.iter().any(|tested| page == Path::new(tested)), "{} is not tested", page.display());
        }
    }

    #[test]
    fn no_example_is_ignored() {
        for page in PAGES {
            let text = fs::read_to_string(page).unwrap();
            let mut fences = text.lines().filter_map(|line| line.trim_start().strip_prefix("```"));
            assert!(!fences.any(|tags| tags.contains("ignore")), "{page} has an example that is not compiled");
        }
    }
}
