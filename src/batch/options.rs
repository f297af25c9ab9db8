//! The options of `solve` that mean the same in every game.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;

use crate::pictures::PictureOptions;
use crate::results_file::RunLimits;
use crate::search_options::{SearchOptions, thread_count};
use crate::units::Bytes;

#[derive(Args)]
#[command(mut_arg("json", |json| json.conflicts_with_all(["show", "trace"])))]
pub struct BatchOptions {
    #[command(flatten)]
    pub search: SearchOptions,

    /// Puzzles to solve at once [default: one per core]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub jobs: Option<usize>,

    /// Seed for the searches that draw random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// Run N times, with the seeds from --seed on; each seed has results of its own
    #[arg(long, value_name = "N", conflicts_with = "svg")]
    pub repeats: Option<NonZeroU64>,

    /// Append each result to this file, and skip the puzzles that it settles
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,

    /// For the cluster runner: write the tasks to one pipe, and read their results from another
    #[arg(long, num_args = 2, hide = true)]
    pub dispatch: Vec<PathBuf>,

    /// For the cluster runner: stop when standard input closes
    #[arg(long, hide = true)]
    pub tethered: bool,

    #[command(flatten)]
    pub pictures: PictureOptions,
}

impl BatchOptions {
    pub fn is_on_cluster(&self) -> bool {
        !self.dispatch.is_empty()
    }

    /// The limits to record, for a run that has this much `memory` on this machine.
    pub fn limits(&self, Bytes(memory): Bytes, seed: u64) -> RunLimits {
        let is_memory_given = self.search.memory.is_some();
        RunLimits {
            time: self.search.time.map(|time| time.as_secs_f64()),
            nodes: self.search.nodes,
            memory: (is_memory_given || !self.is_on_cluster()).then_some(memory as u64),
            is_memory_given,
            seed,
        }
    }
}
