//! Places on the board and the ways that the robot can face.

use std::fmt;

pub(crate) const ROWS: u8 = 12;
pub(crate) const COLUMNS: u8 = 16;

/// The number of distinct [`Cell`]s.
pub(crate) const CELLS: usize = ROWS as usize * COLUMNS as usize;

/// A square of the board: (row, column), from (0, 0) at the top left. Cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell, if `row` is below 12 and `column` below 16.
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        if row < ROWS && column < COLUMNS { Some(Self(row * COLUMNS + column)) } else { None }
    }

    /// Every cell, in reading order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..ROWS * COLUMNS).map(Self)
    }

    /// The row, which grows southwards.
    pub const fn row(self) -> u8 {
        self.0 / COLUMNS
    }

    /// The column, which grows eastwards.
    pub const fn column(self) -> u8 {
        self.0 % COLUMNS
    }

    /// The adjacent cell, unless this one is at that edge of the board.
    pub const fn neighbour(self, heading: Direction) -> Option<Self> {
        let (row, column) = (self.row(), self.column());
        match heading {
            Direction::East => Self::at(row, column + 1),
            Direction::South => Self::at(row + 1, column),
            Direction::West => Self::at(row, column.wrapping_sub(1)),
            Direction::North => Self::at(row.wrapping_sub(1), column),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell(row {}, column {})", self.row(), self.column())
    }
}

/// The way that the robot faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
    /// Towards column 0.
    West,
    /// Towards row 0.
    North,
}

impl Direction {
    /// Every heading, clockwise, as the site numbers them.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// A quarter turn anticlockwise.
    #[must_use]
    pub const fn left(self) -> Self {
        self.right().right().right()
    }

    /// A quarter turn clockwise.
    #[must_use]
    pub const fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Reads a point of the compass or a side of the screen, in either case.
    pub(crate) fn from_word(word: &str) -> Option<Self> {
        match word.to_ascii_lowercase().as_str() {
            "east" | "e" | "right" => Some(Self::East),
            "south" | "s" | "down" => Some(Self::South),
            "west" | "w" | "left" => Some(Self::West),
            "north" | "n" | "up" => Some(Self::North),
            _ => None,
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
            Self::North => "north",
        })
    }
}
