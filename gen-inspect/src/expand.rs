//! The generated Rust, formatted, with comments that tie each state to its yield.

use std::mem;

use proc_macro2::Literal;
use quote::format_ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Ident, Lit, parse_quote};

use crate::machine::{Machine, line_of};

/// The spaces that prettyplease puts in front of a nested item.
pub const INDENT: usize = 4;
/// A syntax tree has no comments, so a call of this macro holds the place of each until the code is text.
const PLACEHOLDER: &str = "__state_resumes";

pub fn render(machines: &[Machine]) -> String {
    let expansions = machines.iter().map(|machine| format!("// {}\n{}", machine.title(), formatted(machine, 0)));
    expansions.collect::<Vec<_>>().join("\n")
}

/// The expansion, indented as an item that lies inside `depth` others.
pub fn formatted(machine: &Machine, depth: usize) -> String {
    let mut function = machine.expansion.clone();
    let mut documenter = DocumentStates { machine, state_enum: None };
    documenter.visit_block_mut(&mut function.block);
    MarkResumes { state_enum: documenter.state_enum, found: None }.visit_block_mut(&mut function.block);
    KeepLines.visit_block_mut(&mut function.block);
    // Indenting the text instead would change the string literals that have several lines.
    let mut item = syn::Item::Fn(function);
    for _ in 0..depth {
        let mut module: syn::ItemMod = parse_quote!(
            mod indent {}
        );
        module.content.get_or_insert_default().1.push(item);
        item = syn::Item::Mod(module);
    }
    let mut file: syn::File = parse_quote!();
    file.items.push(item);
    let text = prettyplease::unparse(&file);
    let lines: Vec<_> = text.lines().map(|line| with_comment(machine, line) + "\n").collect();
    // The function around an inline generator is not the user's.
    let wrappers = depth + usize::from(machine.is_inline);
    lines[wrappers..lines.len() - wrappers].concat()
}

fn with_comment(machine: &Machine, line: &str) -> String {
    let comment = line.split_once(PLACEHOLDER).and_then(|(indent, rest)| {
        let number = rest.strip_prefix('_')?.strip_suffix("!();")?.parse().ok()?;
        Some(format!("{indent}// State {number} goes on from {}.", position(machine, number)?))
    });
    comment.unwrap_or_else(|| line.to_owned())
}

/// The state that a line of [`formatted`] is a comment for.
pub fn state_named_by(line: &str) -> Option<usize> {
    let comment = line.trim_start().strip_prefix("//")?.trim_start_matches('/');
    comment.strip_prefix(" State ")?.split(' ').next()?.parse().ok()
}

/// Where a state stands, in words.
fn position(machine: &Machine, number: usize) -> Option<String> {
    let state = machine.states().get(number)?;
    let place = if number == 0 { "the start".to_owned() } else { format!("`{}`", state.yield_text) };
    Some(format!("{place}, line {}", line_of(state)))
}

/// Documents the variants of the state enum. A pinned generator has none.
struct DocumentStates<'a> {
    machine: &'a Machine,
    state_enum: Option<Ident>,
}

impl VisitMut for DocumentStates<'_> {
    fn visit_item_enum_mut(&mut self, states: &mut syn::ItemEnum) {
        // An enum of the user's has a place in the source.
        let is_generated =
            |variant: &syn::Variant| variant.ident == "S0" && variant.ident.span().source_text().is_none();
        if !states.variants.iter().any(is_generated) {
            return;
        }
        for (number, variant) in states.variants.iter_mut().enumerate() {
            if let Some(position) = position(self.machine, number) {
                let text = format!(" State {number} stands at {position}.");
                variant.attrs.insert(0, parse_quote!(#[doc = #text]));
            }
        }
        self.state_enum = Some(states.ident.clone());
    }
}

/// Puts a placeholder after each statement from which a state goes on.
struct MarkResumes {
    state_enum: Option<Ident>,
    /// The state that goes on after the statement being visited.
    found: Option<usize>,
}

impl MarkResumes {
    fn state_after(&self, expr: &Expr) -> Option<usize> {
        match expr {
            // The block that ends at a yield. A label of the user's has a place in the source.
            Expr::Block(syn::ExprBlock { label: Some(label), .. })
                if label.name.ident.span().source_text().is_none() =>
            {
                label.name.ident.to_string().strip_prefix('s')?.trim_end_matches('_').parse().ok()
            }
            // The dispatch, which takes the state and leaves `Done`. State 0 falls out of it.
            Expr::Match(dispatch) => {
                let Expr::Call(take) = &*dispatch.expr else { return None };
                let Expr::Path(left) = take.args.last()? else { return None };
                (left.path.segments[0].ident == *self.state_enum.as_ref()?).then_some(0)
            }
            // A pinned generator's `Point { state: 1, .. }`.
            Expr::Struct(point) if point.path.segments.last()?.ident == "Point" => match &point.fields.first()?.expr {
                Expr::Lit(syn::ExprLit { lit: Lit::Int(state), .. }) if state.span().source_text().is_none() => {
                    state.base10_parse().ok()
                }
                _ => None,
            },
            _ => None,
        }
    }
}

impl VisitMut for MarkResumes {
    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = self.found.take();
        for mut statement in mem::take(&mut block.stmts) {
            self.visit_stmt_mut(&mut statement);
            block.stmts.push(statement);
            if let Some(number) = self.found.take() {
                let placeholder = format_ident!("{PLACEHOLDER}_{number}");
                block.stmts.push(parse_quote!(#placeholder!();));
            }
        }
        self.found = outer;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        self.found = self.state_after(expr).or(self.found);
    }
}

/// Replaces each `::core::line!()` of the static description by its value, which in new text it would lose.
struct KeepLines;

impl VisitMut for KeepLines {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Macro(call) = expr
            && call.mac.path.segments.iter().map(|segment| segment.ident.to_string()).eq(["core", "line"])
        {
            let line = Literal::usize_unsuffixed(call.mac.bang_token.span.start().line);
            *expr = parse_quote!(#line);
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
