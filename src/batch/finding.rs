//! A task's result, from a search here or from a report made elsewhere.

use std::time::Instant;

use statewise_core::{Outcome, Status};

use super::Batch;
use super::agenda::Task;
use crate::game::{Details, Game, Resources};
use crate::report::{Reason, Remarks, Report, Verdict};

pub struct Finding<G: Game> {
    pub report: Report,
    pub remarks: Remarks,
    pub solution: Option<G::Solution>,
    /// Whether it comes from the results file.
    pub is_resumed: bool,
}

impl<G: Game> Batch<'_, G> {
    /// Keeps its own clock, so that building and freeing the search's tables count too.
    pub(super) fn attempt(&self, task: &Task<'_, G>, mut resources: Resources) -> Finding<G> {
        let started = Instant::now();
        resources.limits = self.meter.observe(resources.limits, task.title(), self.plan.metric());
        let puzzle = task.puzzle.as_ref().map_err(ToString::to_string);
        match puzzle.and_then(|puzzle| self.plan.solve(puzzle, &task.solutions, resources)) {
            Ok((outcome, details)) => {
                let mut finding = self.blank(task, details);
                self.judge(&outcome, &mut finding.report);
                finding.report.set_time(started.elapsed());
                Finding { solution: outcome.solution, ..finding }
            }
            Err(error) => {
                let mut finding = self.blank(task, self.plan.invalid_details(task));
                finding.report.error = Some(error);
                finding
            }
        }
    }

    /// Takes over a report from a worker or an earlier run, if its solution holds.
    pub(super) fn adopt(
        &self,
        task: &Task<'_, G>,
        mut report: Report,
    ) -> Result<Finding<G>, String> {
        let replay = |text: &str| self.replay(task, text, report.length);
        let solution = report.solution.as_deref().map(replay).transpose();
        let solution = solution.map_err(|cause| format!("{}: {cause}", task.title()))?;
        (report.index, report.name) = (task.title().index, task.name.clone());
        let mut remarks = Remarks::default();
        if let Some(details) = self.plan.restate(task, solution.as_ref()) {
            (report.details, remarks) = (details.fields, details.remarks);
        }
        Ok(Finding { report, remarks, solution, is_resumed: false })
    }

    fn replay(
        &self,
        task: &Task<'_, G>,
        text: &str,
        length: Option<usize>,
    ) -> Result<G::Solution, String> {
        let wrong = |cause: &dyn ToString| format!("the solution is wrong: {}", cause.to_string());
        let puzzle = task.puzzle.as_ref().map_err(ToString::to_string)?;
        let solution = text.parse().map_err(|cause| wrong(&cause))?;
        self.game.verify(puzzle, &solution).map_err(|cause| wrong(&cause))?;
        if length != Some(self.plan.length(&solution)) {
            return Err(wrong(&"it does not have the stated length"));
        }
        Ok(solution)
    }

    fn blank(&self, task: &Task<'_, G>, Details { fields, remarks }: Details) -> Finding<G> {
        let report = Report {
            index: task.title().index,
            name: task.name.clone(),
            status: Verdict::Invalid,
            solution: None,
            length: None,
            metric: self.plan.metric().plural.to_owned(),
            optimal: false,
            seconds: 0.0,
            nodes: 0,
            lower_bound: None,
            reason: None,
            error: None,
            details: fields,
        };
        Finding { report, remarks, solution: None, is_resumed: false }
    }

    fn judge(&self, outcome: &Outcome<G::Solution>, report: &mut Report) {
        report.nodes = outcome.stats.nodes;
        report.solution = outcome.solution.as_ref().map(ToString::to_string);
        report.length = outcome.solution.as_ref().map(|solution| self.plan.length(solution));
        let bound = outcome.lower_bound;
        let stop =
            if let Status::Stopped(stop) = outcome.status { Some(stop.into()) } else { None };
        (report.status, report.lower_bound, report.reason) = match (report.length, outcome.status) {
            (Some(length), Status::Optimal) => (Verdict::Solved, Some(length), None),
            (Some(_), _) => (Verdict::Solved, bound, stop),
            (None, Status::Unsolvable) => (Verdict::Unsolvable, None, None),
            (None, _) => (Verdict::Stopped, bound, stop.or(Some(Reason::Exhausted))),
        };
        report.optimal = report.length.is_some() && outcome.is_optimal();
    }
}
