//! The options that mean the same for every search.

use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use statewise_puzzles::{Limits, Named, Resources};

use crate::input::Inputs;
use crate::selection::Selection;
use crate::units::{self, Bytes};
use crate::{interrupt, machine};

/// More than any one machine runs at once, so a larger count is a mistake.
const MAX_THREADS: u64 = 1024;

pub fn thread_count() -> impl TypedValueParser<Value = usize> {
    let count = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS);
    count.map(|count| count.min(machine::most_threads()))
}

pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|&(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).map(|name| T::named(&name).expect("it is one of the list"))
}

/// The limits that `--memory`, `--time` and `--nodes` set for one search.
pub fn limits(memory: usize, time: Option<Duration>, nodes: Option<u64>) -> Limits {
    let limits = time.into_iter().fold(Limits::new().memory(memory), Limits::time);
    nodes.into_iter().fold(limits, Limits::nodes)
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct SearchOptions {
    #[command(flatten)]
    pub input: Inputs,

    /// Puzzles by position in the input, from 1, as in 3,7,10-20
    #[arg(long, value_name = "LIST")]
    pub only: Option<Selection>,

    /// Print one line of JSON per puzzle, and nothing else
    #[arg(long)]
    pub json: bool,

    /// Wall time per puzzle [default: none; a collection takes rounds of growing time]
    #[arg(long, value_name = "SECONDS", value_parser = units::seconds)]
    pub time: Option<Duration>,

    /// Memory for the whole run, as in 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<Bytes>,

    /// States to expand per puzzle; with --threads 1, a run repeats exactly
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,

    /// Threads for each puzzle; without --jobs, one puzzle at a time [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count())]
    pub threads: Option<usize>,
}

impl SearchOptions {
    pub fn memory(&self) -> Bytes {
        machine::memory(self.memory)
    }

    /// For searches that run one at a time, until Ctrl-C.
    pub fn resources(&self) -> Resources {
        let limits = limits(self.memory().0, self.time, self.nodes).cancel(&interrupt::watch());
        Resources { limits, threads: self.threads.unwrap_or_else(machine::cores), seed: 0 }
    }
}
