//! Prints tokens, spaced as rustfmt would. A macro has no portable way to read its source text.

use std::mem;

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::format_ident;

use super::layout;
use crate::ir::outline::{BlockId, Piece, Text};

const MAX_CHARS: usize = 160;
pub const GAP_NAME: &str = "__gen_shown_elsewhere";
const GAP: &str = "…";
const JUMP_PREFIX: &str = "__gen_jump_";
const OPERATORS: &str = ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <<= >>= .. ..=";
/// The keywords that an operand or a pattern may follow.
const KEYWORDS: &str = "as break const dyn else for if impl in let loop match move mut ref return unsafe while yield";

/// A name that prints as a [`Piece::Jump`].
pub fn jump(to: BlockId) -> Ident {
    format_ident!("{JUMP_PREFIX}{to}")
}

pub fn text(code: TokenStream) -> Text {
    let mut output = Output::default();
    Printer::new(&mut output).print(code);
    output.end_words();
    output.pieces
}

/// `code` on one line, cut short if it is long.
pub fn line(code: TokenStream) -> String {
    shortened(&layout::flat(&text(code)))
}

/// `code` with a line for each statement, each cut short if it is long.
pub fn lines(code: TokenStream) -> String {
    let mut lines = String::new();
    layout::write(&text(code), 0, &mut lines);
    lines.lines().map(shortened).collect::<Vec<_>>().join("\n")
}

fn shortened(line: &str) -> String {
    line.char_indices().nth(MAX_CHARS).map_or_else(|| line.to_owned(), |(cut, _)| [&line[..cut], GAP].concat())
}

/// The first and the last token of `code` that are not gaps.
pub fn extent(code: TokenStream) -> Option<(Span, Span)> {
    let is_gap = |token: &TokenTree| matches!(token, TokenTree::Ident(name) if name == GAP_NAME);
    let mut spans = code.into_iter().filter(|token| !is_gap(token)).map(|token| token.span());
    let first = spans.next()?;
    Some((first, spans.last().unwrap_or(first)))
}

#[derive(Default)]
struct Output {
    pieces: Text,
    /// What has been printed since the last piece.
    words: String,
}

impl Output {
    fn end_words(&mut self) {
        let words = mem::take(&mut self.words);
        self.pieces.extend((!words.is_empty()).then_some(Piece::Words(words)));
    }
}

/// The statements or the arms in a pair of braces, unless those hold fields.
fn statements(contents: TokenStream) -> Option<Vec<TokenStream>> {
    let tokens: Vec<TokenTree> = contents.into_iter().collect();
    let punct = |at: usize| if let Some(TokenTree::Punct(punct)) = tokens.get(at) { punct.as_char() } else { ' ' };
    let word =
        |at: usize| if let Some(TokenTree::Ident(word)) = tokens.get(at) { word.to_string() } else { String::new() };
    let ends_arrow = |at: usize| at > 0 && punct(at - 1) == '=' && punct(at) == '>';
    let has_arms = (0..tokens.len()).any(ends_arrow);
    let first = usize::from(word(0) == "ref") + usize::from(word(0) == "mut" || word(1) == "mut");
    let is_field =
        !word(first).is_empty() && (punct(first + 1) == ',' || punct(first + 1) == ':' && punct(first + 2) != ':');
    if !has_arms && word(0) != "let" && (is_field || punct(0) == '.') {
        return None;
    }
    let (mut statements, mut start, mut is_in_body) = (Vec::new(), 0, false);
    for (at, token) in tokens.iter().enumerate() {
        is_in_body |= ends_arrow(at);
        let is_braces = matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        let goes_on = is_among("else as in", &word(at + 1)) || ".?,;=|:".contains(punct(at + 1));
        let is_last = match has_arms {
            true => is_in_body && (punct(at) == ',' || is_braces && !goes_on),
            false => punct(at) == ';' || is_braces && !goes_on,
        };
        if is_last || at + 1 == tokens.len() {
            statements.push(tokens[start..=at].iter().cloned().collect());
            (start, is_in_body) = (at + 1, false);
        }
    }
    Some(statements)
}

/// What was printed last, as far as spacing depends on it.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// The start of a group, or a prefix such as `&`.
    Prefix,
    /// `::`, after which `<` opens arguments.
    PathSeparator,
    /// `..`, which touches an operand but not a block.
    Range,
    /// A keyword, a separator or an infix operator.
    Spaced,
    TypeName,
    Operand,
    Block,
}

/// Prints the contents of one group.
struct Printer<'a> {
    output: &'a mut Output,
    last: Last,
    open_angles: usize,
    is_in_closure_head: bool,
    /// Whether a trailing comma would be the one in `(x,)`, or would end an arm. Any other is left out.
    keeps_comma: bool,
}

