//! Random bodies that are lent a value, against plain functions that hold it throughout.
//!
//! The consumer changes the value at each yield. For a generator it also moves it, and spoils the place where it was.

use fastrand::Rng;

use crate::batch;
use crate::seeded::{self, Failure};

/// `$e` is a number, `$c` a condition, `$b` a block, `$y` a yield's value and `$l` a fresh name. Where the plain function
/// is written otherwise, it follows a `¦`.
const STATEMENTS: &[&str] = &[
    "yield_!($e);",
    "yield_!($e);",
    "world.add($e);¦{ let n = $e; world.add(n); }",
    "world.total += $e;",
    "world.cells[$y as usize % 2] += 1;¦{ let sent = $y; world.cells[sent as usize % 2] += 1; }",
    "let $l = $e; $b note($l);",
    "let _$l = Guard($e); $b",
    "let $l = &mut world.cells[0]; let other = &world.total; *$l += *other % 3;",
    "let $l = &world.cells; yield_!($l[1]);",
    "[1, 2].into_iter().for_each(|n| world.add(n));",
    "take(world); yield_!(0);¦take(&mut *world); yield_!(0);",
    "if $c $b",
    "if $c $b else if $c $b else $b",
    "for _ in 0..2 $b",
    "while world.spend() $b",
    "'$l: { $b if $c { break '$l; } $b }",
    "for _ in 0..2 { if $c { continue; } $b }",
    "match $e % 3 { 0 => $b, 1 if $c => $b, _ => world.add(1) }",
    "let Some($l) = ($e % 8).checked_sub(1) else { world.add(9); return; }; note($l);¦\
     let Some($l) = ($e % 8).checked_sub(1) else { world.add(9); return None; }; note($l);",
    "{ finally!({ note(77) }); $b }",
    "note(yield_from!(child()));¦{ finally!({ note(55) }); world.add(2); yield_!(3); world.add(4); } note(5);",
    "yield_from!([1, 2]);¦yield_!(1); yield_!(2);",
];
const NUMBERS: &[&str] =
    &["3u32", "world.total % 7", "world.cells[0] % 5", "world.read()", "$y", "($e + $e)", "first($e, $e)"];
const CONDITIONS: &[&str] = &["$e % 2 == 0", "world.spend()", "($c && $c)", "($c || $c)"];

const HARNESS: &str = "
pub use gen_runtime::{Generator, GeneratorWith, Step, generator};
use std::cell::{Cell, RefCell};
thread_local! { static TRACE: RefCell<Vec<u32>> = RefCell::default(); static STEPS: Cell<u32> = Cell::new(0); }
pub fn note(n: u32) { TRACE.with_borrow_mut(|trace| trace.push(n)); }
pub fn first(n: u32, other: u32) -> u32 { note(other); n }
pub fn take(mut world: impl std::borrow::BorrowMut<World>) { world.borrow_mut().add(6); }
pub struct Guard(pub u32);
impl Drop for Guard { fn drop(&mut self) { note(self.0 + 1000); } }
pub struct Finally<F: FnMut()>(pub F);
impl<F: FnMut()> Drop for Finally<F> { fn drop(&mut self) { self.0(); } }

#[derive(Clone, Default, PartialEq, Debug)]
pub struct World { pub total: u32, pub cells: [u32; 2], fuel: u32 }
impl World {
    pub fn add(&mut self, n: u32) { self.total = (self.total + n) % 1000; note(self.total); }
    pub fn read(&self) -> u32 { note(self.total); self.total % 4 }
    pub fn spend(&mut self) -> bool { self.fuel += 1; self.fuel % 3 != 0 && self.fuel < 100 }
    /// The consumer. It gives what to send, or nothing if it drops the generator.
    pub fn receive(&mut self, item: u32) -> Option<u32> {
        self.add(item + 1);
        self.cells[0] += 1;
        STEPS.set(STEPS.get().checked_sub(1)?);
        Some(self.total % 5)
    }
}

#[generator(with = world)]
pub fn child() -> impl GeneratorWith<World, Yield = u32, Return = u32> {
    finally!({ note(55) });
    world.add(2);
    yield_!(3);
    world.add(4);
    5
}

