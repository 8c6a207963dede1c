//! One text holds a body and its plain twin. Marks show where they differ.

/// The marks around a returned value.
pub const RETURNED: [char; 2] = ['‹', '›'];

/// Stands for an `$expression` of a macro that writes the whole generator, which rustc passes on as an invisible group.
pub const GROUPED: &str = "GROUPED";

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Generator,
    Plain,
}

/// Keeps one half of each `⟦generator¦plain⟧`.
pub fn side_of(text: &str, side: Side) -> String {
    let mut owner = None;
    let keeps = |letter: &char| {
        owner = match letter {
            '⟦' => Some(Side::Generator),
            '¦' => Some(Side::Plain),
            '⟧' => None,
            _ => return owner.is_none_or(|owner| owner == side),
        };
        false
    };
    text.chars().filter(keeps).collect()
}

pub fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len()))
}

/// Parentheses are left out where they are surely not needed, so that the compiler meets both spellings.
pub fn needs_parentheses(before: &str, expression: &str, after: &str) -> bool {
    let expression = side_of(expression, Side::Generator);
    let is_delimited = (before.trim_end().ends_with(['(', '[', ',', RETURNED[0]]) || before.ends_with(" = "))
        && after.starts_with([')', ']', ',', ';', RETURNED[1]]);
    let mut depth = 0;
    let is_compound = expression.chars().any(|letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && " !*&".contains(letter) && !expression.starts_with("yield_!")
    });
    is_compound && !is_delimited
}
