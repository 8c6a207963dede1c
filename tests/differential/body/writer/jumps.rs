//! The holes for loops, labeled blocks and handlers, and for the jumps that leave them.

use super::Writer;
use crate::body::grammar;
use crate::body::kind::Kind;
use crate::body::ownership::{Parts, Target};

impl Writer {
    pub(super) fn open_target(&mut self, is_loop: bool, value: Option<Kind>) -> String {
        let is_labeled = !is_loop || self.rng.bool();
        let label = format!("'l{}", self.number());
        self.owner.targets.push(Target {
            label: if is_labeled { label.clone() } else { format!("⟦¦{label}⟧") },
            is_labeled,
            value,
            gone_at_head: is_loop.then(|| self.owner.gone.clone()),
            outer_locals: self.owner.locals.len(),
            accepts_jumps: !is_loop,
            gone_at_exits: Parts::new(),
        });
        if is_labeled { label + ":" } else { format!("⟦¦{label}:⟧") }
    }

    /// In the twin a handler is a labeled block. It redefines the macros that stand for what it catches.
    pub(super) fn open_handler(&mut self, word: &str, argument: &str) -> String {
        let (form, error, caught): (_, _, &[&str]) = match (word, argument) {
            ("try", "own") => ("try_!(Fault, ", "Fault", &["raised"]),
            ("try", _) => ("try_!(", "Fault", &["raised", "thrown"]),
            _ => ("catch_exit!(", "GeneratorExit", &["closed"]),
        };
        self.notes.has_cleanup |= word == "catch";
        self.notes.catches_exit |= word == "catch";
        self.context.handlers.push(word == "try");
        self.owner.gone_in_handlers.push(self.owner.gone.clone());
        let label = format!("'h{}", self.number());
        let define = |name| format!("macro_rules! {name} {{ ($error:expr) => {{ break {label} Err($error) }} }}");
        format!("⟦{form}¦({label}: {{ {} Ok::<_, {error}>(⟧", caught.iter().map(define).collect::<String>())
    }

    pub(super) fn close_handler(&mut self) -> String {
        self.context.handlers.pop();
        let gone = self.owner.gone_in_handlers.pop().unwrap();
        self.owner.gone.extend(gone);
        "⟦)¦) })⟧".to_owned()
    }

    /// Gives new values to the places that this lap has moved.
    pub(super) fn refill(&mut self, target: usize) -> String {
        let mut text = String::new();
        while let Some(place) = self.owner.owed_to(target) {
            let value = self.fill(grammar::expressions(place.kind).0[0], place.kind).expect("it needs no local");
            text += &format!("{} = {value};", place.text);
            self.owner.initialize(&place);
        }
        text
    }

    /// Statements that end in a jump. On the way out they may drop what a loop could not otherwise move.
    pub(super) fn exit(&mut self) -> Option<String> {
        let count = self.owner.targets.len();
        let target = self.rng.usize(..=count * 2) / 2;
        let text = match self.owner.targets.get(target).cloned() {
            None => self.last_exit(),
            Some(Target { accepts_jumps: false, .. }) => return None,
            Some(Target { is_labeled: false, .. }) if target + 1 != count => return None,
            Some(Target { gone_at_head: Some(_), label, .. }) if self.rng.bool() => {
                format!("{} again(); continue {label};", self.refill(target))
            }
            Some(_) => self.leave(target)?,
        };
        self.owner.gone.clear();
        Some(text)
    }

    /// What it drops may have no new value, so no jump in its operand may then go round a loop.
    fn last_exit(&mut self) -> String {
        let dropped = self.last_drop(0);
        let close = |target: &mut Target| {
            let accepts_jumps = target.accepts_jumps && dropped.is_empty();
            std::mem::replace(&mut target.accepts_jumps, accepts_jumps)
        };
        let accepted: Vec<bool> = self.owner.targets.iter_mut().map(close).collect();
        let exit = self.one_of(&[grammar::EXITS], None);
        self.owner.targets.iter_mut().zip(accepted).for_each(|(target, accepts)| target.accepts_jumps = accepts);
        dropped + &exit
    }

    pub(super) fn leave(&mut self, target: usize) -> Option<String> {
        let Target { label, value, .. } = self.owner.targets[target].clone();
        let text = match value {
            Some(kind) => self.fill(&format!("break {label} $any;"), kind)?,
            None => format!("{} break {label};", self.last_drop(target)),
        };
        self.owner.reach_end_of(target);
        Some(text)
    }

    fn last_drop(&mut self, depth: usize) -> String {
        // A handler may bring control back into the loop.
        let depth = if self.context.handlers.is_empty() { depth } else { self.owner.targets.len() };
        let place = self.choose(|owner, place| !place.kind.is_copy() && owner.can_move(place, depth, false));
        let Some(place) = place.filter(|_| self.rng.bool()) else { return String::new() };
        self.owner.take(&place);
        format!("drop({});", place.text)
    }
}
