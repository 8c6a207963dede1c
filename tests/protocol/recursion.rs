//! A generator that delegates to itself, or to another that delegates back.

use crate::prelude::*;

struct Tree(i32, Vec<Tree>);

impl Tree {
    #[apply(generator!)]
    fn totals(&self) -> impl Generator<Yield = i32, Return = i32> {
        let mut total = self.0;
        for child in &self.1 {
            total += yield_from!(Self::totals(child));
        }
        yield_!(total);
        total
    }

    #[apply(generator!)]
    fn preorder(&self) -> impl Iterator<Item = i32> {
        yield_!(self.0);
        for child in &self.1 {
            yield_from!(child.preorder());
        }
    }
}

fn tree() -> Tree {
    Tree(1, vec![Tree(2, vec![Tree(3, vec![]), Tree(4, vec![])]), Tree(5, vec![])])
}

#[test]
fn a_walk_visits_nodes_only_as_they_are_needed() {
    #[apply(generator!)]
    fn postorder(tree: &Tree) -> impl Iterator<Item = i32> {
        note(tree.0.to_string());
        for child in &tree.1 {
            yield_from!(postorder(child));
        }
        yield_!(tree.0);
    }

    assert!(postorder(&tree()).take(2).eq([3, 4]));
    assert_eq!(notes(), "1, 2, 3, 4");
    assert!(postorder(&tree()).eq([3, 4, 2, 5, 1]));
    assert_eq!(postorder(&tree()).fold(0, |digits, n| digits * 10 + n), 34251);
}

#[test]
fn a_method_calls_itself_and_gets_the_return_value() {
    assert!(tree().totals().eq([3, 4, 9, 5, 15]));
    assert_eq!(tree().totals().run_to_end(&mut drop), Returned(15));
}

#[test]
fn a_method_calls_itself_on_a_receiver() {
    assert!(tree().preorder().eq(1..=5));
}

#[test]
fn backtracking_finds_every_placement_of_queens() {
    fn is_safe(placed: &[i32], column: i32) -> bool {
        placed.iter().rev().zip(1..).all(|(other, distance)| ![0, distance].contains(&(other - column).abs()))
    }

    #[apply(generator!)]
    fn queens(size: usize, placed: Vec<i32>) -> impl Iterator<Item = Vec<i32>> {
        if placed.len() == size {
            yield_!(placed);
            return;
        }
        for column in (0..).take(size) {
            if is_safe(&placed, column) {
                yield_from!(queens(size, [&placed[..], &[column]].concat()));
            }
        }
    }

    assert!(queens(4, Vec::new()).eq([[1, 3, 0, 2], [2, 0, 3, 1]]));
    assert!((1..=7).map(|size| queens(size, Vec::new()).count()).eq([1, 0, 0, 2, 10, 4, 40]));
}

/// The level `catcher` catches an error and yields its own number. Level 0 returns what it is sent.
#[apply(generator!)]
fn nest(level: i32, catcher: i32) -> impl Generator<Yield = i32, Input = i32, Return = i32, Error = Text> {
    finally!({
        note(level.to_string());
    });
    if level == 0 {
        return yield_!(0).ok_or("nothing sent")?;
    }
    match try_!({ yield_from!(nest(level - 1, catcher)) }) {
        Ok(value) => value + 1,
        Err(_) if level == catcher => yield_!(level).unwrap_or(-1),
        Err(error) => raise!(error),
    }
}

#[test]
fn send_throw_close_and_drop_pass_through_every_level() {
    assert_eq!((after(1, nest(3, 9)).send(10), &*notes()), (Ok(Returned(13)), "0, 1, 2, 3"));
    assert_eq!((after(1, nest(3, 9)).resume(), &*notes()), (Raised("nothing sent"), "0, 1, 2, 3"));
    assert_eq!((after(1, nest(3, 9)).throw("e"), &*notes()), (Raised("e"), "0, 1, 2, 3"));
    assert_eq!((after(1, nest(3, 9)).close(), &*notes()), (Ok(None), "0, 1, 2, 3"));
    drop(after(1, nest(3, 9)));
    assert_eq!(notes(), "0, 1, 2, 3");
}

