//! Text as people save it, made plain for the games' readers.
//!
//! `decode` turns bytes into characters and `lines` turns those into clean lines that remember
//! where they stood. Both take linear time, and neither can fail.

mod decode;
mod lines;

pub use decode::decode;
pub use lines::{Line, Lines, common_indent, lines};

/// The largest input that a reader accepts: 256 MiB. Check it before decoding.
pub const MAX_INPUT_BYTES: usize = 256 << 20;
