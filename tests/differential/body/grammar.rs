//! The templates that bodies are made from. The writer explains their holes, and the harness defines what they call.
//!
//! One known difference is left out: the arguments of a call that consumes its receiver or its callee never yield or
//! jump. `regressions.rs` has an ignored test that shows it.

use super::kind::Kind;

type Templates = &'static [&'static str];

/// A pattern, its type, and the argument.
type Parameters = &'static [(&'static str, &'static str, &'static str)];

/// A function has at most one of these.
pub const FIRST_PARAMETERS: Parameters = &[
    ("self", "Record", "record(90)"),
    ("mut self", "Record", "record(90)"),
    ("&self", "&Record", "lent"),
    ("&mut self", "&mut Record", "lent"),
    ("&source", "&Record", "lent"),
    ("&mut source", "&mut Record", "lent"),
];

pub const PARAMETERS: Parameters = &[
    ("$name:guard", "Guard", "guard(91)"),
    ("$let:guard", "Guard", "guard(91)"),
    ("_", "Guard", "guard(92)"),
    ("$let:int", "u32", "93"),
    ("$let:record", "Record", "record(94)"),
    ("$let:maybe", "Option<Guard>", "maybe(95)"),
    ("($let:guard, $let:guard)", "(Guard, Guard)", "(guard(96), guard(97))"),
    ("($let:int, _)", "(u32, Guard)", "(98, guard(98))"),
    ("Record { items: $let:list, .. }", "Record", "record(99)"),
    ("$when:pinned (_, $let:guard)", "(Guard, Guard)", "(guard(96), guard(97))"),
];

pub const OPENINGS: Templates = &["let $let:any = $temp:any; $bind"];

pub const ENDINGS: Templates = &[
    "$when:protocol ‹$guard›",
    "$when:protocol $yield; ‹$guard›",
    "$when:protocol $yield; ‹$temp:guard.child()›",
    "$when:items $yield; ‹›",
    "$when:items ‹$yield›",
    "$when:items $yield; ‹$unit›",
    "$when:results $yield; ‹›",
    "$when:results $yield; ‹$unit›",
];

pub const EXITS: Templates = &[
    "$when:items return ‹›;",
    "$when:results return ‹›;",
    "$when:results return Err(Fault($int));",
    "$when:protocol return ‹$guard›;",
    "$when:errors raise!($temp:guard.peek());",
    "panic!(\"at {}\", $int);",
];

pub const SIMPLE_STATEMENTS: Templates = &[
    "$yield;",
    "$yield;",
    "$yield;",
    "note($int);",
    "let $let:any = $any; $bind",
    "let _held = guard($n);",
    "drop($own:any);",
    "$own:guard.len();",
    "$see:guard.into_number();",
    "$see:reader($n);",
    "$own:eater($n);",
    "$set:any = $any; $init",
];

pub const DECLARATIONS: Templates = &[
    "let $let:any = $any; $bind",
    "let $let:any = $any; $bind",
    "let $let:guard: Guard = $guard; $bind",
    "let _ = $any;",
    "let _held = $any;",
    "let ($let:any, $let:int) = ($any, $int); $bind",
    "let ($let:guard, $let:guard) = $pair; $bind",
    "let ($let:guard, _) = $temp:pair; $bind",
    "let (.., $let:guard) = ($guard, $int, $guard); $bind",
    "let [$let:guard, _, $let:guard] = [$guard, $guard, $guard]; $bind",
    "let $let:guard = $temp:record.guard; $bind",
    "let $let:guard = { $own:pair }.1; $bind",
    "let Record { name: $let:text, spare: $let:maybe, .. } = $record; $bind",
    "let Record { count: $let:int, guard: _, .. } = $record; $bind",
    "let Record { guard: $let:guard, name: $let:text, items: $let:list, spare: $let:maybe, count: $let:int } = $record;
        $bind",
    "let Some($let:guard) = $maybe else { $fork $in $stmts $exit $out $or $join }; $bind",
    "let Some($let:int) = $temp:guard.poll() else { $fork $in $stmts $exit $out $or $join }; $bind",
    "let Choice::Two(_, $let:guard) = $temp:choice else { $fork $exit $or $join }; $bind",
    "let $late:any; $stmts $it = $any; $init",
    "let $late:any; if $bool { $fork $in $stmts $it = $any; $init $out $or $join }",
    "let $late:any; if $bool { $fork $it = $any; $init $block } else { $or $block $it = $any; $init $join }",
    // A temporary that a `let` extends, and borrows that end before the next yield.
    "let extended = &$temp:guard; extended.peek();",
    "let borrowed = &$see:guard; borrowed.peek();",
    "let borrowed = &mut $mut:guard; borrowed.bump($n);",
    "let words: Vec<&str> = $see:text.split('1').collect(); say(words[0]);",
    "let closure = |x| $see:guard.plus(x); closure($n);",
    "let mut closure = || $mut:int += 1; closure();",
    "let $name:reader = move |x: u32| $own:guard.plus(x); $bind",
    "let $name:reader = move |x: u32| x + say(&$own:text); $bind",
    "let $name:reader = { let held = $guard; move |x: u32| { if coin() { return x; } held.plus(x) } }; $bind",
    "let $name:eater = move |x: u32| $own:guard.finish(x); $bind",
    "let $name:eater = |x: u32| x + eat($own:guard); $bind",
    "$when:pinned let ($let:guard, _) = $pair; $bind",
    "$when:pinned { let borrowed = &$see:guard; $block borrowed.peek(); }",
    "$when:pinned { let closure = |x| $mut:guard.bump(x); let mut closure = closure; $block closure($n); }",
];

