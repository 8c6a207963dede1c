// The attribute runs before these macros expand, so it never sees their forms.

use gen_runtime::{Generator, generator};

macro_rules! each_form {
    () => {{
        yield_!(1);
        yield_from!([2]);
        try_!({});
        finally!({});
        catch_exit!({});
        raise!("failed");
    }};
}

#[generator]
fn hidden() -> impl Generator<Yield = u32, Error = String> {
    each_form!();
}

fn main() {}
