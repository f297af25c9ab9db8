//! Which task runs when, for how long, and on what part of this machine.
//!
//! Tasks run side by side, each on an equal share. Those that outgrow it then run alone.

use std::sync::Mutex;
use std::time::Duration;

use statewise_puzzles::{Reason, Resources};
use statewise_support::lock;

use super::context::Batch;
use super::recorder::Recorder;
use crate::parallel;
use crate::{machine, search_options};

/// A puzzle that one core solves in this time is easy.
const TRIAL: Duration = Duration::from_millis(100);
/// Under a short time limit, the trial takes only one part in so many.
const TRIAL_PARTS: u32 = 10;
/// The trials of each job before the hard puzzles among them get their turn.
const TRIALS_IN_A_ROW: usize = 64;

/// A small collection can afford a longer first round, and so keeps its order more often.
const FIRST_ROUND: Duration = Duration::from_secs(10);
const LONGEST_FIRST_BUDGET: Duration = Duration::from_secs(1);
/// Every round starts its searches afresh, so all those before it cost a third as much as it may.
const GROWTH: u32 = 4;
/// Once the easy puzzles are out, a few hard ones are not worth many fresh starts.
const SHORTEST_LATER_ROUND: Duration = Duration::from_secs(60);

/// Calls `round` with a growing time for each task, until it returns none as unfinished.
pub fn in_rounds(
    recorder: &Recorder<'_>,
    mut tasks: Vec<usize>,
    round: &mut impl FnMut(&[usize], Option<Duration>) -> Vec<usize>,
) {
    let first = (FIRST_ROUND / tasks.len().max(1) as u32).clamp(TRIAL, LONGEST_FIRST_BUDGET);
    let mut budget = Some(first);
    while !tasks.is_empty() && !recorder.batch.cancel.is_cancelled() {
        tasks = round(&tasks, budget);
        recorder.stop_keeping_order();
        let least = SHORTEST_LATER_ROUND / tasks.len().max(1) as u32;
        let longer = |time: Duration| time.saturating_mul(GROWTH).max(least);
        // The last task holds up no other.
        budget = budget.filter(|_| tasks.len() > 1).map(longer);
    }
}

/// Brings the `due` tasks to the recorder, unless the run is cancelled first.
pub fn run(recorder: &Recorder<'_>, due: Vec<usize>) {
    let (batch, options) = (recorder.batch, recorder.batch.options);
    let share = |tasks| Share::new(options.jobs, options.search.threads, tasks, machine::cores());
    let (time, alone) = (options.search.time, share(1));

    if batch.is_in_rounds() {
        let mut large = Vec::new();
        return in_rounds(recorder, due, &mut |tasks, budget| {
            let (was_large, small): (Vec<_>, Vec<_>) =
                tasks.iter().partition(|task| large.binary_search(*task).is_ok());
            let shared = share(small.len());
            let retry = |why| why == Reason::Time || why == Reason::Memory && shared.jobs > 1;
            let (slow, outgrown): (Vec<_>, Vec<_>) =
                (shared.run(recorder, &small, &|_| budget, &retry))
                    .into_iter()
                    .partition(|&task| recorder.cut_short_by(task) == Some(Reason::Time));
            let whole = sorted([was_large, outgrown].concat());
            large = alone.run(recorder, &whole, &|_| budget, &|why| why == Reason::Time);
            sorted([slow, large.clone()].concat())
        });
    }

    let shared = share(due.len());
    let has_trial = options.jobs.is_none() && shared.jobs > 1;
    let trial = time.map_or(TRIAL, |time| TRIAL.min(time / TRIAL_PARTS));
    let (first, in_a_row) =
        if has_trial { (Some(trial), TRIALS_IN_A_ROW * shared.jobs) } else { (time, usize::MAX) };
    let retry = |why| why == Reason::Time && has_trial || why == Reason::Memory && shared.jobs > 1;
    let time_left = |task| time.map(|time| time.saturating_sub(recorder.time_spent(task)));
    for tasks in due.chunks(in_a_row) {
        let outgrown = shared.run(recorder, tasks, &|_| first, &retry);
        alone.run(recorder, &outgrown, &time_left, &|_| false);
    }
}

fn sorted(mut tasks: Vec<usize>) -> Vec<usize> {
    tasks.sort_unstable();
    tasks
}

/// How many tasks run at once, and on how many threads each.
#[derive(Debug, PartialEq, Eq)]
struct Share {
    jobs: usize,
    threads: usize,
}

impl Share {
    fn new(jobs: Option<usize>, threads: Option<usize>, tasks: usize, cores: usize) -> Self {
        let most = machine::most_threads();
        let jobs = jobs.unwrap_or(if threads.is_none() { cores } else { 1 });
        let jobs = jobs.min(tasks).clamp(1, most);
        Self { jobs, threads: threads.unwrap_or(cores / jobs).clamp(1, most / jobs) }
    }

    /// Attempts each task once. Returns those that stopped for a reason to `retry`, in order.
    fn run(
        &self,
        recorder: &Recorder<'_>,
        tasks: &[usize],
        time: &(dyn Fn(usize) -> Option<Duration> + Sync),
        retry: &(dyn Fn(Reason) -> bool + Sync),
    ) -> Vec<usize> {
        let Batch { options, memory, cancel, limits: given, .. } = recorder.batch;
        let unfinished = Mutex::new(Vec::new());
        parallel::for_each(tasks.len(), self.jobs, cancel, &|number| {
            let (task, threads) = (tasks[number], self.threads);
            let limits =
                search_options::limits(memory / self.jobs, time(task), options.search.nodes);
            let resources = Resources { limits: limits.cancel(cancel), threads, seed: given.seed };
            if !recorder.accept(task, recorder.batch.attempt(task, resources), retry) {
                lock(&unfinished).push(task);
            }
        });
        sorted(lock(&unfinished).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Jobs and the threads of each, on eight cores.
    fn shares(jobs: Option<usize>, threads: Option<usize>, tasks: usize) -> (usize, usize) {
        let share = Share::new(jobs, threads, tasks, 8);
        (share.jobs, share.threads)
    }

    #[test]
    fn by_default_many_puzzles_share_the_cores_and_one_gets_them_all() {
        assert_eq!(shares(None, None, 1000), (8, 1));
        assert_eq!(shares(None, None, 1), (1, 8));
    }

    #[test]
    fn threads_alone_mean_one_puzzle_at_a_time() {
        assert_eq!(shares(None, Some(3), 1000), (1, 3));
    }

    #[test]
    fn jobs_divide_the_cores() {
        assert_eq!(shares(Some(4), None, 1000), (4, 2));
        assert_eq!(shares(Some(16), None, 1000), (16, 1));
        assert_eq!(shares(Some(16), None, 2), (2, 4));
        assert_eq!(shares(Some(2), Some(1), 0), (1, 1));
    }
}
