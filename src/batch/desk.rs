//! Where findings arrive, from any thread: the results file, the output file and the terminal.

use std::sync::{Mutex, PoisonError};

use serde::Serialize;

use super::Batch;
use super::finding::Finding;
use crate::console::Pipe;
use crate::exit::Failure;
use crate::game::Game;
use crate::in_order::InOrder;
use crate::output::Output;
use crate::report::{Reason, Report, Tally, Verdict, human, json};
use crate::results::Ledger;
use crate::viewing::Viewer;

pub struct Desk<'a, G: Game>(Mutex<Clerk<'a, G>>);

struct Clerk<'a, G: Game> {
    batch: &'a Batch<'a, G>,
    ledger: Option<Ledger>,
    output: Option<Output<G>>,
    viewer: Viewer<'a>,
    tally: Tally,
    /// `None` where findings are printed as they come.
    unprinted: Option<InOrder<Finding<G>>>,
    unsaved: InOrder<Option<G::Solution>>,
    /// The tasks before this one are in the output file.
    saved: usize,
    /// Anything but an open pipe ends the run.
    state: Result<Pipe, Failure>,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    resumed: bool,
}

impl<'a, G: Game> Desk<'a, G> {
    pub fn open(batch: &'a Batch<'a, G>, ledger: Option<Ledger>) -> Result<Self, Failure> {
        let Batch { options, agenda, .. } = batch;
        let (input, destination) = (&options.search.input, batch.plan.destination());
        if let Some(ledger) = &ledger {
            let output = destination.as_ref().map(|destination| destination.path.as_path());
            if output.into_iter().chain(options.viewing.file()).any(|path| ledger.is_at(path)) {
                return Err(Failure::Usage("--results needs a file of its own"));
            }
        }
        let viewer = options.viewing.open(agenda.len(), Some(input))?;
        let output = destination.map(|file| file.open(input)).transpose()?;
        if let Some(output) = &output {
            output.report_omissions(agenda.puzzles);
        }
        // There, one slow puzzle could hold back all the others for hours.
        let is_unordered =
            options.jobs.is_some_and(|jobs| jobs > 1) || !options.dispatch.is_empty();
        Ok(Self(Mutex::new(Clerk {
            batch,
            ledger,
            output,
            viewer,
            tally: Tally::new(agenda.len()),
            unprinted: (!is_unordered).then(InOrder::new),
            unsaved: InOrder::new(),
            saved: 0,
            state: Ok(Pipe::Open),
        })))
    }

    /// Takes the result of a task that was due.
    pub fn accept(&self, task: usize, finding: Finding<G>) {
        self.with_clerk(|clerk| clerk.accept(task, finding));
    }

    /// Takes the result of a settled task from the results file.
    pub fn resume(&self, task: usize) {
        self.with_clerk(|clerk| clerk.recall(task).map(|finding| clerk.deliver(task, finding)));
    }

    /// Ends the run.
    pub fn fail(&self, failure: Failure) {
        self.with_clerk(|_| Err(failure));
    }

    pub fn close(self) -> Result<(Tally, Pipe), Failure> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).close()
    }

    fn with_clerk(&self, work: impl FnOnce(&mut Clerk<'a, G>) -> Result<(), Failure>) {
        let mut clerk = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut clerk);
        clerk.note(result.map(|()| Pipe::Open));
    }
}

