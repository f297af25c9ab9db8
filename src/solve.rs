//! `statewise GAME solve`: the loop over a collection.

use std::time::Instant;

use statewise_core::{Outcome, Status, Stop};

use crate::console::Pipe;
use crate::exit::{Exit, Failure};
use crate::game::{Entry, Game, Resources};
use crate::interrupt;
use crate::options::SolveOptions;
use crate::progress::Meter;
use crate::report::{Answer, Effort, Report, Tally, Title, Verdict, human, json};
use crate::selection::Selection;

pub const EXIT_STATUS: &str =
    "Exit status: 0 all solved, 1 some stopped or unsolvable, 2 bad usage or some input invalid.";

pub fn run<G: Game>(
    game: &G,
    strategy: &G::Strategy,
    options: &SolveOptions,
) -> Result<Exit, Failure> {
    let started = Instant::now();
    let collection = options.input.load::<G>()?;
    let selection = Selection::resolve(options.only.as_ref(), collection.entries.len())?;

    // Only now, so that Ctrl-C still ends a wait for standard input.
    let cancel = interrupt::watch();
    let mut resources = options.resources(collection.memory);
    resources.limits = resources.limits.cancel(&cancel);

    if !options.json && human::print_rules(&game.describe_rules())? == Pipe::Closed {
        return Ok(Exit::Solved);
    }
    let print = if options.json { json::print } else { human::print };
    let mut tally = Tally::new(selection.len());
    let meter = if options.json { Meter::hidden() } else { Meter::new(selection.len()) };
    let batch = Batch { game, strategy, resources, meter };

    for index in selection.positions() {
        let report = batch.attempt(index, &collection.entries[index - 1]);
        tally.add(&report.verdict);
        if batch.meter.advance(|| print(&report))? == Pipe::Closed {
            return Ok(tally.exit_so_far());
        }
        if cancel.is_cancelled() {
            break;
        }
    }

    batch.meter.clear();
    if !options.json {
        human::print_summary(&tally, started.elapsed())?;
    }
    Ok(tally.exit())
}

/// What the puzzles of a run share.
struct Batch<'a, G: Game> {
    game: &'a G,
    strategy: &'a G::Strategy,
    resources: Resources,
    meter: Meter,
}

impl<G: Game> Batch<'_, G> {
    fn attempt<'e>(&self, index: usize, entry: &'e Entry<G>) -> Report<'e, G::Fields> {
        let title = Title { index, name: entry.name.as_deref() };
        let (verdict, effort, solution) = match &entry.puzzle {
            Ok(puzzle) => {
                let (outcome, effort) = self.search(puzzle, title);
                (self.judge(&outcome), effort, outcome.solution)
            }
            Err(error) => (Verdict::Invalid { error: error.to_string() }, Effort::default(), None),
        };
        let fields = self.game.fields(solution.as_ref());
        Report { title, verdict, metric: G::metric(self.strategy), effort, fields }
    }

    /// Keeps its own clock, so that building and freeing the search's tables count too.
    fn search(&self, puzzle: &G::Puzzle, title: Title<'_>) -> (Outcome<G::Solution>, Effort) {
        let limits = self.resources.limits.clone();
        let limits = self.meter.observe(limits, title, G::metric(self.strategy));
        let started = Instant::now();
        let outcome =
            self.game.solve(puzzle, self.strategy, Resources { limits, ..self.resources });
        let effort = Effort { elapsed: started.elapsed(), nodes: outcome.stats.nodes };
        (outcome, effort)
    }

    fn judge(&self, outcome: &Outcome<G::Solution>) -> Verdict {
        let lower_bound = outcome.lower_bound.map(|bound| bound as usize);
        let answer = outcome.solution.as_ref().map(|solution| Answer {
            text: solution.to_string(),
            length: G::length(solution, self.strategy),
        });
        let reason = if let Status::Stopped(reason) = outcome.status { Some(reason) } else { None };
        match (answer, outcome.status) {
            (Some(answer), Status::Optimal) => Verdict::Optimal(answer),
            (Some(answer), _) => Verdict::Solved { answer, lower_bound, reason },
            (None, Status::Unsolvable) => Verdict::Unsolvable,
            (None, _) => {
                Verdict::Stopped { reason: reason.unwrap_or(Stop::Exhausted), lower_bound }
            }
        }
    }
}
