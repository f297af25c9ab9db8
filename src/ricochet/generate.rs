//! `statewise ricochet generate`: new puzzles, several at once, printed in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use serde_json::{Value, json};
use statewise_core::{Cancel, Limits, Outcome, Status, Stop};
use statewise_ricochet::{Error, Generator, Puzzle, Rules, Solution};
use statewise_support::lock;

use super::RuleOptions;
use crate::answer::{Title, json, remarks};
use crate::console::{self, Pipe};
use crate::exit::{Exit, Failure};
use crate::parallel;
use crate::progress::ProgressDisplay;
use crate::units::{self, Bytes};
use crate::{interrupt, machine, search_options};

pub const EXIT_STATUS: &str =
    "Exit status: 0 every puzzle is made, 1 some are stopped or given up, 2 bad usage.";

type Made = Result<Outcome<(Puzzle, Solution)>, Error>;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Generate {
    /// The fewest moves that solve each puzzle: a number, or a range such as 8-12
    #[arg(long, value_name = "MOVES", default_value = "8-12", value_parser = lengths)]
    length: RangeInclusive<usize>,

    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = NonZeroUsize::MIN)]
    count: NonZeroUsize,

    /// Picks the series of puzzles, which is the same on every machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Lay at least one tile with mirrors
    #[arg(long)]
    mirrors: bool,

    /// Add the silver robot
    #[arg(long)]
    fifth_robot: bool,

    /// Print one line of JSON per puzzle, in place of its drawing
    #[arg(long)]
    json: bool,

    /// Wall time per puzzle
    #[arg(long, value_name = "SECONDS", value_parser = units::seconds)]
    time: Option<Duration>,

    /// Memory for the whole run, as in 512M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE")]
    memory: Option<Bytes>,

    /// States to expand per puzzle [default: 100 million, or none with --time]
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Puzzles to make at once, each on one thread [default: all cores]
    #[arg(long, value_name = "N", value_parser = search_options::thread_count())]
    threads: Option<usize>,

    #[command(flatten)]
    rules: RuleOptions,
}

impl Generate {
    pub fn run(&self) -> Result<Exit, Failure> {
        let (count, cancel) = (self.count.get(), interrupt::watch());
        let threads = self.threads.unwrap_or_else(machine::cores).min(count);
        let (generator, limits) = (self.generator(), self.limits(threads).cancel(&cancel));
        let progress = ProgressDisplay::new(count, self.json);
        let printer = Mutex::new(Printer::new(self, &cancel));
        parallel::for_each(count, threads, &cancel, &|number| {
            let index = number + 1;
            let limits = progress.observe(
                limits.clone(),
                Title { index, name: None, origin: None },
                "moves",
            );
            let made = generator.clone().limits(limits).generate(index as u64);
            let mut printer = lock(&printer);
            progress.advance(|| printer.accept(index, made));
        });
        progress.clear();
        printer.into_inner().unwrap_or_else(PoisonError::into_inner).finish()
    }

    fn generator(&self) -> Generator {
        let generator = Generator::new(self.length.clone())
            .seed(self.seed)
            .mirrors(self.mirrors)
            .fifth_robot(self.fifth_robot)
            .rules(self.rules.get());
        let is_limited = self.time.is_some() || self.nodes.is_some();
        if is_limited { generator.patience(u64::MAX) } else { generator }
    }

    fn limits(&self, threads: usize) -> Limits {
        let Bytes(memory) = machine::memory(self.memory);
        search_options::limits(memory / threads, self.time, self.nodes)
    }
}

fn lengths(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("the range runs backwards"),
        _ => Err("expected a number of moves such as 10, or a range such as 8-12"),
    }
}

/// Prints the puzzles by their numbers, in whatever order they are made.
struct Printer<'a> {
    options: &'a Generate,
    cancel: &'a Cancel,
    waiting: BTreeMap<usize, Made>,
    reported: usize,
    made: usize,
    /// Set when there is no point in going on.
    ending: Option<Result<Exit, Failure>>,
}

impl<'a> Printer<'a> {
    fn new(options: &'a Generate, cancel: &'a Cancel) -> Self {
        Self { options, cancel, waiting: BTreeMap::new(), reported: 0, made: 0, ending: None }
    }

    fn accept(&mut self, index: usize, made: Made) {
        self.waiting.insert(index, made);
        while self.ending.is_none()
            && let Some(made) = self.waiting.remove(&(self.reported + 1))
        {
            self.reported += 1;
            self.ending = self.report(made).transpose();
        }
        if self.ending.is_some() {
            self.cancel.cancel();
        }
    }

    /// Returns the exit status, if the run is to end here.
    fn report(&mut self, made: Made) -> Result<Option<Exit>, Failure> {
        let outcome = made.map_err(|cause| Failure::malformed("--length", cause))?;
        self.made += usize::from(outcome.stop.is_none());
        let (index, rules) = (self.reported, self.options.rules.get());
        let pipe = if self.options.json {
            json::print_line(&to_json(index, &outcome, rules))?
        } else {
            print_drawing(index, &outcome, rules)?
        };
        let is_given_up = outcome.status == Status::Stopped(Stop::Exhausted);
        Ok((pipe == Pipe::Closed || is_given_up).then(|| self.exit(self.reported)))
    }

    fn finish(self) -> Result<Exit, Failure> {
        let exit = self.exit(self.options.count.get());
        self.ending.unwrap_or(Ok(exit))
    }

    fn exit(&self, due: usize) -> Exit {
        if self.made == due { Exit::Solved } else { Exit::Unsolved }
    }
}

/// A failure goes to standard error, so that the output is a collection in any case.
fn print_drawing(
    index: usize,
    outcome: &Outcome<(Puzzle, Solution)>,
    rules: Rules,
) -> Result<Pipe, Failure> {
    let found = outcome.solution.as_ref();
    let length = found.map(|(_, solution)| units::count(solution.len(), "moves"));
    if let Status::Stopped(stop) = outcome.status {
        let reason = match stop {
            Stop::Exhausted => "given up, as the range may hold no puzzle \
                (--time or --nodes sets how long to look)"
                .to_owned(),
            _ => remarks::explain(stop),
        };
        let longest = length.map(|length| format!("; the longest found takes {length}"));
        console::note(format_args!("puzzle {index}: {reason}{}", longest.unwrap_or_default()));
        return Ok(Pipe::Open);
    }
    let Some((puzzle, _)) = found else { return Ok(Pipe::Open) };
    let rules = rules.names().map(str::to_owned);
    let title: Vec<_> = puzzle.game_id().into_iter().chain(length).chain(rules).collect();
    console::print(format!("{}\n", puzzle.clone().with_title(&title.join(", "))))
}

/// It has no time in it, so that a run repeats to the byte.
fn to_json(index: usize, outcome: &Outcome<(Puzzle, Solution)>, rules: Rules) -> Value {
    let (puzzle, solution) = outcome.solution.as_ref().map(|(puzzle, it)| (puzzle, it)).unzip();
    let mut line = json!({
        "index": index, "status": "generated", "game_id": puzzle.and_then(Puzzle::game_id),
        "length": solution.map(Solution::len), "solution": solution.map(Solution::to_string),
        "nodes": outcome.stats.nodes, "rules": rules.names().collect::<Vec<_>>(),
    });
    if let Status::Stopped(stop) = outcome.status {
        (line["status"], line["reason"]) = ("stopped".into(), stop.to_string().into());
    }
    line
}
