//! `--from`: a player's unfinished game.

use statewise_core::{Outcome, Status};
use statewise_sokoban::{Error, Position, Puzzle, Solution};

/// The moves that a player has made, of which there is at least one.
pub struct Opening {
    /// With the pushes marked, whatever case they were typed in.
    pub played: Solution,
    /// The position that they lead to, as a level of its own.
    pub reached: Puzzle,
}

impl Opening {
    /// `None` if `lurd` holds no move, since the search then speaks for the whole level.
    pub fn play(puzzle: &Puzzle, lurd: &str) -> Result<Option<Self>, Error> {
        let mut position = Position::new(puzzle);
        position.play(&lurd.parse()?)?;
        let played = position.history();
        Ok((played.moves() > 0).then(|| Self { played, reached: position.to_puzzle() }))
    }

    /// Restates an outcome for the position reached as one for the whole level. The opening may
    /// be wasteful, so neither the proof of optimality nor the bound carries over.
    pub fn complete(&self, rest: Outcome<Solution>) -> Outcome<Solution> {
        let status = if rest.is_optimal() { Status::Solved } else { rest.status };
        let whole = rest.solution.map(|rest| [self.played.steps(), rest.steps()].concat().into());
        Outcome::new(status, whole, None, rest.stats)
    }
}
