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
//! a [`Solution`]. [`Puzzle::picture`] draws one.
//!
//! A [`Survey`] counts all the optimal solutions and chooses among them by their [`interplay`].
//! A [`Generator`] makes puzzles of a wanted length, and [`Puzzle::every_target`] sets up one for
//! each target on the board. An [`Explorer`] makes a [`Table`] of every start, or a [`Census`] of all
//! that one start can reach.
//!
//! # Features
//! - `threads` (default): `Solver::threads`.

mod board;
mod cell;
mod colour;
mod error;
mod format;
mod generator;
mod interplay;
mod mirror;
mod picture;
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
pub use generator::Generator;
pub use interplay::{Interplay, interplay};
pub use mirror::{Mirror, Slant};
pub use puzzle::{Puzzle, Target};
pub use rules::{Rules, verify};
pub use solution::{Move, Solution};
pub use solver::{Algorithm, Optima, Preference, Solver, Survey};
pub use solver::{Census, Explorer, Table};
pub use statewise_core::{Cancel, Limits, Outcome, Picture, Progress, Stats, Status, Stop};
pub use tile::{Shape, Tile};
