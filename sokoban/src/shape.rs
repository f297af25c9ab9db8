//! What a level is, however it is turned.

use crate::tile::Tile;
use crate::walk::Walks;
use crate::{Cell, Puzzle};

/// Equal for levels that are turns or reflections of each other, whatever lies outside their floors, and wherever the
/// player starts among the squares that it can walk to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(Vec<[u8; 3]>);

impl Puzzle {
    /// What finds its duplicates.
    ///
    /// ```
    /// use statewise_sokoban::Puzzle;
    ///
    /// let (across, up): (Puzzle, Puzzle) = ("6#|#@-$.#|6#".parse()?, "3#|#.#|#$#|#@#|#-#|3#".parse()?);
    /// assert_eq!(across.shape(), up.shape());
    /// # Ok::<(), statewise_sokoban::Error>(())
    /// ```
    pub fn shape(&self) -> Shape {
        let mut walks = Walks::new(self);
        walks.flood(self, None);
        let describe = |cell: Cell| {
            let traits = [self.is_goal(cell), self.tile(cell).has(Tile::BOX), walks.reaches(cell)];
            [
                cell.x() as u8,
                cell.y() as u8,
                traits.into_iter().fold(0, |bits, it| bits << 1 | u8::from(it)),
            ]
        };
        let mut squares: Vec<_> = self.tiles().find(Tile::FLOOR).map(describe).collect();
        let mut least = Shape::of(&squares);
        // Transposing and mirroring in turn passes through all eight.
        for turn in 1..8 {
            for [x, y, _] in &mut squares {
                (*x, *y) = if turn % 2 == 0 { (*y, *x) } else { (!*x, *y) };
            }
            least = least.min(Shape::of(&squares));
        }
        least
    }
}

impl Shape {
    /// The squares in order, from the corner of their bounding box.
    fn of(squares: &[[u8; 3]]) -> Self {
        let [left, top] = [0, 1].map(|axis| squares.iter().map(|it| it[axis]).min().unwrap_or(0));
        let mut squares: Vec<_> =
            squares.iter().map(|&[x, y, holds]| [x - left, y - top, holds]).collect();
        squares.sort_unstable();
        Self(squares)
    }
}
