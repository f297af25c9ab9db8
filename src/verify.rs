//! `statewise GAME verify`: replaying one solution, or all that a file holds.

use std::fmt::Display;
use std::time::Duration;

use clap::{Arg, Args};
use serde_json::Value;
use statewise_core::{Limits, Status};
use statewise_puzzles::{Answer, Entry, Game, Puzzle};

use crate::answer::{Title, human, remarks};
use crate::console::{self, Escaped, Pipe};
use crate::exit::{Exit, Failure};
use crate::input::{Collection, Inputs, Setup};
use crate::machine;
use crate::pictures::{PictureOptions, Viewer};
use crate::selection::Selection;
use crate::units::{Bytes, count};

pub const EXIT_STATUS: &str = "Exit status: 0 it solves the puzzle, 1 it does not, 2 bad input.";

/// The most that is spent on a Ricochet solution's complexity, which a very long one can make hard.
const COMPLEXITY_TIME: Duration = Duration::from_secs(2);
const COMPLEXITY_BYTES: usize = 128 << 20;

#[derive(Args)]
pub struct Claim {
    #[command(flatten)]
    input: Inputs,

    /// Puzzles by position in the input, from 1, as in 3,7,10-20; with --solution, just one
    #[arg(long, value_name = "LIST")]
    only: Option<Selection>,

    /// The solution, as `solve` prints it [default: every solution in the input]
    #[arg(long, value_name = "TEXT")]
    solution: Option<String>,
}

/// Fits the arguments to a game whose files hold no solutions.
pub fn require_solution(arg: Arg) -> Arg {
    let only = "The puzzle's position in the input, from 1; not needed if there is only one";
    match arg.get_id().as_str() {
        "only" => arg.value_name("N").help(only),
        "solution" => arg.required(true).help("The solution, as `solve` prints it"),
        _ => arg,
    }
}

impl Claim {
    pub fn check(&self, setup: &Setup, pictures: &PictureOptions) -> Result<Exit, Failure> {
        let begin = |total| -> Result<_, Failure> {
            let viewer = pictures.open(total, &self.input.all)?;
            human::print_rules(setup.rules.as_deref())?;
            Ok(Audit { setup, viewer, correct: 0, exit: Exit::Solved })
        };
        let notation = self.solution.iter().try_for_each(|it| setup.game.check_notation(it));
        notation.map_err(|cause| Failure::malformed("--solution", cause))?;
        let puzzles = self.input.load(setup, self.only.as_ref())?;
        if let Some(solution) = &self.solution {
            let ((title, puzzle), mut audit) = (puzzles.single()?, begin(1)?);
            return audit.replay(puzzle, solution, &title, &[]).map(|_| audit.exit);
        }

        let total = puzzles.iter().map(|entry| entry.solutions.len()).sum();
        if total == 0 {
            let scope = if self.only.is_some() { " for that selection" } else { "" };
            return Err(Failure::NoSolutions {
                input: self.input.to_string(),
                scope,
                count: puzzles.len(),
            });
        }
        let mut audit = begin(total)?;
        if let Some(bare) = audit.replay_all(&puzzles)? {
            let (correct, count, all) = (audit.correct, bare.len(), puzzles.len());
            let list = if count > 0 { format!("  without one: {bare}\n") } else { String::new() };
            console::print(format!(
                "correct solutions: {correct} of {total}; puzzles without one: {count} of {all}\n{list}"
            ))?;
        }
        Ok(audit.exit)
    }
}

/// The findings so far.
struct Audit<'a> {
    setup: &'a Setup,
    viewer: Viewer<'a>,
    correct: usize,
    exit: Exit,
}

impl Audit<'_> {
    /// Returns the puzzles that have no correct solution, unless the reader has gone.
    fn replay_all(&mut self, puzzles: &Collection) -> Result<Option<Selection>, Failure> {
        let mut bare = Vec::new();
        for entry in puzzles.iter() {
            let before = self.correct;
            if self.replay_entry(entry)? == Pipe::Closed {
                return Ok(None);
            }
            bare.extend((self.correct == before).then_some(entry.index));
        }
        Ok(Some(bare.into_iter().collect()))
    }

    fn replay_entry(&mut self, entry: &Entry) -> Result<Pipe, Failure> {
        let title = Title::of(entry);
        let Ok(puzzle) = entry.puzzle.as_deref().inspect_err(|it| self.reject(&title, it)) else {
            return Ok(Pipe::Open);
        };
        for (number, solution) in (1..).zip(&entry.solutions) {
            let label = format!("{title}, solution {number}");
            if let Ok(solution) = solution.as_ref().inspect_err(|it| self.reject(&label, it))
                && self.replay(puzzle, solution, &label, &[entry.index, number])? == Pipe::Closed
            {
                return Ok(Pipe::Closed);
            }
        }
        Ok(Pipe::Open)
    }

    /// Prints the finding after `label`, and draws the picture that has these `numbers`.
    fn replay(
        &mut self,
        puzzle: &dyn Puzzle,
        solution: &str,
        label: &dyn Display,
        numbers: &[usize],
    ) -> Result<Pipe, Failure> {
        let verified = puzzle.verify(solution, &self.setup.options);
        self.correct += usize::from(verified.is_ok());
        let finding = match verified {
            Ok(answer) => self.describe(puzzle, &answer),
            Err(fault) => {
                self.exit = self.exit.max(Exit::Unsolved);
                format!("not solved: {fault}")
            }
        };
        let pipe = console::print(format!("{label}: {}\n", Escaped(&finding)))?;
        let draw = || puzzle.picture(Some(solution), &self.setup.options);
        Ok(pipe.max(self.viewer.present(numbers, &draw)?))
    }

    /// What cannot be read does not stop the rest.
    fn reject(&mut self, label: &dyn Display, cause: &dyn Display) {
        console::error(format_args!("{label}: {cause}"));
        self.exit = Exit::Error;
    }

    fn describe(&self, puzzle: &dyn Puzzle, answer: &Answer) -> String {
        let length = count(answer.length.unwrap_or(0), &answer.metric);
        let other = answer.other_length().map(|(length, unit)| count(length, unit));
        let other = other.or_else(|| self.rate(puzzle, answer));
        let other = other.as_deref().unwrap_or("with too many reorderings to find its complexity");
        let verdict = match self.setup.game {
            Game::Robozzle => format!("solved by {length} in {other}"),
            _ => format!("solved in {length}, {other}"),
        };
        let warnings =
            answer.details.get("warnings").and_then(Value::as_array).into_iter().flatten();
        warnings.filter_map(Value::as_str).fold(verdict, |text, warning| text + "; but " + warning)
    }

    fn rate(&self, puzzle: &dyn Puzzle, answer: &Answer) -> Option<String> {
        let Bytes(memory) = machine::memory(Some(Bytes(COMPLEXITY_BYTES)));
        let limits = Limits::new().time(COMPLEXITY_TIME).memory(memory);
        let (puzzle, solution) = (puzzle.downcast_ref()?, answer.solution.as_ref()?.parse().ok()?);
        let rules = self.setup.options.ricochet.rules;
        let outcome = statewise_ricochet::interplay(puzzle, &solution, rules, &limits).ok()?;
        let interplay = outcome.solution.filter(|_| outcome.status == Status::Optimal)?;
        Some(remarks::rating(&interplay.complexity, &interplay.causality))
    }
}
