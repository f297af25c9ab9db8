//! The step limit, and the referee that applies it.

use crate::error::{Cause, Loss};
use crate::{Ending, Error, Program, Puzzle, Run};

/// The most moves, turns and paints that the site lets a program make.
const SITE_STEP_LIMIT: u32 = 1000;

/// The rules that can be changed. The default is the site's.
///
/// ```
/// use statewise_robozzle::Rules;
///
/// assert_eq!(Rules::new().step_limit(), 1000);
/// assert_eq!(Rules::new().max_steps(50).step_limit(), 50);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    step_limit: u32,
}

impl Rules {
    /// The site's rules.
    pub const fn new() -> Self {
        Self { step_limit: SITE_STEP_LIMIT }
    }

    /// Allows this many moves, turns and paints, of which the last may win. 0 counts as 1.
    #[must_use]
    pub const fn max_steps(mut self, steps: u32) -> Self {
        self.step_limit = if steps == 0 { 1 } else { steps };
        self
    }

    /// The most moves, turns and paints that a program may make.
    pub const fn step_limit(self) -> u32 {
        self.step_limit
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

/// Runs `program`, and returns the number of steps in which it takes every star.
///
/// It stops as soon as the run is proved to loop, however high the step limit. Length is not judged.
///
/// # Errors
/// Why the program could not be entered, or why it loses, with [`Error::slot`] and [`Error::step`].
pub fn verify(puzzle: &Puzzle, program: &Program, rules: Rules) -> Result<u32, Error> {
    let mut run = Run::new(puzzle, program, rules)?;
    let mut last = None;
    while !run.is_looping()
        && let Some(event) = run.next()
    {
        last = Some(event);
    }
    let loss = match run.ending() {
        Some(Ending::Solved) => return Ok(run.steps()),
        Some(Ending::Fell) => Loss::Fell,
        Some(Ending::Ended) => Loss::Ended,
        Some(Ending::OutOfSteps) => Loss::OutOfSteps,
        Some(Ending::EndlessCalls) => Loss::EndlessCalls,
        None => Loss::Loops,
    };
    let (robot, heading, stars) = (run.robot(), run.heading(), run.board().stars());
    let error = Error::from(Cause::Lost { loss, robot, heading, stars });
    Err(match last {
        Some(event) => error.at_step(run.steps(), event),
        None => error,
    })
}
