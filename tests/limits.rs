//! Large bodies build and run, and past each limit they are refused before a stack overflows. Each goes through a real
//! rustc, in which the macro is a debug build.

#[expect(dead_code, reason = "these cases are not split into batches")]
#[path = "seeded/batch.rs"]
mod batch;

/// The text of `piece` for each number below `count`.
fn each(count: u32, piece: impl Fn(u32) -> String) -> String {
    (0..count).map(piece).collect()
}

fn in_sequence(count: u32) -> String {
    each(count, |n| format!("yield_!({n});"))
}

fn in_ifs(count: u32) -> String {
    each(count, |n| format!("if {n} % x == 0 {{ yield_!({n}); }}"))
}

fn in_loops(loops: u32, yields: u32) -> String {
    each(loops, |_| format!("for _turn in 0..2 {{ {} }}", in_sequence(yields)))
}

fn in_arms(count: u32) -> String {
    format!("for n in 0..{count} {{ match n {{ {} _ => {{}} }} }}", each(count, |n| format!("{n} => yield_!({n}),")))
}

fn in_else_ifs(count: u32) -> String {
    let branches = each(count, |n| format!("if n + x == {n} + x && n.min(9) < 10 {{ yield_!({n}); }} else "));
    format!("for n in 0..{count}u32 {{ {branches} {{}} }}")
}

fn in_guards(count: u32) -> String {
    format!("match x {{ {} _ => {{}} }}", each(count, |n| format!("_ if {{ yield_!({n}); false }} => {{}}")))
}

fn in_cleanups(count: u32) -> String {
    each(count, |n| format!("finally!({{ yield_!({}); }});", count - 1 - n))
}

fn nested(depth: usize) -> String {
    format!("{} yield_!(0); {}", "if x > 0 {".repeat(depth), "}".repeat(depth))
}

fn chained(link: &str, count: usize) -> String {
    format!("let _ = 0 + {{ yield_!(0); x }} {};", link.repeat(count))
}

/// For each body, what it yields when `x` is 2, or rustc's errors.
fn run(attribute: &str, bodies: impl IntoIterator<Item = String>) -> Vec<Result<Vec<u32>, String>> {
    let program = |body| {
        format!(
            "#[gen_runtime::{attribute}] fn large(x: u32) -> impl Iterator<Item = u32> {{ {body} }}
            pub fn run() {{ print!(\"{{:?}}\", Vec::from_iter(large(2))); }}"
        )
    };
    let outputs = batch::run(2024, "", (0..).zip(bodies.into_iter().map(program)));
    outputs.into_values().map(|output| Ok(serde_json::from_str(&output?).unwrap())).collect()
}

fn assert_yields(attribute: &str, cases: Vec<(String, Vec<u32>)>) {
    let (bodies, expected): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for (index, (items, expected)) in run(attribute, bodies).into_iter().zip(expected).enumerate() {
        assert_eq!(items, Ok(expected), "case {index}");
    }
}

fn below(count: u32) -> Vec<u32> {
    (0..count).collect()
}

fn many_yields(count: u32) -> Vec<(String, Vec<u32>)> {
    vec![
        (in_sequence(count), below(count)),
        (in_ifs(count), (0..count).step_by(2).collect()),
        (in_loops(1, count), below(count).repeat(2)),
        (in_loops(10, count / 10), below(count / 10).repeat(20)),
    ]
}

#[test]
fn both_back_ends_take_250_yields_of_each_shape() {
    for attribute in ["generator", "generator(pinned)"] {
        assert_yields(attribute, many_yields(250));
        assert_yields(attribute, vec![(in_arms(250), below(250)), (in_else_ifs(250), below(250))]);
    }
}

#[test]
fn a_body_may_reach_each_limit() {
    assert_yields("generator", many_yields(1000));
    let cases = vec![
        (nested(126), below(1)),
        (chained("+ x", 585), below(1)),
        (in_else_ifs(585), below(585)),
        (in_guards(60), below(60)),
        (in_cleanups(100), below(100)),
    ];
    assert_yields("generator", cases);
}

#[test]
fn past_a_limit_the_one_error_states_it() {
    let (nesting, chain, wrappers) = ("can nest 128 deep", "can chain 600 operations", "can have 100 `finally!`");
    let cases = [
        (in_sequence(1001), "can have 1000 yields"),
        (in_sequence(5000), "can have 1000 yields"),
        (in_arms(400), "too many branches yield"),
        (in_arms(1000), "too many branches yield"),
        (in_guards(100), "too many branches yield"),
        (in_guards(1000), wrappers),
        (in_cleanups(101), wrappers),
        (in_cleanups(1000), wrappers),
        (nested(127), nesting),
        (nested(500), nesting),
        (format!("let _: {}u8{};", "Option<".repeat(500), ">".repeat(500)), nesting),
        (in_else_ifs(601), chain),
        (chained("+ x", 601), chain),
        (chained(".min(x)", 3000), chain),
        (chained(" as u32", 3000), chain),
        (chained("<< x", 3000), chain),
        (chained("[0]", 3000), chain),
        ("x = ".repeat(1500) + "x;", chain),
        ("return ".repeat(700), chain),
    ];
    let (bodies, limits): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    for (index, (output, limit)) in run("generator", bodies).into_iter().zip(limits).enumerate() {
        let errors = output.expect_err("it should be refused");
        let headlines: Vec<_> = errors.lines().filter(|line| line.starts_with("error")).collect();
        assert!(matches!(headlines[..], [only] if only.contains(limit)), "case {index}: {headlines:?}");
    }
}
