//! Valid Rust that is seldom written.

use super::prelude::*;

#[apply(like_its_twin!)]
fn cfg_attr_may_apply_a_cfg() {
    let number = 1;
    #[cfg_attr(test, cfg(false))]
    let number = 2;
    #[cfg_attr(not(test), cfg(false))]
    yield_!(number);
    #[cfg_attr(test, allow(unused), cfg(false))]
    yield_!(3);
}

#[apply(like_its_twin!)]
fn an_unused_future_lives_to_the_end_of_its_scope() {
    let guard = Guard("captured");
    let _future = async move { eat(guard) };
    yield_!(1);
}

#[apply(like_its_twin!)]
fn a_generator_expression_copies_a_large_array() {
    let table = [1_u8; 100];
    yield_!(1);
    seen(gen_runtime::genexpr!(size_of_val(&byte) for byte in table).next());
}

#[test]
fn a_buffer_outlives_a_raw_pointer_into_it() {
    /// Inert or not, it tells when it is freed.
    struct Buffer(Guard);
    impl gen_runtime::Inert for Buffer {}
    impl Buffer {
        fn as_ptr(&self) -> *const u8 {
            self.0.0.as_ptr()
        }
    }

    #[apply(generator!)]
    fn pointers() -> impl Iterator<Item = *const u8> {
        let buffer = Buffer(Guard("buffer"));
        yield_!(buffer.as_ptr());
    }

    let mut pointers = pointers();
    pointers.next();
    assert_eq!(notes(), "");
    pointers.next();
    assert_eq!(notes(), "drop buffer");
}
