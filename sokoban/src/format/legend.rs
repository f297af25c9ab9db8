//! Boards in other programs' characters, redrawn in the usual ones.

use statewise_support::text::{Line, Lines};

use super::board::MIN_ROWS;
use crate::tile::MAX_SIDE;

/// Characters, and at the same places the usual ones for which they stand.
#[derive(Clone, Copy)]
pub(super) struct Legend(&'static str, &'static str);

impl Legend {
    /// That of `SokoSolve`'s libraries.
    pub(super) const SSX: Self = Self("~#.XO$P*", "-#-$.*@+");
    const AMPERSAND: Self = Self("# -_.BX&%", "# -_.$*@+");
    /// That of the classic levels as they were read out of the first PC game.
    const X_WALLS: Self = Self("X -_.*&@+", "# -_.$*@+");
    const ONLY_X_WALLS: Self = Self("X -_.$*@+", "# -_.$*@+");

    /// Any other character stays, so that an error can name it.
    pub(super) fn redraw(self, row: &str) -> String {
        row.chars().map(|c| self.usual(c).unwrap_or(c)).collect()
    }

    fn usual(self, symbol: char) -> Option<char> {
        self.0.find(symbol).map(|at| self.1.as_bytes()[at].into())
    }

    /// The legend of `rows`, unless it is the usual one. They must draw a player and a goal with at most one typing
    /// mistake, and that no usual piece.
    fn of(rows: &[Line<'_>]) -> Option<Self> {
        let symbols = || rows.iter().flat_map(|row| row.text.trim_start().chars());
        let fits = |legend: &Self| {
            let draws =
                |usual: &str| symbols().filter_map(|c| legend.usual(c)).any(|c| usual.contains(c));
            let mut foreign = symbols().filter(|&c| legend.usual(c).is_none());
            !foreign.next().is_some_and(|c| "#@+$*pPb".contains(c))
                && foreign.next().is_none()
                && draws("@+")
                && draws(".*+")
        };
        [Self::AMPERSAND, Self::X_WALLS, Self::ONLY_X_WALLS]
            .into_iter()
            .find(|it| rows.len() >= MIN_ROWS && fits(it))
    }
}

/// `lines`, with every board in the usual characters.
pub(super) fn redrawn(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    let wall = |line: &Line<'_>| {
        let text = line.text.trim_start();
        ['#', 'X'].into_iter().find(|&wall| text.starts_with(wall))
    };
    let mut lines = lines.peekable();
    let blocks = std::iter::from_fn(move || {
        let mut rows = vec![lines.next()?];
        while let Some(own) = wall(&rows[0]).filter(|_| rows.len() < MAX_SIDE)
            && let Some(row) = lines.next_if(|next| wall(next) == Some(own))
        {
            rows.push(row);
        }
        if let Some(legend) = Legend::of(&rows) {
            for row in &mut rows {
                row.text = legend.redraw(&row.text).into();
            }
        }
        Some(rows)
    });
    blocks.flatten()
}
