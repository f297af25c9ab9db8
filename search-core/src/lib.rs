//! Generic state-space search.

mod budget;
mod limits;
mod outcome;

#[doc(hidden)]
pub mod text;

pub use budget::Budget;
pub use limits::{Cancel, Limits, Progress};
pub use outcome::{Outcome, Stats, Status, Stop};
