// To check for temporaries, a copy of the macro is given a variable in the place of its call.

use gen_runtime::generator;

macro_rules! checked {
    ($function:ident($argument:expr)) => {
        $function($argument).ok()
    };
}

fn parse(text: &str) -> Result<u8, std::num::ParseIntError> {
    text.parse()
}

#[generator]
fn call_is_parsed(text: &str) -> impl Iterator<Item = u8> {
    if let Some(number) = checked!(parse(text)) {
        yield_!(number);
    }
}

fn main() {}
