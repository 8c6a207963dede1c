// The name is taken for a constant.
use gen_runtime::generator;

#[generator]
fn first(files: Option<std::fs::File>) -> impl Iterator<Item = u8> {
    if let Some(File) = files {
        yield_!(1);
    }
}

fn main() {}
