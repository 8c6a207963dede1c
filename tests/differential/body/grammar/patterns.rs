//! Patterns of every kind, and guards.

use super::{Templates, Topic};

pub const TOPIC: Topic = Topic { openings: &[], statements: STATEMENTS, expressions: &[] };

const STATEMENTS: Templates = &[
    "match $int { $fork $name:int @ (0 | 2..=9) $in $bind => $block $out $or 10.. => $block $or _ => {} $join }",
    "match ($bool, $int) { $fork (true, u32::MIN) => $block $or (false, _) => $block $or (..) => {} $join }",
    "match $table { $fork [0, ..] => $block $or [.., $let:int] $in $bind => $block $out $join }",
    "let &$name:int = &$temp:int; $bind",
    "let ($let:any) = $any; $bind",
    "let ref extended = $temp:guard; extended.peek();",
    "let (ref borrowed, _) = $see:pair; borrowed.peek();",
    "let Record { count: ref mut borrowed, .. } = $mut:record; *borrowed += 1;",
    "let _ = $see:any;",
    "match $see:any { _ => $block }",
    "if let Choice::One(_) | Choice::Two(..) = $see:choice $fork $block $or $join",
    "if let Record { spare: Some(_), count: $let:int, .. } = $see:record $fork $in $bind $block $out $or $join",
    "let $let:cursor @ Cursor { pos: $let:int, .. } = $cursor; $bind",
    "let [$let:guard, rest @ ..] = [$guard, $guard, $guard]; $bind",
    "$rare:enum match [$guard, $guard, $guard] { [_, $let:guard, _] $in $bind => $block $out }",
    "$rare:enum { $in let row = [$guard, $guard, $guard]; let [$let:guard, ..] = row; $bind $stmts $out }",
    "$rare:enum match $choice { $fork Choice::One($name:guard) | Choice::Two(_, $it) $in $bind => $block $out
        $or _ => {} $join }",
    "$rare:enum match $temp:guard { ref borrowed => { $block borrowed.peek(); } }",
    "$rare:enum if let [head, ..] = &$see:list[..] { $fork $block head.peek(); $or $join }",
    // In this edition `mut` makes a binding a copy, even under a reference.
    "$when:2021 { let mut rows = vec![($cursor, 'a')];
        if let Some((mut copy, _)) = rows.first_mut() { $fork copy.shift(); $block $or $join } note(rows[0].0.pos); }",
    "$when:2021 { let mut original = $cursor; match &mut original { Cursor { mut pos, .. } => { pos.shift(); $block } }
        note(original.pos); }",
    "match $int % 8 { $fork 1..=5 | 3..=7 if $seal $bool $thaw => $block $or _ => $block $join }",
    "$rare:both match $int % 8 { $fork 1..=5 | 3..=7 if $freeze { $yield; $bool } $thaw => $block $or _ =>
        $block $join }",
    "$rare:both match ($int, $int) { $fork (either, _) | (_, either) if $freeze mix(either, $int) % 2 == 0 $thaw =>
        $block
        $or _ => {} $join }",
    "match $temp:poll { $fork Some($name:int) $in $bind if $freeze { $yield; $bool } $thaw => $block $out $or _ =>
        $block $join }",
    "match $see:maybe { $fork Some(_) if $freeze { $yield; $bool } $thaw => $block $or _ => $block $join }",
    "$rare:enum match $int % 2 { $fork 0 if let Some(_) = $freeze $temp:maybe $thaw => { $yield; $block } $or _ =>
        $block $join }",
    "$rare:enum match $int % 2 { $fork 0 if let Some($let:int) = $freeze $holder.poll() $thaw $in $bind => $block $out
        $or _ => {} $join }",
];
