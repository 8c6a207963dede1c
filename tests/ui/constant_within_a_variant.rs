use gen_runtime::generator;

const ONE: Option<u8> = Some(1);

#[generator]
fn guarded(value: Option<u8>) -> impl Iterator<Item = u8> {
    match value {
        ONE | Some(_)
            if {
                yield_!(1);
                false
            } => {}
        _ => {}
    }
}

fn main() {}
