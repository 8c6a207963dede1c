//! Compiles each body twice, as a generator and as a plain function, and has the harness compare the two.

use std::sync::Mutex;
use std::thread;

use crate::batch;
use crate::body::text::GROUPED;
use crate::body::{Form, Function, Shape};
use crate::seeded::Failure;

/// Macros that hide a jump from the compiler.
const HIDDEN_JUMPS: &str = "
use gen_runtime::genexpr;
macro_rules! bail { ($code:expr) => { return Err(Fault($code)) }; }
macro_rules! checked { ($result:expr) => { $result? }; }
macro_rules! quit { () => { return }; }";

/// What the forms mean in a plain function. A yield's operand is a statement of its own. A handler redefines `raised!`,
/// `thrown!` or `closed!`, which otherwise make the function return.
const PLAIN_FORMS: &str = "
macro_rules! raised { ($error:expr) => { return Err($error) }; }
macro_rules! thrown { ($error:expr) => { return THROW }; }
macro_rules! closed { ($exit:expr) => { return Exit::STOPPED }; }
macro_rules! yield_ {
    ($item:expr) => {{
        let item = $item;
        match receive(Item::value(item).unwrap()) {
            Reply::Resume => INPUT,
            Reply::Throw => thrown!(THROWN),
            Reply::Close => closed!(GeneratorExit),
            Reply::Abandon => return Exit::STOPPED,
        }
    }};
}
macro_rules! aside { () => {{ receive(ASIDE); INPUT }}; }
macro_rules! yield_from { ($items:expr) => { for item in $items { yield_!(item); } }; }
macro_rules! recurse {
    ($call:expr) => {{
        let was_listening = is_listening();
        $call;
        if is_abandoned() { return Exit::STOPPED; }
        if was_listening && !is_listening() { closed!(GeneratorExit); }
    }};
}
macro_rules! raise { (GeneratorExit) => { closed!(GeneratorExit) }; ($error:expr) => { raised!(Fault::from($error)) }; }
macro_rules! tried { ($result:expr) => { match $result { Ok(value) => value, Err(error) => raise!(error) } }; }
macro_rules! try_ { ($error:ty, $infallible:block) => { Ok::<_, $error>($infallible) }; }
macro_rules! finally { ($block:block) => { let _finally = Finally(|| $block); }; }
macro_rules! genexpr {
    ($item:tt for $each:tt in $items:tt if $test:tt) => {
        IntoIterator::into_iter($items).filter_map(move |$each| if $test { let item = $item; Some(item) } else { None })
    };
}
macro_rules! bail { ($code:expr) => { raised!(Fault($code)) }; }
macro_rules! checked { ($result:expr) => { tried!($result) }; }
macro_rules! quit { () => { return Some(()) }; }";

const GROUPED_VALUE: &str = "guard(1).peek() + 2";

#[derive(Default)]
pub struct Report {
    pub agreed: usize,
    pub traces: u64,
    /// How many were refused, of those that may be.
    pub refused: usize,
    pub failures: Vec<Failure>,
}

pub fn compare(functions: &[Function]) -> Report {
    // A refusal makes its whole batch build again, so those that may be refused are kept together.
    let group = |function: &Function| (function.may_be_refused(), function.setting.edition);
    let mut functions: Vec<&Function> = functions.iter().collect();
    functions.sort_by_key(|function| group(function));
    let batches = functions.chunk_by(|a, b| group(a) == group(b)).flat_map(|group| group.chunks(batch::SIZE));
    let (batches, report, harness) = (Mutex::new(batches), Mutex::default(), harness());
    let next = || batches.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next).for_each(|batch| compare_batch(batch, &harness, &report)));
        }
    });
    report.into_inner().unwrap()
}

fn compare_batch(functions: &[&Function], harness: &str, report: &Mutex<Report>) {
    let edition = functions[0].setting.edition;
    let cases = functions.iter().map(|function| (function.seed, source(function)));
    let (outputs, unbuilt) = batch::run_those_that_build(edition, harness, cases);
    let twins = functions.iter().filter(|function| unbuilt.contains_key(&function.seed));
    let twins = twins.map(|function| (function.seed, twin_alone(function)));
    let (_, invalid) = batch::run_those_that_build(edition, harness, twins);

    let mut report = report.lock().unwrap();
    for function in functions {
        let seed = function.seed;
        let problem = match (outputs.get(&seed), unbuilt.get(&seed), invalid.get(&seed)) {
            (Some(Ok(count)), ..) => {
                report.agreed += 1;
                report.traces += count.trim().parse::<u64>().expect("a case prints its number of traces");
                continue;
            }
            (Some(Err(difference)), ..) => format!("it is wrong:\n{difference}"),
            (.., Some(errors)) => format!("the plain twin does not build:\n{errors}"),
            (_, Some(errors), _) if errors.contains(" panicked\n") => format!("the macro panicked:\n{errors}"),
            (_, Some(errors), _) if !function.may_be_refused() => {
                format!("it is refused:\n{errors}")
            }
            _ => {
                report.refused += 1;
                continue;
            }
        };
        let source = function.surroundings() + &function.generator();
        report.failures.push(Failure { seed, source, problem: format!("in edition {edition} {problem}") });
    }
}

