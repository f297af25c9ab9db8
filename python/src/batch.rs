//! Many puzzles on threads that never take the interpreter lock. The caller's thread feeds them.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyIterator;
use statewise_puzzles::{Answer, Cancel, Resources};
use statewise_support::lock;

use crate::options::Options;
use crate::puzzle::{Puzzle, to_json};
use crate::resources::{Allowance, POLL};

/// The puzzles that may wait for each job. The feeder is woken when half are done.
const BACKLOG: usize = 128;

type Task = (usize, Arc<dyn statewise_puzzles::Puzzle>);

struct Batch<'a> {
    options: &'a statewise_puzzles::Options,
    resources: Resources,
    cancel: Cancel,
    queue: Mutex<Receiver<Task>>,
    ledger: Mutex<Ledger>,
    backlog: usize,
    feeder: Thread,
}

#[derive(Default)]
struct Ledger {
    /// The tasks that wait or run.
    open: usize,
    /// Those that Python has not had yet.
    answers: Vec<Answer>,
}

/// Those that the process may use, by its affinity and its control group's quota.
#[pyfunction]
pub fn cores() -> usize {
    statewise_core::thread_count(0)
}

/// Solves each `(index, puzzle)` of `tasks`, and calls `report` about every 10 ms with the new answers, as a JSON
/// array. An exception from either, or from a signal handler, stops the searches, which report what they know.
#[pyfunction]
pub fn solve_many(
    tasks: Bound<'_, PyIterator>,
    options: &Options,
    allowance: Allowance,
    jobs: usize,
    report: &Bound<'_, PyAny>,
) -> PyResult<()> {
    let (py, cancel, (sender, queue)) = (tasks.py(), Cancel::new(), mpsc::channel());
    let mut resources = allowance.share(jobs);
    resources.limits = resources.limits.cancel(&cancel);
    let (queue, ledger, feeder) = (Mutex::new(queue), Mutex::default(), thread::current());
    let batch = Batch {
        options: &options.0,
        resources,
        cancel,
        queue,
        ledger,
        backlog: BACKLOG * jobs,
        feeder,
    };
    let fed = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || batch.work());
        let mut workers = Vec::new();
        let started = (0..jobs).map(spawn).try_for_each(|worker| worker.map(|it| workers.push(it)));
        let fed = started.map_err(PyErr::from).and_then(|()| batch.feed(tasks, &sender, report));
        batch.cancel.cancel();
        drop(sender);
        let join = |worker: thread::ScopedJoinHandle<'_, ()>| worker.join();
        let joined = py.detach(|| workers.into_iter().try_for_each(join));
        joined.map_or_else(|panic| std::panic::resume_unwind(panic), |()| fed)
    });
    fed.and(batch.report(report))
}

impl Batch<'_> {
    fn feed(
        &self,
        mut tasks: Bound<'_, PyIterator>,
        queue: &Sender<Task>,
        report: &Bound<'_, PyAny>,
    ) -> PyResult<()> {
        let (py, mut has_more, mut polled) = (tasks.py(), true, Instant::now());
        while !self.cancel.is_cancelled() {
            let open = lock(&self.ledger).open;
            if has_more && open < self.backlog {
                let task = tasks
                    .next()
                    .map(|task| task?.extract::<(usize, Bound<'_, Puzzle>)>())
                    .transpose()?;
                has_more = task.is_some();
                if let Some((index, puzzle)) = task {
                    lock(&self.ledger).open += 1;
                    queue
                        .send((index, Arc::clone(&puzzle.get().0)))
                        .expect("the batch holds the receiver");
                }
            } else if open == 0 {
                break;
            } else {
                py.detach(|| thread::park_timeout(POLL));
            }
            if polled.elapsed() >= POLL {
                py.check_signals()?;
                self.report(report)?;
                polled = Instant::now();
            }
        }
        Ok(())
    }

    fn report(&self, report: &Bound<'_, PyAny>) -> PyResult<()> {
        let answers = std::mem::take(&mut lock(&self.ledger).answers);
        report.call1((to_json(&answers)?,)).map(drop)
    }

    fn work(&self) {
        let _guard = CancelOnDrop(&self.cancel);
        let next = || lock(&self.queue).recv().ok().filter(|_| !self.cancel.is_cancelled());
        while let Some((index, puzzle)) = next() {
            let answer = puzzle.solve(self.options, self.resources.clone());
            let mut answer = answer.expect("these options fit every puzzle");
            (answer.index, answer.name) = (index, puzzle.title().map(str::to_owned));
            let mut ledger = lock(&self.ledger);
            ledger.answers.push(answer);
            ledger.open -= 1;
            if ledger.open == self.backlog / 2 || ledger.open == 0 {
                self.feeder.unpark();
            }
        }
    }
}

/// Ends the batch if a worker panics, since its task would stay open for ever.
struct CancelOnDrop<'a>(&'a Cancel);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
