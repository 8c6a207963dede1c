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

/// Whether to tell apart the few programs that [`text`] confuses. Any other has the same text under both.
#[derive(Clone, Copy, PartialEq)]
enum Rules {
    Loose,
    Exact,
}

/// The text that names a value, and that format 1 takes its fingerprint from.
pub fn text(tokens: TokenStream) -> String {
    text_under(Rules::Loose, tokens)
}

/// The text that the fingerprint is taken from.
pub fn exact_text(tokens: TokenStream) -> String {
    text_under(Rules::Exact, tokens)
}

fn text_under(rules: Rules, tokens: TokenStream) -> String {
    let mut text = String::new();
    print(&tidy(read(tokens, rules), false, rules), &mut text);
    text
}

fn read(stream: TokenStream, rules: Rules) -> Vec<Token> {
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
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(read(group.stream(), rules))
            }
            TokenTree::Group(group) => push_group(group.delimiter(), read(group.stream(), rules), &mut tokens, rules),
        }
    }
    tokens
}

fn push_group(delimiter: Delimiter, contents: Vec<Token>, tokens: &mut Vec<Token>, rules: Rules) {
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
    let mut contents = tidy(contents, delimiter == Delimiter::Parenthesis && !is_called, rules);
    if let (Delimiter::Parenthesis, [Group(Delimiter::Parenthesis, inner)]) = (delimiter, &mut contents[..])
        && !inner.is_empty()
        && !inner.contains(&Punct(','))
    {
        contents = std::mem::take(inner);
    }
    tokens.push(Group(delimiter, contents));
}

/// Tidies the contents of a group. In a tuple of one, the comma has a meaning.
fn tidy(tokens: Vec<Token>, may_be_tuple: bool, rules: Rules) -> Vec<Token> {
    let has_arms = tokens.windows(2).any(|pair| pair == [Punct('='), Punct('>')]);
    let mut kept = Vec::new();
    let mut starts_arm = has_arms;
    let tokens = sort_imports(tokens, rules);
    let grouping = if rules == Rules::Exact { grouping_braces(&tokens) } else { Vec::new() };
    for (at, token) in tokens.into_iter().enumerate() {
        let is_arm_body = matches!(kept[..], [.., Punct('='), Punct('>')]);
        let is_leading_bar = starts_arm && token == Punct('|');
        starts_arm = has_arms && (token == Punct(',') || is_arm_body && token.is_block());
        match token {
            Group(Delimiter::Brace, mut body)
                if (is_arm_body || kept.last() == Some(&Punct('|')))
                    && !body.contains(&Punct(';'))
                    && grouping.binary_search(&at).is_err() =>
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

/// What a `|` is part of.
#[derive(Clone, Copy, PartialEq)]
enum Bar {
    OpensParameters,
    ClosesParameters,
    Operator,
    SecondOfOr,
}

/// The positions of the braces that look like a closure's or an arm's whole body, but group an operand.
fn grouping_braces(tokens: &[Token]) -> Vec<usize> {
    let (mut positions, mut previous_bar, mut in_parameters) = (Vec::new(), None, false);
    for (at, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..at], &tokens[at + 1..]);
        let follows_arrow = matches!(before, [.., Punct('='), Punct('>')]);
        let could_group = match (previous_bar, after) {
            (Some(Bar::ClosesParameters | Bar::SecondOfOr), [] | [Punct(',' | ';'), ..]) => false,
            (Some(_), _) => true,
            (None, [Punct('.'), Word(_), ..] | [Punct('?'), ..]) => follows_arrow,
            (None, _) => false,
        };
        positions.extend((could_group && token.is_block_with_operator()).then_some(at));
        // A pattern's leading bar opens nothing.
        in_parameters &= !follows_arrow;
        previous_bar = (*token == Punct('|')).then(|| match previous_bar {
            _ if in_parameters => Bar::ClosesParameters,
            Some(Bar::Operator) => Bar::SecondOfOr,
            _ if ends_with_operand(before) => Bar::Operator,
            _ => Bar::OpensParameters,
        });
        in_parameters = previous_bar.map_or(in_parameters, |bar| bar == Bar::OpensParameters);
    }
    positions
}

fn ends_with_operand(tokens: &[Token]) -> bool {
    match tokens {
        [] | [.., Punct('#'), Group(..)] | [.., Punct('\''), Word(_)] => false,
        [.., Punct(last)] => *last == '?',
        [.., last] => !last.is_block() && !last.is(&["async", "break", "move", "mut", "return", "static", "yield"]),
    }
}

/// Replaces a block's `use` declarations with one at its head, which lists what they say in sorted order.
fn sort_imports(tokens: Vec<Token>, rules: Rules) -> Vec<Token> {
    let (mut tokens, mut paths, mut rest) = (tokens.into_iter().peekable(), Vec::new(), Vec::new());
    while let Some(token) = tokens.next() {
        if token.is(&["use"]) && tokens.peek() != Some(&Punct('<')) {
            let tree: Vec<Token> = tokens.by_ref().take_while(|token| *token != Punct(';')).collect();
            collect_paths(&tree, &[], &mut paths);
        } else {
            rest.push(token);
        }
    }
    let mut listed: Vec<String> = match rules == Rules::Exact && are_told_apart_by_order(&paths) {
        true => paths.iter().map(|path| path.join("::")).collect(),
        false => paths.into_iter().flatten().filter(|word| word != "*").collect(),
    };
    listed.sort();
    listed.dedup();
    let import = (!listed.is_empty()).then(|| [Word(format!("use {}", listed.join(" "))), Punct(';')]);
    import.into_iter().flatten().chain(rest).collect()
}

/// Adds the words of each thing that `tree` imports, such as `a`, `b`, `as`, `c`.
fn collect_paths(tree: &[Token], prefix: &[String], paths: &mut Vec<Vec<String>>) {
    for branch in tree.split(|token| *token == Punct(',')) {
        let mut path = prefix.to_vec();
        for token in branch {
            match token {
                Word(word) if word != "self" => path.push(word.clone()),
                Punct('*') => path.push("*".into()),
                Group(_, branches) => collect_paths(branches, &path, paths),
                _ => {}
            }
        }
        if !matches!(branch.last(), Some(Group(..))) {
            paths.push(path);
        }
    }
}

/// Whether the same words could be arranged to import something else: under another name, or from another module.
/// The standard library's modules do not trade names.
fn are_told_apart_by_order(paths: &[Vec<String>]) -> bool {
    let renames = |path: &Vec<String>| matches!(&path[..], [.., word, name] if word == "as" && name != "_");
    let is_standard = |path: &Vec<String>| path.first().is_some_and(|root| ["std", "core", "alloc"].contains(&&**root));
    let mut modules = paths.iter().map(|path| path.split_last().map(|(_, module)| module));
    let first_module = modules.next();
    paths.iter().any(renames) || !paths.iter().all(is_standard) && modules.any(|module| Some(module) != first_module)
}

impl Token {
    fn is(&self, words: &[&str]) -> bool {
        matches!(self, Word(word) if words.contains(&word.as_str()))
    }

    fn is_block_with_operator(&self) -> bool {
        let Group(Delimiter::Brace, contents) = self else { return false };
        match &contents[..] {
            [only] => only.is_block_with_operator(),
            [Punct('!'), ..] => true,
            _ => {
                contents.windows(2).any(|pair| pair == [Punct('.'), Punct('.')])
                    || contents
                        .iter()
                        .any(|token| token.is(&["as"]) || matches!(token, Punct(c) if "+-*/%^&|<>=".contains(*c)))
            }
        }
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
