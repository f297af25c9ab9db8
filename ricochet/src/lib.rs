//! An optimal Ricochet Robots solver: one to five robots, the wild target, mirrors and the
//! optional [`Rules`], on any board up to 16x16.
//!
//! ```
//! use statewise_ricochet::{Puzzle, Solver};
//!
//! let puzzle: Puzzle = "8213+4F+A3A2667A+85".parse()?;
//! let outcome = Solver::new().solve(&puzzle);
//! assert!(outcome.is_optimal());
//! assert_eq!(outcome.solution.unwrap().len(), 5);
//! # Ok::<(), statewise_ricochet::Error>(())
//! ```
//!
//! A [`Puzzle`] is parsed from a drawing or a game ID, or built on a [`Board`], which is made wall
//! by wall or from four [`Tile`]s. [`read_collection`] reads a file of many, and [`verify`] checks
//! a [`Solution`].
//!
//! # Features
//! - `threads` (default): `Solver::threads`.

mod board;
mod cell;
mod colour;
mod error;
mod format;
mod mirror;
mod puzzle;
mod rules;
mod solution;
mod solver;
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
pub use solver::{Algorithm, Solver};
pub use statewise_core::{Cancel, Limits, Outcome, Progress, Stats, Status, Stop};
pub use tile::{Shape, Tile};
