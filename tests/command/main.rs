//! The `statewise` binary, run as a user runs it.

mod census;
mod corpora;
mod harness;
mod hypersonic;
mod input;
mod jobs;
mod pictures;
#[cfg(unix)]
mod process;
mod report;
mod research;
mod results;
mod ricochet;
mod ricochet_forms;
mod ricochet_from;
mod robozzle;
#[cfg(unix)]
mod rounds;
#[cfg(feature = "image")]
mod screenshots;
mod sokoban;
mod solve;
mod verify;
