//! Compiled into every batch. It drives a generator and its plain twin by the same plans, and compares their traces.

mod values;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

pub use gen_runtime::Generator;
use gen_runtime::Step;
pub use values::*;

/// One body in its three forms. The argument is what a reference parameter borrows.
pub struct Case {
    pub generator: for<'a> fn(&'a mut Record) -> Box<dyn Subject + 'a>,
    pub plain: fn(&mut Record) -> Ending,
    /// Only takes the arguments.
    pub unstarted: fn(&mut Record),
}

/// The value that was returned, if it is a guard, or the error.
pub type Ending = Result<Option<Guard>, Fault>;

/// What the consumer does once it has had `Plan::steps` values, each from a call of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Then {
    Fold,
    FoldAndPanic,
    Drop,
    Close,
    Throw,
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    luck: u64,
    steps: u32,
    then: Then,
}

thread_local! {
    static PLAN: Cell<Plan> = const { Cell::new(Plan { luck: 0, steps: 0, then: Then::Fold }) };
    static RECEIVED: Cell<u32> = const { Cell::new(0) };
}

/// Takes a value, for either form, and says whether to go on.
pub fn receive(value: u32) -> bool {
    log(format!("yield {value}"));
    RECEIVED.set(RECEIVED.get() + 1);
    if PLAN.get().then == Then::FoldAndPanic && RECEIVED.get() > PLAN.get().steps {
        panic::resume_unwind(Box::new(()));
    }
    !has_stopped()
}

fn has_stopped() -> bool {
    matches!(PLAN.get().then, Then::Drop | Then::Close | Then::Throw) && RECEIVED.get() == PLAN.get().steps
}

/// What the consumer sends. It cannot send while it folds.
pub fn input() -> Option<Guard> {
    (RECEIVED.get() % 2 == 1 && RECEIVED.get() < PLAN.get().steps).then(|| guard(0))
}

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
    const STOPPED: Self = Err(Fault(0));

    fn ending(self) -> Ending {
        self.map(Some)
    }
}

/// A generator of any signature.
pub trait Subject {
    /// A value, or how it ended.
    fn step(&mut self, input: fn() -> Option<Guard>) -> Result<u32, Ending>;
    fn fold(self: Box<Self>) -> Ending;
    /// Closes it or throws to it. An iterator can only be dropped.
    fn interrupt(self: Box<Self>, _by_throw: bool) {}
}

pub struct Iterated<I>(pub I);

impl<I: Iterator<Item: Item>> Subject for Iterated<I> {
    fn step(&mut self, _: fn() -> Option<Guard>) -> Result<u32, Ending> {
        stepped(self.0.next().map(Item::value))
    }

    fn fold(self: Box<Self>) -> Ending {
        self.0.fold(Ok(None), folded)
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
        resume(&mut self.0, input())
    }

    fn fold(mut self: Box<Self>) -> Ending {
        run_to_end(&mut self.0)
    }

    fn interrupt(mut self: Box<Self>, by_throw: bool) {
        interrupt(&mut self.0, by_throw);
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

fn resume(generator: &mut Protocol<'_>, input: Option<Guard>) -> Result<u32, Ending> {
    answer(match input {
        Some(input) => generator.send(input).ok().expect("it has started"),
        None => generator.resume(),
    })
}

fn run_to_end(generator: &mut Protocol<'_>) -> Ending {
    answer(generator.run_to_end(&mut |value| _ = receive(value))).expect_err("it ran to its end")
}

fn interrupt(generator: &mut Protocol<'_>, by_throw: bool) {
    if by_throw {
        assert!(matches!(generator.throw(Fault(9)), Step::Raised(Fault(9))));
    } else {
        assert!(matches!(generator.close(), Ok(None)));
    }
}

fn drive(mut subject: Box<dyn Subject + '_>) -> Ending {
    let plan = PLAN.get();
    for _ in 0..plan.steps {
        let step = panic::catch_unwind(AssertUnwindSafe(|| subject.step(input)));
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
    match plan.then {
        Then::Fold | Then::FoldAndPanic => return subject.fold(),
        Then::Drop => drop(subject),
        Then::Close | Then::Throw => subject.interrupt(plan.then == Then::Throw),
    }
    Ok(None)
}

fn trace(plan: Plan, run: &dyn Fn(&mut Record) -> Ending) -> Vec<String> {
    PLAN.set(plan);
    RECEIVED.set(0);
    WORLD.set(World { luck: plan.luck, ..World::default() });
    let mut lent = record(0);
    log(match panic::catch_unwind(AssertUnwindSafe(|| run(&mut lent))) {
        Err(payload) => format!("panicked with {:?}", payload.downcast_ref::<String>()),
        Ok(_) if has_stopped() => "stopped".into(),
        Ok(Ok(value)) => format!("returned {:?}", value.map(eat)),
        Ok(Err(fault)) => format!("raised {fault:?}"),
    });
    lent.total();
    drop(lent);
    WORLD.take().trace
}

fn check(case: &Case, plan: Plan) {
    let expected = trace(plan, &|lent| {
        if has_stopped() {
            (case.unstarted)(lent);
            return Ok(None);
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
}

/// Prints how many traces agreed, or the first difference.
pub fn compare(case: &Case) {
    panic::set_hook(Box::new(|_| {}));
    let mut traces = 0;
    for luck in 1..=8 {
        check(case, Plan { luck, steps: u32::MAX, then: Then::Drop });
        for steps in 0..=RECEIVED.get().min(24) {
            for then in [Then::Drop, Then::Fold, Then::FoldAndPanic, Then::Close, Then::Throw] {
                check(case, Plan { luck, steps, then });
                traces += 1;
            }
        }
        traces += 1;
    }
    println!("{traces}");
}