impl<'a> Printer<'a> {
    fn new(output: &'a mut Output) -> Self {
        Self { output, last: Last::Prefix, open_angles: 0, is_in_closure_head: false, keeps_comma: true }
    }

    fn print(&mut self, code: TokenStream) {
        let mut tokens = code.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                TokenTree::Group(group) => self.group(group.delimiter(), group.stream()),
                TokenTree::Ident(name) => self.word(&name.to_string()),
                TokenTree::Literal(literal) => self.word(&on_one_line(&literal.to_string())),
                TokenTree::Punct(mut punct) => {
                    let mut operator = punct.to_string();
                    while punct.spacing() == Spacing::Joint && !(operator == ">" && self.open_angles > 0) {
                        let Some(TokenTree::Punct(next)) = tokens.peek() else { break };
                        if !is_among(OPERATORS, &format!("{operator}{next}")) {
                            break;
                        }
                        punct = next.clone();
                        operator.push(punct.as_char());
                        tokens.next();
                    }
                    let is_needed = operator != "," || mem::take(&mut self.keeps_comma);
                    if is_needed || tokens.peek().is_some() {
                        self.operator(&operator);
                    }
                }
            }
        }
    }

    fn is_after_operand(&self) -> bool {
        matches!(self.last, Last::Operand | Last::TypeName)
    }

    fn write(&mut self, may_be_spaced: bool, text: &str, last: Last) {
        if may_be_spaced && !matches!(self.last, Last::Prefix | Last::PathSeparator | Last::Range) {
            self.output.words.push(' ');
        }
        self.output.words.push_str(text);
        self.last = last;
    }

    fn piece(&mut self, piece: Piece, last: Last) {
        self.write(true, "", last);
        self.output.end_words();
        self.output.pieces.push(piece);
    }

    fn word(&mut self, word: &str) {
        if let Some(Ok(block)) = word.strip_prefix(JUMP_PREFIX).map(str::parse) {
            return self.piece(Piece::Jump(block), Last::Operand);
        }
        let is_type = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        let last = match word {
            _ if is_among(KEYWORDS, word) || self.output.words.ends_with("&'") => Last::Spaced,
            _ if is_type => Last::TypeName,
            _ => Last::Operand,
        };
        self.write(true, if word == GAP_NAME { GAP } else { word }, last);
    }

    fn group(&mut self, delimiter: Delimiter, contents: TokenStream) {
        let (open, close) = match delimiter {
            Delimiter::None => return self.print(contents),
            Delimiter::Parenthesis => ("(", ")"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Brace => ("{ ", " }"),
        };
        let keeps_comma =
            delimiter == Delimiter::Parenthesis && !self.is_after_operand() && !self.output.words.ends_with('!');
        if delimiter == Delimiter::Brace {
            if self.last == Last::Range || self.output.words.ends_with('!') {
                self.last = Last::Spaced;
            }
            // `Point { x }` has the tokens of a block.
            let is_word = |token| matches!(token, TokenTree::Ident(word) if !word.to_string().starts_with(JUMP_PREFIX));
            let is_struct =
                self.last == Last::TypeName && !contents.is_empty() && contents.clone().into_iter().all(is_word);
            if let Some(statements) = statements(contents.clone()).filter(|_| !is_struct) {
                return self.piece(Piece::Braces(statements.into_iter().map(text).collect()), Last::Block);
            }
            self.write(true, open, Last::Block);
        } else {
            self.write(!self.is_after_operand(), open, Last::Operand);
        }
        Printer { keeps_comma, ..Printer::new(self.output) }.print(contents);
        self.output.words.push_str(close);
    }

    fn operator(&mut self, operator: &str) {
        let is_infix = self.is_after_operand();
        let (may_be_spaced, last) = match operator {
            "," | ";" | ":" => (false, Last::Spaced),
            "." => (false, Last::Prefix),
            "?" => (false, Last::Operand),
            "::" => (!is_infix, Last::PathSeparator),
            ".." | "..=" => (!is_infix, Last::Range),
            "!" => (!is_infix, Last::Prefix),
            "'" | "#" | "$" => (true, Last::Prefix),
            "&" | "&&" | "*" | "-" if !is_infix => (true, Last::Prefix),
            "<" if self.last != Last::Operand => {
                self.open_angles += 1;
                (!is_infix, Last::Prefix)
            }
            ">" if self.open_angles > 0 => {
                self.open_angles -= 1;
                (false, Last::Operand)
            }
            "|" if self.is_in_closure_head => {
                self.is_in_closure_head = false;
                (false, Last::Spaced)
            }
            "|" if !is_infix && self.last != Last::Block => {
                self.is_in_closure_head = true;
                (true, Last::Prefix)
            }
            _ => {
                if self.last == Last::Range {
                    self.last = Last::Spaced;
                }
                (true, Last::Spaced)
            }
        };
        self.write(may_be_spaced, operator, last);
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn on_one_line(literal: &str) -> String {
    literal.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
