//! Moves and lists of them, in the notation `R-up B-left`.

mod spelling;

use std::fmt;
use std::str::FromStr;

use statewise_support::text::Excerpt;

use crate::error::Cause;
use crate::{Colour, Direction, Error};

/// One slide of one robot, written `R-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The robot that moves.
    pub robot: Colour,
    /// The direction in which it starts. Mirrors may turn it on the way.
    pub direction: Direction,
}

impl FromStr for Move {
    type Err = Error;

    /// Reads one move in any spelling that a [`Solution`] takes.
    fn from_str(text: &str) -> Result<Self, Error> {
        match spelling::read(text).as_deref() {
            Ok(&[step]) => Ok(step),
            _ => Err(Cause::NotAMove(Excerpt::new(text)).into()),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.robot.letter(), self.direction)
    }
}

/// A list of moves, written `R-up B-left`. [`verify`](crate::verify) says if it solves a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution {
    moves: Vec<Move>,
}

impl Solution {
    /// The moves, in the order of play.
    pub fn steps(&self) -> &[Move] {
        &self.moves
    }

    /// The number of moves, over all robots.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether there are no moves, as for a puzzle that starts solved.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }
}

impl From<Vec<Move>> for Solution {
    fn from(moves: Vec<Move>) -> Self {
        Self { moves }
    }
}

impl FromStr for Solution {
    type Err = Error;

    /// Reads moves as people and programs write them: `R-up`, `red up`, `rN`, `1) red north` or `red: N E`.
    fn from_str(text: &str) -> Result<Self, Error> {
        spelling::read(text).map(Self::from)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))
    }
}