#[test]
fn a_middle_level_catches_a_throw() {
    let mut g = after(1, nest(3, 2));
    assert_eq!((g.throw("e"), &*notes()), (Yielded(2), "0, 1"));
    assert_eq!((g.send(20), &*notes()), (Ok(Returned(21)), "2, 3"));
}

#[test]
fn each_level_may_yield_while_it_is_closed() {
    #[apply(generator!)]
    fn tags(level: i32) -> impl Generator<Yield = i32> {
        finally!({
            yield_!(-level);
        });
        yield_!(level);
        yield_from!(tags(level + 1));
        note("not reached");
    }

    let mut g = after(3, tags(1));
    assert_eq!(g.close(), Err(CloseError::Ignored(-3)));
    assert_eq!(([g.resume(), g.resume(), g.resume()], &*notes()), ([Yielded(-2), Yielded(-1), Exhausted], ""));
}

#[test]
fn the_error_of_a_recursive_iterator_is_only_an_item_to_its_caller() {
    #[apply(generator!)]
    fn odd_nodes(tree: &Tree) -> impl Iterator<Item = Result<i32, i32>> {
        if tree.0 % 2 == 0 {
            raise!(tree.0);
        }
        for child in &tree.1 {
            yield_from!(odd_nodes(child));
        }
        yield_!(Ok(tree.0));
    }

    assert_eq!(odd_nodes(&tree()).collect::<Vec<_>>(), [Err(2), Ok(5), Ok(1)]);
    assert_eq!(odd_nodes(&tree()).count(), 3);
}

#[test]
fn a_panic_drops_every_level_innermost_first() {
    #[apply(generator!)]
    fn falls(names: &'static [Text]) -> impl Generator<Yield = i32> {
        let _local = Guard(names.first().expect("boom"));
        yield_!(1);
        yield_from!(falls(&names[1..]));
    }

    let mut g = after(2, falls(&["outer", "inner"]));
    assert_eq!((&*panic_message(|| g.resume()), &*notes()), ("boom", "drop inner, drop outer"));
    assert_eq!((g.status(), g.resume()), (Status::Finished, Exhausted));
}

#[test]
fn iterators_recurse_mutually_through_a_box() {
    #[apply(generator!)]
    fn node(tree: &Tree) -> Box<dyn Iterator<Item = i32> + '_> {
        yield_!(tree.0);
        yield_from!(forest(&tree.1));
    }

    #[apply(generator!)]
    fn forest(trees: &[Tree]) -> impl Iterator<Item = i32> {
        for tree in trees {
            yield_from!(node(tree));
        }
    }

    assert!(node(&tree()).eq(1..=5));
}

#[test]
fn generators_recurse_mutually_through_a_box_with_the_whole_protocol() {
    #[apply(generator!)]
    fn ping(n: i32) -> Box<dyn Generator<Yield = i32, Input = i32, Return = i32, Error = Text>> {
        if n == 0 { yield_!(0).unwrap_or(0) } else { yield_from!(pong(n)) + 1 }
    }

    #[apply(generator!)]
    fn pong(n: i32) -> impl Generator<Yield = i32, Input = i32, Return = i32, Error = Text> {
        finally!({
            note(n.to_string());
        });
        yield_from!(ping(n - 1)) * 2
    }

    assert_eq!(after(1, ping(2)).send(1), Ok(Returned(7)));
    assert_eq!((after(1, ping(2)).throw("e"), &*notes()), (Raised("e"), "1, 2"));
    assert_eq!((after(1, ping(2)).close(), &*notes()), (Ok(None), "1, 2"));
}
