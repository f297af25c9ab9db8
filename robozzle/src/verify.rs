//! Whether a program wins, and why not.

use crate::error::{Cause, Loss};
use crate::{Ending, Error, Program, Puzzle, Rules, Run};

/// Runs `program`, and returns the number of steps in which it takes every star.
///
/// It stops as soon as the run is proved to loop, however high the step limit. Length is not judged.
///
/// # Errors
/// Why the program could not be entered, or why it loses, with [`Error::slot`] and [`Error::step`].
pub fn verify(puzzle: &Puzzle, program: &Program, rules: Rules) -> Result<u32, Error> {
    winning_run(puzzle, program, rules).map(|run| run.steps())
}

/// Whether `program` wins on all of the site's clients.
pub(crate) fn wins_everywhere(puzzle: &Puzzle, program: &Program, rules: Rules) -> bool {
    winning_run(puzzle, program, rules).is_ok_and(|run| run.deepest() <= Run::PORTABLE_DEPTH)
}

/// As [`verify`], and returns the run at its end.
///
/// # Errors
/// The same.
pub fn winning_run(puzzle: &Puzzle, program: &Program, rules: Rules) -> Result<Run, Error> {
    let mut run = Run::new(puzzle, program, rules)?;
    let mut last = None;
    while !run.is_looping()
        && let Some(event) = run.next()
    {
        last = Some(event);
    }
    let loss = match run.ending() {
        Some(Ending::Solved) => return Ok(run),
        Some(Ending::Fell) => Loss::Fell,
        Some(Ending::Ended) => Loss::Ended,
        Some(Ending::OutOfSteps) => Loss::OutOfSteps,
        Some(Ending::EndlessCalls) => Loss::EndlessCalls,
        None => Loss::Loops,
    };
    let (robot, heading, stars) = (run.robot(), run.heading(), run.board().stars());
    let error = Error::from(Cause::Lost { loss, robot, heading, stars });
    Err(match last {
        Some(event) => error.in_slot(Some(run.steps() as usize), event.slot, event.instruction),
        None => error,
    })
}
