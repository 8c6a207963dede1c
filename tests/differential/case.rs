//! Compiles each body twice, as a generator and as a plain function, and has the harness compare the two.

use crate::batch;
use crate::body::{Function, Shape};
use crate::seeded::Failure;

/// What the forms mean in a plain function. A yield's operand is a statement of its own, and a consumer that has had
/// enough makes the function return.
const PLAIN_FORMS: &str = "
macro_rules! yield_ {
    ($item:expr) => {{ let item = $item; if !receive(Item::value(item).unwrap()) { return Exit::STOPPED; } INPUT }};
}
macro_rules! yield_from { ($items:expr) => { for item in $items { yield_!(item); } }; }
macro_rules! raise { ($error:expr) => { return Err(From::from($error)) }; }";

/// How many traces agreed, and the functions that differ or do not build.
pub fn compare(functions: &[Function]) -> (u64, Vec<Failure>) {
    let values = format!("mod values {{ {} }}", include_str!("harness/values.rs"));
    let harness = include_str!("harness/mod.rs").replace("mod values;", &values);
    let (mut traces, mut failures) = (0, Vec::new());
    for edition in [2024, 2021] {
        let functions: Vec<&Function> = functions.iter().filter(|it| it.setting.edition == edition).collect();
        for functions in functions.chunks(batch::SIZE) {
            let outputs = batch::run(edition, &harness, functions.iter().map(|it| (it.seed, source(it))));
            for function in functions {
                match &outputs[&function.seed] {
                    Ok(count) => traces += count.trim().parse::<u64>().expect("a case prints its number of traces"),
                    Err(problem) => failures.push(Failure {
                        seed: function.seed,
                        source: function.generator(),
                        problem: format!("in edition {edition}:\n{problem}"),
                    }),
                }
            }
        }
    }
    (traces, failures)
}

fn source(function: &Function) -> String {
    let (generator, plain) = (function.generator(), function.plain());
    let (open, close, path) = if function.is_method() { ("impl Record {", "}", "Record::") } else { ("", "", "") };
    let seed = function.seed;
    let arguments: String = function.parameters.iter().map(|parameter| format!("{}, ", parameter.argument)).collect();
    let ignored: String = function.parameters.iter().map(|parameter| format!("_: {}, ", parameter.ty)).collect();
    let (subject, input) = match function.setting.shape {
        Shape::Items | Shape::Results => ("Iterated", "()"),
        Shape::Protocol => ("Resumed", "input()"),
    };
    let forms = PLAIN_FORMS.replace("INPUT", input);
    format!(
        "{open}
{generator}
{close}
{forms}
{open}
{plain}
{close}
fn unstarted({ignored}) {{}}
pub fn run() {{
    compare(&Case {{
        generator: |lent| Box::new({subject}({path}generator_{seed}({arguments}))),
        plain: |lent| {path}plain_{seed}({arguments}).ending(),
        unstarted: |lent| unstarted({arguments}),
    }});
}}"
    )
}
