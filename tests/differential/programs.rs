//! Whole programs, for what a body and its twin cannot show.

use crate::batch;

const HARNESS: &str = "
pub use gen_runtime::{Generator, gen_block, generator};
pub fn show(items: impl Iterator<Item: std::fmt::Debug>) { items.for_each(|item| print!(\"{item:?} \")); }";

enum Expected {
    Prints(&'static str),
    /// The build or the run fails with this among its errors.
    Fails(&'static str),
}
use Expected::{Fails, Prints};

/// `BACK_END` is the attribute's option.
const PROGRAMS: &[(&str, Expected)] = &[
    // `return` passes through a handler, and an error that a macro hides does not.
    (
        "macro_rules! bail { ($error:expr) => { return Err($error) }; }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = Result<bool, u8>> {
            yield_!(Ok(try_!({ if true { bail!(1); } }).is_err()));
            let _ = try_!({ if true { return Err(2); } });
            yield_!(Ok(false));
        }
        pub fn run() { show(items()); }",
        Prints("Ok(true) Err(2) "),
    ),
    (
        "macro_rules! bail { () => { return Err(1) }; }
        #[generator(BACK_END)]
        fn work() -> impl Generator<Return = Result<(), u8>, Error = u8> { bail!(); }
        pub fn run() {}",
        Fails("where_Return_is_a_Result"),
    ),
    // A function with the generator's name may be another.
    (
        "struct Shelf;
        impl Shelf { fn items(self, n: u8) -> Box<dyn Iterator<Item = u8>> { Box::new(n..n + 1) } }
        trait Listed { fn items(self, n: u8) -> Box<dyn Iterator<Item = u8>>; }
        impl Listed for Shelf {
            #[generator(BACK_END)]
            fn items(self, n: u8) -> Box<dyn Iterator<Item = u8>> { if n > 0 { yield_from!(Self::items(self, n - 1)); } }
        }
        #[generator(BACK_END)]
        fn count(n: u8) -> impl Iterator<Item = u8> {
            fn count(n: u8) -> std::ops::Range<u8> { 0..n }
            yield_from!(count(n));
        }
        pub fn run() { show(Listed::items(Shelf, 8).chain(count(2))); }",
        Prints("7 0 1 "),
    ),
    (
        "#[track_caller] #[generator(BACK_END)] fn items() -> impl Iterator<Item = u8> {}
        pub fn run() {}",
        Fails("cannot track its caller"),
    ),
    (
        "struct u16;
        impl Drop for u16 { fn drop(&mut self) { print!(\"dropped \"); } }
        fn made() -> u16 { u16 }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u8> { type u32 = u16; let _held: u32 = made(); yield_!(1); }
        pub fn run() { show(items()); }",
        Prints("1 dropped "),
    ),
    // A boxed iterator that calls itself has no error for a handler to convert.
    (
        "#[generator(BACK_END)]
        fn down(n: u8) -> Box<dyn Iterator<Item = u8>> {
            yield_!(n);
            let _ = try_!(String, { if n > 0 { yield_from!(down(n - 1)); } });
        }
        pub fn run() { show(down(1)); }",
        Prints("1 0 "),
    ),
    // The exit code makes the runner keep what `dbg!` has written.
    (
        "#[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u8> { dbg!({ yield_!(1); 2 } + 3); }
        pub fn run() { show(items()); std::process::exit(1); }",
        Fails("(1); 2 } + 3 = 5"),
    ),
    // A block drops a closure that it only calls as soon as it has finished.
    (
        "pub fn run() {
            let shared = std::rc::Rc::new(7);
            let read = { let shared = shared.clone(); move || *shared };
            let mut items = gen_block!({ yield read(); });
            show(&mut items);
            print!(\"{}\", std::rc::Rc::strong_count(&shared));
        }",
        Prints("7 1"),
    ),
    // A `#[cfg]` takes a second expansion, which must not end the first iterable's temporaries.
    (
        "pub fn run() {
            show(gen_runtime::genexpr!(pinned, c for c in String::from(\"ab\").chars() if { #[cfg(any())] f(); true }));
        }",
        Prints("'a' 'b' "),
    ),
    // A macro from outside a block would change a copy of its own.
    (
        "pub fn run() {
            let mut count = 0;
            macro_rules! bump { () => { count += 1 }; }
            show(gen_block!({ bump!(); yield i32::abs(count); drop(1); }));
        }",
        Fails("captured variable in a `Fn` closure"),
    ),
    // It would also read a copy that a method has not changed. A pinned block shares the variable with it.
    (
        "pub fn run() {
            let mut bytes = [1u8, 2];
            macro_rules! head { () => { bytes[0] }; }
            show(gen_block!({ yield bytes[0]; bytes.reverse(); yield head!(); drop(1); }));
        }",
        Fails("also borrowed as immutable"),
    ),
    (
        "pub fn run() {
            let (mut bytes, mut count) = ([1u8, 2], 0);
            macro_rules! head { () => {{ count += 5; bytes[0] }}; }
            show(gen_block!(pinned { yield bytes[0]; bytes.reverse(); yield head!(); yield count; drop(1); }));
        }",
        Prints("1 2 5 "),
    ),
    (
        "pub fn run() {
            let (limit, mut seen) = (7u8, Vec::new());
            macro_rules! top { () => { limit }; }
            show(gen_block!({ for n in 0..limit.min(2) { seen.push(n); yield seen.len() as u8 + top!(); } drop(1); }));
        }",
        Prints("8 9 "),
    ),
    (
        "pub fn run() {
            let mut pair = (1, 2);
            macro_rules! first { () => { pair.0 }; }
            show(gen_block!({ pair.0 += 5; yield first!(); drop(1); }));
        }",
        Fails("capturing_nothing"),
    ),
    (
        "pub fn run() {
            let (mut pair, mut n) = ((1, 2), 0);
            macro_rules! same { ($value:expr) => { $value }; }
            show(gen_block!({ pair.0 += 5; yield same!(pair.0); drop(1); }));
            show(gen_block!({ n += 1; let n = n + 1; yield same!(n); drop(1); }));
        }",
        Prints("6 2 "),
    ),
    // Only the size of a closure tells a wrapper's own field from one behind its `Deref`.
    (
        "struct Named { id: u8, inner: std::rc::Rc<u8> }
        impl std::ops::Deref for Named { type Target = u8; fn deref(&self) -> &u8 { &self.inner } }
        #[generator]
        fn items(named: Named) -> impl Iterator<Item = u8> { yield_!((move || named.id)()); }
        pub fn run() { show(items(Named { id: 1, inner: 2.into() })); }",
        Fails("::captures::<"),
    ),
    // A tuple struct in lower case is no variable of a block.
    (
        "struct meters(u8);
        pub fn run() {
            show(gen_block!({ let meters(n) = meters(4); yield n; }));
            show(gen_block!({ yield meters(5).0; }).chain(gen_block!(pinned { yield meters(6).0; })));
        }",
        Prints("4 5 6 "),
    ),
    (
        "#[generator(BACK_END)]
        fn down(n: u8) -> impl Iterator<Item = u8> {
            { fn down(n: u8) -> std::ops::Range<u8> { n..n + 1 } yield_from!(down(n)); }
            if n > 0 { yield_from!(down(n - 1)); }
        }
        pub fn run() { show(down(1)); }",
        Prints("1 0 "),
    ),
    // A macro may be given a `self` that then moves or recurses, and its text is still `self`.
    (
        "macro_rules! shown { ($value:expr) => { format!(\"{}={}\", stringify!($value), $value) }; }
        struct Tree(u8, Vec<Tree>);
        impl Tree {
            #[generator(BACK_END)]
            fn lines(self) -> impl Iterator<Item = String> {
                yield_!(shown!(self.0));
                for child in self.1 { yield_from!(child.lines()); }
            }
        }
        pub fn run() { show(Tree(1, vec![Tree(2, Vec::new())]).lines()); }",
        Prints("\"self.0=1\" \"self.0=2\" "),
    ),
    // A macro cannot return past a cleanup.
    (
        "macro_rules! stop { () => { return }; }
        #[generator(BACK_END)]
        fn items() -> impl Generator<Yield = u8> { finally!({ print!(\"clean\") }); yield_!(1); stop!(); }
        pub fn run() { items().close().unwrap(); }",
        Fails("`return;` in a function"),
    ),
    // A closure that is given `move` would start again from a copy of `next`.
    (
        "pub fn run() {
            let mut count = 0;
            let mut next = move || { count += 1; count };
            show(gen_block!({ for row in 0..2u32 { yield (0..2).map(|_| row + next()).sum::<u32>(); } }));
        }",
        Fails("as mutable"),
    ),
    // A variable with a capital is no copy, and ends with the block.
    (
        "pub fn run() {
            let mut A = [1u32, 2, 3];
            show(gen_block!({ let last = 2usize; (0..2).for_each(|at| A.swap(at, last)); yield A[0]; }));
        }",
        Fails("as mutable"),
    ),
    (
        "pub fn run() {
            let shared = std::rc::Rc::new(1u8);
            let Kept = shared.clone();
            let mut items = gen_block!({ yield *Kept; });
            show(items.by_ref());
            print!(\"{}\", std::rc::Rc::strong_count(&shared));
        }",
        Prints("1 1"),
    ),
    // A pinned inline form may use `self`, and may stand in a generator.
    (
        "struct Row(Vec<u8>);
        impl Row {
            fn items(&self, step: u8) -> impl Iterator<Item = u8> { gen_block!(pinned { for n in &self.0 { yield n + step; } }) }
        }
        #[generator(BACK_END)]
        fn items(row: Vec<u8>, text: String) -> impl Iterator<Item = u8> {
            yield_from!(gen_block!(pinned { for n in &row { yield_!(*n); } }));
            yield_from!(gen_runtime::genexpr!(pinned, text.len() as u8 + n for n in 0..1));
        }
        pub fn run() { show(Row(vec![1]).items(1).chain(items(vec![3], \"four\".into()))); }",
        Prints("2 3 4 "),
    ),
    // A const parameter that a macro is given is not one that it declares.
    (
        "macro_rules! below { ($value:expr, $bound:expr) => { assert!($value < $bound) }; }
        struct Ring<const SIZE: usize>;
        impl<const SIZE: usize> Ring<SIZE> {
            #[generator(BACK_END)]
            fn items(at: usize) -> impl Iterator<Item = usize> { below!(at, SIZE); yield_!(SIZE); }
        }
        pub fn run() { show(Ring::<2>::items(1)); }",
        Prints("2 "),
    ),
    // A conversion sees the line of its `?`.
    (
        "struct Line(u32);
        impl From<()> for Line { #[track_caller] fn from((): ()) -> Self { Line(std::panic::Location::caller().line()) } }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u32> {
            let (failed, line) = (try_!(Line, { Err(())? }), line!());
            yield_!(failed.map_or_else(|Line(at)| at.abs_diff(line), |()| 9));
        }
        pub fn run() { show(items()); }",
        Prints("0 "),
    ),
    // Two paths lead to one field.
    (
        "struct Inner { n: u8 }
        struct Outer { inner: Inner }
        impl std::ops::Deref for Outer { type Target = Inner; fn deref(&self) -> &Inner { &self.inner } }
        impl std::ops::DerefMut for Outer { fn deref_mut(&mut self) -> &mut Inner { &mut self.inner } }
        #[generator(BACK_END)]
        fn items(mut outer: Outer) -> impl Iterator<Item = u8> { yield_!(outer.inner.n.max({ outer.n = 9; yield_!(0); 2 })); }
        pub fn run() { show(items(Outer { inner: Inner { n: 1 } })); }",
        Prints("0 2 "),
    ),
    // A value is dropped though a temporary of its `let` panics.
    (
        "struct Loud(u8);
        impl Drop for Loud { fn drop(&mut self) { print!(\"{} \", self.0); assert!(self.0 != 1); } }
        impl Loud { fn id(&self) -> u8 { self.0 } fn make(&self, n: u8) -> Loud { Loud(n) } }
        #[generator(BACK_END)]
        fn items(maker: Loud) -> impl Iterator<Item = u8> { let _made = maker.make(Loud(1).id() + maker.id() + { yield_!(0); 2 }); }
        pub fn run() { assert!(std::panic::catch_unwind(|| items(Loud(5)).count()).is_err()); }",
        Prints("1 8 5 "),
    ),
    // An assertion is quoted as it was written.
    (
        "#[generator(BACK_END)]
        fn items(row: [i8; 2]) -> impl Iterator<Item = u8> { assert!({ yield_!(1); &row[0] } == &-1 && matches!(row, [_, 0])); }
        pub fn run() { show(items([1, 2])); }",
        Fails("assertion failed: { yield_!(1); &row[0] } == &-1 && matches!(row, [_, 0])"),
    ),
    (
        "#[generator(BACK_END)]
        fn items(n: u8) -> impl Iterator<Item = u8> { assert_eq!(n, 2, \"{}\", { yield_!(n); 3 }); }
        pub fn run() { show(items(1)); }",
        Fails("assertion `left == right` failed: 3\n  left: 1\n right: 2"),
    ),
    // Before the start no pattern has been matched, so each argument is dropped whole, last first.
    (
        "struct Loud(u8);
        impl Drop for Loud { fn drop(&mut self) { print!(\"{} \", self.0); } }
        #[generator(BACK_END)]
        fn items((_, a): (Loud, Loud), (b, _c): (Loud, Loud)) -> impl Iterator<Item = u8> { yield_!(a.0 + b.0); }
        pub fn run() {
            drop(items((Loud(1), Loud(2)), (Loud(3), Loud(4))));
        }",
        Prints("3 4 1 2 "),
    ),
    (
        "pub fn run() {
            let (count, name, scale) = (2, String::from(\"n\"), 3);
            let scaled = move |n: i32| n * scale;
            macro_rules! log { ($($text:tt)*) => { print!($($text)*) }; }
            show(gen_block!({ log!(\"{name} \"); yield scaled(count); }));
        }",
        Prints("n 6 "),
    ),
    // A closure that changes an outer variable with a capital is given no copy of it.
    (
        "#[allow(non_snake_case)]
        pub fn run() {
            let (mut A, mut B) = (1, 2);
            show(gen_block!({ let k = 3; (|| (A, B) = (k, k))(); yield A + B; }));
        }",
        Prints("6 "),
    ),
    // A receiver that has moved into a waiting call is dropped when a close leaves that call.
    (
        "struct Loud;
        impl Loud { fn finish(self, _: ()) {} }
        impl Drop for Loud { fn drop(&mut self) { print!(\"dropped \"); } }
        #[generator(BACK_END)]
        fn items() -> impl Generator<Yield = u8> {
            let held = Loud;
            let _ = catch_exit!({ held.finish(yield_!(1)) });
            print!(\"caught \");
            yield_!(2);
        }
        pub fn run() {
            let mut items = items();
            let _ = (items.resume(), items.close());
        }",
        Prints("dropped caught "),
    ),
    // A name is confirmed even where it has a path, or is that of a method.
    (
        "mod alloc { macro_rules! length { ($list:expr) => { $list.len() } } pub(crate) use length as vec; }
        #[generator]
        fn items() -> impl Iterator<Item = usize> { let held = std::rc::Rc::new([1]); yield_!(alloc::vec![held]); }
        pub fn run() {}",
        Fails("`vec` is ambiguous"),
    ),
    (
        "trait Other { fn iter(self) -> std::slice::Iter<'static, u8>; }
        impl Other for [u8; 1] { fn iter(self) -> std::slice::Iter<'static, u8> { [7, 8].iter() } }
        #[generator]
        fn items() -> impl Iterator<Item = u8> { let list = [1]; for &item in list.iter() { yield_!(item); } }
        pub fn run() {}",
        Fails("multiple applicable items"),
    ),
    (
        "#[no_implicit_prelude]
        mod bare {
            struct Held(::std::rc::Rc<u8>);
            impl Held { fn into(&self) -> u8 { *self.0 } }
            #[::gen_runtime::generator]
            fn items() -> impl ::std::iter::Iterator<Item = u8> { let held = Held(::std::rc::Rc::new(1)); yield_!(held.into()); }
        }
        pub fn run() {}",
        Fails("no method named `into`"),
    ),
    // A macro with the name of std's may hide a jump.
    (
        "macro_rules! assert { ($test:expr) => { if !$test { continue } }; }
        #[generator]
        fn items() -> impl Iterator<Item = u8> { for item in 0..3 { yield_!(item); assert!(item != 1); } }
        pub fn run() {}",
        Fails("unlabeled `continue` inside of a labeled block"),
    ),
    (
        "macro_rules! todo { () => { break }; }
        #[generator]
        fn items(held: std::rc::Rc<u8>) -> impl Iterator<Item = u8> { loop { if *held > 0 { todo!(); } drop(held); break; } yield_!(1); }
        pub fn run() {}",
        Fails("unlabeled `break` inside of a labeled block"),
    ),
    // A panic reports the user's line, whatever has become of an operand.
    (
        "struct Sum;
        #[track_caller]
        fn report(line: u32) { print!(\"{} \", std::panic::Location::caller().line() == line); }
        impl std::ops::AddAssign<u32> for Sum { #[track_caller] fn add_assign(&mut self, line: u32) { report(line) } }
        impl std::ops::Sub<u32> for &Sum { type Output = u8; #[track_caller] fn sub(self, line: u32) -> u8 { report(line); 1 } }
        impl Sum { fn new() -> Self { Sum } fn lend(&self) -> &Self { self } }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u8> {
            let mut sum = Sum::new();
            for _ in 0..Sum::new().lend() - line!() {
                sum += line!();
                yield_!(1);
                sum += { yield_!(2); line!() };
            }
        }
        pub fn run() { show(items()); }",
        Prints("true true 1 2 true "),
    ),
    // A field that only dead code uses is no reason to call a `DerefMut`.
    (
        "struct Parts { count: u8, items: Vec<u8> }
        struct Wrapper(Parts);
        impl std::ops::Deref for Wrapper { type Target = Parts; fn deref(&self) -> &Parts { &self.0 } }
        impl std::ops::DerefMut for Wrapper { fn deref_mut(&mut self) -> &mut Parts { &mut self.0 } }
        #[generator]
        fn items(all: &mut Wrapper) -> impl Iterator<Item = u8> {
            for item in { if false { todo!(); all.count += 1; } all.items.iter() } { yield_!(*item); }
        }
        pub fn run() {}",
        Fails("as mutable more than once"),
    ),
    // A closure copies a local with a capital where it stands.
    (
        "fn call(read: impl Fn() -> u8, _: ()) -> u8 { read() }
        pub fn run() {
            let mut N = 1;
            show(gen_block!(BACK_END { let read = call(move || N, { N += 10; yield_!(0) }); yield_!(read); }));
        }",
        Prints("0 1 "),
    ),
    // A constant may have the name that a stand-in is given.
    (
        "const item_: u8 = 5;
        #[generator]
        fn items() -> impl Iterator<Item = u8> { if let Some(item) = Some(3) { yield_!(item); } }
        pub fn run() {}",
        Fails("cannot shadow constants"),
    ),
    // The pattern of an argument does not see the items of the body.
    (
        "mod limits { pub const LOW: u8 = 0; }
        #[generator(BACK_END)]
        fn items(((limits::LOW, item, _) | (_, _, item)): (u8, u8, u8)) -> impl Iterator<Item = u8> {
            mod limits { pub const LOW: u8 = 5; }
            yield_!(item);
        }
        pub fn run() { show(items((0, 10, 20))); }",
        Prints("10 "),
    ),
    // A raw pointer could outlive a copy of what a macro stands for.
    (
        "macro_rules! same { ($place:expr) => { $place }; }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u8> {
            finally!({});
            let held = std::hint::black_box(1);
            let (pointer, ()) = (&same!(held) as *const u8, yield_!(0));
            yield_!(unsafe { *pointer });
        }
        pub fn run() {}",
        Fails("may stand for a place"),
    ),
    // A macro from outside may call one that the body defines.
    (
        "macro_rules! outer { () => { inner!() }; }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u8> {
            let mut count = 1_u8;
            macro_rules! inner { () => { count += 10 }; }
            yield_!(count + { outer!(); yield_!(0); 0 });
        }
        pub fn run() { show(items()); }",
        Prints("0 1 "),
    ),
    // An import in an inline generator hides a local, which then stays where it is.
    (
        "struct Loud;
        impl Drop for Loud { fn drop(&mut self) { print!(\"dropped \"); } }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = u8> {
            let swap = Loud;
            drop(gen_block!({ use std::mem::swap; swap(&mut 1, &mut 2); yield_!(0); }));
            yield_!(1);
        }
        pub fn run() { show(items()); }",
        Prints("1 dropped "),
    ),
    (
        "pub struct Pair { first: u8, second: u8 }
        #[generator(BACK_END)]
        fn items(Pair { #[cfg(false)] first, second, .. }: Pair) -> impl Iterator<Item = u8> { yield_!(second); }
        pub fn run() { show(items(Pair { first: 1, second: 2 })); }",
        Prints("2 "),
    ),
    // The temporaries of a `return` outlast an operand that waits beside it.
    (
        "struct Loud(u8);
        impl Drop for Loud { fn drop(&mut self) { print!(\"{} \", self.0); } }
        #[generator(BACK_END)]
        fn items() -> impl Generator<Yield = u8, Return = u8> {
            (Loud(1), return Loud(2).0.max({ yield_!(0); 0 })).1
        }
        pub fn run() { show(items()); }",
        Prints("0 1 2 "),
    ),
    // A receiver is read before a raw pointer changes it.
    (
        "#[generator(pinned)]
        fn items() -> impl Iterator<Item = u8> {
            let mut base = 2_u8;
            let pointer = &raw mut base;
            let power = base.pow({ unsafe { *pointer = 3 }; yield_!(base); 2 });
            yield_!(power);
        }
        pub fn run() { show(items()); }",
        Prints("3 4 "),
    ),
    // What an inline generator leaves to its closure is read in its turn.
    (
        "fn call(mut read: impl FnMut() -> u8, _: ()) -> u8 { read() }
        pub fn run() {
            let (mut count, mut N) = (0, 1);
            let mut next = move || { count += 1; count };
            show(gen_block!(BACK_END { let read = call(move || next(), yield_!(next())); yield_!(read); }));
            show(gen_block!(BACK_END { let mut sums = [0]; sums[{ N = 7; yield_!(0); 0 }] += N; yield_!(sums[0]); }));
        }",
        Prints("1 1 0 1 "),
    ),
    (
        "pub fn run() {
            let mut count = 0;
            let mut Next = move || { count += 1; count };
            show(gen_block!({ let step = 0; yield_!((|| Next() + step)()); yield_!(Next()); }));
        }",
        Fails("as mutable"),
    ),
    // Operands that follow a yield move ahead with a receiver, and keep their order and their temporaries.
    (
        "#[derive(Clone, Copy)]
        struct Loud(u8);
        impl std::ops::Add for Loud { type Output = Self; fn add(self, _: Self) -> Self { print!(\"{} \", self.0); self } }
        struct Held(u8);
        impl Drop for Held { fn drop(&mut self) { print!(\"{} \", self.0) } }
        impl Held { fn take<A, B, C, D>(&self, _: A, _: B, _: C, _: D) { print!(\"4 \") } }
        const ONE: Loud = Loud(1);
        #[generator(BACK_END)]
        fn items(two: Loud) -> impl Iterator<Item = u8> {
            let held = Held(5);
            held.take(yield_!(held.0 - 5), &(ONE + ONE), two + two, if true { &Held(3) as *const Held } else { std::ptr::null() });
        }
        pub fn run() { show(items(Loud(2))); }",
        Prints("0 1 2 3 4 5 "),
    ),
    // A closure only borrows a binding that a macro hides, where only the `else` yields.
    (
        "struct Held(u8);
        impl Drop for Held { fn drop(&mut self) { print!(\"{} \", self.0) } }
        macro_rules! some { ($name:ident) => { Some($name) }; }
        fn call(read: impl FnOnce() -> u8) -> u8 { read() }
        #[generator(BACK_END)]
        fn items(step: u8) -> impl Iterator<Item = u8> {
            if let some!(held) = Some(Held(2)) && call(|| held.0 + step) > 0 { print!(\"1 \") } else { yield_!(0) }
            yield_!(3);
        }
        pub fn run() { show(items(1)); }",
        Prints("1 2 3 "),
    ),
    (
        "struct Noisy(u32);
        impl Drop for Noisy { fn drop(&mut self) { print!(\"drop {} \", self.0) } }
        #[generator(BACK_END)]
        fn items() -> impl Generator<Yield = u32, Return = usize> {
            let _local = Noisy(1);
            yield_!(3);
            &Noisy(2) as *const Noisy as usize
        }
        pub fn run() { show(items().into_iter()); }",
        Prints("3 drop 2 drop 1 "),
    ),
    (
        "macro_rules! double { ($($token:tt)*) => { 2 * $($token)* } }
        macro_rules! make { ($name:ident, $sum:expr, $assignment:expr) => {
            #[generator(BACK_END)]
            fn items() -> impl Iterator<Item = u32> {
                let $name = 1;
                yield_!(double!($sum));
                let mut $name = 2;
                yield_!(double!($sum));
                print!(\"{:?} \", $assignment);
                yield_!($name);
            }
        } }
        make!(n, n + 10, n = 5);
        pub fn run() { show(items()); }",
        Prints("22 24 () 5 "),
    ),
    (
        "struct Noisy;
        impl Noisy { fn bump(&mut self) {} }
        impl Drop for Noisy { fn drop(&mut self) { print!(\"drop \") } }
        mod eating { pub trait Eat: Sized { fn bump(self) {} } impl Eat for super::Noisy {} }
        macro_rules! make { ($method:ident) => {
            #[generator(BACK_END)]
            fn items() -> impl Iterator<Item = u32> {
                let mut kept = Noisy;
                kept.$method();
                yield_!(1);
                { use eating::Eat; Noisy.$method(); }
            }
        } }
        make!(bump);
        pub fn run() { show(items()); }",
        Prints("1 drop drop "),
    ),
    (
        "pub fn run() {
            let mut count = 0;
            macro_rules! counted { ($item:expr) => { gen_runtime::gen_block!({ count += 1; yield_!($item); }) } }
            show(counted!(count));
        }",
        Fails("capturing_nothing"),
    ),
    (
        "#[generator(BACK_END)]
        fn items(__gen_v0: u32) -> impl Iterator<Item = u32> { yield_!(1); }
        pub fn run() { show(items(0)); }",
        Fails("reserves the names"),
    ),
    (
        "struct Noisy;
        impl Drop for Noisy { fn drop(&mut self) { print!(\"drop \") } }
        #[generator(BACK_END)]
        fn items(wanted: bool, held: Option<Noisy>) -> impl Iterator<Item = u32> {
            if wanted && let Some(_taken) = held { print!(\"taken \") }
            yield_!(1);
        }
        pub fn run() { show(items(true, Some(Noisy))); show(items(false, Some(Noisy))); show(items(true, None)); }",
        Prints("taken drop 1 1 drop 1 "),
    ),
    (
        "struct Loud(u32);
        impl std::ops::Deref for Loud { type Target = u32; fn deref(&self) -> &u32 { &self.0 } }
        static LOUD: Loud = Loud(1);
        #[generator]
        fn items(_: &'static u32, depth: u32) -> impl Iterator<Item = u32> {
            if depth > 0 { yield_from!(items(&LOUD, { yield_!(depth); depth - 1 })); }
        }
        pub fn run() { show(items(&0, 1)); }",
        Fails("a `Deref` or an `Index` that is not std's"),
    ),
    (
        "struct Noisy;
        impl Drop for Noisy { fn drop(&mut self) { print!(\"drop \") } }
        #[generator(BACK_END)]
        fn items() -> impl Iterator<Item = *const Noisy> { yield_!(&Noisy as *const Noisy); }
        pub fn run() { for _ in items() { print!(\"item \") } items().for_each(|_| print!(\"item \")); }",
        Prints("drop item drop item "),
    ),
];

#[test]
fn programs_do_as_expected_on_both_back_ends() {
    let variants = PROGRAMS.iter().flat_map(|(source, expected)| {
        let options = if source.contains("BACK_END") { &["", "pinned"][..] } else { &[""] };
        options.iter().map(move |option| (source.replace("BACK_END", option), expected))
    });
    let variants: Vec<_> = variants.collect();
    let outputs = batch::run(2024, HARNESS, (0..).zip(variants.iter().map(|(source, _)| source.clone())));
    for ((source, expected), output) in variants.iter().zip(outputs.values()) {
        let is_expected = match (expected, output) {
            (Prints(text), Ok(printed)) => printed == text,
            (Fails(text), Err(errors)) => errors.contains(text),
            _ => false,
        };
        assert!(is_expected, "{source}\n{}", output.as_ref().unwrap_or_else(|errors| errors));
    }
}
