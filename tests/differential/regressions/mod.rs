//! Small bodies that once differed from their plain functions, or were refused. Each is compared as a random body is,
//! on both back ends and in both editions.

use crate::body::Function;
use crate::case;
use crate::seeded::Failure;

const VARIANTS: [(u16, bool); 4] = [(2024, false), (2024, true), (2021, false), (2021, true)];

/// Which back ends may refuse a body. None may get it wrong.
#[derive(Clone, Copy, PartialEq)]
enum Refuser {
    Neither,
    Enum,
    Both,
}

/// A failure's seed is the position of its variant.
fn compare(bodies: &[&str], refuser: Refuser) -> Vec<Failure> {
    let variants = bodies.iter().flat_map(|body| VARIANTS.map(|variant| (body, variant)));
    let function = |(seed, (body, (edition, pinned))): (u64, (&&str, (u16, bool)))| {
        let mut function = Function::written(seed, edition, pinned, body);
        function.notes.is_rare = refuser == Refuser::Both || refuser == Refuser::Enum && !pinned;
        function
    };
    case::compare(&(0..).zip(variants).map(function).collect::<Vec<_>>()).failures
}

/// A test for each body. All those of a module are compiled together.
macro_rules! regressions {
    (refused by $refuser:ident; $($name:ident { $($body:tt)* })*) => {
        const BODIES: &[&str] = &[$(stringify!($($body)*)),*];
        static FAILURES: std::sync::LazyLock<Vec<super::Failure>> =
            std::sync::LazyLock::new(|| super::compare(BODIES, super::Refuser::$refuser));
        $(
            #[test]
            fn $name() {
                let is_own = |seed: u64| BODIES[seed as usize / super::VARIANTS.len()] == stringify!($($body)*);
                if let Some(failure) = FAILURES.iter().find(|failure| is_own(failure.seed)) {
                    panic!("{}\n{}", failure.source, failure.problem);
                }
            }
        )*
    };
}

mod hidden;
mod order;
mod ownership;
mod rare;
