//! Steps and lists of them, in LURD notation.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::error::Cause;
use crate::maxima::MAX_STEPS;
use crate::run_length::Runs;
use crate::{Direction, Error};

/// Marks how far a saved game stands. The steps after it were undone.
pub(crate) const CURRENT_POSITION: char = '*';

/// One step of the player, written `l`, `u`, `r` or `d`, and in capitals if it pushes a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    /// Where the player goes.
    pub direction: Direction,
    /// Whether a box goes ahead of the player.
    pub is_push: bool,
}

impl Step {
    pub(crate) const fn from_letter(letter: char) -> Option<Self> {
        let direction = match letter.to_ascii_lowercase() {
            'u' => Direction::Up,
            'r' => Direction::Right,
            'd' => Direction::Down,
            'l' => Direction::Left,
            _ => return None,
        };
        Some(Self { direction, is_push: letter.is_ascii_uppercase() })
    }

    pub(crate) fn read(letter: char, number: usize) -> Result<Self, Error> {
        Self::from_letter(letter)
            .ok_or_else(|| Error::from(Cause::NotAStep(letter)).at_step(number))
    }

    pub(crate) const fn letter(self) -> char {
        let letter = match self.direction {
            Direction::Up => 'u',
            Direction::Right => 'r',
            Direction::Down => 'd',
            Direction::Left => 'l',
        };
        if self.is_push { letter.to_ascii_uppercase() } else { letter }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(self.letter())
    }
}

/// A list of steps, written `ulDDr`. [`verify`](crate::verify) says if it solves a level.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution {
    steps: Vec<Step>,
}

impl Solution {
    /// The steps, in the order of play.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of steps, pushes included.
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// The same as [`moves`](Self::moves).
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there are no steps, as for a puzzle that starts solved.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The number of steps marked as pushes. [`verify`](crate::verify) marks lower-case ones.
    pub fn pushes(&self) -> usize {
        self.steps.iter().filter(|step| step.is_push).count()
    }
}

impl From<Vec<Step>> for Solution {
    fn from(steps: Vec<Step>) -> Self {
        Self { steps }
    }
}

impl FromStr for Solution {
    type Err = Error;

    /// Reads up to 10,000,000 steps, with run lengths such as `3r2(uL)`, any white space, and the `*` of a saved game,
    /// which makes no difference. [`Puzzle::read_solution`](crate::Puzzle::read_solution) takes reverse mode too.
    fn from_str(text: &str) -> Result<Self, Error> {
        let read = |(letter, number)| Step::read(letter, number);
        expand(text)?.chars().zip(1..).map(read).collect::<Result<Vec<_>, _>>().map(Self::from)
    }
}

/// A letter for each step, and any other symbols as they are.
pub(crate) fn expand(text: &str) -> Result<String, Cause> {
    let letters = text.replace(|c: char| c.is_whitespace() || c == CURRENT_POSITION, "");
    let runs = Runs::new(&letters)?;
    if runs.len() > MAX_STEPS { Err(Cause::TooManySteps) } else { Ok(runs.expand().into_owned()) }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.steps.iter().try_for_each(|step| step.fmt(f))
    }
}
