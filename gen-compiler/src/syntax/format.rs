//! Finds the variables that a format string captures.

use std::ops::Range;

/// The byte ranges of the names in `{name}`, `{:name$}` and `{:.name$}`.
pub fn captures(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut position = 0;
    while let Some(open) = text[position..].find('{').map(|offset| position + offset + 1) {
        if text[open..].starts_with('{') {
            position = open + 1;
            continue;
        }
        let Some(close) = closing_brace(&text[open..]).map(|offset| open + offset) else { break };
        let colon = text[open..close].find(':').map_or(close, |offset| open + offset);
        let argument = open..open + text[open..colon].trim_end().len();
        if is_name(&text[argument.clone()]) {
            found.push(argument);
        }
        for (dollar, _) in text[colon..close].match_indices('$') {
            let before = &text[colon..colon + dollar];
            let word = &before[before.trim_end_matches(is_name_char).len()..];
            let name = word.trim_start_matches(|c: char| c.is_ascii_digit());
            if is_name(name) {
                found.push(colon + dollar - name.len()..colon + dollar);
            }
        }
        position = close + 1;
    }
    found
}

/// The brace that ends a placeholder. One before an alignment is the fill, as in `{:}<5}`.
fn closing_brace(placeholder: &str) -> Option<usize> {
    let is_fill = |at: usize| placeholder[..at].ends_with(':') && placeholder[at + 1..].starts_with(['<', '^', '>']);
    placeholder.match_indices('}').map(|(at, _)| at).find(|&at| !is_fill(at))
}

fn is_name_char(c: char) -> bool {
    unicode_ident::is_xid_continue(c)
}

fn is_name(word: &str) -> bool {
    word != "_" && word.chars().all(is_name_char) && word.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c))
}

#[cfg(test)]
mod tests {
    fn names(text: &str) -> Vec<&str> {
        super::captures(text).into_iter().map(|at| &text[at]).collect()
    }

    #[test]
    fn finds_values_widths_and_precisions() {
        assert_eq!(names("{a} {{b}} {é:>0w$.p$} {0:1$} {} {c:?} {:}<d$} {"), ["a", "é", "w", "p", "c", "d"]);
        assert_eq!(names("{नमस्ते} {a·b} {½}"), ["नमस्ते", "a·b"]);
    }
}
