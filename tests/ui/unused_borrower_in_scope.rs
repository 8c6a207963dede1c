// Nothing uses the borrower again, but its drop is due after the yield.

use gen_runtime::generator;

struct Fields<'a>(Vec<&'a str>);

#[generator]
fn widths(line: String) -> impl Iterator<Item = usize> {
    let fields = Fields(vec![line.trim()]);
    yield_!(fields.0.len());
}

#[generator]
fn numbered(words: Vec<u32>) -> impl Iterator<Item = Option<u32>> {
    let mut count = 0;
    let mut all = words.iter().map(|word| {
        count += 1;
        word + count
    });
    yield_!(all.next());
}

fn main() {}
