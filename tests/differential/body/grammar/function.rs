//! How a function starts and ends.

use super::Templates;

/// A pattern, its type, and the argument.
pub type Parameter = (&'static str, &'static str, &'static str);

pub const OWNED_RECEIVERS: &[Parameter] = &[("self", "Record", "record(90)"), ("mut self", "Record", "record(90)")];
pub const LENT_RECEIVERS: &[Parameter] = &[("&self", "&Record", "lent"), ("&mut self", "&mut Record", "lent")];
pub const REFERENCES: &[Parameter] = &[("&source", "&Record", "lent"), ("&mut source", "&mut Record", "lent")];

pub const PARAMETERS: &[Parameter] = &[
    ("$name:guard", "Guard", "guard(91)"),
    ("$let:guard", "Guard", "guard(91)"),
    ("_", "Guard", "guard(92)"),
    ("$let:int", "u32", "93"),
    ("$let:record", "Record", "record(94)"),
    ("$let:maybe", "Option<Guard>", "maybe(95)"),
    ("($let:guard, $let:guard)", "(Guard, Guard)", "(guard(96), guard(97))"),
    ("($let:int, _)", "(u32, Guard)", "(98, guard(98))"),
    ("Record { items: $let:list, .. }", "Record", "record(99)"),
    ("$name:reader", "impl Fn(u32) -> u32 + 'static", "reader(89)"),
    ("$var:cursor", "Cursor", "cursor(88)"),
    ("$rare:enum [_, $let:guard, _]", "[Guard; 3]", "[guard(85), guard(86), guard(87)]"),
    ("$rare:enum (_, $let:guard)", "(Guard, Guard)", "(guard(96), guard(97))"),
];

/// What a `gen_block!` captures, and the statement that first mentions it. There is only one, since the order in which
/// several are dropped is not promised.
pub const CAPTURES: &[(Parameter, &str)] = &[
    (("$name:reader", "impl Fn(u32) -> u32 + 'static", "reader(89)"), "$see:reader($n);"),
    (("$let:guard", "Guard", "guard(91)"), "$see:guard.peek();"),
    (("$let:guard", "Guard", "guard(91)"), "say(&format!(\"{$local:guard}\"));"),
    (("$let:record", "Record", "record(94)"), "$see:record.total();"),
    (("$var:int", "u32", "93"), "$mut:int += 1;"),
    (("mut count", "u32", "93"), "$rare:both $define:outer outer!(); yield_!(count); outer!(); note(count);"),
];

pub const OPENINGS: Templates = &["let $let:any = $temp:any; $bind"];

pub const ENDINGS: Templates = &[
    "$when:protocol ‹⟦¦{⟧$guard⟦¦}⟧›",
    "$when:protocol $yield; ‹⟦¦{⟧$guard⟦¦}⟧›",
    "$when:protocol $yield; ‹$temp:guard.child()›",
    "$when:protocol $yield; $stmts ‹⟦¦{⟧$guard⟦¦}⟧›",
    "$when:items $yield; $stmts note(0); ‹›",
    "$when:results $yield; $stmts note(0); ‹›",
    "$when:items $yield; ‹›",
    "$when:items ‹$yield›",
    "$when:items $yield; ‹⟦¦{⟧$unit⟦¦}⟧›",
    "$when:results $yield; ‹›",
    "$when:results $yield; ‹⟦¦{⟧$unit⟦¦}⟧›",
];

pub const EXITS: Templates = &[
    "$when:items return ‹›;",
    "$when:results return ‹›;",
    "$when:results return Err(Fault($int));",
    "$when:protocol return ‹$guard›;",
    "$when:outcome return ⟦¦Ok(⟧Err(Fault($int))⟦¦)⟧;",
    "$when:raises raise!($holder.peek());",
    "panic!(\"at {}\", $int);",
];
