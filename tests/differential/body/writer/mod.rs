//! Fills the grammar's templates from left to right, which is also the order in which Rust evaluates them.
//!
//! `grammar/mod.rs` lists the holes.

mod jumps;
mod places;

use std::collections::BTreeSet;

use fastrand::Rng;

use super::grammar::{self, Templates, Topic};
use super::kind::Kind;
use super::ownership::{Local, Ownership, Parts, Place};
use super::setting::{Form, Setting, Shape};
use super::text::{GROUPED, needs_parentheses, split_word};

/// What the holes of one template share.
#[derive(Default)]
struct Filling {
    it: Option<Place>,
    last_name: String,
    unbound: Vec<Local>,
    scopes: Vec<usize>,
    /// What was gone at each open fork, and at the end of its branches so far.
    forks: Vec<(Parts, Parts)>,
    /// The borrows, and whether the code was sealed, before each open `$freeze`, `$seal` or `$apart`.
    restrictions: Vec<(Parts, Parts, bool)>,
}

/// What is known of the body so far.
#[derive(Clone, Default)]
pub struct Notes {
    /// The templates that it was made from.
    pub templates: BTreeSet<&'static str>,
    /// The names of the `grammar::DEFINITIONS` that it needs.
    pub definitions: BTreeSet<String>,
    /// Whether it has a template that this back end may refuse.
    pub is_rare: bool,
    has_unsafe: bool,
    has_borrower: bool,
    has_hidden: bool,
    /// Whether it has code that runs when it is closed.
    pub has_cleanup: bool,
    catches_exit: bool,
    pub recurses: bool,
}

impl Notes {
    /// A body with `unsafe` frees nothing early, so the enum may be unable to store what borrows a local. And a cleanup
    /// may come to stand in the same statement as a `$rare:hidden` that was written before it.
    pub fn may_be_refused(&self, setting: &Setting) -> bool {
        self.is_rare || self.has_unsafe && self.has_borrower && !setting.pinned || self.has_hidden && self.has_cleanup
    }
}

/// What surrounds the point being written.
#[derive(Clone, Default)]
struct Context {
    /// Nothing may yield, jump or panic.
    is_sealed: bool,
    /// For each open handler, whether it catches errors.
    handlers: Vec<bool>,
    /// The place whose change would alter what the last `$read` gave.
    that: String,
}

#[derive(Clone)]
pub struct Writer {
    rng: Rng,
    setting: Setting,
    topics: Vec<&'static Topic>,
    owner: Ownership,
    context: Context,
    pub notes: Notes,
    /// How many more compound templates this statement may use.
    fuel: u32,
    numbers: u32,
    /// False while the parameters are written, since they cannot shadow each other.
    in_body: bool,
    /// The types of the parameters but `self`, with an argument for each, if a call of the function can be written.
    pub callable: Option<Vec<(&'static str, &'static str)>>,
}

impl Writer {
    /// A body has only a few topics, so that their templates meet each other often.
    pub fn new(mut rng: Rng, setting: Setting) -> Self {
        let topics =
            (0..rng.u32(u32::from(setting.allows_rare)..3)).map(|_| rng.choice(grammar::TOPICS).unwrap()).collect();
        let (owner, context, notes) = Default::default();
        Self { rng, setting, topics, owner, context, notes, fuel: 0, numbers: 0, in_body: false, callable: None }
    }

