//! Items that are named like std's or in the wrong case, and temporaries that do not look like ones.

use super::{Kind, Templates, Topic};

pub const TOPIC: Topic = Topic {
    openings: &["let $let:guard = guard($n); $bind"],
    statements: STATEMENTS,
    expressions: &[
        (Kind::Holder, HOLDERS),
        (
            Kind::Guard,
            &["Make($int)", "$rare:enum wrap($guard).0", "$rare:enum Wrap($guard).0", "$rare:both $temp:guard as u16"],
        ),
        (Kind::Int, &["note($int) % 100", "$rare:enum Measure(&guard($n))", "$holder.peek()"]),
    ],
};

const HOLDERS: Templates = &[
    "$rare:hidden HELD",
    "$rare:hidden spare_guard",
    "$rare:hidden Switch::Raw",
    "$rare:hidden on",
    "$rare:hidden (const { Guard { id: 903 } })",
    "$rare:enum ($guard..$guard).start",
    "$rare:enum (..=$guard).end",
    "$rare:enum [$guard; ONE][0]",
    "$rare:enum (move || $own:guard.child())()",
    "Guard { id: $int }",
    "wrap($guard).0",
    "Wrap($guard).0",
    "Make($n)",
];

const STATEMENTS: Templates = &[
    "for $let:int in $holder.range() $laps",
    "match $holder.peek() { $let:int $in $bind => { $yield; $block } $out }",
    "if let Some($let:int) = $holder.poll() $fork $in $bind { $yield; } $out $or $join",
    "note($holder.plus(heard($yield)));",
    "$rare:enum for $let:int in HELD.range() $laps",
    "$rare:enum match ($guard..$guard).start.peek() { $let:int $in $bind => { $yield; $block } $out }",
    "$rare:enum let _held = &Switch::Raw;",
    "$rare:enum let _held = &HELD;",
    "$rare:both let _held = &Token;",
    "let _held = Token;",
    "$rare:enum let _held = on;",
    "let _held = HELD;",
    "$rare:enum let _held = [$guard; ONE];",
    "$rare:enum let _held = $guard..$guard;",
    "$rare:enum let $let:int = Measure(&$temp:guard); $bind",
    "$rare:hidden let $let:poll = mimic::Some(&$temp:guard); $bind",
    "$rare:enum let extended = wrap(&$temp:guard); extended.0.peek();",
    "$rare:enum let extended = Wrap(&$temp:guard); extended.0.peek();",
    "$rare:enum let extended = Some(&$temp:guard); extended.is_some();",
    "$rare:enum let $let:guard: u16 = $guard; $bind",
    "$rare:enum let _held: u16 = $guard;",
    "$rare:enum let _held = $temp:guard as u16;",
    "$rare:enum let _ = wrap(&$temp:guard);",
    "$rare:enum let ($let:int, _) = ($n, wrap(&guard($n))); $bind",
    "let _ = derived(&$temp:guard);",
    "$rare:both { type u32 = Guard; let _held: u32 = guard($n); yield_!($item($n)); }",
    "$rare:enum { use mimic::String; let _held = String::new(); yield_!($item($n)); }",
    "let _held = mimic::String::new();",
    "mimic::drop(&$see:guard);",
    "let wrap($let:guard) = wrap($guard); $bind",
    "$rare:enum { let lever = switch(); note(match lever { on => 1, off => 2, _ => 3 }); $yield; $block }",
    "$rare:enum match switch() { $fork on => $block $or _ => $block $join }",
    "$rare:enum match $int % 3 { $fork limit => $block $or _ => $block $join }",
    "$rare:both if let Some(Upper) = $maybe { $fork $block Upper.peek(); $or $join }",
    "$rare:enum { let value = odd($n); if let Odd::Some($let:int) = value $fork $in $bind $block $out else $or
        $block $join $block }",
    "$rare:enum match odd($n) { $fork Odd::Ok($let:int, _) $in $bind => $block $out $or Odd::None(..) => $block
        $or _ => {} $join }",
    "$rare:enum { use Odd::Some; let value = odd($n); if let Some(number) = value { note(number); }
        yield_!($item($n)); }",
    "$rare:both $define:dbg dbg!($see:guard);",
    "$rare:both $define:vec let $let:list = vec![$see:guard]; $bind",
    "$rare:both $define:todo if coin() { todo!(); }",
    "$rare:both $define:eprintln eprintln!(\"{} {}\", note($n), heard($yield));",
];
