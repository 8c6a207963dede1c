//! Errors and notes, each with its place.

use std::fmt::{self, Display};
use std::path::Path;

use proc_macro2::Span;

pub struct Problem {
    place: String,
    message: String,
    is_error: bool,
}

impl Problem {
    pub fn in_file(path: &Path, message: impl Display) -> Self {
        Self { place: path.display().to_string(), message: message.to_string(), is_error: true }
    }

    pub fn at(path: &Path, span: Span, message: impl Display) -> Self {
        let start = span.start();
        let place = format!("{}:{}:{}", path.display(), start.line, start.column + 1);
        Self { place, ..Self::in_file(path, message) }
    }

    /// One problem for each of the messages in `error`.
    pub fn all_in(path: &Path, error: syn::Error) -> impl Iterator<Item = Self> {
        error.into_iter().map(move |error| Self::at(path, error.span(), &error))
    }

    /// Makes it a remark, which does not fail the command.
    pub fn into_note(self) -> Self {
        Self { is_error: false, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.is_error
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: {}", self.place, if self.is_error { "error" } else { "note" }, self.message)
    }
}
