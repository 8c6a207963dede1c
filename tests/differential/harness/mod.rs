//! Compiled into every batch. It drives a generator and its plain twin by the same plans, and compares their traces.

#![macro_use]

#[macro_use]
mod macros;
mod consumer;
mod copies;
mod oddities;
#[path = "../../seeded/table.rs"]
mod table;
mod values;

use std::panic::{self, AssertUnwindSafe};

pub use consumer::*;
pub use copies::*;
use gen_runtime::Step;
pub use gen_runtime::{Generator, GeneratorExit};
pub use oddities::*;
use table::Call;
pub use values::*;

/// One body in its three forms. The argument is what a reference parameter borrows.
pub struct Case {
    pub generator: for<'a> fn(&'a mut Record) -> Box<dyn Subject + 'a>,
    pub plain: fn(&mut Record) -> Ending,
    /// Only takes the arguments.
    pub unstarted: fn(&mut Record),
    /// What the consumer may do to it.
    pub thens: &'static [Then],
}

/// The value that was returned, if it is a guard, or the error.
pub type Ending = Result<Option<Guard>, Fault>;

/// What a body yields.
pub trait Item {
    fn value(self) -> Result<u32, Fault>;
}

impl Item for u32 {
    fn value(self) -> Result<u32, Fault> {
        Ok(self)
    }
}

impl Item for Result<u32, Fault> {
    fn value(self) -> Self {
        self
    }
}

/// What a plain function returns.
pub trait Exit {
    /// For the early return that stands for a drop.
    const STOPPED: Self;

    fn ending(self) -> Ending;
}

impl Exit for Option<()> {
    const STOPPED: Self = None;

    fn ending(self) -> Ending {
        Ok(None)
    }
}

impl Exit for Result<(), Fault> {
    const STOPPED: Self = Ok(());

    fn ending(self) -> Ending {
        self.map(|()| None)
    }
}

impl Exit for Result<Guard, Fault> {
    const STOPPED: Self = Err(Fault(u32::MAX));

    fn ending(self) -> Ending {
        if matches!(self, Err(Fault(u32::MAX))) { Ok(None) } else { self.map(Some) }
    }
}

impl Exit for Result<Result<Guard, Fault>, Fault> {
    const STOPPED: Self = Err(Fault(u32::MAX));

    fn ending(self) -> Ending {
        self.map(settle).ending()
    }
}

/// Makes a returned `Result` a guard, so that an `Err` cannot be taken for one that was raised.
pub fn settle(outcome: Result<Guard, Fault>) -> Guard {
    outcome.unwrap_or_else(|fault| guard(fault.0))
}

/// How a plain function ended, as its consumer would learn it.
pub fn ended(exit: impl Exit) -> Ending {
    if is_listening() { exit.ending() } else { Ok(None) }
}

/// A generator of any signature.
pub trait Subject {
    /// A value, or how it ended.
    fn step(&mut self, input: fn() -> Option<Guard>) -> Result<u32, Ending>;
    fn fold(self: Box<Self>) -> Ending;
    /// Runs it by `any`, or by `collect`. Only an iterator has those.
    fn consume(self: Box<Self>, _by_search: bool) -> Ending {
        self.fold()
    }
    /// Closes it or throws to it. An iterator can only be dropped.
    fn interrupt(&mut self, _by_throw: bool) -> Result<u32, Ending> {
        unreachable!()
    }
}

pub struct Iterated<I>(pub I);

impl<I: Iterator<Item: Item>> Subject for Iterated<I> {
    fn step(&mut self, _: fn() -> Option<Guard>) -> Result<u32, Ending> {
        stepped(self.0.next().map(Item::value))
    }

    fn fold(self: Box<Self>) -> Ending {
        self.0.fold(Ok(None), folded)
    }

    fn consume(mut self: Box<Self>, by_search: bool) -> Ending {
        if !by_search {
            return self.0.collect::<Vec<_>>().into_iter().fold(Ok(None), folded);
        }
        let mut ending = Ok(None);
        let mut is_third = |item| {
            ending = folded(std::mem::replace(&mut ending, Ok(None)), item);
            RECEIVED.get().is_multiple_of(3)
        };
        while self.0.any(&mut is_third) {}
        ending
    }
}

fn stepped(item: Option<Result<u32, Fault>>) -> Result<u32, Ending> {
    item.ok_or(Ok(None))?.map_err(Err)
}

fn folded(so_far: Ending, item: impl Item) -> Ending {
    assert!(so_far.is_ok(), "an error is the last item");
    receive(item.value()?);
    so_far
}

pub struct Resumed<G>(pub G);

type Protocol<'a> = dyn Generator<Yield = u32, Input = Guard, Return = Guard, Error = Fault> + 'a;

