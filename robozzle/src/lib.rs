//! An interpreter and a solver for robozzle.com's puzzles, in which a small recursive program
//! steers a robot to every star.
//!
//! ```
//! use statewise_robozzle::{Puzzle, Solver};
//!
//! let puzzle: Puzzle = "robot: 0 0 east\nslots: 5\nbbbr\n...B".parse()?;
//! let outcome = Solver::new().shortest(true).solve(&puzzle);
//! assert!(outcome.is_optimal());
//! assert_eq!(outcome.solution.unwrap().len(), 3);
//! # Ok::<(), statewise_robozzle::Error>(())
//! ```
//!
//! A [`Puzzle`] is parsed from plain text or from any of the site's formats, and
//! [`read_collection`] reads a file of many. A [`Solver`] finds a [`Program`], [`verify`] checks one,
//! and a [`Run`] shows it at work, slot by slot. [`Puzzle::picture`] draws that. Nothing here
//! contacts the site.
//!
//! # Features
//! - `threads` (default): `Solver::threads`.

mod board;
mod cell;
mod colour;
mod error;
mod format;
mod instruction;
mod notation;
mod picture;
mod program;
mod puzzle;
mod recurrence;
mod rules;
mod run;
mod solver;
mod source;

pub use board::Board;
pub use cell::{Cell, Heading};
pub use colour::Colour;
pub use error::Error;
pub use format::{Entry, read_collection};
pub use instruction::{Action, Instruction};
pub use program::{Program, Slot};
pub use puzzle::Puzzle;
pub use rules::{Rules, verify};
pub use run::{Ending, Event, Run};
pub use solver::{Algorithm, Prior, Solver};
pub use statewise_core::{Cancel, Limits, Outcome, Picture, Progress, Stats, Status, Stop};
