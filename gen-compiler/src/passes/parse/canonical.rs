//! Source text without what a formatter may change. Stored snapshots depend on it, so its output must never change.
//!
//! It works on tokens, so that it sees into macros and owes nothing to the version of a parser.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Attributes that do not change what a body does with its locals.
const IGNORED_ATTRIBUTES: [&str; 8] = ["doc", "allow", "expect", "warn", "deny", "forbid", "rustfmt", "derive"];

#[derive(PartialEq)]
enum Token {
    Word(String),
    Punct(char),
    Group(Delimiter, Vec<Token>),
}

use Token::{Group, Punct, Word};

pub fn text(tokens: TokenStream) -> String {
    let mut text = String::new();
    print(&tidy(read(tokens), false), &mut text);
    text
}

fn read(stream: TokenStream) -> Vec<Token> {
    let mut tokens = Vec::new();
    for token in stream {
        match token {
            TokenTree::Ident(ident) => tokens.push(Word(ident.to_string())),
            TokenTree::Punct(punct) => tokens.push(Punct(punct.as_char())),
            TokenTree::Literal(literal) => tokens.push(Word(match syn::Lit::new(literal.clone()) {
                // A string that continues on the next line may be indented.
                syn::Lit::Str(string) => format!("\"{}\"", string.value().replace('\\', "\\\\").replace('"', "\\\"")),
                _ => literal.to_string(),
            })),
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => tokens.extend(read(group.stream())),
            TokenTree::Group(group) => push_group(group.delimiter(), read(group.stream()), &mut tokens),
        }
    }
    tokens
}

fn push_group(delimiter: Delimiter, contents: Vec<Token>, tokens: &mut Vec<Token>) {
    let attribute_start = match tokens[..] {
        [.., Punct('#')] => Some(tokens.len() - 1),
        [.., Punct('#'), Punct('!')] => Some(tokens.len() - 2),
        _ => None,
    };
    if let Some(start) = attribute_start.filter(|_| contents.first().is_some_and(|name| name.is(&IGNORED_ATTRIBUTES))) {
        return tokens.truncate(start);
    }
    let is_vec = matches!(&tokens[..], [.., name, Punct('!')] if name.is(&["vec"]));
    let is_called = match tokens.last() {
        Some(Punct(before)) => ">!?".contains(*before),
        Some(before) => !before.is(&["let", "in", "for", "match", "return", "break", "mut"]),
        None => false,
    };
    let delimiter = if is_vec { Delimiter::Bracket } else { delimiter };
    let mut contents = tidy(contents, delimiter == Delimiter::Parenthesis && !is_called);
    if let (Delimiter::Parenthesis, [Group(Delimiter::Parenthesis, inner)]) = (delimiter, &mut contents[..])
        && !inner.is_empty()
        && !inner.contains(&Punct(','))
    {
        contents = std::mem::take(inner);
    }
    tokens.push(Group(delimiter, contents));
}

/// Tidies the contents of a group. In a tuple of one, the comma has a meaning.
fn tidy(tokens: Vec<Token>, may_be_tuple: bool) -> Vec<Token> {
    let has_arms = tokens.windows(2).any(|pair| pair == [Punct('='), Punct('>')]);
    let mut kept = Vec::new();
    let mut starts_arm = has_arms;
    for token in sort_imports(tokens) {
        let is_arm_body = matches!(kept[..], [.., Punct('='), Punct('>')]);
        let is_leading_bar = starts_arm && token == Punct('|');
        starts_arm = has_arms && (token == Punct(',') || is_arm_body && token.is_block());
        match token {
            Group(Delimiter::Brace, mut body)
                if (is_arm_body || kept.last() == Some(&Punct('|'))) && !body.contains(&Punct(';')) =>
            {
                while let [Group(Delimiter::Brace, inner)] = &mut body[..]
                    && !inner.contains(&Punct(';'))
                {
                    body = std::mem::take(inner);
                }
                kept.extend(body);
            }
            Punct(';') if kept.last().is_none_or(|last| last.is_block() || *last == Punct(';')) => {}
            _ if is_leading_bar => {}
            token => {
                if token.is_block() || matches!(token, Punct('>' | ';' | '|')) {
                    kept.pop_if(|last| *last == Punct(','));
                }
                kept.push(token);
            }
        }
    }
    kept.retain(|token| !has_arms || *token != Punct(','));
    if !may_be_tuple || kept.iter().filter(|token| **token == Punct(',')).count() > 1 {
        kept.pop_if(|last| *last == Punct(','));
    }
    let last_statement = kept.rsplit(|token| *token == Punct(';')).nth(1);
    if last_statement.is_some_and(|statement| statement.iter().any(|token| token.is(&["return", "break", "continue"])))
    {
        kept.pop_if(|last| *last == Punct(';'));
    }
    kept
}

/// Replaces a block's `use` declarations with one at its head, which lists their words in order.
fn sort_imports(tokens: Vec<Token>) -> Vec<Token> {
    fn collect_words(token: Token, words: &mut Vec<String>) {
        match token {
            Word(word) if word != "self" => words.push(word),
            Group(_, tokens) => tokens.into_iter().for_each(|token| collect_words(token, words)),
            _ => {}
        }
    }
    let (mut tokens, mut words, mut rest) = (tokens.into_iter().peekable(), Vec::new(), Vec::new());
    while let Some(token) = tokens.next() {
        if token.is(&["use"]) && tokens.peek() != Some(&Punct('<')) {
            tokens.by_ref().take_while(|token| *token != Punct(';')).for_each(|token| collect_words(token, &mut words));
        } else {
            rest.push(token);
        }
    }
    words.sort();
    words.dedup();
    let import = (!words.is_empty()).then(|| [Word(format!("use {}", words.join(" "))), Punct(';')]);
    import.into_iter().flatten().chain(rest).collect()
}

impl Token {
    fn is(&self, words: &[&str]) -> bool {
        matches!(self, Word(word) if words.contains(&word.as_str()))
    }

    fn is_block(&self) -> bool {
        matches!(self, Group(Delimiter::Brace, _))
    }
}

fn print(tokens: &[Token], text: &mut String) {
    for (at, token) in tokens.iter().enumerate() {
        match token {
            Word(word) if matches!(tokens[..at], [.., Word(_)]) => text.extend([" ", word]),
            Word(word) => text.push_str(word),
            Punct(punct) => text.push(*punct),
            Group(delimiter, contents) => {
                let [open, close] = match delimiter {
                    Delimiter::Brace => ['{', '}'],
                    Delimiter::Bracket => ['[', ']'],
                    _ => ['(', ')'],
                };
                text.push(open);
                print(contents, text);
                text.push(close);
            }
        }
    }
}
