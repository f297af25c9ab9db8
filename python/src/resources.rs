//! What a search may use, and running it so that other threads go on and Ctrl-C stops it.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use statewise_puzzles::{Cancel, Resources, memory};
use statewise_support::lock;

/// How often a waiting thread runs Python's signal handlers.
pub const POLL: Duration = Duration::from_millis(10);

/// To look it up takes longer than a small search.
static DEFAULT_MEMORY: LazyLock<usize> = LazyLock::new(|| memory::for_run(None));

/// A `statewise.Limits`.
#[derive(FromPyObject)]
pub struct Limits {
    time: Option<f64>,
    nodes: Option<u64>,
    memory: Option<usize>,
}

impl Limits {
    /// For one of so many `jobs` that run at once.
    pub fn share(&self, jobs: usize) -> statewise_core::Limits {
        let memory = self.memory.map_or(*DEFAULT_MEMORY, |bytes| memory::for_run(Some(bytes)));
        let limits = statewise_core::Limits::new().memory(memory / jobs);
        let time = self.time.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limits = time.into_iter().fold(limits, statewise_core::Limits::time);
        self.nodes.into_iter().fold(limits, statewise_core::Limits::nodes)
    }
}

/// The limits, the threads and the seed.
#[derive(FromPyObject)]
pub struct Allowance(Limits, usize, u64);

impl Allowance {
    pub fn share(&self, jobs: usize) -> Resources {
        Resources { limits: self.0.share(jobs), threads: self.1, seed: self.2 }
    }

    /// Runs `search` without the interpreter lock, until it ends or a signal handler raises an exception.
    ///
    /// Handlers run only on the main thread. A search on that thread alone runs them when it reports its progress,
    /// which saves starting another.
    pub fn spend<T: Send>(
        &self,
        py: Python<'_>,
        search: impl FnOnce(Resources) -> T + Send,
    ) -> PyResult<T> {
        let (cancel, raised) = (Cancel::new(), Arc::new(Mutex::new(None)));
        let mut resources = self.share(1);
        resources.limits = resources.limits.cancel(&cancel);
        let slot = Arc::clone(&raised);
        #[expect(
            clippy::redundant_closure_for_method_calls,
            reason = "the method is for one lifetime only"
        )]
        let poll = move || {
            if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                *lock(&slot) = Some(exception);
                cancel.cancel();
            }
        };
        let found = py.detach(|| {
            if resources.threads == 1 {
                search(Resources {
                    limits: resources.limits.progress(move |_| poll()),
                    ..resources
                })
            } else {
                in_background(|| search(resources), &poll)
            }
        });
        lock(&raised).take().map_or(Ok(found), Err)
    }
}

fn in_background<T: Send>(work: impl FnOnce() -> T + Send, poll: &dyn Fn()) -> T {
    let (sender, ending) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _sender = sender;
            work()
        });
        while ending.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            poll();
        }
        worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}
