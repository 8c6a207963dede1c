//! Breaks statements into lines: one statement a line, indented by its nesting.

use crate::ir::outline::{Piece, Text};

const INDENT: &str = "    ";
/// A statement whose blocks hold one statement each stays on one line up to this length.
const MAX_FLAT_CHARS: usize = 72;

pub fn words(text: impl Into<String>) -> Text {
    vec![Piece::Words(text.into())]
}

/// Adds the lines of `statement` to `out`, each with its line break.
pub fn write(statement: &Text, depth: usize, out: &mut String) {
    out.push_str(&INDENT.repeat(depth));
    if is_simple(statement) && flat(statement).chars().count() <= MAX_FLAT_CHARS {
        out.push_str(&flat(statement));
    } else {
        for piece in statement {
            match piece {
                Piece::Braces(inner) if !inner.is_empty() => {
                    out.push_str("{\n");
                    inner.iter().for_each(|statement| write(statement, depth + 1, out));
                    out.extend([&INDENT.repeat(depth), "}"]);
                }
                other => write_flat(other, out),
            }
        }
    }
    out.push('\n');
}

/// Whether it has no block with several statements, or with another block.
fn is_simple(statement: &Text) -> bool {
    let is_words = |piece: &Piece| matches!(piece, Piece::Words(words) if !words.contains("; "));
    statement.iter().all(|piece| match piece {
        Piece::Braces(inner) => inner.len() <= 1 && inner.iter().flatten().all(is_words),
        _ => true,
    })
}

/// `statement` on one line.
pub fn flat(statement: &Text) -> String {
    let mut line = String::new();
    statement.iter().for_each(|piece| write_flat(piece, &mut line));
    line
}

fn write_flat(piece: &Piece, out: &mut String) {
    match piece {
        Piece::Words(words) => out.push_str(words),
        Piece::Braces(inner) if inner.is_empty() => out.push_str("{}"),
        Piece::Braces(inner) => {
            out.push('{');
            for statement in inner {
                out.push(' ');
                statement.iter().for_each(|piece| write_flat(piece, out));
            }
            out.push_str(" }");
        }
        Piece::Jump(_) => {}
    }
}