pub const CHANGES: Templates = &[
    "$yield;",
    "$unit;",
    "$temp:any;",
    "$own:guard;",
    "$temp:guard.child();",
    "$temp:guard.plus($int);",
    "mix($int, heard($yield));",
    "eat_both($guard, $int, guard(heard($yield)));",
    "note($int);",
    "drop($any);",
    "drop($own:eater);",
    "$set:any = $any; $init",
    "$set:any = $any; $init",
    "($set:guard, _) = ($guard, $guard); $init",
    "_ = $temp:any;",
    "$mut:int += $int;",
    "$mut:guard += $int;",
    "$mut:table[$freeze slot($int)] = $int;",
    "$mut:table[$freeze slot($int)] ^= $int;",
    "$mut:list.push($guard);",
    "$mut:list.push(guard($it.len() as u32 + $int));",
    "$mut:text.push_str(&$temp:text);",
    "*$mut:boxed = guard($n);",
    "std::mem::swap(&mut $mut:guard, &mut $mut:guard);",
    "std::mem::forget($any);",
    "assert!($bool || more(), \"at {}\", $fork $int $or $join);",
    "assert_eq!($freeze $int * 0, $int * 0);",
    "std::fmt::Write::write_fmt(&mut $mut:text, format_args!(\"{}\", $n)).unwrap();",
    "{ use std::fmt::Write; write!($mut:text, \"{}\", $int).unwrap(); }",
    "$when:numbers yield_from!($temp:guard.range());",
    "$when:numbers yield_from!($ticks);",
    "$when:numbers yield_from!($list.into_iter().map(eat));",
    "$when:results yield_from!($ticks.map(Ok));",
];

pub const BRANCHES: Templates = &[
    "$block",
    "if $bool $fork $block $or $join",
    "if $bool $fork $block else $or $block $join",
    "if $bool $fork $block else $or if $bool $fork $block else $or $block $join $join",
    "if $bool { $fork drop($own:any); $or $join }",
    "if $bool { $fork $own:guard.finish(note($n)); $or $join }",
    "if $bool { $fork $in $stmts $exit $out $or $join }",
    "if $bool { $fork $exit $or $join }",
    "if let Some($let:guard) = $maybe $fork $in $bind $block $out $or $join",
    "if let Some($let:guard) = $maybe $fork $in $bind $block $out else $or $block $join",
    "if let Some(_) = $temp:maybe $fork $block else $or $block $join",
    "if let Some($let:int) = $temp:guard.poll() $fork $in $bind $block $out else $or $block $join",
    "if let Some(seen) = &$see:maybe $fork { seen.peek(); $block } $or $join",
    "if let Choice::Named { name: $let:text, .. } = $choice $fork $in $bind $block $out $or $join",
    "$when:2024 if let Some($let:guard) = $temp:maybe $in $bind && $freeze $bool $thaw $fork $block $out else $or $block $join",
    "$when:2024 if $bool && $freeze let Some($let:int) = $temp:guard.poll() $thaw $fork $in $bind $block $out $or $join",
    "match $int % 3 { $fork 0 => $block $or 1 => $unit, $or _ => {} $join }",
    "match $temp:guard.peek() { $let:int $in $bind => $block $out }",
    "match $any { $let:any $in $bind => $block $out }",
    "match $temp:any { _ => $block }",
    "match $maybe { $fork Some($let:guard) $in $bind => $block $out $or None => $block $join }",
    "match $temp:maybe { $fork Some($name:guard) $in $bind if $freeze $bool $thaw => $block $out $or _ => $block $join }",
    "match $int { $fork 0..=4 | 9 if $freeze $bool $thaw => $block $or _ if $freeze $bool $thaw => $block $or _ => {} $join }",
    "match $record { Record { items: $let:list, count: $let:int, .. } $in $bind => $block $out }",
    "match ($guard, $int) { $fork (_, 0..=5) => $block $or ($let:guard, _) $in $bind => $block $out $join };",
    "match $choice { $fork Choice::One($let:guard) $in $bind => $block $out $or
        Choice::Two($let:guard, $let:guard) $in $bind => $block $out $or _ => $block $join }",
    "$label { $in $stmts if $bool { $fork $exit $or $join } $stmts $out $leave $end }",
    "$when:pinned match $choice { $fork Choice::Two(_, $let:guard) $in $bind => $block $out $or _ => {} $join }",
    "$when:pinned if let Some(seen) = &$see:maybe $fork { $block seen.peek(); } $or $join",
];

