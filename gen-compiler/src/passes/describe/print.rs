//! Prints tokens on one line, spaced as rustfmt would. A macro has no portable way to read its source text.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use crate::description::Snippet;

const MAX_CHARS: usize = 160;
const GAP_NAME: &str = "__shown_elsewhere";
const GAP: &str = "…";
const OPERATORS: &str = ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> <<= >>= .. ..=";
/// The keywords that an operand or a pattern may follow.
const KEYWORDS: &str = "as break const dyn else for if impl in let loop match move mut ref return unsafe while yield";

/// An expression that stands for code which is shown in a snippet of its own.
pub(super) fn gap() -> syn::Expr {
    let name = syn::Ident::new(GAP_NAME, Span::call_site());
    syn::Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path: name.into() })
}

/// The snippet of `code`, unless it is only a gap. A gap at either end is no part of its extent.
pub(super) fn snippet(code: TokenStream) -> Option<Snippet> {
    let mut tokens: Vec<_> = code.clone().into_iter().filter(|token| !is_gap(token)).collect();
    // `try_!(…)` is no more than its name, since its block is shown elsewhere.
    tokens.pop_if(|last| matches!(last, TokenTree::Group(group) if holds_gap(group.stream())));
    let (start, end) = (tokens.first()?.span(), tokens.last()?.span());
    Some(Snippet { text: text(code), start, end })
}

fn is_gap(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(name) if name == GAP_NAME)
}

fn holds_gap(tokens: TokenStream) -> bool {
    tokens.into_iter().last().is_some_and(|last| is_gap(&last))
}

/// `code` on one line, cut short if it is long.
pub(super) fn text(code: TokenStream) -> String {
    let mut line = String::new();
    Printer::new(&mut line).print(code);
    if let Some((cut, _)) = line.char_indices().nth(MAX_CHARS) {
        line.replace_range(cut.., GAP);
    }
    line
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
    line: &'a mut String,
    last: Last,
    open_angles: usize,
    is_in_closure_head: bool,
    /// Whether a trailing comma would be the one in `(x,)`. Any other is left out.
    may_be_one_tuple: bool,
}

impl<'a> Printer<'a> {
    fn new(line: &'a mut String) -> Self {
        Self { line, last: Last::Prefix, open_angles: 0, is_in_closure_head: false, may_be_one_tuple: false }
    }

    fn print(&mut self, code: TokenStream) {
        let mut tokens = code.into_iter().peekable();
        // No character takes more than four bytes, so what would follow is cut anyway.
        while let Some(token) = tokens.next().filter(|_| self.line.len() <= 4 * MAX_CHARS) {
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
                    let is_needed = operator != "," || std::mem::take(&mut self.may_be_one_tuple);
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
            self.line.push(' ');
        }
        self.line.push_str(text);
        self.last = last;
    }

    fn word(&mut self, word: &str) {
        let is_type = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
        let last = match word {
            _ if is_among(KEYWORDS, word) || self.line.ends_with("&'") => Last::Spaced,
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
            Delimiter::Brace if contents.is_empty() => ("{", "}"),
            Delimiter::Brace => ("{ ", " }"),
        };
        let may_be_one_tuple =
            delimiter == Delimiter::Parenthesis && !self.is_after_operand() && !self.line.ends_with('!');
        if delimiter == Delimiter::Brace {
            if self.last == Last::Range || self.line.ends_with('!') {
                self.last = Last::Spaced;
            }
            self.write(true, open, Last::Block);
        } else {
            self.write(!self.is_after_operand(), open, Last::Operand);
        }
        Printer { may_be_one_tuple, ..Printer::new(self.line) }.print(contents);
        self.line.push_str(close);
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
