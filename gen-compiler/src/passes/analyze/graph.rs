//! Builds the graph of the lowered tree. `walk` adds the statements with no yield.

use std::ops::Range;
use std::rc::Rc;

use syn::Lifetime;

use crate::ir::Unit;
use crate::ir::checks::EarlyOperand;
use crate::ir::flow::{ClosureShape, Closures, Edge, Event, Graph, How, NodeId, Use, Vertex};
use crate::ir::tree::{Block, Node};
use crate::ir::vars::Vars;

pub fn build(root: &Block, unit: &Unit) -> Graph {
    let mut builder = Builder::new(&unit.vars, Graph::default());
    builder.labels_in_macros = &unit.labels_in_macros;
    builder.early_operands = &unit.early_operands;
    builder.has_unsafe = unit.has_unsafe;
    builder.lowered(root, &mut |builder| {
        for param in &unit.params {
            builder.event(Event::Assign {
                var: param.var,
                path: Vec::new(),
                node: NodeId::of(param),
                among_others: None,
            });
        }
    });
    builder.settle_borrowed_captures();
    // It may be a closure of the enclosing function, which is known too late to be `Copy` or not.
    for event in builder.graph.events.iter().filter(|_| unit.signature.function.is_none()) {
        if let Event::Use(Use { var, path, how: How::Call(_), .. }) = event
            && path.is_empty()
            && unit.params.iter().any(|param| param.var == *var)
        {
            builder.graph.closures.insert(*var, Closures { shape: ClosureShape::Called, ..Closures::default() });
        }
    }
    builder.graph
}

/// A loop or a block that a jump can leave.
#[derive(Default)]
pub struct Target {
    pub label: Option<Lifetime>,
    pub is_loop: bool,
    pub breaks: Vec<Vertex>,
    pub continues: Vec<Vertex>,
    /// The macros whose bare jumps would be its own.
    pub macros: Vec<Vertex>,
}

pub struct Builder<'a> {
    pub vars: &'a Vars,
    pub graph: Graph,
    /// The vertex that the next event follows, or `None` where no path leads.
    pub current: Option<Vertex>,
    pub targets: Vec<Target>,
    /// The expression that is the whole of the present leaf.
    pub statement: Option<NodeId>,
    /// Whether the code is in an `unsafe` block, where a call cannot be replayed outside it.
    pub is_unsafe: bool,
    /// As in `Unit`.
    pub has_unsafe: bool,
    /// The macros around the code that are taken for std's.
    pub within: Vec<syn::Path>,
    pub labels_in_macros: &'a [Lifetime],
    pub early_operands: &'a [EarlyOperand],
}

impl<'a> Builder<'a> {
    pub fn new(vars: &'a Vars, mut graph: Graph) -> Self {
        graph.events.push(Event::Join);
        graph.predecessors.push(Vec::new());
        let (targets, statement, within, labels_in_macros, early_operands) = Default::default();
        Self {
            vars,
            graph,
            current: Some(0),
            targets,
            statement,
            is_unsafe: false,
            has_unsafe: false,
            within,
            labels_in_macros,
            early_operands,
        }
    }

    pub fn event(&mut self, event: Event) -> Vertex {
        let vertex = self.graph.events.len();
        self.graph.events.push(event);
        self.graph.predecessors.push(self.current.into_iter().collect());
        self.current = self.current.map(|_| vertex);
        vertex
    }

    /// Ends the current path at `edge`, and gives its last vertex.
    pub fn leave(&mut self, edge: Edge) -> Option<Vertex> {
        self.event(Event::Edge(edge));
        self.current.take()
    }

    /// Goes on from where these paths meet.
    pub fn join(&mut self, paths: impl IntoIterator<Item = Vertex>) -> Vertex {
        self.current = None;
        let vertex = self.event(Event::Join);
        self.graph.predecessors[vertex].extend(paths);
        self.current = (!self.graph.predecessors[vertex].is_empty()).then_some(vertex);
        vertex
    }

    pub fn within(&mut self, label: Option<&Lifetime>, is_loop: bool, visit: impl FnOnce(&mut Self)) -> Target {
        self.targets.push(Target { label: label.cloned(), is_loop, ..Target::default() });
        visit(self);
        self.targets.pop().unwrap_or_default()
    }

    fn lowered(&mut self, block: &Block, after_declaring: &mut dyn FnMut(&mut Self)) {
        let was_unsafe = self.is_unsafe;
        self.is_unsafe |= block.unsafety.is_some();
        let Target { breaks: mut exits, .. } = self.within(block.label.as_ref(), false, |builder| {
            for &var in &block.locals {
                let declared = builder.event(Event::Declare(var));
                builder.graph.scopes.insert(var, (declared, declared));
            }
            after_declaring(builder);
            let statements: Rc<[_]> = block.nodes.iter().filter_map(|node| builder.statement(node, block)).collect();
            builder.graph.statements.extend(block.locals.iter().map(|&var| (var, statements.clone())));
        });
        let end = self.graph.events.len();
        block.locals.iter().for_each(|var| _ = self.graph.scopes.entry(*var).and_modify(|scope| scope.1 = end));
        if let Some(label) = block.label.as_ref().filter(|_| !exits.is_empty()) {
            exits.extend(self.leave(Edge::End(label.ident.clone())));
            self.join(exits);
        }
        if let Some(var) = block.gives {
            self.event(Event::Assign { var, path: Vec::new(), node: NodeId::of(block), among_others: None });
        }
        self.is_unsafe = was_unsafe;
    }

    /// Adds a node of `block`, and gives its vertices if it holds a yield in the scope of that block's locals.
    fn statement(&mut self, node: &Node, block: &Block) -> Option<Range<Vertex>> {
        let start = (!block.locals.is_empty() && node.suspends()).then(|| self.event(Event::Join));
        self.node(node);
        Some(start?..self.event(Event::Join))
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Leaf(stmt) => {
                self.statement = if let syn::Stmt::Expr(expr, _) = &**stmt { Some(NodeId::of(expr)) } else { None };
                self.stmt(stmt)
            }
            Node::Frame(_) => {}
            Node::Block(block) => self.lowered(block, &mut |_| {}),
            Node::Suspend(suspend) => {
                suspend.operands.iter().for_each(|operand| self.value(operand));
                self.event(Event::Suspend(suspend.point.state));
            }
            Node::Region(region) if region.is_loop => {
                let entry = self.leave(Edge::Enter(region.id()));
                let head = self.join(entry);
                self.event(Event::Head(region.id()));
                let Target { breaks: exits, .. } =
                    self.within(Some(&region.label), true, |builder| builder.lowered(&region.body, &mut |_| {}));
                let again = self.leave(Edge::Repeat(region.id()));
                self.graph.predecessors[head].extend(again);
                let end = self.join(exits);
                self.graph.loops.push(head + 1..end);
            }
            Node::Region(region) => {
                self.event(Event::Head(region.id()));
                self.lowered(&region.body, &mut |_| {});
            }
        }
    }
}
