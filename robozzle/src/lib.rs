#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

mod board;
mod cell;
mod colour;
mod error;
mod format;
mod instruction;
mod loop_detector;
mod notation;
mod picture;
mod program;
mod puzzle;
mod rules;
mod run;
#[cfg(feature = "site")]
pub mod site;
mod sketch;
mod solver;
mod source;
mod verify;

pub use board::Board;
pub use cell::{Cell, Direction};
pub use colour::Colour;
pub use error::Error;
pub use format::{Entry, read_collection};
pub use instruction::{Action, Instruction, Slot};
pub use program::{Program, Solution};
pub use puzzle::Puzzle;
pub use rules::Rules;
pub use run::{Ending, Event, Run};
pub use sketch::{Change, Sketch};
pub use solver::{Algorithm, Hint, Prior, Solver};
pub use statewise_core::{Cancel, Limits, Outcome, Progress, Stats, Status, Stop};
pub use statewise_support::picture::Picture;
pub use verify::{verify, winning_run};
