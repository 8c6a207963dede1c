//! Calls that are left half way, with an operand and a temporary waiting. Where a call stands decides which goes first.

use super::{Kind, Templates, Topic};

pub const TOPIC: Topic = Topic {
    openings: &["let $let:guard = guard($n); $bind", "let $let:record = record($n); $bind"],
    statements: STATEMENTS,
    expressions: &[(Kind::Bool, BOOLS), (Kind::Int, INTS), (Kind::Unit, UNITS)],
};

const STATEMENTS: Templates = &[
    "$yield;",
    "if $bool { $fork $unit } else { $or $unit $join }",
    "if coin() { $fork $yield; $unit $or $join }",
    "match $bool { $fork true => { $yield; } $or false => $unit, $join }",
    "match $maybe { $fork Some($let:guard) $in $bind => $unit, $out $or None => { $yield; } $join }",
    "let $let:int = $int; $bind",
    "note($label:int { $in if coin() { $fork $break $or $join } $yield; $int $out $leave $end });",
];

const BOOLS: Templates = &[
    "$when:open is_even($guard, guard($n).peek(), risk($n))",
    "$when:open is_even(guard($n), guard($n).peek(), risk($int))",
    "$when:open is_even(guard($n), guard($n).peek(), through!(risk($n)))",
    "$when:open $see:guard.approves(guard($n), guard($n).peek(), risk($n))",
    "$when:open $own:guard.judges(guard($n), guard($n).peek(), risk($n))",
    "is_even(guard($n), guard($n).peek(), if coin() { $fork $exit } else { $or $n $join })",
];

const INTS: Templates = &[
    "$when:open eat_both(guard($n), guard($n).peek(), guard(risk($n)))",
    "$when:open { eat_both(guard($n), guard($n).peek(), guard(risk($n))) }",
    "$when:open eat_both(guard($int), guard($n).peek(), guard(risk($n)))",
];

const UNITS: Templates = &[
    "$when:open spend(guard($n), guard($n).peek(), risk($n))",
    "$when:open { spend(guard($n), guard($n).peek(), risk($n)) }",
    "$when:open spend(guard($int), guard($n).peek(), risk($n))",
    "$when:open spend($guard, guard($n).peek(), through!(risk($n)))",
];