pub const LOOPS: Templates = &[
    "$loop while more() $leave $test { $in $stmts $again $out } $end",
    "$loop while more() && $freeze $bool $thaw $leave $test { $in $stmts $again $out } $end",
    "$loop while $bool & more() $leave $test { $in $stmts if $bool { $fork $exit $or $join } $stmts $again $out } $end",
    "$loop while let Some($let:guard) = maybe($int) $leave $test { $in $bind $stmts $again $out } $end",
    "$loop while let Some($let:int) = $temp:guard.poll() $leave $test { $in $bind $stmts $again $out } $end",
    "$loop while let Some($let:guard) = $mut:list.pop() $leave $test { $in $bind $stmts $again $out } $end",
    "$when:2024 $loop while let Some($let:guard) = maybe($int) $in $bind && $freeze $bool $thaw $leave $test
        { $stmts $again $out } $end",
    "$loop loop { $in $stmts if !more() { $leave break; } $test $stmts $again $out } $end",
    "for $let:int in 0..$int % 3 $laps",
    "for $let:int in $temp:guard.range() $laps",
    "for $let:int in 0..look(&$temp:guard, $n) % 3 $laps",
    "for $let:int in $ticks $laps",
    "for $let:guard in $list $laps",
    "for $let:guard in $own:list $laps",
    "for _ in $list $laps",
    "for $let:guard in $maybe $laps",
    "for (_, $let:guard) in $list.into_iter().enumerate() $laps",
    "for ($let:int, _) in std::iter::zip($ticks, $list) $laps",
    "for _ in $lent:list.iter().map(Guard::peek) $laps",
    "$when:pinned for _ in $see:list.iter().map(Guard::peek) $laps",
    "$when:pinned for _ in $temp:list.iter().map(Guard::peek) $laps",
];

/// Expressions of every kind.
pub const ANY_EXPRESSIONS: Templates = &[
    "{ $in $stmts $any $out }",
    "{ $yield; $any }",
    "if $bool { $fork $any } else { $or $in $stmts $any $out $join }",
    "if $bool { $fork $exit } else { $or $any $join }",
    "if let Some($let:guard) = $maybe { $fork $in $bind $any $out } else { $or $any $join }",
    "match $temp:guard.poll() { $fork Some($let:int) $in $bind => $any, $out $or None => $any, $join }",
    "$label:any { $in $stmts if $bool { $fork $exit $or $join } $any $out $leave $end }",
    "$loop:any loop { $in if !more() { $fork break $any; $leave $or $join } $test $stmts $again $out } $end",
    "match $temp:guard { _ => $any }",
    "match $temp:choice { $fork Choice::Empty => $any, $or _ => $any, $join }",
    "match $maybe { $fork Some($let:guard) $in $bind => $any, $out $or None => $any, $join }",
    "if let Some(_) = $temp:guard.poll() { $fork $any } else { $or $any $join }",
    "std::convert::identity($any)",
    "$when:items perhaps($any)?",
    "$when:errors attempt($any)?",
];

