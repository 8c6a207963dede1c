//! Bodies that would draw no warning as plain functions. Between them they use every form and every kind of state.

use std::fmt::Write;
use std::num::ParseIntError;
use std::sync::Mutex;

use gen_runtime::{Generator, GeneratorExit, Step, gen_block, genexpr};
use macro_rules_attribute::apply;

/// Its expansion ends in a semicolon, which rustc would not allow in an expression.
macro_rules! log {
    ($journal:expr, $($argument:tt)*) => {
        write!($journal, $($argument)*).unwrap();
    };
}

#[test]
fn endless_loops_guards_and_early_exits() {
    #[apply(generator!)]
    fn doubling(mut n: u64, lock: &Mutex<()>, _label: &str) -> impl Iterator<Item = u64> {
        let _guard = lock.lock().unwrap();
        let mut offset = 1;
        offset += n;
        loop {
            yield_!(n + offset);
            n *= 2;
        }
    }

    #[apply(generator!)]
    fn exits(flag: bool) -> impl Generator<Yield = u8, Return = u8> {
        let late;
        yield_!(0);
        if flag {
            late = 1;
            yield_!(5);
        } else {
            return 9;
        }
        yield_!(late);
        2
    }

    assert!(doubling(1, &Mutex::new(()), "").take(3).eq([3, 4, 6]));
    assert!(exits(true).chain(exits(false)).eq([0, 5, 1, 0]));
}

#[test]
fn patterns_moves_and_macros() {
    #[apply(generator!)]
    fn names(entries: Vec<(Option<String>, u8)>, journal: &mut String) -> impl Iterator<Item = String> {
        'entries: for (name, count) in entries {
            let Some(name) = name else { continue };
            log!(journal, "{name};");
            let copy = name.clone();
            match count {
                0 => continue 'entries,
                n if n > 5 => yield_!(name),
                _ => drop(copy),
            }
            yield_!(count.to_string());
        }
    }

    let (entries, mut journal) = (vec![(None, 1), (Some("a".into()), 9), (Some("b".into()), 1)], String::new());
    assert!(names(entries, &mut journal).eq(["a", "9", "1"]));
    assert_eq!(journal, "a;b;");
}

#[test]
fn sent_values_handlers_and_delegates() {
    #[apply(generator!)]
    fn parsed(text: &str) -> impl Iterator<Item = Result<i32, ParseIntError>> {
        for word in text.split(' ') {
            yield_!(Ok(word.parse()?));
        }
    }

    #[apply(generator!)]
    fn sum(journal: &mut Vec<i32>) -> impl Generator<Yield = i32, Input = i32, Return = i32, Error = ParseIntError> {
        let mut total = 0;
        finally!({
            journal.push(total);
        });
        let closed = catch_exit!({
            while let Some(n) = yield_!(total) {
                total += n + try_!({ "x".parse::<i32>()? }).unwrap_or(0);
            }
            yield_from!(parsed("1 2").flatten());
        });
        if closed.is_err() {
            raise!(GeneratorExit);
        }
        total * yield_!(-1).unwrap_or(1)
    }

    let mut journal = Vec::new();
    let mut g = sum(&mut journal);
    assert_eq!((g.resume(), g.send(4), g.resume()), (Step::Yielded(0), Ok(Step::Yielded(4)), Step::Yielded(1)));
    drop(g);
    assert_eq!(journal, [4]);
}

#[test]
fn methods_recursion_arrays_and_inline_generators() {
    struct Tree {
        visits: usize,
        children: Vec<Tree>,
    }

    impl Tree {
        #[apply(generator!)]
        fn visit(&mut self) -> impl Iterator<Item = usize> {
            for child in &mut self.children {
                yield_from!(child.visit());
                self.visits += 1;
            }
            yield_!(self.visits);
        }
    }

    #[apply(generator!)]
    fn counts(bytes: &[u8]) -> impl Iterator<Item = u8> {
        let mut table = [0; 2048];
        for &byte in bytes {
            table[usize::from(byte)] += 1;
            yield_!(table[usize::from(byte)]);
        }
    }

    assert!(Tree { visits: 0, children: vec![Tree { visits: 7, children: Vec::new() }] }.visit().eq([7, 1]));
    assert!(counts(b"aba").eq([1, 1, 2]));
    let squares = genexpr!(n * n for n in 0..4 if n > 1);
    let block = gen_block!({
        yield_from!(squares);
        yield_!(0);
    });
    assert!(block.eq([4, 9, 0]));
}
