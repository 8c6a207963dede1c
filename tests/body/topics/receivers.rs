//! `yield_from!(child.walk())` inside `walk` is recursion, unless the call is to another type's method.

use super::prelude::*;

struct Tree {
    value: i32,
    children: Vec<Tree>,
}

fn tree() -> Tree {
    let node = |value, children| Tree { value, children };
    node(1, vec![node(2, vec![node(3, vec![])]), node(4, vec![])])
}

impl Tree {
    #[apply(generator!)]
    fn iter(&self) -> impl Iterator<Item = i32> + '_ {
        for child in self.children.iter() {
            yield_!(child.value);
        }
    }

    #[apply(generator!)]
    fn values(&self) -> impl Iterator<Item = i32> + '_ {
        yield_!(self.value);
        for child in &self.children {
            yield_from!(child.values());
        }
    }

    #[apply(generator!)]
    fn add(&mut self, amount: i32) -> impl Iterator<Item = i32> + '_ {
        self.value += amount;
        yield_!(self.value);
        for child in &mut self.children {
            yield_from!(child.add(amount * 10));
        }
    }

    #[apply(generator!)]
    fn into_values(self) -> impl Iterator<Item = i32> {
        for child in self.children {
            yield_from!(child.into_values());
        }
        yield_!(self.value);
    }
}

#[test]
fn by_reference_by_mutable_reference_and_by_value() {
    let mut tree = tree();
    assert!(tree.values().eq([1, 2, 3, 4]));
    assert!(tree.add(10).eq([11, 102, 1003, 104]));
    assert!(tree.into_values().eq([1003, 102, 104, 11]));
}

#[test]
fn through_a_box() {
    struct List(i32, Option<Box<List>>);

    impl List {
        #[apply(generator!)]
        fn backwards(&self) -> impl Iterator<Item = i32> + '_ {
            if let Some(rest) = &self.1 {
                yield_from!(rest.backwards());
            }
            yield_!(self.0);
        }

        #[apply(generator!)]
        fn into_items(self) -> impl Iterator<Item = i32> {
            let List(first, rest) = self;
            yield_!(first);
            if let Some(rest) = rest {
                yield_from!(rest.into_items());
            }
        }
    }

    let list = List(1, Some(Box::new(List(2, Some(Box::new(List(3, None)))))));
    assert!(list.backwards().eq([3, 2, 1]));
    assert!(list.into_items().eq([1, 2, 3]));
}

#[test]
fn in_a_trait_implementation() {
    trait Depths {
        fn depths(&self, depth: u8) -> impl Iterator<Item = u8>;
    }

    impl Depths for Tree {
        #[apply(generator!)]
        fn depths(&self, depth: u8) -> impl Iterator<Item = u8> {
            yield_!(depth);
            for child in &self.children {
                yield_from!(child.depths(depth + 1));
            }
        }
    }

    assert!(tree().depths(0).eq([0, 1, 2, 1]));
}

#[test]
fn a_method_of_another_type_with_the_same_name_is_a_delegate() {
    struct Forest(Vec<Tree>, Vec<Forest>);

    impl Forest {
        #[apply(generator!)]
        fn values(&self) -> impl Iterator<Item = i32> + '_ {
            for tree in &self.0 {
                yield_from!(tree.values());
            }
            yield_!(0);
            for grove in &self.1 {
                yield_from!(grove.values());
            }
        }
    }

    assert!(Forest(vec![tree()], vec![Forest(vec![tree()], vec![])]).values().eq([1, 2, 3, 4, 0, 1, 2, 3, 4, 0]));
}

#[test]
fn a_loop_may_call_another_method_of_the_same_name() {
    assert!(tree().iter().eq([2, 4]));
}
