//! Refusals that depend on a type. Each `check` takes that type and an answer, and is a compile error if that is yes.

use super::{No, TypeOf};

macro_rules! refusals {
    ($($refusal:ident / $name:ident { $($wording:tt)* })*) => {$(
        /// The answer that is no refusal.
        #[diagnostic::on_unimplemented($($wording)*)]
        pub trait $name<T: ?Sized>: Sized {
            /// Fails to compile unless the answer is no. As a function with a bound, it would be quoted in the error.
            fn check(_: TypeOf<T>, _: [Self; 1]) {}
        }

        #[diagnostic::do_not_recommend]
        impl<T: ?Sized> $name<T> for No {}

        pub use $name as $refusal;
    )*};
}

refusals! {
    borrowed_local / Storable {
        message = "this borrow of a local `{T}` is still in use after a yield",
        label = "the generator would have to store both the local and this borrow of it",
        note = "iterate by value, as with `into_iter()`, an index, or `collect` into owned items",
        note = "or write `#[generator(pinned)]`, which allows the borrow for one allocation"
    }
    borrowed_iterator / Unborrowed {
        message = "this borrow of a local iterator is still in use after a yield",
        label = "the generator would have to store both the iterator and this borrow of it",
        note = "take one item at a time, as in `while let Some(item) = iterator.next()`",
        note = "or write `#[generator(pinned)]`, which allows the borrow for one allocation"
    }
    lent_reference / Unlent {
        message = "this borrow from a `{T}` is still in use after a yield, and so is that reference",
        label = "the generator would have to store both the `&mut` and what it has lent",
        note = "use an index, or `collect` what is needed into owned items first",
        note = "or write `#[generator(pinned)]`, which allows the borrow for one allocation"
    }
    borrowing_closure / Owning {
        message = "this closure borrows a local, and is still in use after a yield",
        label = "the generator would have to store both the local and this borrow of it",
        note = "write `move` before it, or pass it the local as an argument",
        note = "or write `#[generator(pinned)]`, which allows the borrow for one allocation"
    }
    holds_itself / Distinct {
        message = "a generator that loops over a call of itself would have to hold itself",
        label = "this is the method that is being defined",
        note = "write `#[generator(pinned)]`, or `yield_from!` the call"
    }
    changed_before_use / Unchanged {
        message = "this `{T}` is used after a yield, but the operands on the way to that yield may change it",
        label = "Rust would read this first",
        note = "yield first, as in `let sent = yield_!(..);`"
    }
    reached_late / Direct {
        message = "this `{T}` is borrowed through a `Deref` or an `Index` that is not std's, and the borrow waits for a yield",
        label = "Rust would make that call once, before the yield",
        note = "yield first, as in `let sent = yield_!(..);`, or put the value in a `let` before a `match`"
    }
    coerced_late / Uncoerced {
        message = "this `{T}` is coerced through a `Deref` that is not std's, as it leaves a block with a `finally!`",
        label = "Rust would make that call before the cleanup",
        note = "write the dereference out, as in `&*value`"
    }
    computed_twice / Repeatable {
        message = "an operator on this `{T}` gives an index whose element is updated after a yield",
        label = "Rust would run that operator once, before the yield",
        note = "put the index in a `let`, or yield first, as in `let sent = yield_!(..);`"
    }
    updated_by_call / Valued {
        message = "both sides of this assignment have effects and one of them yields, so their order would be lost for a `{T}`",
        label = "with no primitive on its right, Rust would evaluate the left side first",
        note = "write `*` before a reference, or yield first, as in `let sent = yield_!(..);`"
    }
    part_consumed_late / Unconsumed {
        message = "this call consumes a `{T}` that is part of another value, and its arguments yield",
        label = "Rust would move this first",
        note = "move it out first, as in `let part = whole.part;`, or write `#[generator(pinned)]`"
    }
    copied_place / Uncopied {
        message = "this macro may stand for a place, and a change to this `{T}` would go to a copy",
        label = "a macro inside a handler, or after a `finally!`, runs in a closure",
        note = "write the place out, or put the macro's value in a `let` first"
    }
    hidden_result / Spelled {
        message = "`return Err(..)` would give this `Return` a value, and a macro in the body could hide one",
        label = "this is a `Result` under another name",
        note = "spell the type as `Result<..>`, so that the attribute can check each macro"
    }
    reassigned_together / Reassignable {
        message = "this assigns to a `{T}` that may have moved before a yield, together with other values",
        label = "the old values would be dropped in another order",
        note = "assign to each variable in a statement of its own, or write `#[generator(pinned)]`"
    }
}
