//! The text of a Rust file, as rustc sees it.

use std::ops::Range;
use std::path::PathBuf;
use std::{fs, iter};

use proc_macro2::{LineColumn, Span};

use crate::args::Edition;
use crate::files;
use crate::problem::Problem;

pub struct Source {
    pub path: PathBuf,
    /// With no byte order mark, and with LF for CRLF.
    pub text: String,
    pub edition: Edition,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn read(path: PathBuf, edition: Option<Edition>) -> Result<Self, Problem> {
        let text = fs::read_to_string(&path).map_err(|error| Problem::in_file(&path, error))?;
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let edition = edition.map_or_else(|| files::edition_of(&path), Ok)?;
        let line_starts = iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Ok(Self { path, text, edition, line_starts })
    }

    /// The bytes of `text` from the start of `first` to the end of `last`.
    pub fn range(&self, first: Span, last: Span) -> Range<usize> {
        self.offset(first.start())..self.offset(last.end())
    }

    pub fn offset(&self, LineColumn { line, column }: LineColumn) -> usize {
        let start = self.line_starts[line - 1];
        self.text[start..].char_indices().nth(column).map_or(self.text.len(), |(at, _)| start + at)
    }
}