impl<G: Generator<Yield = u32, Input = Guard, Return = Guard, Error = Fault>> Subject for Resumed<G> {
    fn step(&mut self, input: fn() -> Option<Guard>) -> Result<u32, Ending> {
        call(&mut self.0, input().map_or(Call::Resume, Call::Send))
    }

    fn fold(mut self: Box<Self>) -> Ending {
        run_to_end(&mut self.0)
    }

    fn interrupt(&mut self, by_throw: bool) -> Result<u32, Ending> {
        call(&mut self.0, if by_throw { Call::Throw(THROWN) } else { Call::Close })
    }
}

fn answer(step: Step<u32, Guard, Fault>) -> Result<u32, Ending> {
    match step {
        Step::Yielded(value) => Ok(value),
        Step::Returned(value) => Err(Ok(Some(value))),
        Step::Raised(fault) => Err(Err(fault)),
        Step::Exhausted => Err(Ok(None)),
    }
}

/// Makes a call, whose step must be in the generator's table. A panic here could pass for one of the body's.
fn call(generator: &mut Protocol<'_>, call: Call<Guard, Fault>) -> Result<u32, Ending> {
    answer(table::step(generator, call).unwrap_or_else(|problem| {
        eprintln!("its table is wrong: {problem}");
        std::process::exit(1)
    }))
}

fn run_to_end(generator: &mut Protocol<'_>) -> Ending {
    answer(generator.run_to_end(&mut |value| _ = receive(value))).expect_err("it ran to its end")
}

/// A generator that survives a close or a throw is resumed to its end.
fn drive(mut subject: Box<dyn Subject + '_>) -> Ending {
    let mut then = Some(PLAN.get().then);
    loop {
        let step = match then.take_if(|_| is_due()) {
            Some(Then::Fold | Then::FoldAndPanic) => return subject.fold(),
            Some(then @ (Then::Search | Then::Collect)) => return subject.consume(then == Then::Search),
            Some(Then::Drop) => return Ok(None),
            Some(then) => panic::catch_unwind(AssertUnwindSafe(|| subject.interrupt(then == Then::Throw))),
            None => panic::catch_unwind(AssertUnwindSafe(|| subject.step(input))),
        };
        if let Ok(Ok(value)) = step {
            receive(value);
            continue;
        }
        if !matches!(subject.step(|| None), Err(Ok(None))) {
            log("it went on after its end".into());
        }
        // Leaked, so that a local which outlives the body's end is missing from the trace.
        std::mem::forget(subject);
        return step.unwrap_or_else(|payload| panic::resume_unwind(payload)).unwrap_err();
    }
}

fn trace(plan: Plan, run: &dyn Fn(&mut Record) -> Ending) -> Vec<String> {
    PLAN.set(plan);
    RECEIVED.set(0);
    COLLECTED.take();
    WORLD.set(World { luck: plan.luck, ..World::default() });
    let mut lent = record(0);
    log(match panic::catch_unwind(AssertUnwindSafe(|| run(&mut lent))) {
        Err(payload) => format!("panicked with {:?}", payload.downcast_ref::<String>()),
        Ok(Ok(value)) => format!("returned {:?} after {:?}", value.map(eat), COLLECTED.take()),
        Ok(Err(fault)) => format!("raised {fault:?} after {:?}", COLLECTED.take()),
    });
    lent.total();
    drop(lent);
    WORLD.take().trace
}

/// Gives the trace on which they agree.
fn check(case: &Case, plan: Plan) -> Vec<String> {
    let expected = trace(plan, &|lent| {
        if plan.steps == 0 && matches!(plan.then, Then::Drop | Then::Close | Then::Throw) {
            (case.unstarted)(lent);
            return if plan.then == Then::Throw { Err(THROWN) } else { Ok(None) };
        }
        (case.plain)(lent)
    });
    let actual = trace(plan, &|lent| drive((case.generator)(lent)));
    if actual != expected {
        let shared = expected.iter().zip(&actual).take_while(|(expected, actual)| expected == actual).count();
        println!("the traces differ under {plan:?}");
        println!("both:           {}", expected[..shared].join("; "));
        println!("then plain:     {}", expected[shared..].join("; "));
        println!("then generator: {}", actual[shared..].join("; "));
        std::process::exit(1);
    }
    actual
}

/// Prints how many traces agreed, or the first difference.
pub fn compare(case: &Case) {
    panic::set_hook(Box::new(|_| {}));
    let (mut traces, mut paths) = (0, Vec::new());
    for luck in 1..=8 {
        let path = check(case, Plan { luck, steps: u32::MAX, then: Then::Drop });
        traces += 1;
        if paths.contains(&path) {
            continue;
        }
        paths.push(path);
        for steps in 0..=RECEIVED.get().min(24) {
            for &then in case.thens {
                check(case, Plan { luck, steps, then });
                traces += 1;
            }
        }
    }
    println!("{traces}");
}
