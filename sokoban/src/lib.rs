#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

mod cell;
mod error;
mod format;
mod maxima;
mod picture;
mod position;
mod puzzle;
mod reverse;
mod run_length;
mod shape;
mod solution;
mod solver;
mod tile;
mod walk;

pub use cell::Cell;
pub use error::Error;
pub use format::{Document, Entry, read_collection};
pub use position::{Position, Push, verify};
pub use puzzle::Puzzle;
pub use shape::Shape;
pub use solution::{Solution, Step};
pub use solver::{
    Algorithm, Deadlock, Difficulty, Generated, Generator, Hint, Objective, Optimizer, Pruned,
    Report, Review, Solver, WayOn,
};
pub use statewise_core::{Cancel, Limits, Outcome, Progress, Stats, Status, Stop};
pub use statewise_support::Direction;
pub use statewise_support::picture::Picture;
