//! `statewise GAME solve`: the loop over a collection.

use std::slice;
use std::time::Instant;

use statewise_core::{Cancel, Outcome, Status, Stop};

use crate::console::Pipe;
use crate::exit::{Exit, Failure};
use crate::game::{Entry, Game, Plan, Resources};
use crate::input::Selected;
use crate::interrupt;
use crate::options::SolveOptions;
use crate::output::Output;
use crate::progress::Meter;
use crate::report::{Answer, Effort, Report, Tally, Title, Verdict, human, json};
use crate::viewing::Viewer;

pub const EXIT_STATUS: &str =
    "Exit status: 0 all solved, 1 some stopped or unsolvable, 2 bad usage or some input invalid.";

/// Works through the selected puzzles by the plan that `make_plan` makes for them.
pub fn run<G: Game, P: Plan<G>>(
    game: &G,
    options: &SolveOptions,
    make_plan: impl FnOnce(&Selected<'_, G>) -> Result<P, Failure>,
) -> Result<Exit, Failure> {
    let started = Instant::now();
    let collection = options.input.load::<G>()?;
    let puzzles = collection.select_for(game, options.only.as_ref())?;
    let mut plan = make_plan(&puzzles)?;
    plan.prepare(options.memory())?;
    let output = plan.destination().map(|file| file.open(&options.input)).transpose()?;
    if let Some(output) = &output {
        output.report_omissions(&puzzles);
    }

    // Only now, so that Ctrl-C still ends a wait for standard input.
    let cancel = interrupt::watch();
    let mut resources = options.resources(collection.memory);
    resources.limits = resources.limits.cancel(&cancel);

    if !options.json && human::print_rules(game.describe_rules())? == Pipe::Closed {
        return Ok(Exit::Solved);
    }
    let rounds = |entry| plan.rounds(entry).map_or(1, |rounds| rounds.len());
    let total = puzzles.iter().map(|(_, entry)| rounds(entry)).sum();
    let meter = if options.json { Meter::hidden() } else { Meter::new(total) };
    let tally = Tally::new(total);
    let viewer = options.viewing.open(total, Some(&options.input))?;
    let json = options.json;
    let mut batch = Batch { game, plan, resources, cancel, json, meter, output, viewer, tally };

    let mut queue = puzzles.iter();
    let pipe = batch.work_through(&mut queue);
    batch.meter.clear();
    // However the run ended, the file gets the untried puzzles and the solutions they came with.
    let saved = queue.try_for_each(|(_, entry)| batch.save(entry, None));
    if saved.and(pipe)? == Pipe::Closed {
        return Ok(batch.tally.exit_so_far());
    }
    if !options.json {
        human::print_summary(&batch.tally, batch.plan.metric(), started.elapsed())?;
    }
    Ok(batch.tally.exit())
}

/// What the puzzles of a run share.
struct Batch<'a, G: Game, P> {
    game: &'a G,
    plan: P,
    resources: Resources,
    cancel: Cancel,
    json: bool,
    meter: Meter,
    output: Option<Output<G>>,
    viewer: Viewer<'a>,
    tally: Tally,
}

impl<G: Game, P: Plan<G>> Batch<'_, G, P> {
    /// Takes puzzles from `queue` until it is empty, Ctrl-C is pressed or nobody reads on.
    fn work_through<'e>(
        &mut self,
        queue: impl Iterator<Item = (Title<'e>, &'e Entry<G>)>,
    ) -> Result<Pipe, Failure>
    where
        G: 'e,
    {
        for (title, entry) in queue {
            let rounds = self.plan.rounds(entry);
            for (number, round) in (1..).zip(rounds.as_deref().unwrap_or(slice::from_ref(entry))) {
                let numbers = &[title.index, number][..=usize::from(rounds.is_some())];
                let pipe =
                    self.work_on(Title { name: round.name.as_deref(), ..title }, numbers, round)?;
                if pipe == Pipe::Closed || self.cancel.is_cancelled() {
                    return Ok(pipe);
                }
            }
        }
        Ok(Pipe::Open)
    }

    fn work_on(
        &mut self,
        title: Title<'_>,
        numbers: &[usize],
        entry: &Entry<G>,
    ) -> Result<Pipe, Failure> {
        let print = if self.json { json::print } else { human::print };
        let (report, solution) = self.attempt(title, entry);
        self.tally.add(&report.verdict);
        // Both are tried, so that a failure of one does not lose the result.
        let saved = self.save(entry, solution.clone());
        saved.and(self.meter.advance(|| {
            let pipe = print(&report)?;
            let Ok(puzzle) = &entry.puzzle else { return Ok(pipe) };
            let draw = || self.game.picture(puzzle, &solution.unwrap_or_default());
            Ok(pipe.max(self.viewer.present(numbers, draw)?))
        }))
    }

    fn save(&mut self, entry: &Entry<G>, found: Option<G::Solution>) -> Result<(), Failure> {
        self.output.as_mut().map_or(Ok(()), |output| output.append(entry, found))
    }

    /// Keeps its own clock, so that building and freeing the search's tables count too.
    fn attempt<'e>(
        &self,
        title: Title<'e>,
        entry: &Entry<G>,
    ) -> (Report<'e, P::Details>, Option<G::Solution>) {
        let (metric, started) = (self.plan.metric(), Instant::now());
        match self.search(title, entry) {
            Ok((outcome, details)) => {
                let effort = Effort { elapsed: started.elapsed(), nodes: outcome.stats.nodes };
                let verdict = self.judge(&outcome);
                (Report { title, verdict, metric, effort, details }, outcome.solution)
            }
            Err(error) => {
                let (verdict, details) =
                    (Verdict::Invalid { error }, self.plan.invalid_details(entry));
                (Report { title, verdict, metric, effort: Effort::default(), details }, None)
            }
        }
    }

    fn search(
        &self,
        title: Title<'_>,
        entry: &Entry<G>,
    ) -> Result<(Outcome<G::Solution>, P::Details), String> {
        let puzzle = entry.puzzle.as_ref().map_err(ToString::to_string)?;
        let limits = self.meter.observe(self.resources.limits.clone(), title, self.plan.metric());
        self.plan.solve(puzzle, &entry.solutions, Resources { limits, ..self.resources })
    }

    fn judge(&self, outcome: &Outcome<G::Solution>) -> Verdict {
        let lower_bound = outcome.lower_bound.map(|bound| bound as usize);
        let answer = outcome.solution.as_ref().map(|solution| Answer {
            text: solution.to_string(),
            length: self.plan.length(solution),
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
