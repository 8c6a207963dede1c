//! What a macro does with its arguments.

use syn::Expr;

use super::closures::Maker;
use super::graph::Builder;
use crate::ir::flow::{Event, How};
use crate::query::macros::{self, MacroKind, Mention};

impl Builder<'_> {
    pub fn macro_call(&mut self, expr: &Expr, kind: MacroKind, name: &str, call: &syn::ExprCall) {
        let (is_debug_only, mut seen) = (name.starts_with("debug_"), Vec::new());
        for (index, argument) in call.args.iter().enumerate() {
            match kind {
                MacroKind::Foreign => {
                    self.may_assign(Mention::of(argument));
                    let (is_sure, name) = match Mention::of(argument) {
                        (Mention::Likely | Mention::InDefinition, name) => (true, name),
                        (Mention::Possible, name) => (false, name),
                        (Mention::Unlikely, _) => continue,
                    };
                    let Some((var, _)) = self.path(name).filter(|(var, _)| !seen.contains(&(*var, is_sure))) else {
                        continue;
                    };
                    seen.push((var, is_sure));
                    let paths = if is_sure { macros::fields_given(expr, var, self.vars) } else { vec![Vec::new()] };
                    paths
                        .into_iter()
                        .for_each(|path| self.used((var, path), if is_sure { How::Opaque } else { How::Perhaps }));
                }
                MacroKind::TypesOnly | MacroKind::Constant => {}
                MacroKind::Either if index == 0 => {}
                MacroKind::Either => self.value(argument),
                MacroKind::Inline if index + 1 == call.args.len() => self.closure(argument, Maker::Inline),
                MacroKind::Values
                | MacroKind::Matches
                | MacroKind::Inline
                | MacroKind::Generated
                | MacroKind::Unreachable => self.value(argument),
                // What an assertion evaluates depends on the build, and on whether it fails.
                MacroKind::Assert { before } if index >= before || is_debug_only => {
                    let skipped = self.current;
                    self.place(argument);
                    self.join(skipped.into_iter().chain(self.current));
                }
                _ => self.place(argument),
            }
        }
        // One with the name of std's may be another, and hide a jump too.
        if kind == MacroKind::Foreign || kind.is_std() {
            self.may_jump(kind);
        }
        if let MacroKind::Panic | MacroKind::Unreachable = kind {
            self.current = None;
        }
    }

    fn may_assign(&mut self, mention: (Mention, &Expr)) {
        if let Some((var, _)) = self.path(mention.1).filter(|_| !Mention::is_likely(&mention))
            && (self.vars[var].mutability.is_some() || self.vars[var].usage.starts_unset)
        {
            self.event(Event::MayAssign(var));
        }
    }

    fn may_jump(&mut self, kind: MacroKind) {
        // A label among the arguments of std's is in plain view.
        for target in self.targets.iter_mut().filter(|_| kind == MacroKind::Foreign) {
            if target.label.as_ref().is_some_and(|label| self.labels_in_macros.contains(label)) {
                target.breaks.extend(self.current);
                target.continues.extend(self.current);
            }
        }
        if let Some(innermost) = self.targets.iter_mut().rev().find(|target| target.is_loop) {
            innermost.macros.extend(self.current);
        }
    }
}
