//! What counts as an edit of a body.

use std::io::Write;
use std::process::{Command, Stdio};

use gen_compiler::Edition;

/// The value of a constant in the expansion of a generator.
fn constant(name: &str, source: &str) -> String {
    let compiled = gen_compiler::compile(quote::quote!(), source.parse().unwrap(), Edition::E2024, &|_| true).unwrap();
    let expansion = compiled.function.to_string();
    let (_, declared) = expansion.split_once(&format!("const {name}")).unwrap();
    declared.split('"').nth(1).unwrap().to_owned()
}

fn fingerprint(source: &str) -> String {
    constant("FINGERPRINT", source)
}

fn function(body: &str) -> String {
    format!("fn job(n: u32) -> impl Iterator<Item = u32> + Snapshot {{ {body} }}")
}

fn rustfmt(source: &str, config: &str) -> String {
    let mut command = Command::new("rustfmt");
    command.args(["--edition", "2024", "--config", config]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

const UNTIDY: &str = r#"
    use std::{mem::swap, cmp::{min}};
    use core::iter::{self};
    #[derive(Debug)] #[derive(Clone)] struct Point { horizontal: u32, vertical: u32 }
    fn same<T,>(value: T,) -> T where T: Copy { value }
    let scale = |factor: u32| { factor * n };;
    let describe = |point: Point| match point { Point { horizontal: 0, .. } => { "axis" } _ => "elsewhere" };
    let lengthy = |first_operand: u32, second_operand: u32| first_operand * second_operand + first_operand;
    let numbers = vec!(1, 2, 3,);
    let single = ((n),);
    let text = "first \
                second";
    for number in numbers {
        match ((number + n)) {
            | 0 | 1 => { yield_!(scale(number)) },
            2 => { continue }
            3 => return,
            4 => if n > 1 { break } else { swap(&mut 1, &mut 2) }
            5 => yield_!(lengthy(min(number, 1_000_000_000), iter::once(number).count() as u32)),
            _ => { { yield_!(same(Point { horizontal: number, vertical: single.0, }.vertical)) } }
        }
    };
    finally!({ match n { 0 => { println!("{}", text,) } _ => drop(describe) } });
    while n > 9 { return };
"#;

#[test]
fn rustfmt_makes_no_edit_at_any_width() {
    let source = function(UNTIDY);
    for width in [50, 70, 100, 200] {
        for style in ["style_edition=2021", "style_edition=2024,match_block_trailing_comma=true"] {
            let formatted = rustfmt(&source, &format!("max_width={width},{style}"));
            assert_ne!(formatted, source);
            assert_eq!(fingerprint(&formatted), fingerprint(&source), "{formatted}");
        }
    }
}

#[test]
fn comments_lints_visibility_and_bounds_are_no_edit() {
    let dressed = "/// Counts.
        #[inline]
        pub fn job(n: u32,) -> impl Iterator<Item = u32> + Snapshot + Send {
            //! More.
            /** The limit. */ #[allow(unused)] const LIMIT: u32 = 1; // One.
            yield_!(/* all of it */ n);
        }";
    assert_eq!(fingerprint(dressed), fingerprint(&function("const LIMIT: u32 = 1; yield_!(n);")));
}

#[test]
fn a_change_of_meaning_is_an_edit() {
    let pairs = [
        ("yield_!(n + 1);", "yield_!(n + 2);"),
        ("let a = n; yield_!(a);", "let b = n; yield_!(b);"),
        ("yield_!((n + 1) * 2);", "yield_!(n + 1 * 2);"),
        ("yield_!(1); yield_!(2);", "yield_!(2); yield_!(1);"),
        ("let x = (n,); yield_!(1);", "let x = (n); yield_!(1);"),
        ("f((1, 2)); yield_!(1);", "f(1, 2); yield_!(1);"),
        ("f(\"a b\"); yield_!(1);", "f(\"a  b\"); yield_!(1);"),
        ("if n > 1 { f(); yield_!(1); }", "if n > 1 { f(); } yield_!(1);"),
        ("match n { 0 => f(n | 1), _ => yield_!(1) }", "match n { 0 => f(n || 1), _ => yield_!(1) }"),
        ("use a::{min as lo, max as hi}; yield_!(lo(1));", "use a::{min as hi, max as lo}; yield_!(lo(1));"),
        ("use a::f; use b::g; yield_!(f(g));", "use a::g; use b::f; yield_!(f(g));"),
        ("use a::*; use b::f; yield_!(f(g));", "use a::f; use b::*; yield_!(f(g));"),
        ("yield_!(a || {b || c} && d);", "yield_!(a || b || c && d);"),
        ("yield_!(a | {b == c});", "yield_!(a | b == c);"),
        ("yield_!(a || b | {c && d});", "yield_!(a || b | c && d);"),
        ("yield_!(a | {{b + c}} * d);", "yield_!(a | b + c * d);"),
        ("yield_!(f(|x| {x + 1} * 2));", "yield_!(f(|x| x + 1 * 2));"),
        ("yield_!(match n { _ => {n + 1}.pow(2) });", "yield_!(match n { _ => n + 1 .pow(2) });"),
        ("use a::f; yield_!(f());", "use b::f; yield_!(f());"),
    ];
    for (before, after) in pairs {
        assert_ne!(fingerprint(&function(before)), fingerprint(&function(after)), "{after}");
    }
    assert_ne!(fingerprint(&function("yield_!(1);")), fingerprint(&function("yield_!(1);").replace("n: u32", "n: u8")));
}

#[test]
fn a_body_that_format_1_told_from_its_edits_keeps_its_fingerprint() {
    let bodies = [
        UNTIDY,
        "use a::{f, g}; yield_!(f(g));",
        "use Colour::*; yield_!(Red);",
        "use std::fmt::Write as _; use std::mem::swap; yield_!(1);",
        "yield_!(a || {b} && d);",
        "yield_!(f(|| { a + b }, move |x, y: Vec<u8>| { x * 2 }, |a| |b| { a - b }));",
        "yield_!(match n { | 0 => |x| { x + 1 }, _ => { n - 1 } });",
    ];
    for source in bodies.map(function) {
        assert_eq!(fingerprint(&source), constant("FORMAT_1_FINGERPRINT", &source), "{source}");
    }
}

#[test]
fn renamed_imports_may_be_reordered() {
    let [before, after] = ["use a::{min as lo, max as hi};", "use a::max as hi; use a::{min as lo};"]
        .map(|imports| fingerprint(&function(&format!("{imports} yield_!(lo(hi));"))));
    assert_eq!(before, after);
}