/// The harness as one file.
fn harness() -> String {
    let modules = [
        ("consumer", include_str!("harness/consumer.rs")),
        ("copies", include_str!("harness/copies.rs")),
        ("macros", include_str!("harness/macros.rs")),
        ("oddities", include_str!("harness/oddities.rs")),
        ("table", include_str!("../seeded/table.rs")),
        ("values", include_str!("harness/values.rs")),
    ];
    modules.iter().fold(include_str!("harness/mod.rs").to_owned(), |harness, (name, text)| {
        harness.replace(&format!("mod {name};"), &format!("mod {name} {{\n{text}}}"))
    })
}

/// All the methods of a batch belong to one type, so each case needs names of its own.
fn numbered(source: &str, function: &Function) -> String {
    let seed = function.seed;
    source.replace("subject(", &format!("subject_{seed}(")).replace("twin(", &format!("twin_{seed}("))
}

fn twin_alone(function: &Function) -> String {
    let source = [function.surroundings(), decoy(function), twin(function)].concat();
    numbered(&format!("{source}\nconst CALLS: u32 = 0; pub fn run() {{}}"), function)
}

fn source(function: &Function) -> String {
    let arguments: String = function.parameters.iter().map(|parameter| format!("{}, ", parameter.argument)).collect();
    let (subject, twin_path) = match function.setting.form {
        Form::TraitMethod => ("Subjects::subject", "Record::twin"),
        _ if function.setting.is_method => ("Record::subject", "Record::twin"),
        _ => ("subject", "twin"),
    };
    let subject = match function.setting.shape {
        Shape::Items | Shape::Results => format!("Iterated({subject}({arguments}))"),
        Shape::Protocol => format!("Resumed({subject}({arguments}))"),
        Shape::Outcome => format!("Resumed({subject}({arguments}).map_return(settle))"),
    };
    let mut thens = "Then::Drop, Then::Fold, Then::Search, Then::Collect, ".to_owned();
    if function.setting.has_protocol() {
        thens += "Then::Close, Then::Throw, ";
    }
    // A consumer's panic may pass through the body, or drop it from outside. Only the second runs its cleanup.
    if !function.notes.has_cleanup {
        thens += "Then::FoldAndPanic";
    }
    let case = format!(
        "Case {{ generator: |lent| Box::new({subject}), plain: |lent| ended({twin_path}({arguments})), \
        unstarted: |lent| unstarted({arguments}), thens: &[{thens}] }}"
    );
    let parts = [function.surroundings(), decoy(function), generator(function), twin(function)];
    let ignored = ignored_parameters(function, 0);
    let run = format!("const CALLS: u32 = line!(); pub fn run() {{ compare(&{case}); }}");
    numbered(&format!("{}\nfn unstarted({ignored}) {{}}\n{run}", parts.concat()), function)
}

fn ignored_parameters(function: &Function, first: usize) -> String {
    function.parameters[first..].iter().map(|parameter| format!("_: {}, ", parameter.ty)).collect()
}

/// The inherent method that `Self::subject` names in the impl of a trait.
fn decoy(function: &Function) -> String {
    if function.setting.form != Form::TraitMethod {
        return String::new();
    }
    let signature = format!("fn subject(self, {}) -> {}", ignored_parameters(function, 1), function.output());
    format!("trait Subjects {{ {signature}; }}\nimpl Record {{ {signature} {{ Box::new(guard(0).ticks()) }} }}\n")
}

fn generator(function: &Function) -> String {
    let mut item = function.generator();
    if function.setting.is_method {
        let of_trait = if function.setting.form == Form::TraitMethod { "Subjects for" } else { "" };
        item = format!("impl {of_trait} Record {{\n{item}\n}}");
    }
    if item.contains(GROUPED) {
        let item = item.replace(GROUPED, "$grouped");
        return format!(
            "{HIDDEN_JUMPS}\nmacro_rules! whole {{ ($grouped:expr) => {{ {item} }}; }} whole!({GROUPED_VALUE});"
        );
    }
    format!("{HIDDEN_JUMPS}\n{item}")
}

fn twin(function: &Function) -> String {
    let (input, throw) =
        if function.setting.has_protocol() { ("input()", "Err($error)") } else { ("()", "Exit::STOPPED") };
    let forms = PLAIN_FORMS.replace("INPUT", input).replace("return THROW", &format!("return {throw}"));
    let item = function.plain().replace(GROUPED, &format!("({GROUPED_VALUE})"));
    if function.setting.is_method { format!("{forms}\nimpl Record {{\n{item}\n}}") } else { format!("{forms}\n{item}") }
}
