//! `try_!`, `finally!` and `catch_exit!`.
//!
//! The twin of a `finally!` is a destructor. So it cannot jump, and what it uses stays borrowed until it has run.

use super::{Kind, Templates, Topic};

pub const TOPIC: Topic =
    Topic { openings: &[], statements: STATEMENTS, expressions: &[(Kind::Int, INTS), (Kind::Guard, GUARDS)] };

const STATEMENTS: Templates = &[
    "$when:errors let _ = $try $block $handled;",
    "$when:errors if let Err(fault) = $try $block $handled { $fork note(fault.0); $block $or $join }",
    "$when:errors match $try { $in $stmts $any $out } $handled
        { $fork Ok($let:any) $in $bind => $block $out $or Err(_) => $block $join }",
    "$when:errors note($try { $in $stmts if coin() { $fork $exit $or $join } $out } $handled.is_ok() as u32);",
    "note($try:own { $in $stmts if coin() { $fork $exit $or $join } $stmts $out } $handled.is_ok() as u32);",
    "let $let:maybe = $try:own { $in $stmts $guard $out } $handled.ok(); $bind",
    "if $catch $block $handled.is_err() { $fork $block $or $join }",
    "if $catch { $in $stmts $yield; $out } $handled.is_err() { $fork $block raise!(GeneratorExit); $or $join }",
    "let $let:maybe = $catch { $in $stmts $guard $out } $handled.ok(); $bind",
    "$when:open $cleanup finally!({ $apart $in $stmts $out $thaw });",
    // These two stand once, so the borrow checker cannot tell their exits apart.
    "$when:open $cleanup $rare:both finally!({ note($n); if is_listening() { ⟦yield_!($item(ASIDE))¦aside!()⟧; } note($n); });",
    "$when:open $cleanup $rare:both finally!({ static RUNS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        note(RUNS.fetch_add(1, std::sync::atomic::Ordering::Relaxed)); });",
    "$when:open $cleanup { $in $stmts finally!({ $see:guard.peek(); }); $stmts $out }",
    "$when:open $cleanup { $in finally!({ $mut:guard.bump($n); }); $stmts $out }",
    "$when:open $cleanup { $in let $name:guard = guard($n); $bind finally!({ note($n); }); $stmts $out }",
    "$when:open $when:raises if coin() { raise!($n); }",
    // An error that a macro returns is raised, and so caught.
    "$when:open $when:raises $when:direct if coin() { bail!($n); }",
    "$when:open $when:raises $when:direct let $let:int = checked!(attempt($n)); $bind",
    "$when:open $when:outcome $when:uncaught $rare:both if coin() { ⟦bail!(7)¦return Ok(Err(Fault(7)))⟧; }",
];

const INTS: Templates = &[
    "$when:errors $try { $in $stmts $int $out } $handled.unwrap_or($n)",
    "$try:own { $in $stmts $int $out } $handled.unwrap_or($n)",
    "$when:open $cleanup { $in let _held = guard($n); finally!({ note($n); }); $holder.plus($int) $out }",
];

const GUARDS: Templates =
    &["$when:open $cleanup { $in finally!({ $apart $in $stmts $out $thaw }); $stmts $guard $out }"];
