//! Macros with odd syntax, and macros that hide something.

use super::{Kind, Templates, Topic};

pub const TOPIC: Topic = Topic {
    openings: &[
        "let $let:int = note($n); $bind",
        "let $over:int = note($n); $bind",
        "let $var:cursor = cursor($n); $bind",
    ],
    statements: STATEMENTS,
    expressions: &[(Kind::Int, INTS), (Kind::Text, TEXTS), (Kind::Span, SPANS), (Kind::Poll, POLLS)],
};

/// Under a handler a macro's `return` has to be intercepted, so the macro is treated differently.
pub const AFTER_FINALLY: Topic = Topic {
    openings: &[
        "$cleanup finally!({ note($n); });",
        "let $var:cursor = cursor($n); $bind",
        "let $let:guard = guard($n); $bind",
    ],
    ..TOPIC
};

const STATEMENTS: Templates = &[
    "note($int);",
    "$yield;",
    "let $let:any = through!($seal $temp:any $thaw); $bind",
    "logged!(\"{} {$local:int}\", $seal $int $thaw);",
    "{ let size = size($n); yield_!($item($n)); note(through!(apply(|size: u32| size * 2, $n)) + size); }",
    "{ macro_rules! local { () => { $mut:int += 1 }; } local!(); note($it); }",
    "$rare:enum { macro_rules! local { () => { note($local:int) }; } let $it = $n; $yield; local!(); note($it); }",
    "shift!($mut:int); note($it);",
    // Places.
    "$rare:hidden same!($mut:cursor).pos += 1; note($it.pos);",
    "$rare:hidden same!($mut:int) = $n; note($it);",
    "$rare:hidden first!($mut:table).shift(); note($it[0]);",
    "$rare:both same!($read:int) += $int; note($it);",
    "$rare:hidden { let borrowed = &mut same!($mut:int); *borrowed += 1; note($it); }",
    // Locals.
    "$rare:hidden hold!($n);",
    "$rare:hidden declare!($let:any = $apart $temp:any $thaw); $bind",
    "$rare:hidden declare!($over:int = note($n)); $bind note($it);",
    "$rare:enum if let present!($over:int) = perhaps(note($n)) $fork $in $bind { note($it); $block } $out $or $join",
    "$rare:enum { let $name:int = note($n); if let present!($it) = perhaps($n) { yield_!($item($it)); } }",
    "$rare:enum match $temp:maybe { $fork present!($let:guard) $in $bind => $block $out $or _ => {} $join }",
    // Moves.
    "$rare:hidden release!($own:any);",
    "$rare:hidden release!($own:guard, if coin()); note($n);",
    "$rare:hidden { let fresh = guard($n); release!(fresh, if coin()); note($n); }",
    "$rare:hidden let $let:any = through!($own:any); $bind",
    // Jumps.
    "$rare:hidden $loop while more() $leave $test { $in note(or_continue!(perhaps($n))); $stmts $again $out } $end",
    "$when:open $when:items $when:uncaught $rare:both if coin() { quit!(); }",
    "$when:open $when:raises $when:direct if coin() { bail!($n); }",
    "$when:open $when:raises $when:direct note(checked!(attempt($n)));",
    "$when:errors let _ = $try $block $handled;",
    "{ let shared = std::rc::Rc::new($n); let address = format!(\"{:p}\", shared);
        while more() { yield_!($item(u32::from(format!(\"{shared:p}\") == address))); } note(*shared); }",
];

const INTS: Templates = &[
    "entry!($local:int: $n)",
    "{ let $local:int = note($it + 1); yield_!($item(entry!($it: $n))); 1 }",
    "entry!({ $local:int: $n, $local:int: $see:int })",
    "entry!($see:int => $see:int)",
    "through!(apply(|$local:int: u32| $it * 2, $n))",
    "through!(apply(|$local:int| $it + 1, $it))",
    "through!(Cursor { pos: $local:int, ..cursor($it) }.pos)",
    "bound!($local:int in $it + 1 => note($it))",
    "$rare:both logged!(\"{$local:int:>4}\")",
    "say(stringify!($local:any))",
    "$rare:enum fields!($local:int = $it)",
    "$rare:enum spelled!($local:any)",
    "$when:receiver $rare:hidden spelled!(self.count)",
    "$when:receiver say(stringify!(self))",
    "$rare:both peeked!($n)",
    "$rare:both through!($int)",
    "u32::from(format!(\"{$local:boxed:p}\") == format!(\"{:p}\", &*$it))",
];

const TEXTS: Templates = &[
    "format!(\"{$local:int}\")",
    "format!(\"{$local:guard} {}\", $int)",
    "format!(\"{$local:int}\", $it = $it + 1)",
    "format!(\"{$local:int:?} {{$it}}\")",
];

const SPANS: Templates = &["$rare:both 0 .. peeked!($n) % 3", "$rare:hidden 0 .. same!($mut:int).shift() % 3"];

const POLLS: Templates = &["$rare:both perhaps(peeked!($n))", "$rare:both through!(guard($n)).poll()"];
