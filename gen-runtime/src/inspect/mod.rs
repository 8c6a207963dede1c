//! A generator's static description and its live frame: Python's `gi_code` and `gi_frame`.

mod code;
mod frame;
pub(crate) mod view;

pub use code::{Code, Next, State};
pub(crate) use frame::Frames;
pub use frame::{Frame, Traceback, Value};
