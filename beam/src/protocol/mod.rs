//! The site's protocol: a turn's input, a reply, and the loop that joins a bot to both.

mod reply;
mod serve;
mod turn;

pub use reply::Reply;
pub use serve::{serve, thinking_time};
pub(crate) use turn::TurnInput;
