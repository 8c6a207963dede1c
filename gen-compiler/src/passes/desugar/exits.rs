//! The ways out of a piece of code, and where each one lands.

use syn::{Expr, Lifetime, Type};

use super::Desugar;
use crate::ir::marks::{Role, Way};
use crate::syntax::{self, template};

/// Something that encloses the code.
pub enum Frame {
    Label(Lifetime),
    /// With an error type of its own it catches only the block's errors, and lets thrown ones pass.
    Try {
        label: Lifetime,
        error: Option<Box<Type>>,
    },
    CatchExit {
        label: Lifetime,
    },
    /// It lists the exits that cross it, each with the label at which it is intercepted.
    Finally {
        crossings: Vec<Crossing>,
    },
}

pub struct Crossing {
    pub exit: Exit,
    pub label: Lifetime,
    pub has_value: bool,
}

/// A way out. A raise or a close names the frame that catches it, by its index, unless it leaves the body.
#[derive(Clone, PartialEq, Eq)]
pub enum Exit {
    Return,
    Raise(Option<usize>),
    Close(Option<usize>),
    Break(Lifetime),
    Continue(Lifetime),
}

impl Desugar<'_> {
    /// Whether an error raised here meets a handler or a cleanup before it leaves the body.
    pub fn is_error_handled(&self) -> bool {
        self.frames.iter().any(|frame| matches!(frame, Frame::Try { .. } | Frame::Finally { .. }))
    }

    /// Whether a throw or a close at a yield here does.
    pub fn is_interrupt_handled(&self) -> bool {
        self.frames.iter().any(|frame| match frame {
            Frame::Try { error, .. } => error.is_none() && self.unit.signature.error.is_some(),
            Frame::CatchExit { .. } | Frame::Finally { .. } => true,
            Frame::Label(_) => false,
        })
    }

    fn handler(&self) -> Option<usize> {
        self.frames.iter().rposition(|frame| matches!(frame, Frame::Try { .. }))
    }

    /// The error type of the innermost `try_!`, if it has its own.
    pub fn typed_handler(&self) -> Option<&Type> {
        match &self.frames[self.handler()?] {
            Frame::Try { error, .. } => error.as_deref(),
            _ => None,
        }
    }

    /// Raises one of the body's own errors.
    pub fn raise(&mut self, mut error: Expr) -> Expr {
        let rt = self.fixed.rt.clone();
        match self.typed_handler() {
            Some(ty) => error = template!({ ::core::convert::identity::<#ty>(__0) }, error),
            None => {
                self.unit.may_raise = true;
                if self.is_error_handled() {
                    let types = &self.fixed.types;
                    error = template!({ #rt::error(#types, __0) }, error);
                }
            }
        }
        self.exit(Exit::Raise(self.handler()), Some(error))
    }

    /// Raises an error that the caller threw.
    pub fn rethrow(&mut self, error: Expr) -> Expr {
        let handler = self.frames.iter().rposition(|frame| matches!(frame, Frame::Try { error: None, .. }));
        let exit = self.exit(Exit::Raise(handler), Some(self.injected(error)));
        self.unit.marks.put(Role::Thrown, exit)
    }

    /// Goes on closing.
    pub fn close(&mut self) -> Expr {
        let handler = self.frames.iter().rposition(|frame| matches!(frame, Frame::CatchExit { .. }));
        self.exit(Exit::Close(handler), None)
    }

    /// The index of the innermost `finally!` that `exit` would leave.
    fn first_finally(&self, exit: &Exit) -> Option<usize> {
        let target = match exit {
            Exit::Return => None,
            Exit::Raise(handler) | Exit::Close(handler) => *handler,
            Exit::Break(label) | Exit::Continue(label) => {
                self.frames.iter().rposition(|frame| matches!(frame, Frame::Label(name) if name == label))
            }
        };
        self.frames.iter().rposition(|frame| matches!(frame, Frame::Finally { .. })).filter(|&at| Some(at) > target)
    }

    pub fn crosses_finally(&self, exit: &Exit) -> bool {
        self.first_finally(exit).is_some()
    }

    /// What a snapshot calls an exit from here. A jump's number counts outwards to its loop or labeled block.
    pub fn name_of(&self, exit: &Exit) -> String {
        let distance = |target: &Lifetime| {
            let labels = self
                .frames
                .iter()
                .rev()
                .filter_map(|frame| if let Frame::Label(name) = frame { Some(name) } else { None });
            labels.take_while(|name| *name != target).count() + 1
        };
        match exit {
            Exit::Return => "return".to_owned(),
            Exit::Raise(handler) if *handler == self.handler() => "raise".to_owned(),
            Exit::Raise(_) => "throw".to_owned(),
            Exit::Close(_) => "close".to_owned(),
            Exit::Break(label) => format!("break {}", distance(label)),
            Exit::Continue(label) => format!("continue {}", distance(label)),
        }
    }

    /// The jump that takes `exit` to its target, or to the first `finally!` on the way.
    pub fn exit(&mut self, exit: Exit, value: Option<Expr>) -> Expr {
        let way = match exit {
            Exit::Return => Way::Return,
            Exit::Raise(_) => Way::Raise,
            Exit::Close(_) => Way::Close,
            Exit::Break(_) | Exit::Continue(_) => Way::Jump,
        };
        let value = value.map(|value| self.unit.marks.put(Role::Value, value));
        let jump = self.jump(exit, value);
        self.unit.marks.put(Role::Exit(way), jump)
    }

    fn jump(&mut self, exit: Exit, value: Option<Expr>) -> Expr {
        if let Some(at) = self.first_finally(&exit)
            && let Frame::Finally { crossings } = &mut self.frames[at]
        {
            let index = crossings.iter().position(|crossing| crossing.exit == exit).unwrap_or_else(|| {
                crossings.push(Crossing { exit, label: self.unit.names.label("leave"), has_value: false });
                crossings.len() - 1
            });
            crossings[index].has_value |= value.is_some();
            return syntax::jump(&crossings[index].label, value);
        }
        let rt = &self.fixed.rt;
        let label_of = |handler: usize| match &self.frames[handler] {
            Frame::Try { label, .. } | Frame::CatchExit { label } | Frame::Label(label) => Some(label),
            Frame::Finally { .. } => None,
        };
        match exit {
            Exit::Return => template!({ return #rt::Ok(#rt::Turn::Return(__0)) }, value.unwrap_or_else(syntax::unit)),
            Exit::Raise(handler) => {
                let error = template!({ #rt::Err(__0) }, value.unwrap_or_else(syntax::unit));
                match handler.and_then(label_of) {
                    Some(label) => syntax::jump(label, Some(error)),
                    None => template!({ return __0 }, error),
                }
            }
            Exit::Close(handler) => match handler.and_then(label_of) {
                Some(label) => template!({ break #label #rt::Err(#rt::GeneratorExit) }),
                None => template!({ return #rt::Ok(#rt::Turn::Exit) }),
            },
            Exit::Break(label) => syntax::jump(&label, value),
            Exit::Continue(label) => template!({ continue #label }),
        }
    }
}
