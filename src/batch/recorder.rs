//! Takes answers from any thread, keeps each task's best, and passes it on to the results file,
//! the output file and standard output.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use statewise_puzzles::{Answer, Reason, Verdict};
use statewise_support::lock;

use super::context::Batch;
use crate::answer::Tally;
use crate::collection_file::CollectionFile;
use crate::console::Pipe;
use crate::exit::Failure;
use crate::results_file::ResultsFile;

pub struct Recorder<'a> {
    pub batch: &'a Batch<'a>,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    batch: &'a Batch<'a>,
    results: Option<ResultsFile<'a>>,
    output: Option<CollectionFile>,

    tally: Tally,
    /// The best answers to the tasks that will be tried again.
    unfinished: BTreeMap<usize, Answer>,
    /// Results that wait for their turn to be printed, and whether each is resumed.
    waiting: BTreeMap<usize, (Answer, bool)>,
    /// The first task whose turn has not come. A result before it is printed at once.
    turn: usize,
    /// Anything but an open pipe ends the run.
    status: Result<Pipe, Failure>,
}

impl<'a> Recorder<'a> {
    pub fn open(batch: &'a Batch<'a>, results: Option<ResultsFile<'a>>) -> Result<Self, Failure> {
        let open = |path| match &batch.plan.puzzles.sources[..] {
            [source] => CollectionFile::open(path, source),
            _ => Err(Failure::Usage("--output writes one collection, so it takes one input")),
        };
        let state = State {
            batch,
            results,
            output: batch.plan.output.as_deref().map(open).transpose()?,
            tally: Tally::new(batch.tasks.len()),
            unfinished: BTreeMap::new(),
            waiting: BTreeMap::new(),
            turn: 0,
            status: Ok(Pipe::Open),
        };
        Ok(Self { batch, state: Mutex::new(state) })
    }

    /// Passes on the results that an earlier run left, as far as their turn has come.
    pub fn start(&self) {
        let options = self.batch.options;
        let is_unordered = options.jobs.is_some_and(|jobs| jobs > 1) || options.is_on_cluster();
        self.state().advance(is_unordered);
    }

    /// Returns whether the task is finished, which it is unless it stopped for a reason to `retry`.
    pub fn accept(&self, task: usize, answer: Answer, retry: &dyn Fn(Reason) -> bool) -> bool {
        let mut state = self.state();
        let best = match state.unfinished.remove(&task) {
            Some(earlier) => earlier.merge(answer),
            None => answer,
        };
        let is_finished = !best.cut_short_by().is_some_and(retry);
        if is_finished {
            state.finish(task, best);
        } else {
            state.postpone(task, best);
        }
        state.advance(false);
        is_finished
    }

    /// What ended the last attempt at an unfinished task.
    pub fn cut_short_by(&self, task: usize) -> Option<Reason> {
        self.state().unfinished.get(&task)?.cut_short_by()
    }

    pub fn time_spent(&self, task: usize) -> Duration {
        self.state().unfinished.get(&task).map_or(Duration::ZERO, Answer::time)
    }

    /// Prints all that waits, and from here on each result as it comes.
    pub fn stop_keeping_order(&self) {
        self.state().advance(true);
    }

    /// Whether results are still of use. After Ctrl-C they are.
    pub fn is_running(&self) -> bool {
        self.state().is_running()
    }

    /// Ends the run.
    pub fn fail(&self, failure: Failure) {
        self.state().note(Err(failure));
    }

    pub fn close(self) -> Result<(Tally, Pipe), Failure> {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).close()
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        lock(&self.state)
    }
}

impl State<'_> {
    /// Keeps the first failure, and cancels the searches if there is no point in going on.
    fn note(&mut self, result: Result<Pipe, Failure>) {
        if let Ok(before) = self.status {
            self.status = result.map(|pipe| pipe.max(before));
        }
        if !self.is_running() {
            self.batch.cancel.cancel();
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.status, Ok(Pipe::Open))
    }

    /// A solution is recorded as Ctrl-C would leave it, since the next round may be hours away.
    fn postpone(&mut self, task: usize, best: Answer) {
        if self.batch.is_in_rounds() && best.solution.is_some() {
            let mut answer = best.clone();
            answer.set_reason(Reason::Cancelled);
            let recorded = self.results.as_mut().map_or(Ok(()), |file| file.record(task, &answer));
            self.note(recorded.map(|()| Pipe::Open));
        }
        self.save(&best);
        self.unfinished.insert(task, best);
    }

    fn finish(&mut self, task: usize, best: Answer) {
        let answer = &best;
        let is_abandoned = answer.reason == Some(Reason::Cancelled) && answer.solution.is_none();
        if is_abandoned && !self.is_running() {
            return;
        }
        self.batch.progress.count(answer.status == Verdict::Solved);
        // The result is delivered in any case, so that a full disk does not lose it.
        let recorded = self.results.as_mut().map_or(Ok(()), |file| file.record(task, answer));
        let has_better = self.results.as_ref().is_some_and(|file| file.has_better(task, answer));
        if !(has_better && self.resume(task)) {
            self.deliver(task, best, false);
        }
        self.note(recorded.map(|()| Pipe::Open));
    }

    /// Delivers the task's best answer in the results file. Returns whether it could.
    fn resume(&mut self, task: usize) -> bool {
        let Some(results) = &self.results else { return false };
        let recalled = results.recall(task, |answer| self.batch.adopt(task, answer));
        recalled.map(|best| self.deliver(task, best, true)).map_err(|it| self.note(Err(it))).is_ok()
    }

    fn deliver(&mut self, task: usize, best: Answer, is_resumed: bool) {
        self.tally.add(&best);
        self.tally.resumed += usize::from(is_resumed);
        self.save(&best);
        if task < self.turn {
            self.note(self.batch.print(task, &best, is_resumed));
        } else {
            self.waiting.insert(task, (best, is_resumed));
        }
    }

    /// Prints in order up to the first task that is worth waiting for, or `past_gaps` to the end.
    /// Results of earlier runs are read only in their turn, so that they need no memory.
    fn advance(&mut self, past_gaps: bool) {
        while self.turn < self.batch.tasks.len() {
            let task = self.turn;
            let is_settled = self.results.as_ref().is_some_and(|file| file.is_settled(task));
            if is_settled && self.is_running() {
                self.resume(task);
            }
            let is_postponed = self.batch.is_in_rounds() && self.unfinished.contains_key(&task);
            match self.waiting.remove(&task) {
                Some((best, is_resumed)) => self.note(self.batch.print(task, &best, is_resumed)),
                None if past_gaps || is_postponed => {}
                None => return,
            }
            self.turn += 1;
        }
    }

    fn save(&mut self, best: &Answer) {
        if let (Some(output), Some(solution)) = (&self.output, &best.solution) {
            let added = output.add(best.index, solution);
            self.note(added.map(|()| Pipe::Open));
        }
    }

    /// However the run ended, the unfinished tasks keep the best that they had reached.
    fn close(mut self) -> Result<(Tally, Pipe), Failure> {
        while let Some((task, mut best)) = self.unfinished.pop_first() {
            best.set_reason(Reason::Cancelled);
            self.finish(task, best);
        }
        self.batch.progress.clear();
        self.advance(true);
        let saved = self.output.map_or(Ok(()), CollectionFile::close);
        let closed = self.results.map_or(Ok(()), ResultsFile::close).and(saved);
        let pipe = self.status?;
        closed.map(|()| (self.tally, pipe))
    }
}
