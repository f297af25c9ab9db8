//! A validated start position.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::error::Cause;
use crate::tile::{Grid, Tile};
use crate::{Direction, Square};

/// A level of at most 128x128 squares: one player enclosed by walls, and as many boxes as goals.
///
/// Walls, boxes and goals that the player can never reach are kept, as decoration. A level may
/// start solved, and then the empty [`Solution`](crate::Solution) solves it.
///
/// ```
/// use statewise_sokoban::{Level, Square};
///
/// let level: Level = "5#|#@$.#|5#".parse()?;
/// assert_eq!(level.player(), Square::new(1, 1));
/// assert_eq!(level.to_string(), "#####\n#@$.#\n#####\n");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Level {
    /// No floor lies on the edge, so a step from the floor stays on the grid.
    tiles: Grid<Tile>,
    player: Square,
    title: Option<Label>,
    author: Option<Label>,
}

/// Why some tiles are not a level, and the square to blame if there is one.
pub(crate) struct Flaw {
    pub(crate) cause: Cause,
    pub(crate) square: Option<Square>,
}

impl Level {
    pub(crate) fn new(mut tiles: Grid<Tile>) -> Result<Self, Flaw> {
        let player = only_player(&tiles)?;
        check_boxes(&tiles).map_err(|cause| Flaw { cause, square: None })?;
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
    pub const fn player(&self) -> Square {
        self.player
    }

    /// The boxes in reading order, including any outside the floor.
    pub fn boxes(&self) -> impl Iterator<Item = Square> {
        self.tiles.find(Tile::BOX)
    }

    /// The goals in reading order, including any outside the floor.
    pub fn goals(&self) -> impl Iterator<Item = Square> {
        self.tiles.find(Tile::GOAL)
    }

    /// Whether the player could walk to `square` if there were no boxes.
    pub fn is_floor(&self, square: Square) -> bool {
        self.tile(square).has(Tile::FLOOR)
    }

    /// Whether `square` is a goal.
    pub fn is_goal(&self, square: Square) -> bool {
        self.tile(square).has(Tile::GOAL)
    }

    /// The square beside `square`, if it is floor.
    pub fn neighbour(&self, square: Square, direction: Direction) -> Option<Square> {
        Some(square.step(direction)).filter(|&next| self.is_floor(next))
    }

    pub(crate) fn tile(&self, square: Square) -> Tile {
        self.tiles.get(square).unwrap_or(Tile::EMPTY)
    }

    pub(crate) const fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub(crate) fn move_player(&mut self, to: Square) {
        self.shift(Tile::PLAYER, self.player, to);
        self.player = to;
    }

    pub(crate) fn move_box(&mut self, from: Square, to: Square) {
        self.shift(Tile::BOX, from, to);
    }

    fn shift(&mut self, piece: Tile, from: Square, to: Square) {
        self.tiles[from] = self.tiles[from].without(piece);
        self.tiles[to] = self.tiles[to].with(piece);
    }
}

fn only_player(tiles: &Grid<Tile>) -> Result<Square, Flaw> {
    let mut players = tiles.find(Tile::PLAYER);
    match (players.next(), players.next()) {
        (Some(player), None) => Ok(player),
        (None, _) => Err(Flaw { cause: Cause::NoPlayer, square: None }),
        (_, second) => Err(Flaw { cause: Cause::SecondPlayer, square: second }),
    }
}

fn check_boxes(tiles: &Grid<Tile>) -> Result<(), Cause> {
    match (tiles.find(Tile::BOX).count(), tiles.find(Tile::GOAL).count()) {
        (0, _) => Err(Cause::NoBoxes),
        (boxes, goals) if boxes != goals => Err(Cause::Unequal { boxes, goals }),
        _ => Ok(()),
    }
}

fn mark_floor(tiles: &mut Grid<Tile>, player: Square) -> Result<(), Flaw> {
    tiles[player] = tiles[player].with(Tile::FLOOR);
    // Breadth first, so that a leak is found near its gap.
    let mut queue = VecDeque::from([player]);
    while let Some(square) = queue.pop_front() {
        if tiles.is_edge(square) {
            return Err(Flaw { cause: Cause::OpenWall, square: Some(square) });
        }
        for next in Direction::ALL.map(|direction| square.step(direction)) {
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
        let line = text.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
        Some(line.trim()).filter(|line| !line.is_empty()).map(|line| Self(line.into()))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}