const INTS: Templates = &[
    "heard($yield)",
    "$yield.heard()",
    "mix($int, $int)",
    "mix($int, heard($yield))",
    "$int + $int",
    "$int ^ heard($yield)",
    "$own:int + { $mut:int += 1; $int }",
    "risk($int)",
    "$bool as u32",
    "eat($guard)",
    "eat_both($guard, $int, $guard)",
    "eat_both($guard, heard($yield), $guard)",
    "look(&$temp:guard, $n)",
    "$see:guard.plus($int)",
    "$mut:guard.bump($int)",
    "$own:guard.finish(note($n))",
    "Guard::finish($guard, $int)",
    "$temp:guard.peek()",
    "$temp:guard.plus($int)",
    "$temp:guard.bump($int)",
    "$temp:guard.finish(note($n))",
    "$temp:guard.len()",
    "$temp:guard.id",
    "$see:guard.id",
    "$see:boxed.plus($int)",
    "$own:boxed.finish(note($n))",
    "$see:record.total()",
    "$temp:record.count",
    "$temp:record.guard.plus($int)",
    "$see:list.len() as u32",
    "$temp:list.len() as u32",
    "$see:list.iter().map(|item| item.plus($see:int)).sum::<u32>()",
    "Option::map_or($maybe, $int, eat)",
    "$mut:ticks.next().unwrap_or($int)",
    "$see:table[slot($int)]",
    "[$temp:table, $table][slot($int) % 2][slot($int)]",
    "say(&$temp:text)",
    "$see:reader($int)",
    "$own:eater(note($n))",
    "$when:pinned look(&$see:guard, $int)",
    "$when:pinned look(&$temp:guard, $int)",
];

const BOOLS: Templates = &[
    "$int % 2 == 0",
    "note($int) < note($int)",
    "heard($yield) > 0 && coin()",
    "$bool && $fork $bool $or $join",
    "$bool || $fork $bool $or $join",
    "!$bool",
    "$temp:guard == $temp:guard",
    "$temp:guard.poll().is_some()",
    "$see:maybe.is_some()",
    "matches!($temp:choice, Choice::One(_) | Choice::Empty)",
    "matches!($int, 0..=9 if $freeze $bool)",
];

const GUARDS: Templates = &[
    "guard($int)",
    "guard(heard($yield))",
    "$guard.with(note($n))",
    "Guard::with($guard, $int)",
    "$guard + $guard",
    "$see:guard.clone()",
    "$temp:guard.child()",
    "*$own:boxed",
    "Option::unwrap_or($maybe, $guard)",
    "std::mem::replace(&mut $mut:guard, guard($n))",
];

const TEXTS: Templates = &[
    "format!(\"{} {}\", $freeze $int, $int)",
    "format!(\"{1} {0} {last}\", $see:guard, $temp:guard, last = $int)",
    "$temp:guard.to_string()",
    "$text + \"+\"",
    "$see:text.clone()",
    "$temp:record.name",
];

const LISTS: Templates = &[
    "vec![$guard, $guard]",
    "vec![$guard; slot($int)]",
    "$record.items()",
    "$temp:record.items",
    "std::mem::take(&mut $mut:list)",
];

const MAYBES: Templates = &[
    "Some($guard)",
    "maybe($int)",
    "$mut:maybe.take()",
    "$mut:list.pop()",
    "$temp:record.spare",
    "$when:protocol $yield",
];

const RECORDS: Templates = &[
    "record($int)",
    "Record { spare: $maybe, guard: $guard, count: $int, name: $text, items: $list }",
    "$when:pinned Record { guard: $guard, count: $int, ..$temp:record }",
];

/// A kind's simple expressions, of which the first needs no local, and its compound ones.
pub fn expressions(kind: Kind) -> (Templates, Templates) {
    match kind {
        Kind::Int => (&["$n", "note($n)", "$see:guard.peek()", "guard($n).peek()", "eat($own:guard)"], INTS),
        Kind::Bool => (&["coin()"], BOOLS),
        Kind::Unit => (&["drop(guard($n))"], &["drop($guard)", "drop($yield)", "$when:items $yield", "$block"]),
        Kind::Guard => (&["guard($n)"], GUARDS),
        Kind::Text => (&["$n.to_string()"], TEXTS),
        Kind::List => (&["list($n)"], LISTS),
        Kind::Maybe => (&["maybe($n)"], MAYBES),
        Kind::Pair => (&["(guard($n), guard($n))"], &["($guard, $guard)"]),
        Kind::Boxed => (&["Box::new(guard($n))"], &["Box::new($guard)"]),
        Kind::Table => (&["[$n, $n, $n]"], &["[$int, $int, $int]", "[$int; 3]"]),
        Kind::Record => (&["record($n)"], RECORDS),
        Kind::Choice => {
            (&["choice($n)"], &["Choice::Two($guard, $guard)", "Choice::Named { guard: $guard, name: $text }"])
        }
        Kind::Ticks => (&["guard($n).ticks()"], &["$guard.ticks()"]),
        Kind::Reader | Kind::Eater => unreachable!("closures are only made by `let`"),
    }
}
