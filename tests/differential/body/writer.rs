//! Fills the grammar's templates from left to right, which is also the order in which Rust evaluates them.
//!
//! | hole | what it writes |
//! |---|---|
//! | `$int`, `$guard`, .. | an expression of that [`Kind`]. The kind `any` is random, but the same all through a template |
//! | `$temp:kind` | the same, but never a bare place |
//! | `$see:kind`, `$mut:kind` | a place, which is borrowed until the template ends |
//! | `$own:kind` | a place that moves |
//! | `$lent:kind` | a field of the caller's value, which may stay borrowed across a yield |
//! | `$set:kind` | a place that `$init` will assign |
//! | `$let:kind`, `$name:kind` | a binding, which `$bind` brings into scope. The second is never `mut` |
//! | `$late:kind` | a binding that has no value until `$init` |
//! | `$it` | the last place or binding again |
//! | `$n`, `$yield`, `$stmts`, `$block`, `$exit` | a new number, a yield, statements, the same in braces, a jump |
//! | `$loop:kind`, `$label:kind` | the label of a loop or a block. The kind of its value is optional |
//! | `$laps` | the body of a `for` |
//! | `$again` | the assignments that a loop needs before its next lap |
//!
//! Other holes write nothing, and only tell the borrow checker about the text around them:
//!
//! | hole | meaning |
//! |---|---|
//! | `$when:condition` | the template needs this [`Setting`] |
//! | `$in` .. `$out` | a scope |
//! | `$fork` .. `$or` .. `$join` | branches |
//! | `$test`, `$leave`, `$end` | a loop's body starts; control may leave the loop or block here; it is over |
//! | `$freeze` .. `$thaw` | no local changes or moves |

use fastrand::Rng;

use super::grammar;
use super::kind::Kind;
use super::ownership::{Local, Ownership, Parts, Place, Target};

/// The marks around a returned value.
pub const RETURNED: [char; 2] = ['‹', '›'];

/// The return type.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Items,
    Results,
    Protocol,
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub shape: Shape,
    pub edition: u16,
    pub pinned: bool,
}

impl Setting {
    fn allows(self, condition: &str) -> bool {
        match condition {
            "2024" => self.edition == 2024,
            "pinned" => self.pinned,
            "items" => self.shape == Shape::Items,
            "results" => self.shape == Shape::Results,
            "protocol" => self.shape == Shape::Protocol,
            "errors" => self.shape != Shape::Items,
            "numbers" => self.shape != Shape::Results,
            _ => panic!("no condition is called {condition}"),
        }
    }
}

/// What the holes of one template share.
struct Filling {
    any: Kind,
    it: Option<Place>,
    last_name: String,
    unbound: Vec<Local>,
    scopes: Vec<usize>,
    /// What was gone at each open fork, and at the end of its branches so far.
    forks: Vec<(Parts, Parts)>,
    shared_before_freeze: Parts,
}

pub struct Writer {
    rng: Rng,
    setting: Setting,
    owner: Ownership,
    /// How many more compound templates this statement may use.
    fuel: u32,
    numbers: u32,
    /// False while the parameters are written, since they cannot shadow each other.
    in_body: bool,
}

impl Writer {
    pub fn new(rng: Rng, setting: Setting) -> Self {
        Self { rng, setting, owner: Ownership::default(), fuel: 0, numbers: 0, in_body: false }
    }

    /// Declares a parameter, if the setting allows its pattern.
    pub fn parameter(&mut self, pattern: &str) -> Option<String> {
        let name = if pattern.ends_with("self") { "self" } else { pattern.trim_start_matches(['&', ' ']) };
        if !pattern.starts_with('&') && name != "self" {
            return self.fill(&format!("{pattern}$bind"), Kind::Guard);
        }
        let name = name.trim_start_matches("mut ").to_owned();
        let written = if name == "self" { pattern.to_owned() } else { name.clone() };
        let (mutable, is_reference) = (pattern.contains("mut "), pattern.starts_with('&'));
        self.owner.declare(Local { name, kind: Kind::Record, mutable, is_reference });
        Some(written)
    }

