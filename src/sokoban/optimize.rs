//! `statewise sokoban optimize`: the loop of `solve`, with a plan that starts from a solution.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

use clap::Args;
use statewise_puzzles::{Answer, Entry, Error, Options, Puzzle, Resources, shorten};
use statewise_sokoban::Objective;
use statewise_support::lock;

use super::Sokoban;
use crate::action::GameArgs;
use crate::batch::{self, BatchOptions, Plan, Search};
use crate::configuration::Configuration;
use crate::exit::{Exit, Failure};
use crate::search_options::named;

pub const EXIT_STATUS: &str = "Exit status: 0 every level has its solution, shorter or not, \
    1 some unsolved or not tried, 2 bad usage, or a level or its solution invalid.";

#[derive(Args)]
pub struct Optimize {
    #[command(flatten)]
    options: BatchOptions,

    /// The solution to shorten; for one level only [default: each level's shortest in the input]
    #[arg(long, value_name = "LURD")]
    solution: Option<String>,

    /// What to shorten; the other count breaks ties
    #[arg(long, value_name = "UNIT", default_value = "pushes")]
    #[arg(value_parser = named::<Objective>(), ignore_case = true)]
    by: Objective,

    /// Write the input with the shorter solutions added; it may be the input itself
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    game: Sokoban,
}

impl Optimize {
    pub fn run(&self) -> Result<Exit, Failure> {
        batch::run(self.game.setup(), &self.options, &|plan| self.configure(plan))
    }

    fn configure(&self, plan: &mut Plan) -> Result<(), Failure> {
        let (search, mut given) = (&self.options.search, None);
        if let Some(lurd) = &self.solution {
            let verified = plan.puzzles.single()?.1.verify(lurd, &plan.setup.options);
            given = verified.map_err(|cause| Failure::malformed("--solution", cause))?.solution;
        }
        let reached = search.nodes.is_none().then(Mutex::default);
        plan.search = Some(Box::new(Shortening { given, reached }));
        plan.configuration =
            Configuration::default().local_flag("optimize", true).choice("--by", Some(self.by));
        (plan.setup.options.sokoban.optimize, plan.output) = (Some(self.by), self.output.clone());
        Ok(())
    }
}

struct Shortening {
    /// `--solution`, with its pushes marked.
    given: Option<String>,
    /// How far each stopped level has got, by its position, for its next round to go on from. There
    /// is none under a node limit, whose result must not depend on the clock.
    reached: Option<Mutex<HashMap<usize, String>>>,
}

impl Shortening {
    /// The given solution or the entry's shortest, or else what is wrong with the entry's first.
    fn start(
        &self,
        entry: &Entry,
        puzzle: &dyn Puzzle,
        options: &Options,
    ) -> Result<String, Error> {
        if let Some(given) = &self.given {
            return Ok(given.clone());
        }
        let verify = |read: &Result<String, Error>| puzzle.verify(&read.clone()?, options);
        let lengths = |answer: &Answer| (answer.length, answer.other_length());
        let best = entry
            .solutions
            .iter()
            .map(verify)
            .min_by_key(|it| it.as_ref().map(lengths).map_err(drop));
        let best = best.ok_or_else(|| Error::new("it has no solution to shorten"))?;
        let best = best.map_err(|fault| Error::new(format_args!("solution 1: {fault}")))?;
        Ok(best.solution.unwrap_or_default())
    }
}

impl Search for Shortening {
    fn premises(&self, entry: &Entry, options: &Options) -> String {
        let start = |puzzle| self.start(entry, puzzle, options).ok();
        entry.puzzle.as_deref().ok().and_then(start).unwrap_or_default()
    }

    fn run(&self, entry: &Entry, options: &Options, resources: Resources) -> Answer {
        if self.given.is_none() && entry.solutions.is_empty() {
            return entry.unsolved(options);
        }
        let reached = || self.reached.as_ref().map(lock);
        let from = reached().and_then(|mut reached| reached.remove(&entry.index));
        let answer = entry.answer(options, |puzzle| {
            shorten(
                puzzle,
                &self.start(entry, puzzle, options)?,
                from.as_deref(),
                options,
                resources,
            )
        });
        if let Some(mut reached) = answer.reason.and_then(|_| reached()) {
            reached.extend(answer.solution.clone().map(|best| (entry.index, best)));
        }
        answer
    }
}
