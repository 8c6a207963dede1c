//! Breaks long lines of code between tokens.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How much further than its line a continuation is indented.
const HANGING: &str = "  ";

/// `text`, with no line wider than `width`. A token is split only if it does not fit on a line of its own.
pub fn wrap(text: &str, width: usize) -> String {
    let mut out = String::new();
    for line in text.split_inclusive('\n') {
        let code = line.trim_start_matches(' ');
        let (indent, mut rest) = (&line[..(line.len() - code.len()).min(width / 2)], code.trim_end_matches('\n'));
        let mut breaks =
            breaks(rest).into_iter().map(|(at, rank)| (code.trim_end_matches('\n').len() - at, rank)).peekable();
        let (mut prefix, mut is_comment) = (indent.to_owned(), false);
        loop {
            let fits = fitting(rest, width.saturating_sub(prefix.width()));
            if fits == rest.len() {
                break;
            }
            // The breaks are counted from the end of the line, which does not move.
            let mut candidates = Vec::new();
            while let Some(&(left, rank)) = breaks.peek().filter(|&&(left, _)| left + fits >= rest.len()) {
                candidates.extend((left < rest.len()).then(|| (rest.len() - left, rank)));
                breaks.next();
            }
            let best = candidates.iter().max_by_key(|&&(at, rank)| (2 * at > fits, std::cmp::Reverse(rank), at));
            let at = best.map_or(fits, |&(at, _)| at);
            out.extend([&prefix, rest[..at].trim_end(), "\n"]);
            is_comment |= rest[..at].contains(", //") || rest.starts_with("// ");
            (rest, prefix) = (rest[at..].trim_start(), [indent, if is_comment { "// " } else { "" }, HANGING].concat());
        }
        out.extend([&prefix, rest, &code[code.trim_end_matches('\n').len()..]]);
    }
    out
}

/// The length of the longest start of `text` that fits, which has at least one character.
fn fitting(text: &str, width: usize) -> usize {
    let mut used = 0;
    let mut too_wide = text.char_indices().filter(|&(at, c)| {
        used += c.width().unwrap_or(0);
        used > width && at > 0
    });
    too_wide.next().map_or(text.len(), |(at, _)| at)
}

/// The places at which `line` may be broken, each with a rank. A lower rank is a better place.
fn breaks(line: &str) -> Vec<(usize, usize)> {
    const IN_STRING: usize = usize::MAX;
    let (mut breaks, mut depth, mut is_in_string) = (Vec::new(), 0_usize, false);
    let mut chars = line.char_indices();
    while let Some((at, c)) = chars.next() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        match c {
            '\\' => _ = chars.next(),
            '"' if is_in_string || !(before.ends_with('\'') && after.starts_with('\'')) => is_in_string = !is_in_string,
            ' ' if is_in_string => breaks.push((at, IN_STRING)),
            _ if is_in_string => {}
            _ if before.ends_with('\'') && after.starts_with('\'') => {}
            ' ' if before.ends_with([',', ';']) || after.starts_with("&& ") || after.starts_with("|| ") => {
                breaks.push((at, 3 * depth));
            }
            ' ' if !after.starts_with('{') => breaks.push((at, 3 * depth + 2)),
            '.' if !before.ends_with('.') && after.starts_with(char::is_alphabetic) => {
                breaks.push((at, 3 * depth + if before.ends_with([')', '?']) { 1 } else { 5 }));
            }
            '(' | '[' | '{' => {
                depth += 1;
                breaks.extend((!after.starts_with([')', ']', '}'])).then_some((at + 1, 3 * depth + 1)));
            }
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    breaks
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn a_string_is_broken_last() {
        assert_eq!(wrap(r#"f(first, "a, b (c")"#, 14), "f(first,\n  \"a, b (c\")");
        assert_eq!(wrap(r#""one two three""#, 10), "\"one two\n  three\"");
    }

    #[test]
    fn a_comment_stays_a_comment() {
        assert_eq!(wrap("  S1, // and: a, b, c\n", 18), "  S1, // and: a,\n  //   b, c\n");
    }

    #[test]
    fn a_token_that_fits_nowhere_loses_nothing() {
        assert_eq!(wrap("准备就绪", 1), "准\n  备\n  就\n  绪");
    }
}
