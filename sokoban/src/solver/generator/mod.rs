//! New levels, solvable by construction and graded by the solver.

mod room;
mod scramble;

use std::collections::HashSet;
use std::fmt;

use statewise_core::{Budget, Limits, Random, Stop};
use statewise_support::setters;

use super::{Algorithm, Solver};
use crate::error::Cause;
use crate::{Error, Puzzle, Shape, Solution};

const SIDES: std::ops::RangeInclusive<u16> = 5..=28;
const SQUARES_PER_BOX: usize = 4;
/// The efforts at which each grade after the first begins. The last is as far as the solver is asked to go.
const GRADES: [u64; 3] = [100, 1000, 8000];
/// It gives up after so many rooms in a row that give no new level of the right difficulty.
const PATIENCE: u32 = 2000;

/// How hard a level is, by the nodes that [`Algorithm::AStar`] takes to prove its fewest pushes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Under 100.
    Easy,
    /// Under 1,000.
    Medium,
    /// Under 8,000.
    Hard,
    /// More.
    Expert,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// A level that a [`Generator`] has made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The level.
    pub puzzle: Puzzle,
    /// One with the fewest pushes, unless the level is for experts.
    pub solution: Solution,
    /// The nodes that the solver took.
    pub effort: u64,
    /// Their grade.
    pub difficulty: Difficulty,
}

/// An endless series of levels, which is the same for the same seed on every machine. No level is another one turned or
/// mirrored, or with only the player elsewhere.
///
/// ```
/// use statewise_sokoban::{Difficulty, Generator, verify};
///
/// let mut generator = Generator::new(9, 8, 3)?.seed(7).difficulty(Some(Difficulty::Medium));
/// let level = generator.generate().unwrap();
/// assert!(verify(&level.puzzle, &level.solution).is_ok());
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    size: (u16, u16),
    boxes: usize,
    difficulty: Option<Difficulty>,
    seed: u64,
    limits: Limits,
    /// The rooms that have been tried, and the shapes of the levels among them.
    rooms: u64,
    shapes: HashSet<Shape>,
}

impl Generator {
    /// For levels of so many squares, the outer walls included, with so many `boxes`.
    ///
    /// # Errors
    /// Unless each side is 5 to 28, and there is a box and at most one for every four squares within the walls.
    pub fn new(width: u16, height: u16, boxes: usize) -> Result<Self, Error> {
        if !SIDES.contains(&width) || !SIDES.contains(&height) {
            return Err(Cause::GeneratedSize.into());
        }
        let most = usize::from((width - 2) * (height - 2)) / SQUARES_PER_BOX;
        if !(1..=most).contains(&boxes) {
            return Err(Cause::GeneratedBoxes(most).into());
        }
        let (difficulty, seed, limits, rooms, shapes) = Default::default();
        Ok(Self { size: (width, height), boxes, difficulty, seed, limits, rooms, shapes })
    }

    setters! {
        /// Makes only levels of this grade, or by default of any.
        difficulty: Option<Difficulty>,
        /// Picks the series.
        seed: u64,
        /// Sets the limits of making each level. They do not change the series.
        limits: Limits,
    }

    /// The next level.
    ///
    /// # Errors
    /// The limit that was reached, or [`Stop::Exhausted`] if 2,000 rooms in a row gave no new level of that difficulty.
    /// The next call goes on from there.
    pub fn generate(&mut self) -> Result<Generated, Stop> {
        let mut budget = Budget::start(&self.limits);
        for _ in 0..PATIENCE {
            budget.check()?;
            self.rooms += 1;
            let random = &mut Random::new(statewise_core::hash_of(&(self.seed, self.rooms)));
            let level = room::solved_room(self.size, self.boxes, random)
                .and_then(|it| scramble::scramble(&it));
            let Some((puzzle, solution)) = level.filter(|it| self.shapes.insert(it.0.shape()))
            else {
                continue;
            };
            let level = grade(puzzle, solution);
            budget.count(level.effort);
            if self.difficulty.is_none_or(|wanted| wanted == level.difficulty) {
                return Ok(level);
            }
        }
        Err(Stop::Exhausted)
    }
}

fn grade(puzzle: Puzzle, given: Solution) -> Generated {
    let solver = Solver::new().algorithm(Algorithm::AStar).break_ties(false);
    let outcome = solver.limits(Limits::new().nodes(GRADES[GRADES.len() - 1])).solve(&puzzle);
    let (effort, grades) = (
        outcome.stats.nodes,
        [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert],
    );
    let difficulty = grades[GRADES.partition_point(|&least| least <= effort)];
    Generated { puzzle, solution: outcome.solution.unwrap_or(given), effort, difficulty }
}
