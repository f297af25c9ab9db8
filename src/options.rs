//! The options of `solve` that mean the same in every game.

use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use statewise_core::Limits;

use crate::game::Resources;
use crate::input::Input;
use crate::machine;
use crate::selection::Selection;
use crate::units::{self, Bytes};
use crate::viewing::Viewing;

/// More than any one machine runs at once, so a larger count is a mistake.
const MAX_THREADS: u64 = 1024;

pub fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=MAX_THREADS)
}

/// The limits that `--memory`, `--time` and `--nodes` set for one search.
pub fn limits(memory: usize, time: Option<Duration>, nodes: Option<u64>) -> Limits {
    let mut limits = Limits::new().memory(memory);
    if let Some(time) = time {
        limits = limits.time(time);
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(nodes);
    }
    limits
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct SolveOptions {
    #[command(flatten)]
    pub input: Input,

    /// Puzzles by position in the input, from 1, as in 3,7,10-20
    #[arg(long, value_name = "LIST")]
    pub only: Option<Selection>,

    /// Print one line of JSON per puzzle, and nothing else
    #[arg(long, conflicts_with = "show")]
    pub json: bool,

    /// Wall time per puzzle
    #[arg(long, value_name = "SECONDS", value_parser = units::seconds)]
    time: Option<Duration>,

    /// Memory for the whole run, as in 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Bytes>,

    /// States to expand per puzzle; with --threads 1, a run repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Seed for the searches that draw random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Threads to solve each puzzle on [default: all cores]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = thread_count())]
    threads: Option<usize>,

    #[command(flatten)]
    pub viewing: Viewing,
}

impl SolveOptions {
    pub fn memory(&self) -> Bytes {
        self.memory.unwrap_or_else(machine::safe_memory)
    }

    /// What each search may use while the run itself holds `held` bytes.
    pub fn resources(&self, held: usize) -> Resources {
        let Bytes(memory) = self.memory();
        let limits = limits(memory.saturating_sub(held), self.time, self.nodes);
        Resources { limits, threads: self.threads.unwrap_or_else(machine::cores), seed: self.seed }
    }
}