    /// Declares a parameter, if the setting allows its pattern.
    pub fn parameter(&mut self, pattern: &'static str) -> Option<String> {
        let name = if pattern.ends_with("self") { "self" } else { pattern.trim_start_matches(['&', ' ']) };
        if !pattern.starts_with('&') && name != "self" {
            let written = self.fill(&format!("{pattern}$bind"), Kind::Guard)?;
            self.notes.templates.insert(pattern);
            return Some(written);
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
        for &opening in self.topics.clone().iter().flat_map(|topic| topic.openings) {
            lines.extend(self.attempt(opening, Kind::Guard));
        }
        lines.extend(self.rare_statement());
        let most_fuel = self.rng.u32(1..8);
        for _ in 0..self.rng.u32(1..6) {
            self.fuel = self.rng.u32(1..=most_fuel);
            lines.push(self.statement());
        }
        self.fuel = self.rng.u32(..3);
        lines.push(self.one_of(&[grammar::ENDINGS], None));
        lines.join("\n")
    }

    /// Often a rare statement comes first, where the rest of the body shows what it did.
    fn rare_statement(&mut self) -> Option<String> {
        let statements = self.topics.iter().flat_map(|topic| topic.statements);
        let rare: Vec<_> = statements.filter(|template| template.contains("$rare")).collect();
        let template = self.rng.choice(rare).filter(|_| self.setting.allows_rare && self.rng.u32(..3) > 0)?;
        self.fuel = self.rng.u32(..3);
        let any = self.rng.choice(Kind::VALUES)?;
        self.attempt(template, any)
    }

    /// Fills a template, or changes nothing if it does not fit.
    pub fn attempt(&mut self, template: &'static str, any: Kind) -> Option<String> {
        let before = (self.owner.clone(), self.context.clone(), self.notes.clone(), self.fuel);
        let text = self.fill(template, any);
        match text {
            Some(_) => _ = self.notes.templates.insert(template),
            None => (self.owner, self.context, self.notes, self.fuel) = before,
        }
        text
    }

    /// Tries templates until one fits the locals at hand.
    fn one_of(&mut self, tables: &[Templates], any: Option<Kind>) -> String {
        loop {
            let table = self.rng.choice(tables).unwrap();
            // A body that may have a rare template looks for one, or few would.
            let is_wanted = self.setting.allows_rare && !self.notes.is_rare && self.rng.u32(..4) > 0;
            let template = self.rng.choice(*table).filter(|template| !is_wanted || template.contains("$rare"));
            let any = any.or_else(|| self.rng.choice(Kind::VALUES));
            if let Some(text) = template.and_then(|template| self.attempt(template, any?)) {
                return text;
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
        if !self.spend_fuel() {
            return self.one_of(&[SIMPLE_STATEMENTS], None);
        }
        let mut tables = vec![DECLARATIONS, CHANGES, BRANCHES, LOOPS];
        tables.extend(self.topics.iter().flat_map(|topic| [topic.statements; 3]));
        self.one_of(&tables, None)
    }

    fn expression(&mut self, kind: Kind, may_be_place: bool) -> String {
        let (simple, compound) = grammar::expressions(kind);
        let mut tables = vec![simple];
        if self.spend_fuel() {
            tables = vec![compound, compound];
            // Two holders need not have one type, so they cannot be the branches of one expression.
            tables.extend((kind != Kind::Holder).then_some(grammar::ANY_EXPRESSIONS));
            let topical = self.topics.iter().flat_map(|topic| topic.expressions).filter(|(of, _)| *of == kind);
            tables.extend(topical.flat_map(|&(_, table)| [table; 2]));
        } else if may_be_place {
            tables.push(&["$own:any"]);
        }
        let text = self.one_of(&tables, Some(kind));
        if !may_be_place && text.starts_with('*') { format!("{{ {text} }}") } else { text }
    }

    fn fill(&mut self, template: &str, any: Kind) -> Option<String> {
        let Ownership { shared, exclusive, kept, .. } = &self.owner;
        let before = (shared.clone(), exclusive.clone(), kept.clone(), self.context.clone());
        let text = self.fill_with(template, any, &mut Filling::default())?;
        (self.owner.shared, self.owner.exclusive, self.owner.kept, self.context) = before;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn fill_with(&mut self, template: &str, any: Kind, filling: &mut Filling) -> Option<String> {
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
                text += &self.fill_with("$leave $test { $in $bind $stmts $again $out } $end", any, filling)?;
                continue;
            }
            let filled = self.hole(word, argument, any, filling)?;
            let is_expression = matches!(word, "any" | "temp" | "later") || Kind::named(word).is_some();
            if is_expression && needs_parentheses(&text, &filled, after) {
                text += &format!("({filled})");
            } else {
                text += &filled;
            }
            text += after;
        }
        Some(text)
    }

    fn hole(&mut self, word: &str, argument: &str, any: Kind, filling: &mut Filling) -> Option<String> {
        let kind_of = |name| if name == "any" { Some(any) } else { Kind::named(name) };
        if let Some(kind) = kind_of(word) {
            return Some(self.expression(kind, true));
        }
        Some(match (word, kind_of(argument)) {
            ("temp", Some(kind)) => self.expression(kind, false),
            ("see" | "local" | "mut" | "own" | "owned" | "part" | "lent" | "set" | "read", Some(kind)) => {
                filling.last_name = filling.it.insert(self.place(word, kind)?).text.clone();
                filling.last_name.clone()
            }
            ("let" | "name" | "var" | "over" | "late", Some(kind)) => self.binding(word, kind, filling)?,
            ("it", _) => filling.last_name.clone(),
            ("that", _) => self.context.that.clone(),
            ("later", _) => self.one_of(&[grammar::LATER_OPERANDS], None),
            ("n", _) => self.number().to_string(),
            ("grouped", _) => GROUPED.to_owned(),
            ("yield" | "item" | "exit" | "break" | "try" | "catch", _) if self.context.is_sealed => return None,
            ("item", _) => if self.setting.shape == Shape::Results { "Ok" } else { "" }.to_owned(),
            ("yield", _) if self.setting.shape == Shape::Results => self.fill("yield_!(Ok($int))", any)?,
            ("yield", _) if self.setting.form == Form::Block && self.rng.bool() => {
                self.fill("⟦(yield ¦yield_!(⟧$int)", any)?
            }
            ("yield", _) => self.fill("yield_!($int)", any)?,
            ("stmts", _) => (0..self.rng.u32(1..3)).map(|_| self.statement()).collect::<Vec<_>>().join(" "),
            ("block", _) => self.fill("{ $in $stmts $out }", any)?,
            ("exit", _) => self.exit()?,
            ("break", _) => self.leave(self.owner.targets.len() - 1)?,
            ("loop" | "label", value) => self.open_target(word == "loop", value),
            ("again", _) => self.refill(self.owner.targets.len() - 1),
            // A delegate that ignores a close is closed again as its parent drops it. A plain call cannot do that.
            ("catch", _) if self.notes.recurses => return None,
            ("recursion", _) if self.notes.catches_exit => return None,
            // The call would be to another instance of the function.
            ("recursion", _) if self.callable.as_ref()?.iter().any(|(ty, _)| ty.starts_with("impl")) => {
                self.notes.recurses = true;
                self.admit_rare("both").then(String::new)?
            }
            ("try" | "catch", _) => self.open_handler(word, argument),
            ("handled", _) => self.close_handler(),
            ("parameters", _) => self.callable.as_ref()?.iter().map(|(ty, _)| format!("_: {ty}, ")).collect(),
            ("arguments", _) => self.callable.as_ref()?.iter().map(|(_, argument)| format!("{argument}, ")).collect(),
            ("when", _) => self.allows(argument).then(String::new)?,
            ("rare", _) => self.admit_rare(argument).then(String::new)?,
            _ => {
                self.mark(word, argument, filling);
                String::new()
            }
        })
    }

    fn allows(&self, condition: &str) -> bool {
        let is_caught = self.context.handlers.contains(&true);
        match condition {
            "open" => !self.context.is_sealed,
            "caught" => is_caught,
            "uncaught" => !is_caught,
            "raises" => is_caught || self.setting.allows("errors"),
            // A `move` closure takes the whole of a `&mut` whose field it uses.
            "unlent" => !self.owner.locals.iter().any(|local| local.is_reference && local.mutable),
            "receiver" => self.owner.places().iter().any(|place| place.text.starts_with("self")),
            _ => self.setting.allows(condition),
        }
    }

    /// A body has at most one template that may be refused, since a refusal hides whatever else is wrong with it.
    fn admit_rare(&mut self, refuser: &str) -> bool {
        let is_handled =
            !self.context.handlers.is_empty() || self.notes.has_cleanup || self.setting.shape == Shape::Outcome;
        self.notes.has_hidden |= refuser == "hidden";
        let may_refuse = match refuser {
            "both" => true,
            "enum" => !self.setting.pinned,
            "hidden" => !self.setting.pinned || is_handled,
            _ => panic!("no back end is called {refuser}"),
        };
        !may_refuse || self.setting.allows_rare && !std::mem::replace(&mut self.notes.is_rare, true)
    }

    fn mark(&mut self, word: &str, argument: &str, filling: &mut Filling) {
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
            "freeze" | "seal" | "apart" => {
                filling.restrictions.push((owner.shared.clone(), owner.exclusive.clone(), self.context.is_sealed));
                owner.shared = owner.everything();
                self.context.is_sealed |= word != "freeze";
                if word == "apart" {
                    owner.exclusive = owner.everything();
                }
            }
            "thaw" => (owner.shared, owner.exclusive, self.context.is_sealed) = filling.restrictions.pop().unwrap(),
            "define" => _ = self.notes.definitions.insert(argument.to_owned()),
            "unsafe" => self.notes.has_unsafe = true,
            "borrower" => self.notes.has_borrower = true,
            "recursion" => self.notes.recurses = true,
            "cleanup" => self.notes.has_cleanup = true,
            _ => panic!("no hole is called {word}"),
        }
    }

    fn number(&mut self) -> u32 {
        self.numbers += 1;
        self.numbers
    }
}
