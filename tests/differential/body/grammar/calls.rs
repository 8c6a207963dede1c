//! Calls that are recursion or only look like it, the inline forms as values, and raw pointers.

use super::{Kind, Topic};

pub const DELEGATES: Topic = Topic {
    openings: &[],
    statements: &[
        "$when:open $when:free $when:items $recursion if more() { ⟦yield_from!(subject(¦recurse!(twin(⟧$arguments)); }",
        "$when:open $when:inherent $when:items $recursion
            if more() { ⟦yield_from!(Self::subject(¦recurse!(Self::twin(⟧$arguments)); }",
        "$when:open $when:free $when:numbers {
            fn subject($parameters) -> impl Iterator<Item = u32> { guard($n).ticks() }
            if more() { yield_from!(subject($arguments)); } }",
        "$when:open $when:free $rare:both $define:tracked
            note(u32::from(std::panic::Location::caller().line() == CALLS));",
        "for $let:int in genexpr!((note(each)) for each in (guard($n).ticks()) if ($apart $bool $thaw)) $laps",
        "$rare:hidden for $let:int in genexpr!((mix(each, $apart $int $thaw)) for each in ($own:ticks)
            if (each % 3 > 0)) $laps",
        "$when:open $when:numbers yield_from!(genexpr!((eat(each)) for each in (list($n)) if ($apart $bool $thaw)));",
        "let $let:ticks = $ticks; $bind",
    ],
    expressions: &[(
        Kind::Int,
        &[
            "{ let total: u32 = genexpr!((each + $local:int) for each in (0..3)
                if ($apart $bool $thaw)).sum(); total }",
            "$rare:hidden { let total: u32 = genexpr!((eat(each)) for each in ($own:list) if (coin())).sum(); total }",
        ],
    )],
};

/// Each points into the heap. A local itself moves with the enum, as it does in any value that moves.
pub const POINTERS: Topic = Topic {
    openings: &[],
    statements: &[
        "$unsafe { let buffer = vec![note($n); 4]; let pointer = buffer.as_ptr(); $block note(unsafe { *pointer }); }",
        "$unsafe { let buffer = vec![note($n); 4]; let into = handle(&buffer); $block note(unsafe { *into.0 }); }",
        "$unsafe { let boxed = Box::new(note($n)); let pointer = &raw const *boxed; $block
            note(unsafe { *pointer }); }",
        "$unsafe { let mut boxed = Box::new(note($n)); let pointer: *mut u32 = &mut *boxed; $block
            note(unsafe { pointer.replace(0) }); }",
        "$unsafe { let text = $n.to_string(); let address = text.as_ptr() as usize; $block
            note(u32::from(unsafe { *(address as *const u8) })); }",
        "$unsafe $rare:enum unsafe { $in $stmts $out }",
    ],
    expressions: &[(
        Kind::Int,
        &["$unsafe unsafe { $seal $int $thaw }", "$unsafe unsafe { heard(yield_!($item($n))) }"],
    )],
};
