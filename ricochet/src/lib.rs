//! An optimal Ricochet Robots solver.

mod board;
mod cell;
mod colour;
mod error;
mod format;
mod mirror;
mod puzzle;
mod rules;
mod solution;
mod tile;

pub use board::Board;
pub use cell::{Cell, Direction};
pub use colour::Colour;
pub use error::Error;
pub use format::{Entry, read_collection};
pub use mirror::{Mirror, Slant};
pub use puzzle::{Puzzle, Target};
pub use rules::{Rules, verify};
pub use solution::{Move, Solution};
pub use tile::{Shape, Tile};
