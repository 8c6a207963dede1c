//! The holes that name a place or declare a local.

use super::{Filling, Writer};
use crate::body::kind::Kind;
use crate::body::ownership::{Local, Ownership, Place};

impl Writer {
    pub(super) fn choose(&mut self, fits: impl Fn(&Ownership, &Place) -> bool) -> Option<Place> {
        let mut places = self.owner.places();
        places.retain(|place| fits(&self.owner, place));
        self.rng.choice(places)
    }

    pub(super) fn place(&mut self, usage: &str, kind: Kind) -> Option<Place> {
        let (depth, pinned) = (self.owner.targets.len(), self.setting.pinned);
        let fits = |owner: &Ownership, place: &Place| {
            let local = &owner.locals[place.local];
            place.kind == kind
                && match usage {
                    "set" => owner.can_assign(place),
                    "mut" | "read" => owner.can_change(place),
                    "local" => owner.can_read(place) && !place.is_field && place.text != "self",
                    "owned" => owner.can_move(place, depth, false) && owner.can_assign(place),
                    "part" => place.is_field && owner.can_move(place, depth, true),
                    "own" if !kind.is_copy() => owner.can_move(place, depth, pinned),
                    "lent" => local.is_reference && !(local.mutable && owner.is_outside_a_loop(place, depth)),
                    _ => owner.can_read(place),
                }
        };
        // A name is most easily mistaken where two locals have it.
        let shadowing = (usage == "local").then(|| self.choose(|owner, it| fits(owner, it) && owner.shadows(it)));
        let place = shadowing.flatten().or_else(|| self.choose(fits))?;
        let owner = &mut self.owner;
        match usage {
            "set" => owner.shared.extend(place.anchor()),
            "own" if kind.is_copy() => {}
            "own" | "part" => owner.take(&place),
            "owned" => {
                owner.take(&place);
                owner.shared.extend(place.anchor());
            }
            "read" => {
                let whole = owner.whole(place.local);
                let that = if owner.can_change(&whole) && self.rng.bool() { &whole } else { &place };
                owner.kept.extend(&that.parts);
                self.context.that = that.text.clone();
            }
            // A number may change while a sum that will be added to it is worked out.
            "mut" if kind == Kind::Int => owner.shared.extend(place.anchor()),
            "mut" => owner.exclusive.extend(&place.parts),
            "lent" if owner.locals[place.local].mutable => owner.retired.extend(&place.parts),
            _ => owner.shared.extend(&place.parts),
        }
        Some(place)
    }

    pub(super) fn binding(&mut self, word: &str, kind: Kind, filling: &mut Filling) -> Option<String> {
        let is_free = |name: &str| filling.unbound.iter().all(|local| local.name != name);
        let shadowed = (word == "over" || self.rng.u32(..4) == 0 && word == "let" && self.in_body)
            .then(|| self.choose(|owner, place| owner.can_shadow(place) && is_free(&place.text)));
        let name = match shadowed.flatten() {
            Some(place) => place.text,
            None if word == "over" => return None,
            None => format!("v{}", self.number()),
        };
        let mutable = word == "var" || word != "name" && self.rng.bool();
        let local = Local { name: name.clone(), kind, mutable, is_reference: false };
        if word == "late" {
            let place = self.owner.declare(Local { mutable: false, ..local });
            self.owner.gone.extend(&filling.it.insert(place).parts);
        } else {
            filling.unbound.push(local);
        }
        filling.last_name = name.clone();
        Some(if mutable { format!("mut {name}") } else { name })
    }
}
