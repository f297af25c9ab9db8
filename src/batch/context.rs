//! What the tasks of a run share, and what is done with each: searching, and printing its answer.

use std::time::Instant;

use serde::Serialize;
use statewise_puzzles::{Answer, Cancel, Resources, Verdict};

use super::options::BatchOptions;
use super::plan::Plan;
use super::tasks::Tasks;
use crate::answer::{Title, human, json};
use crate::console::Pipe;
use crate::exit::Failure;
use crate::pictures::Viewer;
use crate::progress::ProgressDisplay;
use crate::results_file::{RunLimits, Subject, Subjects};

pub struct Batch<'a> {
    pub plan: &'a Plan,
    pub options: &'a BatchOptions,
    pub tasks: Tasks<'a>,
    pub subjects: &'a Subjects,
    pub metric: &'a str,
    /// As they are recorded.
    pub limits: RunLimits,
    /// The bytes that all the searches together may use.
    pub memory: usize,
    pub viewer: Viewer<'a>,
    pub cancel: Cancel,
    pub progress: ProgressDisplay,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    answer: &'a Answer,
    #[serde(flatten)]
    subject: Subject,
    /// Those of a resumed answer are in the results file.
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<RunLimits>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    resumed: bool,
}

impl Batch<'_> {
    /// Whether a puzzle could hold up the others for ever, unless they take turns.
    pub fn is_in_rounds(&self) -> bool {
        let search = &self.options.search;
        search.time.is_none() && search.nodes.is_none() && self.tasks.len() > 1
    }

    /// Keeps its own clock, so that building and freeing the search's tables count too.
    pub fn attempt(&self, task: usize, mut resources: Resources) -> Answer {
        let (task, options, started) =
            (self.tasks.get(task), &self.plan.setup.options, Instant::now());
        resources.limits = self.progress.observe(resources.limits, Title::of(&task), self.metric);
        let mut answer = match &self.plan.search {
            Some(search) => search.run(&task, options, resources),
            None => task.solve(options, resources),
        };
        if answer.status != Verdict::Invalid {
            answer.set_time(started.elapsed());
        }
        answer
    }

    /// Takes over an answer from a worker or an earlier run, if its solution holds.
    pub fn adopt(&self, task: usize, answer: Answer) -> Result<Answer, String> {
        let task = self.tasks.get(task);
        let adopted = task.adopt(answer, &self.plan.setup.options);
        adopted.map_err(|cause| format!("{}: {cause}", Title::of(&task)))
    }

    /// Prints a task's answer, which may be `resumed` from the results file, and draws its picture.
    pub fn print(&self, task: usize, answer: &Answer, resumed: bool) -> Result<Pipe, Failure> {
        let (is_json, is_drawn) = (self.options.search.json, self.options.pictures.is_wanted());
        if resumed && !is_json && !is_drawn {
            return Ok(Pipe::Open);
        }
        self.progress.suspend(|| {
            let pipe = if is_json {
                // The default drifts with the machine's load, and the output would not repeat.
                let memory = self.limits.memory.filter(|_| self.limits.is_memory_given);
                let limits = (!resumed).then_some(RunLimits { memory, ..self.limits });
                let subject = self.subjects.get(task);
                json::print_line(&Line { answer, subject, limits, resumed })?
            } else {
                human::print(self.plan.setup.game, answer, self.plan.shows_statistics)?
            };
            let Some(task) = is_drawn.then(|| self.tasks.get(task)) else { return Ok(pipe) };
            let Ok(puzzle) = &task.puzzle else { return Ok(pipe) };
            let draw = || puzzle.picture(answer.solution.as_deref(), &self.plan.setup.options);
            Ok(pipe.max(self.viewer.present(&task.numbers(), &draw)?))
        })
    }
}
