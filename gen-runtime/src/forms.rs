//! The attribute, the inline generators, and the documentation of the forms that a body may use.

/// Rewrites a function into a state machine that runs from one yield to the next.
///
/// ```
/// use gen_runtime::generator;
///
/// #[generator]
/// fn squares(n: u64) -> impl Iterator<Item = u64> {
///     for i in 1..=n {
///         yield_!(i * i);
///     }
/// }
///
/// assert!(squares(4).eq([1, 4, 9, 16]));
/// ```
///
/// Calling the function runs none of its body. A body that compiles does what it would do as an ordinary function whose
/// yields call the consumer: the same effects in the same order, and each local dropped where Rust drops it.
///
/// The body may use [`yield_!`](crate::yield_), [`yield_from!`](crate::yield_from), [`raise!`](crate::raise),
/// [`try_!`](crate::try_), [`finally!`](crate::finally) and [`catch_exit!`](crate::catch_exit), with no import.
///
/// # Signatures
///
/// | return type | the caller gets |
/// |---|---|
/// | `impl Iterator<Item = T>` | that, fused |
/// | `impl Iterator<Item = Result<T, E>>` | the same. An error that leaves the body is the last item |
/// | `impl Generator<Yield = Y, Input = I, Return = R, Error = E>` | the whole protocol of [`Generator`](crate::Generator) |
/// | `Box<dyn Iterator<Item = T> + 'a>`, `Box<dyn Generator<..> + 'a>` | the machine in a box, for `dyn` traits and mutual recursion |
/// | `impl GeneratorWith<C, ..>`, with the option `with` | a [generator that is lent a `C`](crate::GeneratorWith) at each resume |
/// | `Self::IntoIter`, `BoxGenerator<..>`, or any other name for such a box | the same |
/// | `impl Stream<Item = T>`, on an `async fn` | that, fused, with no allocation. The body may `.await`. It needs the feature `stream` |
/// | `impl Stream<Item = T> + Unpin`, or `Pin<Box<dyn Stream<..>>>` under any name | the same, in a box |
/// | `impl AsyncGenerator<..>`, on an `async fn` | the whole protocol, where each call is a future |
///
/// In `impl Generator`, an omitted `Error` is `Infallible` and any other omitted type is `()`. With no `Error` the
/// generator is also an `Iterator`. Further bounds, such as `+ Send` and `+ Clone`, mean what they mean on any function.
/// Methods, trait methods and generic functions can all be generators.
///
/// # Options
///
/// | option | effect |
/// |---|---|
/// | `pinned` | Keeps the locals in a box, so that one may borrow another across a yield. It costs one allocation at most, and rules out `Clone`, snapshots and the view of locals |
/// | `len = expression` | The number of items, evaluated at the call. `size_hint` counts it down, and `+ ExactSizeIterator` holds. A body that yields more or fewer panics |
/// | `with = name` | Gives the body `name: &mut C`, which is lent anew after each yield. See [`GeneratorWith`](crate::GeneratorWith) |
/// | `keep_locals` | Frees no local early, so that a [`Frame`](crate::inspect::Frame) shows those that are not used again |
/// | `restores = ".."` | Takes the snapshots of an earlier body. The error of restoring one gives the text |
/// | `crate = path` | Names this crate, where it is renamed or re-exported |
///
/// ```
/// use gen_runtime as generators;
///
/// #[generators::generator(pinned, crate = generators)]
/// fn words(line: String) -> impl Iterator<Item = String> {
///     for word in line.split(' ') {
///         yield_!(word.to_uppercase());
///     }
/// }
///
/// assert!(words("to be".into()).eq(["TO", "BE"]));
/// ```
pub use gen_macro::generator;

