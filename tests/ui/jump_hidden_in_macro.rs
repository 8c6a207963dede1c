// The loop is taken apart, and a jump that the attribute cannot see would miss it.

use gen_runtime::generator;

macro_rules! or_continue {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => continue,
        }
    };
}

macro_rules! stop_if {
    ($condition:expr) => {
        if $condition {
            break;
        }
    };
}

#[generator]
fn present(options: Vec<Option<u32>>) -> impl Iterator<Item = u32> {
    for option in options {
        let n = or_continue!(option);
        yield_!(n);
        stop_if!(n == 0);
    }
}

fn main() {}
