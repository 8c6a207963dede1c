//! Bodies that an enum can hold only because of what their types turn out to be.

use std::collections::{BTreeMap, VecDeque};

use super::prelude::*;

enum Tree<Rest> {
    Leaf(Guard),
    Repeat(Box<Tree<Rest>>, Rest),
    Named { guard: Guard, times: u8 },
}

like_its_twin! {
    #[calls((0), (1), (2))]
    fn a_pattern_may_leave_only_inert_fields(choice: u8) {
        let make = |name| match choice {
            0 => Tree::Leaf(Guard(name)),
            1 => Tree::Repeat(Box::new(Tree::Leaf(Guard(name))), String::new()),
            _ => Tree::Named { guard: Guard(name), times: 2 },
        };
        let (boxed, plain, copied) = (Box::new(make("boxed")), make("plain"), make("copied"));
        match *boxed {
            Tree::Leaf(guard) => yield_!(0),
            Tree::Repeat(inner, _) => yield_!(1),
            Tree::Named { guard, times: _ } => yield_!(2),
        }
        if let Tree::Named { guard, times: 2 } = plain {
            yield_!(3);
            eat(guard);
        }
        if let Tree::Named { guard: _, times } = copied {
            yield_!(times.into());
        }
        yield_!(4);
    }
}

like_its_twin! {
    fn a_field_with_a_drop_stays_behind_a_pattern() {
        let pair = (String::from("moved"), Guard("left"));
        let (text, _) = pair;
        yield_!(1);
        drop(text);
        yield_!(2);
    }
}

fn guards() -> Vec<Guard> {
    vec![Guard("a"), Guard("bb")]
}

like_its_twin! {
    fn a_loop_may_borrow_a_local_list() {
        let mut list = guards();
        list.push(Guard("ccc"));
        'outer: for guard in &list {
            let length = guard.0.len() as i32;
            let pair = [length, -length];
            for (index, n) in pair.iter().enumerate() {
                if *n == -2 {
                    continue 'outer;
                }
                yield_!(*n + index as i32);
            }
        }
        list.pop();
        for guard in &(Guard("temporary"), guards()).1.into_iter().rev().collect::<Vec<_>>() {
            yield_!(guard.0.len() as i32);
        }
        let words: Vec<&str> = "to be".split(' ').collect();
        for &word in words.iter() {
            yield_!(words.len() as i32);
            seen(word);
        }
    }
}

like_its_twin! {
    fn a_loop_that_ends_at_its_yield_may_borrow_anything() {
        let map = BTreeMap::from([(1, Guard("one")), (2, Guard("two"))]);
        for (key, _) in &map {
            if *key == 2 {
                yield_!(*key);
                break;
            }
        }
    }
}

struct Shelf {
    is_open: bool,
    items: Vec<u32>,
    below: Vec<Shelf>,
}

#[test]
fn one_field_of_a_local_reference_may_be_lent() {
    #[apply(generator!)]
    fn all(top: &mut Shelf) -> impl Iterator<Item = &mut u32> {
        let mut todo = VecDeque::from([top]);
        while let Some(shelf) = todo.pop_front() {
            for item in &mut shelf.items {
                yield_!(item);
            }
            if std::mem::take(&mut shelf.is_open) {
                todo.extend(&mut shelf.below);
            }
        }
    }

    let shelf = |is_open, items, below| Shelf { is_open, items, below };
    let mut top = shelf(true, vec![1], vec![shelf(false, vec![2, 3], vec![shelf(true, vec![4], vec![])])]);
    assert!(all(&mut top).map(|item| *item).eq([1, 2, 3]));
    assert!(!top.is_open);
}

like_its_twin! {
    fn a_closure_that_owns_something_may_be_wrapped() {
        let (first, second, third) = (Guard("boxed"), Guard("listed"), Guard("source"));
        let mut boxed = Box::new([1].into_iter().map(move |n| n + seen(&first).0.len() as i32));
        let listed = vec![[2].into_iter().map(move |n| n + seen(&second).0.len() as i32)];
        let source = std::iter::from_fn(move || Some(seen(&third).0));
        let (text, separator) = (String::from("a b"), String::from(" "));
        let parts: Vec<&str> = text.split(move |c| separator.contains(c)).collect();
        yield_!(boxed.next().unwrap() + parts.len() as i32);
    }
}

macro_rules! or_zero {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(_) => None,
        }
    };
}

fn read(n: i32) -> Result<Option<String>, String> {
    if seen(n) < 2 { Ok(Some(n.to_string())) } else { Err("too far".into()) }
}

like_its_twin! {
    fn a_macro_may_unwrap_the_head_of_a_match() {
        for n in 0.. {
            match or_zero!(read(n)) {
                Some(text) => yield_!(text.parse().unwrap()),
                None => break,
            }
        }
    }
}
