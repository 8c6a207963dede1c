//! Every form of function can be a generator.

use std::fmt::Display;
use std::rc::Rc;

use super::prelude::*;

#[test]
fn generics_that_only_the_body_or_nothing_mentions() {
    #[apply(generator!)]
    fn windows<T, Unused, Width, const N: usize>(source: impl IntoIterator<Item = T>) -> impl Iterator<Item = [T; N]>
    where
        T: Copy + Default,
    {
        let mut window = [T::default(); N];
        for item in source {
            window.rotate_left(1);
            window[N - 1] = item;
            yield_!(window);
            seen(size_of::<Width>() + const { N * 10 });
        }
    }

    assert!(windows::<u8, String, u16, 3>(1..3).eq([[0, 0, 1], [0, 1, 2]]));
    assert_eq!(notes(), "saw 32, saw 32");
}

#[test]
fn a_body_with_no_yield_is_still_lazy() {
    #[apply(generator!)]
    fn nothing<T>(_: Guard) -> impl Iterator<Item = T> {
        note("ran");
    }

    let mut items = nothing::<f32>(Guard("argument"));
    assert_eq!(notes(), "");
    assert_eq!((items.next(), items.next(), &*notes()), (None, None, "ran, drop argument"));
}

#[test]
fn lifetimes_and_opaque_items() {
    #[apply(generator!)]
    fn with_prefix<'t, 'p>(text: &'t str, prefix: &'p str) -> impl Iterator<Item = &'t str> + use<'t, 'p> {
        for word in text.split(' ') {
            if word.starts_with(prefix) {
                yield_!(word);
            }
        }
    }

    #[apply(generator!)]
    fn shown(mut count: u8) -> impl Iterator<Item = impl Display> + Send + 'static {
        while count > 0 {
            yield_!(count);
            count -= 1;
        }
    }

    let found: Vec<&str> = with_prefix("ab cd ae", &String::from("a")).collect();
    assert_eq!(found, ["ab", "ae"]);
    assert!(shown(2).map(|item| item.to_string()).eq(["2", "1"]));
}

#[test]
fn receivers_of_every_type_and_trait_methods() {
    struct Number(i32);

    impl Number {
        #[apply(generator!)]
        fn owned(mut self) -> impl Iterator<Item = i32> {
            self.0 += 1;
            yield_!(self.0);
        }

        #[apply(generator!)]
        fn boxed(self: Box<Self>) -> impl Iterator<Item = i32> {
            yield_!(self.0);
            yield_from!(self.owned());
        }

        #[apply(generator!)]
        fn shared(self: Rc<Self>) -> impl Iterator<Item = usize> {
            yield_!(Rc::strong_count(&self));
            yield_!(Rc::strong_count(&self));
        }
    }

    trait Digits {
        fn digits(&self) -> impl Iterator<Item = i32>;

        #[apply(generator!)]
        fn twice(&self) -> impl Iterator<Item = i32> {
            yield_from!(self.digits());
            yield_from!(self.digits());
        }
    }

    impl Digits for Number {
        #[apply(generator!)]
        fn digits(&self) -> impl Iterator<Item = i32> {
            yield_!(self.0 / 10);
            yield_!(self.0 % 10);
        }
    }

    assert!(Box::new(Number(1)).boxed().eq([1, 2]));
    assert!(Number(42).twice().eq([4, 2, 4, 2]));
    let number = Rc::new(Number(0));
    let mut counts = Rc::clone(&number).shared();
    assert_eq!((counts.next(), drop(number), counts.next()), (Some(2), (), Some(1)));
}

#[test]
fn a_clone_goes_on_by_itself_and_only_stored_locals_need_be_clone() {
    struct Unique(u32);

    // A pinned generator cannot be `Clone`.
    #[gen_runtime::generator]
    fn prefixes(mut text: String) -> impl Iterator<Item = String> + Clone + Send + Sync {
        for n in 0..3 {
            {
                let unique = Unique(n);
                text += &unique.0.to_string();
            }
            yield_!(text.clone());
        }
    }

    let (mut original, all) = (prefixes(">".into()), [">0", ">01", ">012"]);
    for taken in 0..=3 {
        assert_eq!(original.clone().collect::<Vec<_>>(), all[taken..]);
        original.next();
    }
}
