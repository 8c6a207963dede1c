// The attribute cannot know that these methods borrow, so the errors are the borrow checker's. No body gets over two.

use gen_runtime::generator;

struct Table(Vec<u8>);

impl Table {
    fn rows(&self) -> std::slice::Iter<'_, u8> {
        self.0.iter()
    }
}

#[generator]
fn several_yields(table: Table) -> impl Iterator<Item = u8> {
    yield_!(0);
    for row in table.rows() {
        yield_!(*row);
        yield_!(1);
    }
    yield_!(2);
}

#[generator]
fn inner_scope(tables: Vec<Table>) -> impl Iterator<Item = u8> {
    for table in tables {
        let mut rows = table.rows();
        yield_!(0);
        yield_!(*rows.next().unwrap());
    }
}

#[generator]
fn generic<T: Clone>(first: T, table: Table) -> impl Iterator<Item = (T, u8)> {
    for row in table.rows() {
        yield_!((first.clone(), *row));
    }
}

#[generator]
fn recursion(text: &str) -> impl Iterator<Item = usize> {
    yield_!(text.len());
    let longer = format!("{text}.");
    yield_from!(recursion(&longer));
}

#[generator]
fn nothing_is_freed_early(line: String) -> impl Iterator<Item = usize> {
    let words: Vec<&str> = line.split(' ').collect();
    let _address: *const String = &line;
    yield_!(words.len());
}

fn main() {}
