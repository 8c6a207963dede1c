//! A view of one generator while it is not running.

use core::{fmt, iter};

use super::Code;

/// A machine that holds frames: one, or one for each level of a recursion. Level 0 is the outermost.
pub trait Frames {
    /// The description that all the levels share.
    fn code(&self) -> &'static Code;

    /// The state number of a level, or `None` if there is no such level or it is finished.
    fn state(&self, level: usize) -> Option<u32>;

    /// Passes each local of a level to `visit`, and gives the frame of its delegate, if that is another machine.
    fn view<'a>(&'a self, level: usize, visit: &mut dyn FnMut(&'static str, Value<'a>)) -> Option<Frame<'a>>;
}

/// Where a generator stands and what it holds: Python's `gi_frame`.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    machine: &'a dyn Frames,
    level: usize,
    state: u32,
}

/// The value of a local in a [`Frame`].
#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// The local, by its `Debug` implementation.
    Debug(&'a dyn fmt::Debug),
    /// The local is held, but its type, which has this name, is not known to implement `Debug`.
    Opaque(&'static str),
    /// The local is in scope but not held: it has moved, is not yet set, or is not needed again and was freed.
    Released,
}

/// A chain of frames that prints as a traceback, outermost first.
#[derive(Debug, Clone, Copy)]
pub struct Traceback<'a>(Frame<'a>);

impl<'a> Frame<'a> {
    pub(crate) fn at(machine: &'a dyn Frames, level: usize) -> Option<Self> {
        Some(Self { machine, level, state: machine.state(level)? })
    }

    /// The description of its function: Python's `f_code`.
    pub fn code(&self) -> &'static Code {
        self.machine.code()
    }

    /// 0 before the start, and then k at the k-th yield in source order: Python's `f_lasti`.
    pub fn state(&self) -> u32 {
        self.state
    }

    /// The source line of its yield, or before the start that of the function's name: Python's `f_lineno`.
    pub fn line(&self) -> u32 {
        self.code().states[self.state as usize].line
    }

    /// Passes each local that is in scope to `visit`, in the order of their declarations: Python's `f_locals`.
    pub fn for_each_local(&self, mut visit: impl FnMut(&'static str, Value<'a>)) {
        self.machine.view(self.level, &mut visit);
    }

    /// The local that `name` refers to at this yield.
    pub fn local(&self, name: &str) -> Option<Value<'a>> {
        let mut found = None;
        self.for_each_local(|local, value| found = if local == name { Some(value) } else { found });
        found
    }

    /// The frame of the generator that it is delegating to: Python's `gi_yieldfrom`.
    pub fn delegate(&self) -> Option<Frame<'a>> {
        Self::at(self.machine, self.level + 1).or_else(|| self.machine.view(self.level, &mut |_, _| {}))
    }

    /// This frame and then those of its delegates. Each is the `f_back` of the next.
    pub fn chain(&self) -> impl Iterator<Item = Frame<'a>> + use<'a> {
        iter::successors(Some(*self), Self::delegate)
    }

    /// The [`chain`](Self::chain), for printing.
    pub fn traceback(&self) -> Traceback<'a> {
        Traceback(*self)
    }
}

impl fmt::Debug for Frame<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@", self.code().name)?;
        write!(f, "S{}", self.state)?;
        let mut fields = f.debug_struct("");
        self.for_each_local(|name, value| _ = fields.field(name, &value));
        fields.finish()
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Debug(value) => value.fmt(f),
            Self::Opaque(name) => write!(f, "<{name}, which has no Debug>"),
            Self::Released => f.write_str("<released>"),
        }
    }
}

impl fmt::Display for Traceback<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Traceback (innermost generator last):")?;
        for frame in self.0.chain() {
            let Code { file, name, .. } = frame.code();
            write!(f, "\n  {file}:{}, in {name}, state {}", frame.line(), frame.state())?;
            let mut written = Ok(());
            frame.for_each_local(|name, value| written = written.and_then(|()| write!(f, "\n    {name} = {value:?}")));
            written?;
        }
        Ok(())
    }
}
