//! Levels whose player starts in a gap of the outer wall.

use crate::tile::{Grid, MAX_SIDE, Tile};
use crate::{Cell, Direction, Puzzle};

/// The level with a wall behind the player, if the player stands between two walls, there is nothing between the gap
/// and the edge, and the gap is its only fault. At the edge itself, that takes another row or column.
pub(super) fn closed(tiles: &Grid<Tile>) -> Option<Puzzle> {
    let player = tiles.find(Tile::PLAYER).next()?;
    let beyond = |direction| {
        let next = move |&cell: &Cell| {
            Some(cell.step(direction)).filter(|&it| it != cell && tiles.get(it).is_some())
        };
        std::iter::successors(Some(player), next).skip(1).map(|cell| tiles[cell])
    };
    let is_exit = |&way: &Direction| {
        [way.clockwise(), way.clockwise().opposite()]
            .into_iter()
            .all(|side| beyond(side).next() == Some(Tile::WALL))
            && beyond(way).all(|tile| tile == Tile::EMPTY)
    };
    let exit = Direction::ALL.into_iter().find(is_exit)?;

    let grows = |way| u16::from(exit == way && beyond(exit).next().is_none());
    let (left, top) = (grows(Direction::Left), grows(Direction::Up));
    let (width, height) = (
        left + tiles.width() + grows(Direction::Right),
        top + tiles.height() + grows(Direction::Down),
    );
    let mut closed = Grid::new(width, height, Tile::EMPTY);
    for (row, y) in tiles.rows().zip(top..) {
        row.iter().zip(left..).for_each(|(&tile, x)| closed[Cell::new(x, y)] = tile);
    }
    closed[Cell::new(left + player.x(), top + player.y()).step(exit)] = Tile::WALL;
    let has_its_boxes =
        |level: &Puzzle| level.boxes().all(|cell| level.is_floor(cell) || level.is_goal(cell));
    Puzzle::new(closed)
        .ok()
        .filter(|level| usize::from(width.max(height)) <= MAX_SIDE && has_its_boxes(level))
}
