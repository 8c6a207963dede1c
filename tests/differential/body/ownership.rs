//! A small, cautious borrow checker. It knows which places may be read, changed or moved at the point being written.

use std::collections::BTreeSet;

use super::kind::Kind;

/// A set of parts of locals. A part is a local's index, and a field's index or `WHOLE`.
pub type Parts = BTreeSet<(usize, usize)>;

/// The part that is left when every field has moved out.
const WHOLE: usize = usize::MAX;

#[derive(Clone)]
pub struct Local {
    pub name: String,
    pub kind: Kind,
    pub mutable: bool,
    /// A reference that the caller passed. Only its fields are used.
    pub is_reference: bool,
}

/// A local, or a field of one.
#[derive(Clone)]
pub struct Place {
    pub text: String,
    pub kind: Kind,
    pub local: usize,
    pub parts: Parts,
    pub is_field: bool,
}

impl Place {
    /// What must stay where it is for an assignment to this place to be valid.
    pub fn anchor(&self) -> Parts {
        self.is_field.then_some((self.local, WHOLE)).into_iter().collect()
    }
}

/// A loop or a labeled block.
#[derive(Clone)]
pub struct Target {
    pub label: String,
    /// If not, only the plain twin has the label, since its handlers are labeled blocks.
    pub is_labeled: bool,
    pub value: Option<Kind>,
    /// For a loop, what was gone at its head. No more than that may be gone when it goes round.
    pub gone_at_head: Option<Parts>,
    /// How many locals were declared outside it.
    pub outer_locals: usize,
    /// False in a loop's condition.
    pub accepts_jumps: bool,
    pub gone_at_exits: Parts,
}

#[derive(Clone, Default)]
pub struct Ownership {
    pub locals: Vec<Local>,
    pub targets: Vec<Target>,
    /// Moved or uninitialized on some path.
    pub gone: Parts,
    pub shared: Parts,
    pub exclusive: Parts,
    /// Lent from a `&mut` across a yield, and so never used again.
    pub retired: Parts,
    /// May change, but not move.
    pub kept: Parts,
    /// For each open handler, what is gone at any point in it. Control may go from each to its end.
    pub gone_in_handlers: Vec<Parts>,
}

impl Ownership {
    pub fn declare(&mut self, local: Local) -> Place {
        self.locals.push(local);
        let place = self.whole(self.locals.len() - 1);
        self.initialize(&place);
        place
    }

    pub fn initialize(&mut self, place: &Place) {
        self.gone = &self.gone - &place.parts;
    }

    pub fn take(&mut self, place: &Place) {
        self.gone_in_handlers.iter_mut().chain([&mut self.gone]).for_each(|gone| gone.extend(&place.parts));
    }

    pub fn whole(&self, local: usize) -> Place {
        let Local { name, kind, .. } = &self.locals[local];
        let parts = (0..kind.fields().len()).chain([WHOLE]).map(|part| (local, part)).collect();
        Place { text: name.clone(), kind: *kind, local, parts, is_field: false }
    }

    /// The places that are not shadowed.
    pub fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        for (index, local) in self.locals.iter().enumerate() {
            if self.locals[index + 1..].iter().any(|later| later.name == local.name) {
                continue;
            }
            places.extend((!local.is_reference).then(|| self.whole(index)));
            places.extend(local.kind.fields().iter().enumerate().map(|(part, &(field, kind))| Place {
                text: format!("{}.{field}", local.name),
                kind,
                local: index,
                parts: [(index, part)].into(),
                is_field: true,
            }));
        }
        places.retain(|place| place.parts.is_disjoint(&self.exclusive) && place.parts.is_disjoint(&self.retired));
        places
    }

    pub fn everything(&self) -> Parts {
        (0..self.locals.len()).flat_map(|local| self.whole(local).parts).collect()
    }

    pub fn can_read(&self, place: &Place) -> bool {
        place.parts.is_disjoint(&self.gone)
    }

    pub fn can_assign(&self, place: &Place) -> bool {
        self.locals[place.local].mutable
            && place.parts.is_disjoint(&self.shared)
            && place.anchor().is_disjoint(&self.gone)
    }

    pub fn can_change(&self, place: &Place) -> bool {
        let is_free = place.parts.is_disjoint(&self.exclusive) && place.parts.is_disjoint(&self.retired);
        is_free && self.can_read(place) && self.can_assign(place)
    }

    /// Whether an earlier local has the same name.
    pub fn shadows(&self, place: &Place) -> bool {
        self.locals[..place.local].iter().any(|earlier| earlier.name == place.text)
    }

    /// Whether it can move on a path that stays in the first `depth` targets. A place from outside a loop has to be
    /// given a new value before the next lap. Only a field with an empty value may move, unless `any_field`.
    pub fn can_move(&self, place: &Place, depth: usize, any_field: bool) -> bool {
        let local = &self.locals[place.local];
        self.can_read(place)
            && place.parts.is_disjoint(&self.shared)
            && place.parts.is_disjoint(&self.kept)
            && !local.is_reference
            && (!place.is_field || place.kind.can_be_empty() || any_field)
            && (!self.is_outside_a_loop(place, depth) || local.mutable && !local.kind.is_closure())
    }

    /// A place that may need a new value later has to keep its name.
    pub fn can_shadow(&self, place: &Place) -> bool {
        let may_be_refilled = self.locals[place.local].mutable && self.is_outside_a_loop(place, self.targets.len());
        !place.is_field && place.text != "self" && self.can_read(place) && !may_be_refilled
    }

    pub fn is_outside_a_loop(&self, place: &Place, depth: usize) -> bool {
        self.targets[..depth].iter().any(|target| target.gone_at_head.is_some() && place.local < target.outer_locals)
    }

    /// A place that needs a new value before the loop `target` goes round.
    pub fn owed_to(&self, target: usize) -> Option<Place> {
        let Target { gone_at_head, outer_locals, .. } = &self.targets[target];
        let owed = &self.gone - gone_at_head.as_ref()?;
        self.places().into_iter().find(|place| {
            let own_part = if place.is_field { place.parts.first() } else { place.parts.last() };
            place.local < *outer_locals && own_part.is_some_and(|part| owed.contains(part))
        })
    }

    /// Records that control may go from here to the end of `target`.
    pub fn reach_end_of(&mut self, target: usize) {
        self.targets[target].gone_at_exits.extend(&self.gone);
    }
}
