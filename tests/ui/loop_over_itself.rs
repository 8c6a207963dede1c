// The state would hold a generator of its own type.
use gen_runtime::generator;

#[generator]
fn countdown(n: u32) -> impl Iterator<Item = u32> {
    for m in countdown(n - 1) {
        yield_!(m + 1);
    }
}

struct Tree(Vec<Tree>);

impl Tree {
    #[generator]
    fn depths(&self) -> impl Iterator<Item = u32> {
        for child in &self.0 {
            for depth in child.depths() {
                yield_!(depth + 1);
            }
        }
    }
}

#[generator]
fn other_types(path: impl AsRef<str>) -> impl Iterator<Item = u32> {
    yield_from!(other_types(path.as_ref().to_owned()));
}

fn main() {}
