//! The templates that bodies are made from. The harness defines what they call.
//!
//! | hole | what it writes |
//! |---|---|
//! | `$int`, `$guard`, .. | an expression of that [`Kind`]. `any` is random, but one kind in a template |
//! | `$temp:kind` | the same, but never a bare place |
//! | `$see:kind`, `$mut:kind` | a place, which is borrowed until the template ends |
//! | `$local:kind` | as `$see`, but a bare name, and if possible one that shadows another |
//! | `$own:kind`, `$owned:kind`, `$part:kind` | a place that moves: any, one that can be assigned, or a field |
//! | `$lent:kind` | a field of the caller's value, which may stay borrowed across a yield |
//! | `$set:kind` | a place that `$init` will assign |
//! | `$read:kind`, `$later` | a `Copy` place, and a number whose evaluation changes it, by changing `$that` |
//! | `$let:kind` | a binding, which `$bind` brings into scope |
//! | `$name:kind`, `$var:kind`, `$over:kind` | the same, but never `mut`, always `mut`, or shadowing a local |
//! | `$late:kind` | a binding that has no value until `$init` |
//! | `$it` | the last place or binding again |
//! | `$n`, `$yield`, `$stmts`, `$block` | a new number, a yield, statements, the same in braces |
//! | `$item` | what makes an item of the number in parentheses after it |
//! | `$exit`, `$break` | any jump, or one to the end of the innermost loop or labeled block |
//! | `$loop:kind`, `$label:kind` | the label of a loop or a block. The kind of its value is optional |
//! | `$laps` | the body of a `for` |
//! | `$again` | the assignments that a loop needs before its next lap |
//! | `$try`, `$try:own`, `$catch` .. `$handled` | `try_!`, the same with an error type, or `catch_exit!` |
//! | `$parameters`, `$arguments` | those of another function like this one, and of a call to either |
//! | `$grouped` | a number from a macro that writes the whole generator |
//!
//! Other holes write nothing, and only tell the writer about the text around them:
//!
//! | hole | meaning |
//! |---|---|
//! | `$when:condition` | the template needs this setting or context |
//! | `$rare:enum`, `$rare:both` | that back end may refuse the template. It still may not get it wrong |
//! | `$rare:hidden` | the enum may, and so may the pinned back end where it must intercept a macro's error |
//! | `$in` .. `$out` | a scope |
//! | `$fork` .. `$or` .. `$join` | branches |
//! | `$test`, `$leave`, `$end` | a loop's body starts; control may leave the loop or block here; it is over |
//! | `$freeze` .. `$thaw` | no local changes or moves |
//! | `$seal` .. `$thaw` | the same, and nothing yields, jumps or panics |
//! | `$apart` .. `$thaw` | the same, and no earlier local is used |
//! | `$recursion` | the function calls itself |
//! | `$define:name` | the function needs this one of the [`DEFINITIONS`] |
//! | `$unsafe`, `$borrower`, `$cleanup` | it has `unsafe`, a local that can only be freed early, or a `finally!` |
//!
//! `⟦one¦other⟧` is `one` in the generator and `other` in its plain twin. `‹value›` is a returned value.

mod calls;
mod closures;
mod expressions;
mod function;
mod handlers;
mod interrupted;
mod macros;
mod names;
mod order;
mod patterns;
mod statements;

pub use expressions::{ANY_EXPRESSIONS, expressions};
pub use function::*;
pub use order::LATER_OPERANDS;
pub use statements::*;

use super::kind::Kind;

pub type Templates = &'static [&'static str];

/// Templates that only some bodies have.
pub struct Topic {
    /// Each is written at the top of the body, if it fits.
    pub openings: Templates,
    pub statements: Templates,
    pub expressions: &'static [(Kind, Templates)],
}

pub const TOPICS: &[Topic] = &[
    calls::DELEGATES,
    calls::POINTERS,
    closures::TOPIC,
    handlers::TOPIC,
    handlers::TOPIC,
    interrupted::TOPIC,
    macros::TOPIC,
    macros::AFTER_FINALLY,
    names::TOPIC,
    names::TOPIC,
    order::TOPIC,
    order::TOPIC,
    patterns::TOPIC,
];

/// Where a definition goes. The compiler sees only an attribute.
#[derive(Clone, Copy, PartialEq)]
pub enum Site {
    Module,
    Attribute,
    /// Before the `gen_block!`.
    Body,
}

/// What would change the meaning of other bodies, if they all had it.
pub const DEFINITIONS: &[(&str, Site, &str)] = &[
    ("tracked", Site::Attribute, "#[track_caller]"),
    ("outer", Site::Body, "macro_rules! outer { () => { count += 1 }; }"),
    ("dbg", Site::Module, "macro_rules! dbg { ($value:expr) => { $value.peek() }; }"),
    ("todo", Site::Module, "macro_rules! todo { () => { note(0) }; }"),
    ("eprintln", Site::Module, "macro_rules! eprintln { ($text:expr, $a:expr, $b:expr) => { mix($b, $a) }; }"),
    (
        "vec",
        Site::Module,
        "macro_rules! vec { ($one:expr) => { std::vec![$one.clone()] }; ($($all:tt)*) => { std::vec![$($all)*] }; }",
    ),
];

/// The templates of the statements, and those of the topics.
pub fn all_templates() -> Vec<&'static str> {
    let of_topic = |topic: &Topic| topic.expressions.iter().map(|&(_, table)| table).chain([topic.statements]);
    let tables = [SIMPLE_STATEMENTS, DECLARATIONS, CHANGES, BRANCHES, LOOPS, EXITS, ANY_EXPRESSIONS, LATER_OPERANDS];
    tables.into_iter().chain(TOPICS.iter().flat_map(of_topic)).flatten().copied().collect()
}
