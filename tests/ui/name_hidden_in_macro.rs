// A macro may bind, quote or change a name that the generator has to follow.
use gen_runtime::{gen_block, generator};

macro_rules! present {
    ($name:ident) => {
        Some($name)
    };
}

#[generator]
fn shadows_in_a_pattern(n: u8, option: Option<u8>) -> impl Iterator<Item = u8> {
    if let present!(n) = option {
        yield_!(n);
    }
}

macro_rules! double {
    ($name:ident) => {
        let $name = $name * 2;
    };
}

#[generator]
fn shadows_in_a_statement(n: u8) -> impl Iterator<Item = u8> {
    double!(n);
    yield_!(n);
}

macro_rules! size {
    ($tree:expr) => {
        $tree.0.len()
    };
}

macro_rules! check {
    ($test:expr) => {
        assert!($test)
    };
}

struct Tree(Vec<Tree>);

impl Tree {
    #[generator]
    fn sizes(&self) -> impl Iterator<Item = usize> {
        check!(self.0.len() < 9);
        yield_!(size!(self));
        for child in &self.0 {
            yield_from!(child.sizes());
        }
    }
}

fn changes_what_it_only_calls(tree: Tree, mut count: impl FnMut() -> usize) -> impl Iterator<Item = usize> {
    gen_block!({
        yield_!(size!(tree) + tree.0.len());
        yield_!(count() + count());
    })
}

fn changes_a_copy_by_a_method(tree: Tree, order: [usize; 2]) -> impl Iterator<Item = usize> {
    gen_block!({
        order.reverse();
        yield_!(size!(tree) + order[0]);
    })
}

fn main() {}
