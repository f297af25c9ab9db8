//! Boxes that start on goals and can never move, which are as good as walls.

use std::borrow::Cow;

use crate::tile::{Grid, Tile};
use crate::{Direction, Puzzle};

/// The tables of a level grow with its boxes times its squares. Fewer boxes than this add little to them, and stay
/// boxes so that a deadlock can be blamed on them.
const MIN_BOXES: usize = 32;

/// `puzzle` with walls for its parked boxes, in time that is linear in the board. It has the same solutions.
pub(super) fn as_walls(puzzle: &Puzzle) -> Cow<'_, Puzzle> {
    let on_goals = || puzzle.tiles().find(Tile::BOX.with(Tile::GOAL).with(Tile::FLOOR));
    let mut doubtful: Vec<_> = on_goals().collect();
    if doubtful.len() < MIN_BOXES {
        return Cow::Borrowed(puzzle);
    }
    let mut is_parked = Grid::new(puzzle.width(), puzzle.height(), false);
    on_goals().for_each(|cell| is_parked[cell] = true);
    while let Some(cell) = doubtful.pop() {
        let is_open = |side| puzzle.neighbour(cell, side).is_some_and(|it| !is_parked[it]);
        let can_move = [Direction::Up, Direction::Right]
            .into_iter()
            .any(|way| is_open(way) && is_open(way.opposite()));
        if is_parked[cell] && can_move {
            is_parked[cell] = false;
            doubtful.extend(
                Direction::ALL.map(|side| cell.step(side)).into_iter().filter(|&it| is_parked[it]),
            );
        }
    }
    // One stays, since a level needs a box.
    let walls: Vec<_> =
        on_goals().filter(|&cell| is_parked[cell]).skip(1).map(|cell| (cell, Tile::WALL)).collect();
    let changed = (walls.len() + 1 >= MIN_BOXES).then(|| puzzle.changed(&walls)).flatten();
    changed.map_or(Cow::Borrowed(puzzle), Cow::Owned)
}