    pub fn body(&mut self) -> String {
        self.in_body = true;
        let mut lines: Vec<String> = (0..self.rng.u32(..4)).map(|_| self.one_of(&[grammar::OPENINGS], None)).collect();
        let most_fuel = self.rng.u32(1..8);
        for _ in 0..self.rng.u32(1..6) {
            self.fuel = self.rng.u32(1..=most_fuel);
            lines.push(self.statement());
        }
        self.fuel = self.rng.u32(..3);
        lines.push(self.one_of(&[grammar::ENDINGS], None));
        lines.join("\n")
    }

    /// Tries templates until one fits the locals at hand.
    fn one_of(&mut self, tables: &[&[&str]], any: Option<Kind>) -> String {
        loop {
            let table = self.rng.choice(tables).unwrap();
            let (template, any) = (self.rng.choice(*table), any.or_else(|| self.rng.choice(Kind::VALUES)));
            let before = (self.owner.clone(), self.fuel);
            match template.and_then(|template| self.fill(template, any?)) {
                Some(text) => return text,
                None => (self.owner, self.fuel) = before,
            }
        }
    }

    fn spend_fuel(&mut self) -> bool {
        let spends = self.fuel > 0 && self.rng.u32(..4) > 0;
        self.fuel -= u32::from(spends);
        spends
    }

    fn statement(&mut self) -> String {
        use grammar::{BRANCHES, CHANGES, DECLARATIONS, LOOPS, SIMPLE_STATEMENTS};
        if self.spend_fuel() {
            self.one_of(&[DECLARATIONS, CHANGES, BRANCHES, LOOPS], None)
        } else {
            self.one_of(&[SIMPLE_STATEMENTS], None)
        }
    }

    fn expression(&mut self, kind: Kind, may_be_place: bool) -> String {
        let (simple, compound) = grammar::expressions(kind);
        if self.spend_fuel() {
            self.one_of(&[compound, compound, grammar::ANY_EXPRESSIONS], Some(kind))
        } else if may_be_place {
            self.one_of(&[simple, &["$own:any"]], Some(kind))
        } else {
            self.one_of(&[simple], Some(kind))
        }
    }

