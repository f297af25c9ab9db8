//! Sokoban: levels, their file formats, and a position to play on.

mod error;
mod format;
mod level;
mod position;
mod solution;
mod square;
mod tile;
mod walk;

pub use error::Error;
pub use format::{Entry, read_collection};
pub use level::Level;
pub use position::{Position, Push, verify};
pub use solution::{Solution, Step};
pub use square::{Direction, Square};
