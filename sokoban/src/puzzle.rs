//! A validated start position.

use std::collections::VecDeque;
use std::sync::Arc;

use statewise_support::text::one_line;

use crate::error::Cause;
use crate::tile::{Grid, Tile};
use crate::{Cell, Direction};

/// A level of at most 128x128 squares: one player enclosed by walls, and as many boxes as goals.
///
/// Walls, boxes and goals that the player can never reach are kept, as decoration. A level may
/// start solved, and then the empty [`Solution`](crate::Solution) solves it.
///
/// ```
/// use statewise_sokoban::{Puzzle, Cell};
///
/// let puzzle: Puzzle = "5#|#@$.#|5#".parse()?;
/// assert_eq!(puzzle.player(), Cell::new(1, 1));
/// assert_eq!(puzzle.to_string(), "#####\n#@$.#\n#####\n");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// No floor lies on the edge, so a step from the floor stays on the grid.
    tiles: Grid<Tile>,
    player: Cell,
    title: Option<Label>,
    author: Option<Label>,
}

/// Why some tiles are not a level, and the square to blame if there is one.
pub(crate) struct Flaw {
    pub(crate) cause: Cause,
    pub(crate) cell: Option<Cell>,
}

impl Puzzle {
    pub(crate) fn new(mut tiles: Grid<Tile>) -> Result<Self, Flaw> {
        let player = only_player(&tiles)?;
        check_boxes(&tiles).map_err(|cause| Flaw { cause, cell: None })?;
        mark_floor(&mut tiles, player)?;
        Ok(Self { tiles, player, title: None, author: None })
    }

    /// Sets the title. It is trimmed and kept to one line, and a blank one is no title.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Label::new(title), ..self }
    }

    /// Sets the author, tidied as a title is.
    #[must_use]
    pub fn with_author(self, author: &str) -> Self {
        Self { author: Label::new(author), ..self }
    }

    pub(crate) fn with_labels(self, title: Option<Label>, author: Option<Label>) -> Self {
        Self { title, author, ..self }
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_ref().map(Label::as_str)
    }

    /// Its own author, or else that of the collection from which it was read.
    pub fn author(&self) -> Option<&str> {
        self.author.as_ref().map(Label::as_str)
    }

    /// The number of columns, without blank margins.
    pub const fn width(&self) -> u16 {
        self.tiles.width()
    }

    /// The number of rows, without blank margins.
    pub const fn height(&self) -> u16 {
        self.tiles.height()
    }

    /// Where the player starts.
    pub const fn player(&self) -> Cell {
        self.player
    }

    /// The boxes in reading order, including any outside the floor.
    pub fn boxes(&self) -> impl Iterator<Item = Cell> {
        self.tiles.find(Tile::BOX)
    }

    /// The goals in reading order, including any outside the floor.
    pub fn goals(&self) -> impl Iterator<Item = Cell> {
        self.tiles.find(Tile::GOAL)
    }

    /// Whether the player could walk to `cell` if there were no boxes.
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.tile(cell).has(Tile::FLOOR)
    }

    /// Whether `cell` is a goal.
    pub fn is_goal(&self, cell: Cell) -> bool {
        self.tile(cell).has(Tile::GOAL)
    }

    /// The square beside `cell`, if it is floor.
    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        Some(cell.step(direction)).filter(|&next| self.is_floor(next))
    }

    pub(crate) fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell).unwrap_or(Tile::EMPTY)
    }

    pub(crate) const fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// The level with other things on some squares, if that is one.
    pub(crate) fn changed(&self, changes: &[(Cell, Tile)]) -> Option<Self> {
        let mut tiles = self.tiles.clone();
        self.tiles
            .find(Tile::FLOOR)
            .for_each(|cell| tiles[cell] = tiles[cell].without(Tile::FLOOR));
        for &(cell, tile) in changes {
            tiles[cell] = tile.without(Tile::FLOOR);
        }
        Self::new(tiles).ok()
    }

    /// The floor's boxes on the floor's goals. The player may then stand on one.
    pub(crate) fn with_boxes_on_goals(&self) -> Self {
        let mut end = self.clone();
        for cell in self.tiles.find(Tile::FLOOR) {
            let bare = self.tiles[cell].without(Tile::BOX);
            end.tiles[cell] = if self.is_goal(cell) { bare.with(Tile::BOX) } else { bare };
        }
        end
    }

    pub(crate) fn move_player(&mut self, to: Cell) {
        self.shift(Tile::PLAYER, self.player, to);
        self.player = to;
    }

    pub(crate) fn move_box(&mut self, from: Cell, to: Cell) {
        self.shift(Tile::BOX, from, to);
    }

    fn shift(&mut self, piece: Tile, from: Cell, to: Cell) {
        self.tiles[from] = self.tiles[from].without(piece);
        self.tiles[to] = self.tiles[to].with(piece);
    }
}

fn only_player(tiles: &Grid<Tile>) -> Result<Cell, Flaw> {
    let mut players = tiles.find(Tile::PLAYER);
    match (players.next(), players.next()) {
        (Some(player), None) => Ok(player),
        (None, _) => Err(Flaw { cause: Cause::NoPlayer, cell: None }),
        (_, second) => Err(Flaw { cause: Cause::SecondPlayer, cell: second }),
    }
}

fn check_boxes(tiles: &Grid<Tile>) -> Result<(), Cause> {
    match (tiles.find(Tile::BOX).count(), tiles.find(Tile::GOAL).count()) {
        (0, _) => Err(Cause::NoBoxes),
        (boxes, goals) if boxes != goals => Err(Cause::Unequal { boxes, goals }),
        _ => Ok(()),
    }
}

fn mark_floor(tiles: &mut Grid<Tile>, player: Cell) -> Result<(), Flaw> {
    tiles[player] = tiles[player].with(Tile::FLOOR);
    // Breadth first, so that a leak is found near its gap.
    let mut queue = VecDeque::from([player]);
    while let Some(cell) = queue.pop_front() {
        if tiles.is_edge(cell) {
            return Err(Flaw { cause: Cause::OpenWall, cell: Some(cell) });
        }
        for next in Direction::ALL.map(|direction| cell.step(direction)) {
            if !tiles[next].has(Tile::WALL) && !tiles[next].has(Tile::FLOOR) {
                tiles[next] = tiles[next].with(Tile::FLOOR);
                queue.push_back(next);
            }
        }
    }
    Ok(())
}

/// A title or an author: one trimmed line, not blank. A collection's levels share its author.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(Arc<str>);

impl Label {
    pub(crate) fn new(text: &str) -> Option<Self> {
        one_line(text).map(|line| Self(line.into()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}
