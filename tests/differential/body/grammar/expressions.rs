//! The expressions that any body may have.

use super::{Kind, Templates};

/// Expressions of every kind.
pub const ANY_EXPRESSIONS: Templates = &[
    "{ $in $stmts $any $out }",
    "{ $yield; $any }",
    "if $bool { $fork $any } else { $or $in $stmts $any $out $join }",
    "if $bool { $fork $exit } else { $or $any $join }",
    "if let Some($let:guard) = $maybe { $fork $in $bind $any $out } else { $or $any $join }",
    "match $poll { $fork Some($let:int) $in $bind => $any, $out $or None => $any, $join }",
    "$label:any { $in $stmts if $bool { $fork $exit $or $join } $any $out $leave $end }",
    "$loop:any loop { $in if !more() { $fork break $any; $leave $or $join } $test $stmts $again $out } $end",
    "match $temp:guard { _ => $any }",
    "match $temp:choice { $fork Choice::Empty => $any, $or _ => $any, $join }",
    "match $maybe { $fork Some($let:guard) $in $bind => $any, $out $or None => $any, $join }",
    "if let Some(_) = $poll { $fork $any } else { $or $any $join }",
    "std::convert::identity($any)",
    "$when:open $when:uncaught $when:items $when:attribute perhaps($any)?",
    "$when:open $when:uncaught $when:inline $rare:both perhaps($any)?",
    "$when:open $when:uncaught $when:raises attempt($any)?",
    "$when:open $when:caught ⟦¦tried!(⟧attempt($any)⟦?¦)⟧",
];

const INTS: Templates = &[
    "heard($yield)",
    "$yield.heard()",
    "mix($int, $int)",
    "mix($int, heard($yield))",
    "$int + $int",
    "$int ^ heard($yield)",
    "$own:int + { $mut:int += 1; $int }",
    "$when:open risk($int)",
    "$bool as u32",
    "eat($guard)",
    "eat_both($guard, $int, $guard)",
    "eat_both($guard, heard($yield), $guard)",
    "look(&$temp:guard, $n)",
    "$see:guard.plus($int)",
    "$mut:guard.bump($int)",
    "$own:guard.finish($int)",
    "$own:guard.finish(heard($yield))",
    "Guard::finish($guard, $int)",
    "$holder.peek()",
    "$holder.plus($int)",
    "($func)($int)",
    "$node.value",
    "$poll.unwrap_or($int)",
    "$rare:both { let mut row = list($n); *last(&mut row) += $int; $n }",
    "mix(const { 2 + 3 }, $int)",
    "$grouped * 2",
    "(-i64::from($n) + 1000) as u32",
    "{ fn inner(value: u32) -> u32 { return note(value); } inner($int) }",
    "{ const LOCAL: u32 = $n; struct Local(Guard); Local($guard).0.plus(LOCAL) }",
    "{ #[cfg(any())] let absent = missing(); #[allow(unused)] let present = $int; present }",
    "$temp:guard.bump($int)",
    "$temp:guard.finish($int)",
    "$borrower $temp:guard.len()",
    "$temp:guard.id",
    "$see:guard.id",
    "$see:boxed.plus($int)",
    "$own:boxed.finish($int)",
    "$see:record.total()",
    "$temp:record.count",
    "$temp:record.guard.plus($int)",
    "$see:list.len() as u32",
    "$temp:list.len() as u32",
    "$borrower $see:list.iter().map(|item| item.plus($see:int)).sum::<u32>()",
    "Option::map_or($maybe, $int, eat)",
    "$mut:ticks.next().unwrap_or($int)",
    "$see:table[slot($int)]",
    "[$temp:table, $table][slot($int) % 2][slot($int)]",
    "say(&$temp:text)",
    "$see:reader($int)",
    "$own:eater($int)",
    "$rare:enum look(&$see:guard, $int)",
    "$rare:enum look(&$temp:guard, $int)",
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
    "is_even($guard, $temp:guard.peek(), $int)",
    "matches!($temp:choice, Choice::One(_) | Choice::Empty)",
    "matches!($int, 0..=9 if $freeze $bool)",
];

const GUARDS: Templates = &[
    "guard($int)",
    "guard(heard($yield))",
    "$temp:guard.with($int)",
    "$own:guard.with($int)",
    "$rare:both (*$own:boxed).with(heard($yield))",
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
    "$rare:enum Record { guard: $guard, count: $int, ..$temp:record }",
];

const HOLDERS: Templates = &[
    "$temp:guard",
    "$temp:guard",
    "$temp:guard",
    "$temp:boxed",
    "$temp:record.guard",
    "$temp:pair.1",
    "[$guard, $guard][slot($n) % 2]",
    "&$temp:guard",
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
        Kind::Poll => (&["guard($n).poll()"], &["$holder.poll()", "perhaps($int)", "perhaps($holder.plus($int))"]),
        Kind::Span => (&["guard($n).range()"], &["$holder.range()", "$int % 2 .. $int % 4", "0 .. $holder.peek() % 3"]),
        Kind::Cursor => (&["cursor($n)"], &["cursor($int)", "Cursor { pos: $int, ..$cursor }"]),
        Kind::Index => (&["slot($n)"], &["slot($int)"]),
        Kind::Func => (&["function($n)"], &["function($int)"]),
        Kind::Node => (&["node($n)"], &["node($int)"]),
        Kind::Holder => (&["guard($n)"], HOLDERS),
        Kind::Reader | Kind::Eater => unreachable!("closures are only made by `let`"),
    }
}
