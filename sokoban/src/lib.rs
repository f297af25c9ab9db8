//! Sokoban: levels and their file formats, a position to play on, deadlock detection, a solver
//! that finds any solution fast or proves one shortest, and an optimiser.
//!
//! ```
//! use statewise_sokoban::{Level, Solver};
//!
//! let level: Level = "#######\n#@ $ .#\n#######".parse()?;
//! let outcome = Solver::new().solve(&level);
//! assert!(outcome.is_optimal());
//! assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
//! # Ok::<(), statewise_sokoban::Error>(())
//! ```
//!
//! [`read_collection`] reads a file of many levels, and [`verify`] checks a [`Solution`]. A
//! [`Position`] is a game in progress, which can tell its [`Deadlock`]. An [`Optimizer`] shortens a
//! solution, and [`Level::picture`] draws one.
//!
//! # Features
//! - `threads` (default): `Solver::threads` and `Optimizer::threads`.

mod error;
mod format;
mod level;
mod picture;
mod position;
mod solution;
mod solver;
mod square;
mod tile;
mod walk;

pub use error::Error;
pub use format::{Entry, read_collection};
pub use level::Level;
pub use position::{Position, Push, verify};
pub use solution::{Solution, Step};
pub use solver::{Algorithm, Deadlock, Objective, Optimizer, Pruned, Solver};
pub use square::{Direction, Square};
pub use statewise_core::{Cancel, Limits, Outcome, Picture, Progress, Stats, Status, Stop};
