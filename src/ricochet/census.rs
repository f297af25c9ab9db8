//! `statewise ricochet table` and `explore`: jobs over every position of a puzzle's robots.

mod summary;

use std::path::PathBuf;

use clap::Args;
use statewise_ricochet::{Explorer, Puzzle};

use self::summary::{Summary, Words};
use super::{FaceOptions, INPUT_HELP};
use crate::answer::{Title, json};
use crate::atomic_file::{self, AtomicFile};
use crate::exit::{Exit, Failure};
use crate::input::Collection;
use crate::progress::ProgressDisplay;
use crate::search_options::SearchOptions;
use crate::{console, interrupt, machine, search_options};

pub const EXIT_STATUS: &str =
    "Exit status: 0 finished, 1 stopped by a limit, 2 bad usage, bad input or too little memory.";

const TABLE: atomic_file::Kind = atomic_file::Kind {
    option: "--output",
    name: "a table",
    begins: |head| {
        head.starts_with("ricochet table\n\0")
            || head.starts_with("statewise table\n") && head.contains("ricochet table")
    },
};

const REACHABLE: Words = ["positions", "can be reached", "farthest"];
const SOLVABLE: Words = ["starts", "have a solution", "hardest"];

#[derive(Args)]
#[command(
    mut_arg("input", |input| input.help(INPUT_HELP)),
    mut_arg("only", |only| only.value_name("N").help("The puzzle, by position in the input, from 1")),
    mut_arg("json", |json| json.help("Print one line of JSON, and nothing else")),
    mut_arg("time", |time| time.help("Wall time")),
    mut_arg("nodes", |nodes| nodes.help("Positions to expand, give or take a million")),
    mut_arg("threads", |threads| threads.help("Threads [default: all cores]")),
)]
pub struct Explore {
    #[command(flatten)]
    options: SearchOptions,

    #[command(flatten)]
    faces: FaceOptions,

    /// The most positions to list of those at the greatest distance, up to 1000
    #[arg(long, value_name = "N", default_value_t = 10)]
    list: usize,
}

#[derive(Args)]
pub struct Tabulate {
    #[command(flatten)]
    job: Explore,

    /// Save the table, for `solve --table`
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Explore {
    pub fn run(&self) -> Result<Exit, Failure> {
        let collection = self.load()?;
        let (title, puzzle) = collection.single_as::<Puzzle>()?;
        let needed = Explorer::census_memory(puzzle);
        let outcome = self.work(title, needed, |explorer| explorer.census(puzzle))?;
        self.report(&Summary { words: REACHABLE, title, outcome, list: self.list, saved: None })
    }

    fn load(&self) -> Result<Collection, Failure> {
        self.options.input.load(&self.faces.setup(), self.options.only.as_ref())
    }

    /// Runs `job`, which takes `needed` bytes, under the limits and the progress bar.
    fn work<T>(
        &self,
        title: Title<'_>,
        needed: u64,
        job: impl FnOnce(Explorer) -> T,
    ) -> Result<T, Failure> {
        let (SearchOptions { time, nodes, threads, json, .. }, memory) =
            (&self.options, self.options.memory());
        Failure::check_memory("this job", needed, memory)?;
        let progress = ProgressDisplay::new(1, *json);
        let limits = search_options::limits(memory.0, *time, *nodes).cancel(&interrupt::watch());
        let limits = progress.observe(limits, title, "moves");
        let result =
            job(Explorer::new().threads(threads.unwrap_or_else(machine::cores)).limits(limits));
        progress.clear();
        Ok(result)
    }

    fn report(&self, summary: &Summary<'_>) -> Result<Exit, Failure> {
        if self.options.json {
            json::print_line(&summary.to_json())?;
        } else {
            console::print(summary.to_string())?;
        }
        Ok(if summary.stop().is_none() { Exit::Solved } else { Exit::Unsolved })
    }
}

impl Tabulate {
    pub fn run(&self) -> Result<Exit, Failure> {
        let Self { job, output } = self;
        let collection = job.load()?;
        let (title, puzzle) = collection.single_as::<Puzzle>()?;
        let unfit = |cause| Failure::malformed(title, cause);
        let needed = Explorer::table_memory(puzzle).map_err(unfit)?;
        let plan = |path| AtomicFile::claim(TABLE, path, &job.options.input.all);
        let file = output.as_deref().map(plan).transpose()?;

        let mut table = None;
        let outcome = job.work(title, needed, |explorer| explorer.table(puzzle))?.map_err(unfit)?;
        let outcome = outcome.map(|(census, made)| {
            table = Some(made);
            census
        });
        // Both are tried, so that a failure of one does not lose the result.
        let written =
            file.zip(table).map(|(file, table)| file.write_with(|out| table.write_to(out)));
        let saved = output.as_deref().filter(|_| matches!(written, Some(Ok(()))));
        let saved = saved.map(|path| path.display().to_string());
        let exit = job.report(&Summary { words: SOLVABLE, title, outcome, list: job.list, saved });
        written.transpose().and(exit)
    }
}
