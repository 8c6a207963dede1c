//! What each state holds and where, and what passes through each region's dispatch.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::Ident;

use super::vars::VarId;

/// Where a local lives while the generator is suspended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// In the state's variant. It moves out on each resume, and back at the next yield.
    Variant,
    /// In a slot of the frame, beside the enum. The body uses it in place.
    Frame,
    /// In the step closure, once for all states and all levels of a recursion.
    Closure,
}

/// A variable in a state.
#[derive(Clone, PartialEq, Eq)]
pub struct Field {
    pub var: VarId,
    /// For a variable that is not used again, the question whose answer says whether it is kept.
    pub kept_if: Option<Ident>,
    pub storage: Storage,
}

impl Field {
    pub fn new(var: VarId, kept_if: Option<Ident>) -> Self {
        Self { var, kept_if, storage: Storage::Variant }
    }
}

/// The storage beside the state enum, for the locals that are used in place.
pub struct Frame {
    pub shape: Shape,
    /// The locals that are never anywhere else.
    pub always_inside: HashSet<VarId>,
}

/// How the slots of a frame are arranged.
pub enum Shape {
    /// The slot of an argument before the first resume.
    Argument(VarId),
    Slot(VarId),
    /// These are in use together.
    Both(Box<[Shape; 2]>),
    /// These share their space.
    Either(Box<[Shape; 2]>),
    /// The slots of one block, which it reaches through a variable.
    Part(usize, Box<Shape>),
}

/// A piece of the frame that the body has a variable for. `depth` counts the regions around that variable.
#[derive(Clone)]
pub struct Open {
    pub what: Opened,
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opened {
    Part(usize),
    Slot(VarId),
}

impl Opened {
    pub fn slot(self) -> Option<VarId> {
        if let Self::Slot(var) = self { Some(var) } else { None }
    }
}

#[derive(Default, Clone)]
pub struct StateLayout {
    /// Whether any path leads to its yield.
    pub is_reached: bool,
    /// In the order of their declarations. They are dropped last first.
    pub fields: Vec<Field>,
    /// The user's variables that are in scope there, stored or not.
    pub in_scope: Vec<VarId>,
    /// Outermost first. A local that is not used again waits in the variant, and its open slot is empty meanwhile.
    pub open: Vec<Open>,
}

impl StateLayout {
    pub fn open_slot(&self, var: VarId) -> Option<&Open> {
        self.open.iter().find(|open| open.what == Opened::Slot(var))
    }
}

#[derive(Default)]
pub struct RegionLayout {
    /// The outer variables that are needed at some of its entry points and not at others. The borrow checker cannot
    /// tell the entry points apart, so these are passed to its dispatch in a value, and assigned there.
    pub handed_in: Vec<VarId>,
    /// Those of them that are needed at its head.
    pub at_head: Vec<Field>,
}

pub struct Layout {
    /// Indexed by state number.
    pub states: Vec<StateLayout>,
    pub regions: BTreeMap<Ident, RegionLayout>,
    pub frame: Option<Frame>,
    /// The arguments whose storage is the closure.
    pub captured: Vec<VarId>,
    /// The variables that generated code changes, whatever the user wrote.
    pub changed: HashSet<VarId>,
    /// Those that it names in the midst of the user's code, where a namesake could hide them.
    pub exposed: HashSet<VarId>,
}

impl Layout {
    pub fn is_always_in_frame(&self, var: VarId) -> bool {
        self.frame.as_ref().is_some_and(|frame| frame.always_inside.contains(&var))
    }

    /// The fields of every state and of every region's head, with repeats.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        let at_heads = self.regions.values().flat_map(|region| &region.at_head);
        self.states.iter().flat_map(|state| &state.fields).chain(at_heads)
    }
}
