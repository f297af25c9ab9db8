//! Sharing this machine's cores and memory among the tasks.
//!
//! Each job has an equal share. A task that outgrows it waits for the other jobs to pause, and
//! then starts again with the whole machine.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use statewise_core::internal::on_threads;

use super::Batch;
use super::desk::Desk;
use super::finding::Finding;
use super::gate::Gate;
use crate::game::{Game, Resources};
use crate::report::Reason;
use crate::{machine, options};

/// A puzzle that one core solves in this time is easy. It is also the most that a hard one loses.
const TRIAL: Duration = Duration::from_millis(100);
/// Under a short time limit, the trial takes only one part in so many.
const TRIAL_PARTS: u32 = 10;

#[derive(Debug, PartialEq, Eq)]
pub struct Schedule {
    jobs: usize,
    threads: usize,
    /// The threads of a task that has the machine to itself.
    threads_alone: usize,
    /// Whether a job gives a task only a short trial.
    has_trial: bool,
}

impl Schedule {
    pub fn new(jobs: Option<usize>, threads: Option<usize>, due: usize) -> Self {
        Self::for_cores(jobs, threads, due, machine::cores())
    }

    fn for_cores(jobs: Option<usize>, threads: Option<usize>, due: usize, cores: usize) -> Self {
        let is_automatic = jobs.is_none() && threads.is_none();
        let jobs = jobs.unwrap_or(if is_automatic { cores } else { 1 }).min(due).max(1);
        Self {
            jobs,
            threads: threads.unwrap_or((cores / jobs).max(1)),
            threads_alone: threads.unwrap_or(cores),
            has_trial: is_automatic && jobs > 1,
        }
    }

    /// Brings every task to the desk, unless the run is cancelled first.
    pub fn run<G: Game>(&self, batch: &Batch<'_, G>, is_due: &[bool], desk: &Desk<'_, G>) {
        let (next, gate) = (AtomicUsize::new(0), Gate::default());
        on_threads(self.jobs, |_| {
            while !batch.cancel.is_cancelled()
                && let number = next.fetch_add(1, Ordering::Relaxed)
                && let Some(&is_due) = is_due.get(number)
            {
                if !is_due {
                    desk.resume(number);
                } else if let Some(finding) = self.solve(batch, number, &gate) {
                    desk.accept(number, finding);
                }
            }
        });
    }

    /// Returns `None` if the run was cancelled before the task began.
    fn solve<G: Game>(
        &self,
        batch: &Batch<'_, G>,
        number: usize,
        gate: &Gate,
    ) -> Option<Finding<G>> {
        let (task, time) = (&batch.agenda.task(number), batch.options.search.time);
        let attempt = |memory, time, threads| {
            let limits = options::limits(memory, time, batch.options.search.nodes);
            let limits = limits.cancel(&batch.cancel);
            batch.attempt(task, Resources { limits, threads, seed: batch.options.seed })
        };

        let share = gate.share();
        if batch.cancel.is_cancelled() {
            return None;
        }
        let first = attempt(batch.memory / self.jobs, self.first_time(time), self.threads);
        if !self.has_outgrown_share(first.report.cut_short_by()) {
            return Some(first);
        }

        let _whole = share.widen(number);
        let spent = Duration::from_secs_f64(first.report.seconds);
        let time_left = time.map(|time| time.saturating_sub(spent));
        Some(better(first, attempt(batch.memory, time_left, self.threads_alone)))
    }

    fn first_time(&self, time: Option<Duration>) -> Option<Duration> {
        let trial = time.map_or(TRIAL, |time| TRIAL.min(time / TRIAL_PARTS));
        if self.has_trial { Some(trial) } else { time }
    }

    fn has_outgrown_share(&self, reason: Option<Reason>) -> bool {
        match reason {
            Some(Reason::Time) => self.has_trial,
            Some(Reason::Memory) => self.jobs > 1,
            _ => false,
        }
    }
}

/// The better of two attempts, with the time of both and the limit that ended the second.
fn better<G: Game>(mut first: Finding<G>, second: Finding<G>) -> Finding<G> {
    let time = Duration::from_secs_f64(first.report.seconds + second.report.seconds);
    let mut best = if first.report.merit() > second.report.merit() {
        first.report.reason = second.report.reason.filter(|_| !first.report.optimal);
        first
    } else {
        second
    };
    best.report.set_time(time);
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Jobs, threads for each, and whether there is a trial, on eight cores.
    fn shares(jobs: Option<usize>, threads: Option<usize>, due: usize) -> (usize, usize, bool) {
        let schedule = Schedule::for_cores(jobs, threads, due, 8);
        (schedule.jobs, schedule.threads, schedule.has_trial)
    }

    #[test]
    fn by_default_many_puzzles_share_the_cores_and_one_gets_them_all() {
        assert_eq!(shares(None, None, 1000), (8, 1, true));
        assert_eq!(shares(None, None, 1), (1, 8, false));
        assert_eq!(Schedule::for_cores(None, None, 1000, 8).threads_alone, 8);
    }

    #[test]
    fn threads_alone_mean_one_puzzle_at_a_time() {
        assert_eq!(shares(None, Some(3), 1000), (1, 3, false));
    }

    #[test]
    fn jobs_divide_the_cores() {
        assert_eq!(shares(Some(4), None, 1000), (4, 2, false));
        assert_eq!(shares(Some(16), None, 1000), (16, 1, false));
        assert_eq!(shares(Some(16), None, 2), (2, 4, false));
        assert_eq!(shares(Some(2), Some(1), 0), (1, 1, false));
    }
}
