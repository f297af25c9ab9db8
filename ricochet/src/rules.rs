//! The optional rules, and the referee that applies them.

use crate::error::Cause;
use crate::{Colour, Direction, Error, Puzzle, Solution};

/// The optional rules. Both are off by default.
///
/// Both look at the direction in which a move starts, so a turn at a mirror does not count.
///
/// ```
/// use statewise_ricochet::Rules;
///
/// let rules = Rules::new().must_ricochet(true);
/// assert!(rules.names().eq(["must-ricochet"]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) must_ricochet: bool,
    pub(crate) no_rebound: bool,
}

impl Rules {
    /// The plain game.
    pub const fn new() -> Self {
        Self { must_ricochet: false, no_rebound: false }
    }

    /// The robot that finishes must have made a horizontal move and a vertical one.
    #[must_use]
    pub const fn must_ricochet(self, on: bool) -> Self {
        Self { must_ricochet: on, ..self }
    }

    /// No robot may reverse its own previous move, whatever other robots did in between.
    #[must_use]
    pub const fn no_rebound(self, on: bool) -> Self {
        Self { no_rebound: on, ..self }
    }

    /// The rules in force, out of `must-ricochet` and `no-rebound`.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [(self.must_ricochet, "must-ricochet"), (self.no_rebound, "no-rebound")]
            .into_iter()
            .filter_map(|(on, name)| on.then_some(name))
    }
}

/// What the optional rules remember of one robot.
#[derive(Clone, Copy, Default)]
struct History {
    last: Option<Direction>,
    has_turned: bool,
}

impl History {
    fn record(&mut self, direction: Direction) {
        if let Some(last) = self.last.replace(direction) {
            self.has_turned |= last.is_horizontal() != direction.is_horizontal();
        }
    }
}

/// Checks that every move is legal and that the last one leaves the puzzle solved.
///
/// The replay goes cell by cell and shares no tables with the solver. Length is not judged.
///
/// # Errors
/// The first illegal move, with its number in [`Error::step`], or else what is missing at the end.
pub fn verify(puzzle: &Puzzle, solution: &Solution, rules: Rules) -> Result<(), Error> {
    let (position, histories) = replay(puzzle, solution, rules)?;
    let finisher = position.finisher().ok_or_else(|| shortfall(&position))?;
    if rules.must_ricochet && !histories[finisher as usize].has_turned {
        return Err(Cause::NeverTurned(finisher).into());
    }
    Ok(())
}

impl Puzzle {
    /// The position after `moves`, which need not solve the puzzle. It has no title.
    ///
    /// # Errors
    /// The first illegal move, with its number in [`Error::step`].
    pub fn after(&self, moves: &Solution, rules: Rules) -> Result<Self, Error> {
        Ok(replay(self, moves, rules)?.0.with_title(""))
    }
}

fn replay(
    puzzle: &Puzzle,
    moves: &Solution,
    rules: Rules,
) -> Result<(Puzzle, [History; Colour::ALL.len()]), Error> {
    let mut position = puzzle.clone();
    let mut histories = [History::default(); Colour::ALL.len()];
    for (number, &step) in (1..).zip(moves.steps()) {
        let history = &mut histories[step.robot as usize];
        if rules.no_rebound && history.last == Some(step.direction.opposite()) {
            return Err(Error::from(Cause::Rebound(step.robot)).at_move(number, step));
        }
        position.play(step).map_err(|error| error.at_move(number, step))?;
        history.record(step.direction);
    }
    Ok((position, histories))
}

/// Why `position` is not solved.
fn shortfall(position: &Puzzle) -> Cause {
    let target = position.target();
    match position.robots().find(|&(robot, _)| target.colour == Some(robot)) {
        Some((robot, cell)) => Cause::EndsElsewhere { robot, cell, target: target.cell },
        None => Cause::TargetEmpty(target.cell),
    }
}
