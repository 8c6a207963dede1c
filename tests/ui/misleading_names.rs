// Each name is not what its spelling suggests.
#![allow(nonstandard_style, dead_code)]
use gen_runtime::generator;

const limit: u8 = 3;

#[generator]
fn constant_in_lower_case(n: u8) -> impl Iterator<Item = u8> {
    match n {
        limit => yield_!(0),
        _ => yield_!(n),
    }
}

fn Length(text: &String) -> usize {
    text.len()
}

#[generator]
fn function_with_a_capital() -> impl Iterator<Item = usize> {
    let length = Length(&String::new());
    yield_!(length);
}

mod own_macro {
    macro_rules! dbg {
        ($value:expr) => {
            $value.len()
        };
    }

    #[gen_runtime::generator]
    fn with_the_name_of_stds(file: Vec<std::fs::File>) -> impl Iterator<Item = u8> {
        dbg!(file);
        yield_!(1);
    }
}

fn main() {}
