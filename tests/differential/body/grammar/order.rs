//! Operands that change what an earlier operand read.

use super::{Kind, Templates, Topic};

pub const TOPIC: Topic = Topic {
    openings: &[
        "let $var:cursor = cursor($n); $bind",
        "let $var:int = note($n); $bind",
        "let $var:index = slot($n); $bind",
    ],
    statements: STATEMENTS,
    expressions: &[
        (Kind::Int, INTS),
        (Kind::Bool, &["$read:int == $later", "$read:int < $later", "$rare:both $read:node.value != $later"]),
        (Kind::Poll, POLLS),
        (Kind::Span, SPANS),
        (Kind::Table, &["[$read:int, $later, $it]"]),
        (Kind::Text, &["format!(\"{} {}\", $read:int + 0, $later)", "format!(\"{} {}\", $read:node.value, $later)"]),
        (Kind::Cursor, &["Cursor { at: $read:index, pos: $later, ..cursor($n) }"]),
    ],
};

pub const LATER_OPERANDS: Templates = &[
    "$that.shift()",
    "$that.shifted().peek()",
    "$that.shifted().peek()",
    "$that.shifted().plus($int)",
    "shift!($that)",
    "(|| $that.shift())()",
    "{ $that.shift(); $int }",
    "{ $that.shift(); $yield; $n }",
    "{ $yield; $that.shift() }",
    "heard(yield_!($item($that.shift())))",
    "mix($int, $later)",
    "if coin() { $fork $later } else { $or $int $join }",
];

const INTS: Templates = &[
    "$read:int + $later",
    "$read:int as u8 as u32 * $later % 100 + note($it)",
    "$read:int + { $it += 1; $int }",
    "mix($read:int, $later)",
    "$read:int.joined($later)",
    "$read:int.max($later)",
    "$read:cursor.joined($later)",
    "$read:node.plus($later)",
    "$read:node.plus({ $it = node($it.value + 1); $int })",
    "($read:func)($later)",
    "($read:func)({ $it = function(($it)(0)); $int })",
    "view(&$read:node.value, $later)",
    "view(&$read:node.cells[1], $later)",
    "view(&$read:node.value, { $it = node($it.value + 1); $int })",
    "node($n).cells[$read:index].joined($later)",
    "$read:table[slot($later)]",
    "$rare:both $read:node.cells[slot($later)]",
    "$rare:both [[1, 2, 3], [4, 5, 6], [7, 8, 9]][$read:index][slot($later)]",
    "($read:int, $later).0",
    "$when:open vec![[1, 2, 3], [4, 5, 6]][slot($int)][slot($int)]",
    "Cells([1, 2, 3])[slot($int)]",
    "u32::from(Cells([1, 2, 3])[slot($int)] == $int)",
    "view(&traced($temp:int).0, $int)",
    "$rare:both view(&*traced($temp:int), $int)",
    "$rare:both view(&traced($temp:int), $int)",
    "$rare:both view(&traced(cursor($n)).pos, $int)",
    "$rare:both traced([1, 2, 3])[slot($int)]",
    "$rare:both $unsafe { static mut TOTAL: u32 = 0; unsafe { TOTAL = $n; TOTAL + { TOTAL += 1; $int } } }",
    "$rare:both $unsafe { static mut TOTAL: u32 = 0; unsafe { TOTAL = $n;
        mix(TOTAL, { TOTAL += 1; heard($yield) }) } }",
];

const POLLS: Templates = &[
    "$read:int.checked($later)",
    "$read:cursor.checked($later)",
    "perhaps(($read:func)($later))",
    "perhaps(view(&$read:node.value, $later))",
    "Some($read:int + $later)",
    "$int.checked($int)",
];

const SPANS: Templates = &[
    "$read:int.upto($later)",
    "$read:int % 2 .. $later % 4",
    "0 .. ($read:func)($later) % 3",
    "0 .. view(&$read:node.value, $later) % 3",
];

const STATEMENTS: Templates = &[
    "note($int);",
    "if let Some($let:int) = $temp:poll $fork $in $bind { note($it); $yield; } $out $or $join",
    "match $temp:int { $let:int $in $bind => { note($it); $yield; } $out }",
    "for $let:int in $temp:span $laps",
    "match ($read:int, $later) { ($let:int, _) $in $bind => { note($it); $block } $out }",
    "let (number, extended) = ($read:int, &$that.shifted()); extended.plus(number);",
    "let Borrows { number, guard: extended } = Borrows { number: $read:int, guard: &guard($later) };
        extended.plus(number);",
    "let extended = [&guard($read:int), &guard($later)]; extended[0].peek();",
    "$read:int += $later; note($it);",
    "{ let mut row = [1, 2, 3]; row[$read:index] = $later; mix(row[0], row[1]); }",
    "{ let mut row = [1u32, 2, 3]; row[$read:index] += $later; mix(row[0], row[1]); }",
    "{ let mut row = vec![1u32, 2, 3]; row[$read:index] ^= $later; mix(row[0], row[1]); }",
    "$rare:both { let mut row = [guard($n), guard($n), guard($n)]; row[$read:index] += $later; }",
    "{ let mut row = [guard($n), guard($n), guard($n)]; row[$read:index].bump($later); }",
    "$when:open { let (mut row, at) = (list($n), slot($int)); row[at] += $int; }",
    "$when:open { let mut row = list($n); row[slot($int)].bump($int); }",
    "$rare:both { let mut wrapper = traced(guard($n)); *wrapper += $int; }",
    "$rare:enum match Cells([1, 2, 3])[slot($n)] { $fork _ if $freeze { $yield; $bool } $thaw => {} $or _ => {} $join }",
    "$when:open assert_eq!(guard($n), guard($n), \"{}\", $int);",
    "{ let mut held = guard($n); (held, _) = { $yield; (guard($n), guard($n)) }; held.peek(); }",
    "let _ = (for _ in guard($n).range() { $freeze $yield; $thaw }, note($n));",
    "let _ = &guard($n)..=&guard($n);",
    "$unsafe let _pointer = &raw const *&guard($n);",
    "$rare:both match node($n).cells[$read:index] { $fork _ if $later > 999 => {} $or $let:int $in $bind => {
        note($it); } $out $join }",
];