    fn fill(&mut self, template: &str, any: Kind) -> Option<String> {
        let mut filling = Filling {
            any,
            it: None,
            last_name: String::new(),
            unbound: Vec::new(),
            scopes: Vec::new(),
            forks: Vec::new(),
            shared_before_freeze: Parts::new(),
        };
        let borrows = (self.owner.shared.clone(), self.owner.exclusive.clone());
        let text = self.fill_with(template, &mut filling)?;
        (self.owner.shared, self.owner.exclusive) = borrows;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn fill_with(&mut self, template: &str, filling: &mut Filling) -> Option<String> {
        let mut pieces = template.split('$');
        let mut text = pieces.next()?.to_owned();
        for piece in pieces {
            let (word, after) = split_word(piece);
            let (argument, after) = match after.strip_prefix(':').map(split_word) {
                Some((argument, after)) if !argument.is_empty() => (argument, after),
                _ => ("", after),
            };
            if word == "laps" {
                // The label is written first, but the loop starts only once its head is evaluated.
                text.insert_str(0, &self.open_target(true, None));
                text += &self.fill_with("$leave $test { $in $bind $stmts $again $out } $end", filling)?;
                continue;
            }
            let filled = self.hole(word, argument, filling)?;
            let is_expression = matches!(word, "any" | "temp") || Kind::named(word).is_some();
            if is_expression && needs_parentheses(&text, &filled, after) {
                text += &format!("({filled})");
            } else {
                text += &filled;
            }
            text += after;
        }
        Some(text)
    }

    fn hole(&mut self, word: &str, argument: &str, filling: &mut Filling) -> Option<String> {
        let any = filling.any;
        let kind_of = |name| if name == "any" { Some(any) } else { Kind::named(name) };
        if let Some(kind) = kind_of(word) {
            return Some(self.expression(kind, true));
        }
        Some(match (word, kind_of(argument)) {
            ("temp", Some(kind)) => self.expression(kind, false),
            ("see" | "mut" | "own" | "lent" | "set", Some(kind)) => {
                filling.last_name = filling.it.insert(self.place(word, kind)?).text.clone();
                filling.last_name.clone()
            }
            ("let" | "name" | "late", Some(kind)) => self.binding(word, kind, filling),
            ("it", _) => filling.last_name.clone(),
            ("n", _) => self.number().to_string(),
            ("yield", _) if self.setting.shape == Shape::Results => self.fill("yield_!(Ok($int))", any)?,
            ("yield", _) => self.fill("yield_!($int)", any)?,
            ("stmts", _) => (0..self.rng.u32(1..3)).map(|_| self.statement()).collect::<Vec<_>>().join(" "),
            ("block", _) => self.fill("{ $in $stmts $out }", any)?,
            ("exit", _) => self.exit()?,
            ("loop" | "label", value) => self.open_target(word == "loop", value),
            ("again", _) => self.refill(self.owner.targets.len() - 1),
            ("when", _) => self.setting.allows(argument).then(String::new)?,
            _ => {
                self.mark(word, filling);
                String::new()
            }
        })
    }

    fn mark(&mut self, word: &str, filling: &mut Filling) {
        let owner = &mut self.owner;
        match word {
            "bind" => filling.unbound.drain(..).for_each(|local| _ = owner.declare(local)),
            "init" => owner.initialize(filling.it.as_ref().unwrap()),
            "in" => filling.scopes.push(owner.locals.len()),
            "out" => owner.locals.truncate(filling.scopes.pop().unwrap()),
            "fork" => filling.forks.push((owner.gone.clone(), Parts::new())),
            "or" => {
                let (at_fork, at_ends) = filling.forks.last_mut().unwrap();
                at_ends.extend(std::mem::replace(&mut owner.gone, at_fork.clone()));
            }
            "join" => owner.gone.extend(filling.forks.pop().unwrap().1),
            "test" => owner.targets.last_mut().unwrap().accepts_jumps = true,
            "leave" => owner.reach_end_of(owner.targets.len() - 1),
            "end" => owner.gone = owner.targets.pop().unwrap().gone_at_exits,
            "freeze" => {
                let everything = owner.everything();
                filling.shared_before_freeze = std::mem::replace(&mut owner.shared, everything);
            }
            "thaw" => owner.shared = filling.shared_before_freeze.clone(),
            _ => panic!("no hole is called {word}"),
        }
    }

    fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }

    fn choose(&mut self, fits: impl Fn(&Ownership, &Place) -> bool) -> Option<Place> {
        let mut places = self.owner.places();
        places.retain(|place| fits(&self.owner, place));
        self.rng.choice(places)
    }

    fn place(&mut self, usage: &str, kind: Kind) -> Option<Place> {
        let (depth, pinned) = (self.owner.targets.len(), self.setting.pinned);
        let place = self.choose(|owner, place| {
            let local = &owner.locals[place.local];
            place.kind == kind
                && match usage {
                    "set" => owner.can_assign(place),
                    "mut" => owner.can_read(place) && owner.can_assign(place),
                    "own" if !kind.is_copy() => owner.can_move(place, depth, pinned),
                    "lent" => local.is_reference && !(local.mutable && owner.is_outside_a_loop(place, depth)),
                    _ => owner.can_read(place),
                }
        })?;
        let owner = &mut self.owner;
        match usage {
            "set" => owner.shared.extend(place.anchor()),
            "own" if kind.is_copy() => {}
            "own" => owner.gone.extend(&place.parts),
            // A number may change while a sum that will be added to it is worked out.
            "mut" if kind == Kind::Int => owner.shared.extend(place.anchor()),
            "mut" => owner.exclusive.extend(&place.parts),
            "lent" if owner.locals[place.local].mutable => owner.retired.extend(&place.parts),
            _ => owner.shared.extend(&place.parts),
        }
        Some(place)
    }