impl<G: Game> Clerk<'_, G> {
    /// Keeps the first failure, and cancels the searches if there is no point in going on.
    fn note(&mut self, result: Result<Pipe, Failure>) {
        if let Ok(before) = self.state {
            self.state = result.map(|pipe| pipe.max(before));
        }
        if !self.is_running() {
            self.batch.cancel.cancel();
        }
    }

    fn is_running(&self) -> bool {
        matches!(self.state, Ok(Pipe::Open))
    }

    fn accept(&mut self, task: usize, mut finding: Finding<G>) -> Result<(), Failure> {
        let report = &finding.report;
        let is_abandoned = report.reason == Some(Reason::Cancelled) && report.solution.is_none();
        if is_abandoned && !self.is_running() {
            return Ok(());
        }
        self.batch.meter.count(report.status == Verdict::Solved);
        // The finding is delivered in any case, so that a full disk does not lose it.
        let mut recorded = Ok(());
        if let Some(ledger) = &mut self.ledger {
            if !is_abandoned {
                recorded = ledger.record(task, report);
            }
            if ledger.has_better(task, report) {
                finding = self.recall(task)?;
            }
        }
        self.deliver(task, finding);
        recorded
    }

    fn recall(&mut self, task: usize) -> Result<Finding<G>, Failure> {
        let ledger = self.ledger.as_mut().expect("only a results file settles a task");
        let adopt = |report| self.batch.adopt(&self.batch.agenda.task(task), report);
        Ok(Finding { is_resumed: true, ..ledger.recall(task, adopt)? })
    }

    fn deliver(&mut self, task: usize, finding: Finding<G>) {
        self.tally.add(&finding.report);
        self.tally.resumed += usize::from(finding.is_resumed);
        if self.output.is_some() {
            self.unsaved.push(task, finding.solution.clone());
            while let Some((task, solution)) = self.unsaved.pop() {
                self.save(task, solution);
            }
        }
        let Some(unprinted) = &mut self.unprinted else { return self.show(task, &finding) };
        unprinted.push(task, finding);
        while let Some((task, finding)) = self.unprinted.as_mut().and_then(InOrder::pop) {
            self.show(task, &finding);
        }
    }

    /// Writes the task's puzzle to the output file, after any untried ones before it.
    fn save(&mut self, task: usize, solution: Option<G::Solution>) {
        self.save_untried(task);
        self.append(solution);
    }

    fn save_untried(&mut self, end: usize) {
        while self.output.is_some() && self.saved < end {
            self.append(None);
        }
    }

    fn append(&mut self, solution: Option<G::Solution>) {
        let Some(output) = &mut self.output else { return };
        if let Err(failure) = output.append(&self.batch.agenda.task(self.saved), solution) {
            self.output = None;
            self.note(Err(failure));
        }
        self.saved += 1;
    }

    fn show(&mut self, task: usize, finding: &Finding<G>) {
        let options = self.batch.options;
        if !finding.is_resumed || options.search.json || options.viewing.is_wanted() {
            let result = self.batch.meter.suspend(|| self.print(task, finding));
            self.note(result);
        }
    }

    fn print(&self, task: usize, finding: &Finding<G>) -> Result<Pipe, Failure> {
        let (Batch { game, plan, options, agenda, .. }, report) = (self.batch, &finding.report);
        let pipe = if options.search.json {
            json::print_line(&Line { report, resumed: finding.is_resumed })?
        } else {
            human::print(report, &finding.remarks, plan.metric())?
        };
        let task = options.viewing.is_wanted().then(|| agenda.task(task));
        let Some((task, Ok(puzzle))) = task.as_ref().map(|task| (task, &task.puzzle)) else {
            return Ok(pipe);
        };
        let draw = || game.picture(puzzle, &finding.solution.clone().unwrap_or_default());
        Ok(pipe.max(self.viewer.present(&task.numbers(), draw)?))
    }

    /// However the run ended, the output file gets the untried puzzles too.
    fn close(mut self) -> Result<(Tally, Pipe), Failure> {
        self.batch.meter.clear();
        while let Some((task, finding)) = self.unprinted.as_mut().and_then(InOrder::pop_across_gap)
        {
            self.show(task, &finding);
        }
        while let Some((task, solution)) = self.unsaved.pop_across_gap() {
            self.save(task, solution);
        }
        self.save_untried(self.batch.agenda.len());
        let closed = self.ledger.map_or(Ok(()), Ledger::close);
        let pipe = self.state?;
        closed.map(|()| (self.tally, pipe))
    }
}
