//! A hint for a game of Ricochet Robots, as plain values.

use serde::Serialize;
use statewise_ricochet::{Puzzle, Solution, Status};

use crate::answer::Reason;
use crate::error::Error;
use crate::hint::Standing;
use crate::options::{Options, Resources};
use crate::ricochet::solver;

/// The first move of a shortest way on. It gives no later one away.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NextMove {
    /// Of the position after the player's moves.
    pub status: Standing,
    /// As in `R-up`, unless the puzzle is solved or no way on is known.
    #[serde(rename = "move")]
    pub step: Option<String>,
    /// The moves that are left, that one included.
    pub remaining: Option<usize>,
    /// The limit that has ended the search.
    pub reason: Option<Reason>,
    /// All this in sentences.
    pub text: String,
}

/// What to play after the `moves` of a Ricochet Robots puzzle.
///
/// # Errors
/// If the moves cannot be read or played.
pub fn next_move(
    puzzle: &Puzzle,
    moves: &str,
    options: &Options,
    resources: Resources,
) -> Result<NextMove, Error> {
    let rest = solver(&options.ricochet, resources).solve_from(puzzle, &moves.parse()?)?;
    let steps = rest.solution.as_ref().map(Solution::steps);
    let (status, text) = match steps {
        Some([]) => (Standing::Solvable, "The puzzle is solved.".into()),
        Some([first, later @ ..]) => {
            let outlook = match later.len() {
                0 => "That solves the puzzle.".into(),
                1 => "One more move is needed.".into(),
                more => format!("{more} more moves are needed."),
            };
            (Standing::Solvable, format!("Move {} {}. {outlook}", first.robot, first.direction))
        }
        None if rest.status == Status::Unsolvable => {
            (Standing::Lost, "This position has no solution.".into())
        }
        None => (Standing::Unknown, "No way to the target is known yet.".into()),
    };
    Ok(NextMove {
        status,
        step: steps.and_then(<[_]>::first).map(ToString::to_string),
        remaining: steps.map(<[_]>::len),
        reason: rest.stop.map(Reason::from),
        text,
    })
}
