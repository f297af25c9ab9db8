//! Searches for the line of moves with the highest score. These modules use `std` alone and keep to
//! edition 2021, since they go into the bundle.

mod beam;
mod chokudai;
mod copies;
mod dfs;
mod line;
mod lineage;
mod pace;
#[cfg(feature = "threads")]
mod parallel;
mod problem;
mod selection;
mod tour;

pub use beam::ScoreBeam;
pub use chokudai::Chokudai;
pub use dfs::ScoreDfs;
pub use line::{Line, LineOf};
pub use problem::{Candidate, Scored, Undo};
