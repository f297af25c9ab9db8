//! The rules of play: a position that steps, pushes and undoes, and the check of a solution.

use crate::error::Cause;
use crate::tile::Tile;
use crate::walk::Walks;
use crate::{Cell, Direction, Error, Puzzle, Solution, Step};

/// One box moved by one square, wherever the player has to walk first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Push {
    /// Where the box stands.
    pub cell: Cell,
    /// Where it goes.
    pub direction: Direction,
}

impl Push {
    /// Where the player stands to make it.
    const fn stance(self) -> Cell {
        self.cell.step(self.direction.opposite())
    }
}

/// A game in progress. Whatever it refuses leaves it unchanged.
///
/// ```
/// use statewise_sokoban::{Direction, Position};
///
/// let mut position = Position::new(&"7#|#@-$-.#|7#".parse()?);
/// position.push(position.legal_pushes()[0])?;
/// position.step(Direction::Right)?;
/// assert!(position.is_solved());
/// assert_eq!(position.history().to_string(), "rRR");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    now: Puzzle,
    history: Vec<Step>,
    walks: Walks,
}

impl Position {
    /// The start of `puzzle`.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { now: puzzle.clone(), history: Vec::new(), walks: Walks::new(puzzle) }
    }

    /// Where the player stands.
    pub const fn player(&self) -> Cell {
        self.now.player()
    }

    /// The boxes in reading order, including any outside the floor.
    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.now.boxes()
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.strays().next().is_none()
    }

    /// The steps from the start to here, with their pushes marked.
    pub fn history(&self) -> Solution {
        self.history.clone().into()
    }

    /// A level that starts from here, with the same title and author.
    pub fn to_puzzle(&self) -> Puzzle {
        self.now.clone()
    }

    /// Moves the player by one square, pushing the box that is there.
    ///
    /// # Errors
    /// If a wall is in the way, or the box cannot move.
    pub fn step(&mut self, direction: Direction) -> Result<Step, Error> {
        let step = self.plan(direction)?;
        self.make(step);
        Ok(step)
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.history.pop()?;
        let player = self.player();
        if step.is_push {
            self.now.move_box(player.step(step.direction), player);
        }
        self.now.move_player(player.step(step.direction.opposite()));
        Some(step)
    }

    /// Plays `steps`, which need not finish the level. Their case counts as in [`verify`].
    ///
    /// # Errors
    /// Names the first bad step, counted from the start of `steps`.
    pub fn play(&mut self, steps: &Solution) -> Result<(), Error> {
        let marks_pushes = steps.pushes() > 0;
        for (played, &written) in steps.steps().iter().enumerate() {
            match self.plan_written(written, marks_pushes) {
                Ok(step) => self.make(step),
                Err(cause) => {
                    for _ in 0..played {
                        self.undo();
                    }
                    return Err(Error::from(cause).at_move(played + 1, written));
                }
            }
        }
        Ok(())
    }

    /// Every push to which the player can walk, in order. Some may lose the game.
    pub fn legal_pushes(&self) -> Vec<Push> {
        let mut walks = Walks::new(&self.now);
        walks.flood(&self.now, None);
        self.boxes()
            .flat_map(|cell| Direction::ALL.map(|direction| Push { cell, direction }))
            .filter(|&push| self.check_room(push).is_ok() && walks.reaches(push.stance()))
            .collect()
    }

    /// Walks to the box by a shortest way, and pushes it.
    ///
    /// # Errors
    /// If there is no box there, it cannot move, or the player cannot get behind it.
    pub fn push(&mut self, push: Push) -> Result<(), Error> {
        if !self.now.tile(push.cell).has(Tile::BOX) {
            return Err(Cause::NoBox(push.cell).into());
        }
        self.check_room(push)?;
        self.walk_to(push.stance())?;
        self.make(Step { direction: push.direction, is_push: true });
        Ok(())
    }

    pub(crate) fn walk_to(&mut self, cell: Cell) -> Result<(), Cause> {
        if !self.now.is_floor(cell) {
            return Err(Cause::OutOfReach(cell));
        }
        self.walks.flood(&self.now, Some(cell));
        if !self.walks.reaches(cell) {
            return Err(Cause::OutOfReach(cell));
        }
        let start = self.history.len();
        let walk = self.walks.back_from(cell).map(|direction| Step { direction, is_push: false });
        self.history.extend(walk);
        self.history[start..].reverse();
        self.now.move_player(cell);
        Ok(())
    }

    /// The step that `direction` would be, if it is legal.
    fn plan(&self, direction: Direction) -> Result<Step, Cause> {
        let player = self.player();
        let cell = self.now.neighbour(player, direction).ok_or(Cause::Wall(player))?;
        let is_push = self.now.tile(cell).has(Tile::BOX);
        if is_push {
            self.check_room(Push { cell, direction })?;
        }
        Ok(Step { direction, is_push })
    }

    fn plan_written(&self, written: Step, marks_pushes: bool) -> Result<Step, Cause> {
        match self.plan(written.direction)? {
            step if step == written || !marks_pushes => Ok(step),
            step if step.is_push => Err(Cause::UnmarkedPush),
            _ => Err(Cause::NothingPushed),
        }
    }

    fn check_room(&self, Push { cell, direction }: Push) -> Result<(), Cause> {
        if self.now.is_floor(cell) && self.now.tile(cell.step(direction)).is_free() {
            Ok(())
        } else {
            Err(Cause::Blocked(cell))
        }
    }

    pub(crate) fn make(&mut self, step: Step) {
        let cell = self.player().step(step.direction);
        if step.is_push {
            self.now.move_box(cell, cell.step(step.direction));
        }
        self.now.move_player(cell);
        self.history.push(step);
    }

    pub(crate) const fn now(&self) -> &Puzzle {
        &self.now
    }

    fn strays(&self) -> impl Iterator<Item = Cell> {
        self.boxes().filter(|&cell| !self.now.is_goal(cell))
    }
}

/// Replays `solution` by the plain rules, and returns it with its pushes marked.
///
/// A solution with no capital at all is read as lower-case LURD, as some programs write it.
/// Otherwise the capitals must be exactly the pushes.
///
/// # Errors
/// Names the first bad step, or else a box that ends off the goals.
pub fn verify(puzzle: &Puzzle, solution: &Solution) -> Result<Solution, Error> {
    let mut position = Position::new(puzzle);
    position.play(solution)?;
    if let Some(first) = position.strays().next() {
        return Err(Cause::Unfinished { first, count: position.strays().count() }.into());
    }
    Ok(position.history.into())
}
