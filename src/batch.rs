//! `statewise GAME solve`: the work on a collection.
//!
//! [`Tasks`] numbers the work. [`schedule`] runs it here, or [`cluster`] hands it to other
//! machines. Either way each answer goes to the [`Recorder`].

mod cluster;
mod context;
mod options;
mod plan;
mod recorder;
mod schedule;
mod tasks;

use std::cell::LazyCell;
use std::num::NonZeroU64;
use std::time::Instant;

use statewise_puzzles::{Cancel, Named};

use self::context::Batch;
pub use self::options::BatchOptions;
pub use self::plan::{Plan, Search};
use self::recorder::Recorder;
use self::tasks::Tasks;
use crate::answer::{human, remarks};
use crate::console::{self, Pipe};
use crate::exit::{Exit, Failure};
use crate::input::Setup;
use crate::interrupt;
use crate::progress::ProgressDisplay;
use crate::results_file::{ResultsFile, RunLimits, Subjects};

pub const EXIT_STATUS: &str =
    "Exit status: 0 all solved, 1 some stopped or unsolvable, 2 bad usage or some input invalid.";

/// Works through the selected puzzles, once `configure` has completed the plan for them.
pub fn run(
    setup: Setup,
    options: &BatchOptions,
    configure: &dyn Fn(&mut Plan) -> Result<(), Failure>,
) -> Result<Exit, Failure> {
    let (mut started, search) = (Instant::now(), &options.search);
    let puzzles = search.input.load(&setup, search.only.as_ref())?;
    let (mut plan, mut exit) = (Plan::new(setup, puzzles, search.memory()), Exit::Solved);
    let watch = LazyCell::new(interrupt::watch);
    for repeat in 0..options.repeats.map_or(1, NonZeroU64::get) {
        // Afresh, so that no search goes on from what another seed has found.
        configure(&mut plan)?;
        let (status, pipe) =
            run_once(&plan, options, options.seed.wrapping_add(repeat), &watch, started)?;
        (exit, started) = (exit.max(status), Instant::now());
        if pipe == Pipe::Closed || watch.is_cancelled() || interrupt::has_come() {
            break;
        }
    }
    Ok(exit)
}

fn run_once(
    plan: &Plan,
    options: &BatchOptions,
    seed: u64,
    watch: &LazyCell<Cancel, impl FnOnce() -> Cancel>,
    started: Instant,
) -> Result<(Exit, Pipe), Failure> {
    let (search, tasks, game) = (&options.search, Tasks::new(plan), plan.setup.game);
    let keys = if search.json || options.results.is_some() { tasks.keys() } else { Vec::new() };
    let repeat = options.repeats.map(|_| seed);
    let subjects =
        Subjects { game: game.name(), options: plan.configuration.with_seed(repeat), keys };
    let limits = options.limits(plan.memory, seed);
    let results = open_results(plan, options, &subjects, limits, &tasks)?;
    let is_settled = |task| results.as_ref().is_some_and(|file| file.is_settled(task));
    let due: Vec<_> = (0..tasks.len()).filter(|&task| !is_settled(task)).collect();
    let held = plan.puzzles.memory()
        + size_of_val(subjects.keys.as_slice())
        + results.as_ref().map_or(0, ResultsFile::memory);

    let batch = Batch {
        plan,
        options,
        subjects: &subjects,
        metric: &plan.puzzles.all[0].metric(&plan.setup.options),
        limits,
        memory: plan.memory.0.saturating_sub(held),
        viewer: options.pictures.open(tasks.len(), &search.input.all)?,
        tasks,
        // Only now, so that Ctrl-C still ends a wait for an input.
        cancel: Cancel::clone(watch),
        progress: ProgressDisplay::new(due.len(), search.json),
    };
    let recorder = Recorder::open(&batch, results)?;
    if !search.json && human::print_rules(plan.setup.rules.as_deref())? == Pipe::Closed {
        return Ok((Exit::Solved, Pipe::Closed));
    }
    if options.tethered {
        interrupt::cancel_at_end_of_input(&batch.cancel);
    }
    recorder.start();
    if let [requests, replies] = options.dispatch.as_slice() {
        cluster::run(&recorder, due, requests, replies).unwrap_or_else(|it| recorder.fail(it));
    } else {
        schedule::run(&recorder, due);
    }

    let (tally, mut pipe) = recorder.close()?;
    if pipe == Pipe::Closed {
        return Ok((tally.exit_so_far(), pipe));
    }
    if !search.json {
        let counts = tally.describe(&remarks::optimal(game, batch.metric));
        let seed = repeat.map(|seed| format!("seed {seed}: ")).unwrap_or_default();
        pipe =
            console::print(format!("{seed}{counts} [{:.3} s]\n", started.elapsed().as_secs_f64()))?;
    }
    Ok((tally.exit(), pipe))
}

fn open_results<'a>(
    plan: &Plan,
    options: &BatchOptions,
    subjects: &'a Subjects,
    limits: RunLimits,
    tasks: &Tasks<'_>,
) -> Result<Option<ResultsFile<'a>>, Failure> {
    let Some(path) = &options.results else { return Ok(None) };
    if options.search.input.all.iter().any(|input| input.is_file(path)) {
        return Err(Failure::Overwrite { option: "--results" });
    }
    let check = |task, answer| tasks.get(task).adopt(answer, &plan.setup.options).map(drop);
    let results = ResultsFile::open(path, subjects, limits, &check)?;
    if plan.output.as_deref().into_iter().chain(options.pictures.file()).any(|it| results.is_at(it))
    {
        return Err(Failure::Usage("--results needs a file of its own"));
    }
    Ok(Some(results))
}
