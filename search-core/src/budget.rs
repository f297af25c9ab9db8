//! Limits with the clock running.

use std::sync::Arc;
use std::time::Duration;
#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
use web_time::Instant;

use crate::limits::{Limits, Progress};
use crate::outcome::{Stats, Stop};

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// [`Limits`] being spent. Drivers keep one internally; a solver that prepares tables, or runs
/// several searches in turn, uses one to hold all of them to the caller's limits.
#[derive(Debug)]
pub struct Budget<'a> {
    limits: &'a Limits,
    started: Instant,
    next_progress: Duration,
    pub(crate) stats: Stats,
    memory: usize,
    lower_bound: Option<f64>,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn start(limits: &'a Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            next_progress: PROGRESS_INTERVAL,
            stats: Stats::default(),
            memory: 0,
            lower_bound: None,
        }
    }

    /// Checks for cancellation and the node and time limits, and reports progress when it is due.
    ///
    /// # Errors
    /// The limit that was reached.
    pub fn check(&mut self) -> Result<(), Stop> {
        if self.limits.cancel.as_ref().is_some_and(crate::Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        }
        if self.nodes_left() == 0 {
            return Err(Stop::Nodes);
        }
        if self.limits.time.is_none() && self.limits.observer.is_none() {
            return Ok(());
        }
        let elapsed = self.started.elapsed();
        if self.limits.time.is_some_and(|time| elapsed >= time) {
            return Err(Stop::Time);
        }
        if elapsed >= self.next_progress {
            self.next_progress = elapsed + PROGRESS_INTERVAL;
            if let Some(observer) = &self.limits.observer {
                observer(&self.progress());
            }
        }
        Ok(())
    }

    /// Declares that `bytes` are about to be in use, in place of the last figure given.
    ///
    /// # Errors
    /// [`Stop::Memory`] if they do not fit; the last figure then stands.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes > self.memory_limit() {
            return Err(Stop::Memory);
        }
        self.memory = bytes;
        self.stats.peak_memory = self.stats.peak_memory.max(bytes);
        Ok(())
    }

    /// What is left for a search within this budget, of which it may use at most `nodes`.
    /// Afterwards, [`charge`](Self::charge) what it used.
    pub fn slice(&self, nodes: u64) -> Limits {
        let before = self.progress();
        let mut slice = self.limits.clone().nodes(nodes.min(self.nodes_left()));
        slice.time = self.limits.time.map(|time| time.saturating_sub(before.elapsed));
        slice.memory = self.limits.memory.map(|bytes| bytes - self.memory);
        if let Some(observer) = slice.observer.take() {
            slice.observer = Some(Arc::new(move |own| observer(&own.after(&before))));
        }
        slice
    }

    /// Adds the work of a search that ran on a [`slice`](Self::slice).
    pub fn charge(&mut self, work: &Stats) {
        self.stats.add(work, self.memory);
    }

    /// All the work charged so far, and the time since the start.
    pub fn stats(&self) -> Stats {
        Stats { elapsed: self.started.elapsed(), ..self.stats }
    }

    /// Records a proved lower bound, for the progress callback.
    pub fn prove(&mut self, lower_bound: f64) {
        self.lower_bound = Some(lower_bound);
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |nodes| nodes.saturating_sub(self.stats.nodes))
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.limits.memory.unwrap_or(usize::MAX)
    }

    fn progress(&self) -> Progress {
        Progress {
            elapsed: self.started.elapsed(),
            nodes: self.stats.nodes,
            memory: self.memory,
            lower_bound: self.lower_bound,
        }
    }
}

impl Progress {
    /// This progress of an inner search, as part of a whole that stood at `before`.
    fn after(&self, before: &Self) -> Self {
        Self {
            elapsed: before.elapsed + self.elapsed,
            nodes: before.nodes + self.nodes,
            memory: before.memory + self.memory,
            lower_bound: before.lower_bound.into_iter().chain(self.lower_bound).reduce(f64::max),
        }
    }
}

impl Stats {
    /// Adds `work` that ran beside `held` bytes of other tables.
    pub(crate) fn add(&mut self, work: &Self, held: usize) {
        self.nodes += work.nodes;
        self.generated += work.generated;
        self.repeated += work.repeated;
        self.peak_memory = self.peak_memory.max(held + work.peak_memory);
        self.elapsed += work.elapsed;
    }
}
