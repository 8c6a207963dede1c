// Neither name is std's.
#![allow(nonstandard_style, dead_code)]

mod variant {
    enum Maybe {
        Some(String),
        Nothing,
    }
    use Maybe::Some;

    #[gen_runtime::generator]
    fn texts(maybe: Maybe) -> impl Iterator<Item = String> {
        if let Some(text) = maybe {
            yield_!(text);
        }
    }
}

mod number {
    struct u16(String);

    #[gen_runtime::generator]
    fn once(_number: u16) -> impl Iterator<Item = u8> {
        yield_!(1);
    }
}

fn main() {}
