//! The control-flow graph of a lowered body: one event a vertex, in the order of the code.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use proc_macro2::Ident;
use syn::Member;

use super::vars::VarId;

/// A node of the syntax tree, by its address. The tree does not change between the analysis and the patching.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    pub fn of<T>(node: &T) -> Self {
        Self(std::ptr::from_ref(node).addr())
    }
}

pub type Vertex = usize;

#[derive(Default)]
pub struct Graph {
    /// The borrows of closures that no state would confirm.
    pub unconfirmed: Vec<BorrowedPlace>,
    /// The bindings in closures that own something. They would take less if one of these were a constant.
    pub bound_in_closures: Vec<VarId>,
    pub events: Vec<Event>,
    pub predecessors: Vec<Vec<Vertex>>,
    /// For each variable that is declared ahead, its `Declare` and the vertex after its scope.
    pub scopes: HashMap<VarId, (Vertex, Vertex)>,
    /// Each lowered loop, from its `Head` to the vertex at which its own exits meet.
    pub loops: Vec<Range<Vertex>>,
    /// For each variable, those statements of its block that hold a yield. A `Join` stands at each end of one.
    pub statements: HashMap<VarId, Rc<[Range<Vertex>]>>,
    /// The variables that hold closures.
    pub closures: HashMap<VarId, Closures>,
    pub borrows: Vec<Borrow>,
    pub hidden_jumps: Vec<HiddenJumps>,
}

/// A loop with no yield, whose macros may hide a bare `break` or `continue`. The graph has no edges for those.
pub struct HiddenJumps {
    pub repeat: NodeId,
    /// The vertex at each macro.
    pub from: Vec<Vertex>,
    /// Those at which the loop starts again, and ends.
    pub to: [Vertex; 2],
}

/// A variable that is assigned a plain borrow of others.
pub struct Borrow {
    pub borrower: VarId,
    /// Each of those, and whether it is moved instead unless it is `Copy`.
    pub owners: Vec<(VarId, bool)>,
    pub kind: BorrowKind,
    pub span: proc_macro2::Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BorrowKind {
    Plain,
    /// An `Option` or an entry that a pattern may take apart.
    Lookup,
    /// A loop's, which is only a position if the owner is a list.
    Position,
    /// A `by_ref` or a `&mut`, which is sure to borrow an iterator too.
    Exclusive,
    Closure,
}

pub enum Event {
    Join,
    Declare(VarId),
    Use(Use),
    Assign {
        var: VarId,
        path: Vec<Member>,
        node: NodeId,
        /// Where the assignment stands, if it is a destructuring one with other parts.
        among_others: Option<proc_macro2::Span>,
    },
    /// A macro has its name where no variable usually stands. It is taken to be set, which the borrow checker confirms.
    MayAssign(VarId),
    Suspend(u32),
    /// The head of a region.
    Head(Ident),
    /// The end of a branch, where code can be added.
    Edge(Edge),
}

#[derive(Clone)]
pub struct Use {
    pub var: VarId,
    /// The fields that lead to the part that is used.
    pub path: Vec<Member>,
    pub how: How,
    /// The macros around it that are taken for std's.
    pub within: Vec<syn::Path>,
}

#[derive(Clone)]
pub enum How {
    Borrow,
    /// It is matched or taken apart, so a closure may capture only some of its fields.
    Inspect,
    /// The same, by a pattern that may read only some parts of it, or none. A closure captures only those.
    Glance,
    /// A macro that we cannot see into names it. It is taken to be set afterwards, which the borrow checker confirms.
    Opaque,
    /// Such a macro has a key with its name. That counts as a use only if it is surely set.
    Perhaps,
    /// This expression moves or copies it.
    Value(NodeId),
    /// It has moved to this variable, if the call that waits for a yield consumes it.
    TakenEarly(VarId),
    /// It has nothing left to drop: a closure took it, or it is `None`.
    Emptied,
    /// This expression is `*var`, which moves out of a `Box` or copies.
    Unbox(NodeId),
    /// It is the receiver of this call.
    Method {
        call: NodeId,
        signature: MethodCall,
    },
    /// It is the base of this struct literal, or this assignment takes it apart. These fields stay in it.
    Update {
        literal: NodeId,
        left: Vec<Member>,
    },
    /// This closure takes a field of it, or all of it if the field cannot be taken alone.
    Captured {
        closure: NodeId,
        is_move: bool,
    },
    /// It is called, with this many arguments.
    Call(usize),
    /// It has matched this pattern.
    Pattern {
        pattern: NodeId,
        leftovers: Leftovers,
        bindings: Vec<VarId>,
        is_plain: bool,
        /// It is there if the pattern leaves something, and names each field that it leaves.
        listing: Option<Box<Listing>>,
    },
}

/// A pattern that lists all the fields of a variable, or of what is in its `Box`.
#[derive(Clone)]
pub struct Listing {
    pub pat: syn::Pat,
    pub is_unboxed: bool,
}

/// What is needed to replay a method call.
#[derive(Clone)]
pub struct MethodCall {
    /// Whether the receiver is `*name`.
    pub is_dereferenced: bool,
    pub name: Ident,
    pub generics: Vec<syn::Type>,
    pub arguments: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Edge {
    /// After this expression has been evaluated.
    After(NodeId),
    /// After this assignment, and before what follows it as an expression.
    Assigned(NodeId),
    /// After this block, an `if`'s first or a loop's body.
    AfterBlock(NodeId),
    /// Before this loop starts, or this `break` or `continue` jumps.
    Before(NodeId),
    /// Where this `if` has no `else`, or this `while` or `for` ends by itself.
    Otherwise(NodeId),
    /// Where this condition has this value.
    When(NodeId, bool),
    /// At the end of the lowered block with this label.
    End(Ident),
    /// Before this region.
    Enter(Ident),
    /// At the end of each turn of this region.
    Repeat(Ident),
}

/// A place that a closure is taken only to borrow.
#[derive(Clone)]
pub struct BorrowedPlace {
    pub var: VarId,
    pub path: Vec<Member>,
    pub closure: NodeId,
    pub made_at: Vertex,
}

/// The closures in a variable's value. Whether a closure is `Copy` is known too late to be asked.
#[derive(Clone, Default)]
pub struct Closures {
    pub shape: ClosureShape,
    /// What they may own: a variable, or only the field at a path if that moves.
    pub owned: Vec<(VarId, Vec<Member>)>,
    /// Whether it is one `move` closure. Any other reborrows a `&mut` that it is given.
    pub is_move: bool,
    /// The variables that they surely own whole.
    pub taken: Vec<VarId>,
    pub borrowed: Vec<BorrowedPlace>,
    /// What a call may consume, in the same form.
    pub consumed: Vec<(VarId, Vec<Member>)>,
    /// Their method calls on what they own, any of which may consume it.
    pub calls: Vec<(VarId, NodeId, MethodCall)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ClosureShape {
    /// The variable is a closure.
    #[default]
    Literal,
    /// It may be an iterator that holds some.
    Adaptor,
    /// It holds one in some other way.
    Hidden,
    /// An inline generator has taken it from outside, and calls it.
    Called,
    /// It was made from one that owns something. It is taken to hold that if it `is_wrapper`, or is an iterator.
    Perhaps { is_wrapper: bool },
}

/// How much of a value is left when a pattern's bindings have been taken from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftovers {
    Nothing,
    /// Nothing if a binding moved. If all were copied, the whole value, which may have a `Drop`.
    NothingIfMoved,
    Some,
}
