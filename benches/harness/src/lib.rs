//! What all the contenders share: the bodies, their inputs, the drivers that consume them, and the clock.

mod bodies;
pub mod contender;
pub mod drivers;
pub mod input;
pub mod measure;

/// What the bodies and the cells refer to.
pub mod prelude {
    pub use crate::bodies::{Seen, Sent, WINDOW};
    pub use crate::contender::{Cell, Contender, Role};
    pub use crate::input::{Input, Node};
    pub use crate::{cells, delegating_bodies, flat_bodies, iterator_cells, pipeline_bodies, recursive_bodies};
    pub use crate::{send_bodies, send_cells};
}