pub fn compare<G: GeneratorWith<World, Yield = u32, Input = u32>>(subject: fn() -> G, twin: fn(&mut World) -> Option<()>) {
    for (total, steps) in (0..4).flat_map(|total| [0, 1, 2, 3, 5, 8, 200].map(|steps| (total, steps))) {
        let mut expected = World { total, ..World::default() };
        let (mut world, mut spoiled) = (Box::new(expected.clone()), Vec::new());
        STEPS.set(steps);
        twin(&mut expected);
        let trace = TRACE.take();
        STEPS.set(steps);
        let mut generator = subject();
        let mut step = generator.with(&mut world).resume();
        while let Step::Yielded(item) = step {
            let Some(input) = world.receive(item) else { break };
            let moved = Box::new(std::mem::take(&mut *world));
            spoiled.push(std::mem::replace(&mut world, moved));
            step = generator.with(&mut world).send(input).unwrap();
        }
        drop(generator);
        assert_eq!((TRACE.take(), *world), (trace, expected), \"from {total}, dropped after {steps}\");
    }
}";

const PLAIN_FORMS: &str = "
macro_rules! yield_ { ($item:expr) => {{ let item = $item; Some(world.receive(item)?) }}; }
macro_rules! finally { ($block:block) => { let _finally = Finally(|| $block); }; }";

/// Each call gives the generator's text and the plain function's. Both make the same random choices.
struct Writer {
    rng: Rng,
    names: u32,
}

impl Writer {
    fn choose(&mut self, templates: &[&str], depth: u32) -> [String; 2] {
        let is_leaf = |template: &&&str| !["$e", "$c", "$b", "$y"].iter().any(|hole| template.contains(hole));
        let allowed: Vec<_> = templates.iter().filter(|template| depth > 0 || is_leaf(template)).collect();
        let template = self.rng.choice(allowed).expect("each list has a leaf");
        let (generator, plain) = template.split_once('¦').unwrap_or((template, template));
        self.names += 1;
        let mut sides = [generator, plain].map(|side| side.replace("$l", &format!("name{}", self.names)));
        for hole in ["$e", "$c", "$y", "$b"] {
            while sides[0].contains(hole) {
                let parts = match hole {
                    "$e" => self.choose(NUMBERS, depth - 1),
                    "$c" => self.choose(CONDITIONS, depth - 1),
                    "$y" => self.choose(NUMBERS, depth - 1).map(|item| format!("yield_!({item}).unwrap()")),
                    _ => self.block(depth - 1),
                };
                sides = [0, 1].map(|side| sides[side].replacen(hole, &parts[side], 1));
            }
        }
        sides
    }

    fn block(&mut self, depth: u32) -> [String; 2] {
        let statements: Vec<_> = (0..self.rng.u32(1..4)).map(|_| self.choose(STATEMENTS, depth)).collect();
        [0, 1].map(|side| format!("{{ {} }}", statements.iter().map(|both| &*both[side]).collect::<String>()))
    }
}

/// Odd seeds are pinned.
fn source(seed: u64) -> String {
    let [generator, plain] = Writer { rng: Rng::with_seed(seed), names: 0 }.block(3);
    let pinned = if seed % 2 == 1 { "pinned," } else { "" };
    format!(
        "#[generator({pinned} with = world)]
        fn subject() -> impl GeneratorWith<World, Yield = u32, Input = u32> {generator}
        fn twin(world: &mut World) -> Option<()> {{ {PLAIN_FORMS} {plain} None }}
        pub fn run() {{ compare(subject, twin); }}"
    )
}

#[test]
fn random_lent_generators_match_plain_functions() {
    let (seeds, mut failures) = (Vec::from_iter(seeded::seeds(40)), Vec::new());
    for (seeds, edition) in seeds.chunks(batch::SIZE / 2).zip([2024, 2021].into_iter().cycle()) {
        let outputs = batch::run(edition, HARNESS, seeds.iter().map(|&seed| (seed, source(seed))));
        let problems = outputs.into_iter().filter_map(|(seed, output)| Some((seed, output.err()?)));
        failures.extend(problems.map(|(seed, problem)| Failure { seed, source: source(seed), problem }));
    }
    seeded::assert_none(failures);
}
