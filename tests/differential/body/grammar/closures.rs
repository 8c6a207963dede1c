//! Closures and `async` blocks, which capture only the parts that they use.

use super::{Kind, Templates, Topic};

pub const TOPIC: Topic = Topic {
    openings: &["let $let:record = record($n); $bind", "let $let:pair = (guard($n), guard($n)); $bind"],
    statements: STATEMENTS,
    expressions: &[(Kind::Int, INTS)],
};

const STATEMENTS: Templates = &[
    "note($int);",
    "$when:unlent let $name:reader = move |x: u32| x + $see:record.count; $bind",
    "let $name:reader = move |x: u32| x + $own:list.len() as u32; $bind",
    "let $name:reader = move |x: u32| x + $own:maybe.is_some() as u32; $bind",
    "let $name:reader = move |x: u32| x + say(&format!(\"{}\", $own:text)); $bind",
    "let $name:reader = move |x: u32| { $apart $in $stmts $int + x $out $thaw }; $bind",
    "let $name:reader = reader($int); $bind",
    "$when:unlent let $name:eater = move |x: u32| { drop($own:any); x }; $bind",
    "$rare:enum let $name:reader = move |x: u32| $part:guard.plus(x); $bind",
    "$when:unlent $rare:enum let $name:reader = move |x: u32| {
        let Record { count, .. } = $see:record; count + x }; $bind",
    "$when:unlent $rare:enum let $name:reader = move |x: u32| { let _ = $see:guard; x }; $bind",
    "$rare:enum let $name:eater = |x: u32| { let (first, _) = $own:pair; first.plus(x) }; $bind",
    "note(apply(|x| x + $see:boxed.id, $n));",
    "$rare:enum let $name:eater = move |x: u32| { let Record { name, .. } = $own:record; say(&name) + x }; $bind",
    "$rare:enum let $name:eater = |x: u32| $own:guard.finish(x); $bind",
    "$rare:enum for $let:int in (move || $own:guard.range())() $laps",
    "let _held = async move { eat($own:guard) };",
    "$own:eater($int);",
    "let _held; { let inner = guard($n); _held = move || inner.peek(); }",
    "{ let mut inner = guard($n); let _held = |x| inner.finish(x); inner = guard($n); $yield; inner.peek(); }",
    "{ let (row, inner) = (list($n).leak(), guard($n)); let mut read = move || inner.plus(last(row).id);
        read(); $yield; }",
];

const INTS: Templates = &[
    "apply(move |x| $own:guard.finish(x), $int)",
    "apply(move |x| $own:guard.plus(x), heard($yield))",
    "apply(|x| x + eat($own:guard), $int)",
    "$when:unlent apply(move |x| x + $read:int, $later)",
    "apply(|x| $seal x + $int $thaw, $n)",
    "$rare:enum apply(|x| $see:guard.plus(x), $int)",
    "$when:unlent $rare:enum apply(move |x| { let Record { count, .. } = $see:record; count + x }, $n)",
    "(move |x| $own:guard.plus(x))($int)",
    "reader($n)($int)",
    "(|(left, _): (u32, Guard)| left)(($int, guard($n)))",
    "complete(async { $seal std::future::ready($int).await $thaw })",
    "complete(async move { eat($own:guard) })",
];
