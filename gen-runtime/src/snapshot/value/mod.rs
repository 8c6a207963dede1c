//! One saved value, in a form that owes nothing to the format around it.
//!
//! Each format loses some part of serde's data model. So a value is first encoded as tokens, which lose nothing. A
//! binary format stores their bytes. A text format stores a readable rendering, in the part of the model that all keep.

mod decode;
mod digest;
mod encode;
mod from_text;
mod to_text;
mod token;

pub use decode::Decoder;
pub use digest::Buffered;
pub use encode::Encoder;
pub use from_text::Stored;
pub use to_text::Storing;
pub use token::Error;