/// Suspends the generator and gives a value to its caller: Python's `yield`.
///
/// It evaluates to `Some(input)` after [`send`](crate::Generator::send) and to `None` after
/// [`resume`](crate::Generator::resume), or to `()` if the generator declares no `Input`. It may stand wherever an
/// expression may, except in a closure, an `async` block or a nested item. Inside a generator it needs no import.
///
/// ```
/// use gen_runtime::{Generator, Step, generator};
///
/// #[generator]
/// fn total() -> impl Generator<Yield = i32, Input = i32> {
///     let mut sum = 0;
///     loop {
///         sum += yield_!(sum).unwrap_or(1);
///     }
/// }
///
/// let mut total = total();
/// assert_eq!(total.resume(), Step::Yielded(0));
/// assert_eq!(total.send(10), Ok(Step::Yielded(10)));
/// assert_eq!(total.resume(), Step::Yielded(11));
/// ```
///
/// The operand is a statement of its own, so `yield_!(lock.lock().unwrap().len())` holds no lock while it is suspended.
#[macro_export]
macro_rules! yield_ {
    ($($value:expr)?) => {
        ::core::compile_error!(
            "`yield_!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Delegates to a generator or an iterable until that ends: Python's `yield from`.
///
/// A [`Generator`](crate::Generator) receives the caller's `send`, `throw` and `close`, and the form evaluates to its
/// `Return`. Any other iterable is run as `for item in iterable { yield_!(item); }`. Inside a generator it needs no
/// import.
///
/// ```
/// use gen_runtime::{Generator, Step, generator};
///
/// #[generator]
/// fn ask(question: &str) -> impl Generator<Yield = &str, Input = u32, Return = u32> {
///     loop {
///         if let Some(answer) = yield_!(question) {
///             return answer;
///         }
///     }
/// }
///
/// #[generator]
/// fn area() -> impl Generator<Yield = &'static str, Input = u32, Return = u32> {
///     yield_from!(ask("width?")) * yield_from!(ask("height?"))
/// }
///
/// let mut area = area();
/// assert_eq!(area.resume(), Step::Yielded("width?"));
/// assert_eq!(area.send(6), Ok(Step::Yielded("height?")));
/// assert_eq!(area.send(7), Ok(Step::Returned(42)));
/// ```
///
/// A delegate with no `Input` is resumed when its parent is sent a value. One with no `Error`, or with another than its
/// parent's, is closed when its parent is thrown to, and the error is then raised in the parent. Its own errors are
/// converted with `From`.
///
/// # Recursion
///
/// A call to the function itself, spelled `name(..)`, `Self::name(..)` or `child.name(..)`, needs no `Box`. Unless the
/// generator is `pinned`, an item costs the same at any depth, and no depth overflows the stack.
///
/// ```
/// # use gen_runtime::generator;
/// #[generator]
/// fn ruler(height: u32) -> impl Iterator<Item = u32> {
///     if height > 0 {
///         yield_from!(ruler(height - 1));
///         yield_!(height);
///         yield_from!(ruler(height - 1));
///     }
/// }
///
/// assert!(ruler(3).eq([1, 2, 1, 3, 1, 2, 1]));
/// ```
///
/// # Panics
///
/// If the delegate has already finished and its `Return` is not `()`, since there is no value to give.
#[macro_export]
macro_rules! yield_from {
    ($delegate:expr) => {
        ::core::compile_error!(
            "`yield_from!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Raises an error, converted with `From`: Python's `raise`.
///
/// The error goes to the nearest [`try_!`](crate::try_), or else finishes the generator. `?` raises in the same way.
/// `raise!(GeneratorExit)`, with that spelling, closes the generator instead: see [`catch_exit!`](crate::catch_exit).
/// Inside a generator it needs no import.
///
/// ```
/// use gen_runtime::{Generator, generator};
///
/// #[generator]
/// fn digits(text: &str) -> impl Generator<Yield = u32, Error = String> {
///     for c in text.chars() {
///         let Some(digit) = c.to_digit(10) else { raise!(format!("{c} is no digit")) };
///         yield_!(digit);
///     }
/// }
///
/// assert!(digits("4x2").results().eq([Ok(4), Err("x is no digit".to_owned())]));
/// ```
#[macro_export]
macro_rules! raise {
    ($error:expr) => {
        ::core::compile_error!(
            "`raise!` works only where `#[generator]` can see it: in a macro, write `return Err(error)`"
        )
    };
}

/// Catches what a block raises: Python's `try`, `except` and `else`.
///
/// `try_!({ .. })` evaluates to `Ok` of the block's value, or to `Err` of the error that was raised in it or thrown at
/// one of its yields. `return`, `break`, `continue` and a close pass through it. Inside a generator it needs no import.
///
/// ```
/// use gen_runtime::{Generator, Step, generator};
///
/// #[generator]
/// fn attempts() -> impl Generator<Yield = u32, Return = u32, Error = &'static str> {
///     let mut attempt = 1;
///     while try_!({ yield_!(attempt) }).is_err() {
///         attempt += 1;
///     }
///     attempt
/// }
///
/// let mut attempts = attempts();
/// assert_eq!(attempts.resume(), Step::Yielded(1));
/// assert_eq!(attempts.throw("timeout"), Step::Yielded(2));
/// assert_eq!(attempts.resume(), Step::Returned(2));
/// ```
///
/// `try_!(E, { .. })` catches the block's own errors as an `E`, in any generator, and lets thrown ones pass:
///
/// ```
/// # use gen_runtime::generator;
/// #[generator]
/// fn numbers(words: Vec<&str>) -> impl Iterator<Item = i32> {
///     for word in words {
///         if try_!(std::num::ParseIntError, { yield_!(word.parse()?) }).is_err() {
///             yield_!(-1);
///         }
///     }
/// }
///
/// assert!(numbers(vec!["1", "two", "3"]).eq([1, -1, 3]));
/// ```
#[macro_export]
macro_rules! try_ {
    ($($block:tt)*) => {
        ::core::compile_error!(
            "`try_!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Runs a block when the enclosing block is left: Python's `finally`.
///
/// It runs where a local declared in its place would be dropped: at the end of the enclosing block, or on `break`,
/// `continue`, `return`, an error, a close or the generator's drop. A panic does not run it. It may use earlier locals and
/// may yield. If it is left by a jump or an error of its own, that replaces what was pending. Inside a generator it needs
/// no import.
///
/// ```
/// use gen_runtime::generator;
///
/// #[generator]
/// fn pages(log: &mut String) -> impl Iterator<Item = u32> {
///     let mut page = 0;
///     finally!({
///         *log = format!("stopped at page {page}");
///     });
///     loop {
///         page += 1;
///         yield_!(page);
///     }
/// }
///
/// let mut log = String::new();
/// assert!(pages(&mut log).take(2).eq([1, 2]));
/// assert_eq!(log, "stopped at page 2");
/// ```
#[macro_export]
macro_rules! finally {
    ($($block:tt)*) => {
        ::core::compile_error!(
            "`finally!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Catches a close inside a block: Python's `except GeneratorExit`.
///
/// It evaluates to `Ok` of the block's value, or to `Err(GeneratorExit)` if the generator is closed or dropped at one of
/// the block's yields. The body may then return a value to [`close`](crate::Generator::close), or go on closing with
/// `raise!(GeneratorExit)`. If it yields instead, the close fails and the generator stays suspended. Inside a generator
/// it needs no import.
///
/// ```
/// use gen_runtime::{Generator, GeneratorExit, generator};
///
/// #[generator]
/// fn largest() -> impl Generator<Input = u32, Return = u32> {
///     let mut best = 0;
///     loop {
///         match catch_exit!({ yield_!(()) }) {
///             Ok(sent) => best = best.max(sent.unwrap_or(0)),
///             Err(GeneratorExit) => return best,
///         }
///     }
/// }
///
/// let mut largest = largest().primed();
/// for n in [3, 9, 4] {
///     largest.send(n).unwrap();
/// }
/// assert_eq!(largest.close(), Ok(Some(9)));
/// ```
#[macro_export]
macro_rules! catch_exit {
    ($($block:tt)*) => {
        ::core::compile_error!(
            "`catch_exit!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// An inline generator, which is both a [`Generator`](crate::Generator) and an [`Iterator`].
///
/// Its body may use every form, and the `yield` keyword too. It moves the variables that it mentions, so borrow first
/// what it should only borrow. rustfmt formats the spelling `gen_block!({ .. })`. With the feature `stream`,
/// `gen_block!(async { .. })` may `.await`, and is a `Stream`. In `gen_block!(pinned { .. })` a local may borrow
/// another across a yield.
///
/// ```
/// use gen_runtime::gen_block;
///
/// let names = vec!["Ada", "Grace"];
/// let borrowed = &names;
/// let lines = gen_block! {
///     yield "Names:";
///     yield_from!(borrowed.iter().copied());
/// };
/// assert!(lines.eq(["Names:", "Ada", "Grace"]));
/// assert_eq!(names.len(), 2);
/// ```
#[macro_export]
macro_rules! gen_block {
    ($($body:tt)*) => { $crate::__private::gen_block!($crate; $($body)*) };
}

/// A generator expression: a value, a `for` clause, and then any number of `for` and `if` clauses.
///
/// As in Python, the first iterable is evaluated at once and all the rest lazily. It moves the variables that it
/// mentions, and is both a [`Generator`](crate::Generator) and an [`Iterator`]. In `genexpr!(pinned, ..)` an inner
/// loop may borrow an outer item.
///
/// ```
/// use gen_runtime::genexpr;
///
/// let pairs = genexpr!((x, y) for x in 0..5 if x % 2 == 0 for y in 0..x if x + y < 6);
/// assert!(pairs.eq([(2, 0), (2, 1), (4, 0), (4, 1)]));
/// ```
#[macro_export]
macro_rules! genexpr {
    ($($clauses:tt)*) => { $crate::__private::genexpr!($crate; $($clauses)*) };
}
