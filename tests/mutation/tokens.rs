//! Mutations that know nothing of syntax, except that brackets must match.

use fastrand::Rng;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

const STRAY_TOKENS: &str = "yield_ yield_from try_ finally catch_exit raise GeneratorExit yield return break continue \
    let mut ref move async await unsafe const self Self _ x v1 r#type else if in for 'l1 'static ! ? ; , . .. & * = == \
    => -> :: | < > # @ 0 \"{x}\" \"{\" () [] {} #[cfg(any())] !() !{}";

pub fn mutate(mut tokens: TokenStream, rng: &mut Rng) -> TokenStream {
    for _ in 0..rng.u32(1..3) {
        let mut countdown = Some(rng.usize(..count(&tokens).max(1)));
        tokens = mutate_at(tokens, &mut countdown, rng);
    }
    tokens
}

fn count(tokens: &TokenStream) -> usize {
    let inside = |tree| if let TokenTree::Group(group) = tree { count(&group.stream()) } else { 0 };
    tokens.clone().into_iter().map(|tree| 1 + inside(tree)).sum()
}

fn mutate_at(tokens: TokenStream, countdown: &mut Option<usize>, rng: &mut Rng) -> TokenStream {
    let trees: Vec<TokenTree> = tokens.into_iter().collect();
    let mut mutated = TokenStream::new();
    for tree in &trees {
        let is_chosen = *countdown == Some(0);
        *countdown = countdown.and_then(|left| left.checked_sub(1));
        match tree {
            _ if is_chosen => mutated.extend(replacement(tree.clone(), &trees, rng)),
            TokenTree::Group(group) => {
                let inside = mutate_at(group.stream(), countdown, rng);
                mutated.extend([TokenTree::from(Group::new(group.delimiter(), inside))]);
            }
            _ => mutated.extend([tree.clone()]),
        }
    }
    mutated
}

fn replacement(tree: TokenTree, siblings: &[TokenTree], rng: &mut Rng) -> TokenStream {
    let strays: Vec<&str> = STRAY_TOKENS.split_whitespace().collect();
    let stray: TokenStream = rng.choice(strays).unwrap().parse().expect("it is a token");
    let delimiter = rng.choice([Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket]).unwrap();
    match (rng.u32(..7), tree) {
        (0, _) => TokenStream::new(),
        (1, _) => stray,
        (2, _) => rng.choice(siblings).cloned().into_iter().collect(),
        (3, tree) => [tree.clone(), tree].into_iter().collect(),
        (4, TokenTree::Group(group)) => group.stream(),
        (5, TokenTree::Group(group)) => TokenTree::from(Group::new(delimiter, group.stream())).into(),
        (_, tree) => stray.into_iter().chain([tree]).collect(),
    }
}
