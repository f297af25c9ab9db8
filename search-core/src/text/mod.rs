//! Text as people save it, made plain for the games' readers.
//!
//! `decode` turns bytes into characters and `lines` turns those into clean lines that remember
//! where they stood. Both take linear time, and neither can fail.

mod decode;
mod excerpt;
mod lines;

pub use decode::decode;
pub use excerpt::{Excerpt, clip};
pub use lines::{Line, Lines, common_indent, lines};

/// The largest input that a reader accepts: 256 MiB. Check it before decoding.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// Whether a terminal would obey `c`: a control character, or one that breaks a line or reorders
/// the text after it.
pub fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