    fn binding(&mut self, word: &str, kind: Kind, filling: &mut Filling) -> String {
        let is_free = |name: &str| filling.unbound.iter().all(|local| local.name != name);
        let shadowed = (self.rng.u32(..4) == 0 && word == "let" && self.in_body)
            .then(|| self.choose(|owner, place| owner.can_shadow(place) && is_free(&place.text)));
        let name = shadowed.flatten().map_or_else(|| format!("v{}", self.number()), |place| place.text);
        let mutable = word != "name" && self.rng.bool();
        let local = Local { name: name.clone(), kind, mutable, is_reference: false };
        if word == "late" {
            let place = self.owner.declare(Local { mutable: false, ..local });
            self.owner.gone.extend(&filling.it.insert(place).parts);
        } else {
            filling.unbound.push(local);
        }
        filling.last_name = name.clone();
        if mutable { format!("mut {name}") } else { name }
    }

    fn open_target(&mut self, is_loop: bool, value: Option<Kind>) -> String {
        let label = if is_loop && self.rng.bool() { String::new() } else { format!("'l{}", self.number()) };
        self.owner.targets.push(Target {
            label: label.clone(),
            value,
            gone_at_head: is_loop.then(|| self.owner.gone.clone()),
            outer_locals: self.owner.locals.len(),
            accepts_jumps: !is_loop,
            gone_at_exits: Parts::new(),
        });
        if label.is_empty() { label } else { label + ":" }
    }

    /// Gives new values to the places that this lap has moved.
    fn refill(&mut self, target: usize) -> String {
        let mut text = String::new();
        while let Some(place) = self.owner.owed_to(target) {
            let value = self.fill(grammar::expressions(place.kind).0[0], place.kind).expect("it needs no local");
            text += &format!("{} = {value};", place.text);
            self.owner.initialize(&place);
        }
        text
    }

    /// Statements that end in a jump. On the way out they may drop what a loop could not otherwise move.
    fn exit(&mut self) -> Option<String> {
        let count = self.owner.targets.len();
        let target = self.rng.usize(..=count * 2) / 2;
        let text = if target == count {
            self.last_drop(0) + &self.one_of(&[grammar::EXITS], None)
        } else {
            let Target { label, value, gone_at_head, accepts_jumps, .. } = self.owner.targets[target].clone();
            if !accepts_jumps || label.is_empty() && target + 1 != count {
                return None;
            }
            if gone_at_head.is_some() && self.rng.bool() {
                format!("{} continue {label};", self.refill(target))
            } else {
                let text = match value {
                    Some(kind) => self.fill(&format!("break {label} $any;"), kind)?,
                    None => format!("{} break {label};", self.last_drop(target)),
                };
                self.owner.reach_end_of(target);
                text
            }
        };
        self.owner.gone.clear();
        Some(text)
    }

    fn last_drop(&mut self, depth: usize) -> String {
        let place = self.choose(|owner, place| !place.kind.is_copy() && owner.can_move(place, depth, false));
        let Some(place) = place.filter(|_| self.rng.bool()) else { return String::new() };
        self.owner.gone.extend(&place.parts);
        format!("drop({});", place.text)
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|letter: char| !letter.is_ascii_alphanumeric()).unwrap_or(text.len()))
}

/// Parentheses are left out where they are surely not needed, so that the compiler meets both spellings.
fn needs_parentheses(before: &str, expression: &str, after: &str) -> bool {
    let is_delimited = (before.trim_end().ends_with(['(', '[', ',', RETURNED[0]]) || before.ends_with(" = "))
        && after.starts_with([')', ']', ',', ';', RETURNED[1]]);
    let mut depth = 0;
    let is_compound = expression.chars().any(|letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && " !*".contains(letter) && !expression.starts_with("yield_!")
    });
    is_compound && !is_delimited
}
