//! What a square holds, and a rectangle of such squares.

use std::ops::{Index, IndexMut};

use crate::Cell;

/// The most columns, and the most rows, that a level can have.
pub(crate) const MAX_SIDE: usize = 128;

/// The contents of a square, as a set of flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile(u8);

impl Tile {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const WALL: Self = Self(1);
    pub(crate) const GOAL: Self = Self(1 << 1);
    pub(crate) const BOX: Self = Self(1 << 2);
    pub(crate) const PLAYER: Self = Self(1 << 3);
    /// The player could walk here if there were no boxes.
    pub(crate) const FLOOR: Self = Self(1 << 4);

    pub(crate) const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 == flags.0
    }

    pub(crate) const fn with(self, flags: Self) -> Self {
        Self(self.0 | flags.0)
    }

    pub(crate) const fn without(self, flags: Self) -> Self {
        Self(self.0 & !flags.0)
    }

    /// Whether the player or a box could move here now.
    pub(crate) const fn is_free(self) -> bool {
        self.has(Self::FLOOR) && !self.has(Self::BOX)
    }
}

/// A value for each square of a rectangle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid<T> {
    width: u16,
    height: u16,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub(crate) fn new(width: u16, height: u16, value: T) -> Self {
        Self { width, height, values: vec![value; usize::from(width) * usize::from(height)] }
    }

    pub(crate) const fn width(&self) -> u16 {
        self.width
    }

    pub(crate) const fn height(&self) -> u16 {
        self.height
    }

    pub(crate) fn get(&self, cell: Cell) -> Option<T> {
        (cell.x() < self.width && cell.y() < self.height).then(|| self[cell])
    }

    pub(crate) fn is_edge(&self, cell: Cell) -> bool {
        [0, self.width - 1].contains(&cell.x()) || [0, self.height - 1].contains(&cell.y())
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.width.into())
    }

    fn offset(&self, cell: Cell) -> usize {
        usize::from(cell.y()) * usize::from(self.width) + usize::from(cell.x())
    }
}

impl Grid<Tile> {
    /// The squares that have `flags`, in reading order.
    pub(crate) fn find(&self, flags: Tile) -> impl Iterator<Item = Cell> {
        self.rows().zip(0..).flat_map(move |(row, y)| {
            let found = row.iter().zip(0..).filter(move |(tile, _)| tile.has(flags));
            found.map(move |(_, x)| Cell::new(x, y))
        })
    }
}

impl<T: Copy> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[self.offset(cell)]
    }
}

impl<T: Copy> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        let offset = self.offset(cell);
        &mut self.values[offset]
    }
}
