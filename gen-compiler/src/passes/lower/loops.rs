//! Loops. Each becomes a region around a labeled body, and `continue` leaves that body:
//!
//! ```text
//! for x in items { BODY }      { let iter = items.into_iter();
//!                                'repeat: loop { 'turn: { let x;
//!                                    match iter.next() { Some(x_) => x = x_, None => break 'repeat }
//!                                    BODY
//!                                } } }
//! ```

use syn::{Expr, Label, Lifetime};

use super::{Dest, Lowerer, Target};
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::{Block, Node, Region};
use crate::ir::vars::{Kind, Var};
use crate::names::generated_at;
use crate::syntax::{self, template};

impl Lowerer<'_> {
    pub fn endless_loop(&mut self, repeat: syn::ExprLoop, dest: &Dest, out: &mut Block) {
        self.repeat(repeat.label, repeat.body, dest, out, |_, _, _| {});
    }

    pub fn while_loop(&mut self, repeat: syn::ExprWhile, dest: &Dest, out: &mut Block) {
        self.repeat(repeat.label, repeat.body, &Dest::Unit, out, |this, exit, turn| {
            this.condition(*repeat.cond, exit, turn)
        });
        self.deliver(syntax::unit(), dest, out);
    }

    pub fn for_loop(&mut self, mut each: syn::ExprForLoop, dest: &Dest, out: &mut Block) {
        let rt = self.unit.fixed.rt.clone();
        let kind = if let Expr::Range(_) = syntax::bare(&each.expr) { Kind::Range } else { Kind::Unknown };
        let unnamed = Some(Unnamed::Loop(each.for_token.span));
        let iterator = self.unit.vars.add(Var { kind, unnamed, ..Var::temporary("iter").mutable() });
        let mut scope = Block { locals: vec![iterator], ..Block::default() };
        let span = generated_at(each.for_token.span);
        let head = syntax::take(syntax::bare_mut(&mut each.expr));
        let is_inclusive =
            matches!(&head, Expr::Range(syn::ExprRange { start: Some(_), limits: syn::RangeLimits::Closed(_), .. }));
        // A snapshot stores the iterator that the source names.
        let start = match is_inclusive && !self.unit.signature.snapshot {
            true => syn::parse_quote_spanned!(span=> #rt::inclusive),
            false => syn::parse_quote_spanned!(span=> #rt::IntoIterator::into_iter),
        };
        let start = syntax::call(start, [head]);
        self.deliver(start, &Dest::Var(iterator), &mut scope);

        let iterator = self.unit.vars.ident(iterator);
        let mut item: syn::PatTupleStruct = match syn::parse_quote!(#rt::Some()) {
            syn::Pat::TupleStruct(item) => item,
            _ => return,
        };
        item.elems.push(*each.pat);
        self.repeat(each.label, each.body, &Dest::Unit, &mut scope, |this, exit, turn| {
            let next = template!({ #rt::Iterator::next(&mut #iterator) });
            this.test(syn::Pat::TupleStruct(item), next, syn::parse_quote!(#rt::None), exit, turn);
        });
        out.nodes.push(Node::Block(scope));
        self.deliver(syntax::unit(), dest, out);
    }

    /// `head` starts each turn. It is given the label that ends the loop.
    fn repeat(
        &mut self,
        label: Option<Label>,
        body: syn::Block,
        dest: &Dest,
        out: &mut Block,
        head: impl FnOnce(&mut Self, &Lifetime, &mut Block),
    ) {
        let label = label.map_or_else(|| self.unit.names.label("repeat"), |label| label.name);
        let next_turn = self.unit.names.label("turn");
        let mut turn = Block::labeled(next_turn.clone());
        self.targets.push(Target { label: label.clone(), dest: *dest, next_turn: Some(next_turn) });
        head(self, &label, &mut turn);
        self.scope(body, &Dest::Unit, &mut turn);
        self.targets.pop();
        out.nodes.push(Node::Region(Region { label, is_loop: true, body: turn }));
    }
}
