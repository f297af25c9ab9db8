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
    const OF_TEXT: [Self; 3] = [Self::AMPERSAND, Self::X_WALLS, Self::ONLY_X_WALLS];

    /// Any other character stays, so that an error can name it.
    pub(super) fn redraw(self, row: &str) -> String {
        row.chars().map(|c| self.usual(c).unwrap_or(c)).collect()
    }

    fn usual(self, symbol: char) -> Option<char> {
        self.0.find(symbol).map(|at| self.1.as_bytes()[at].into())
    }

    fn draws(self, rows: &[Line<'_>], usual: &str) -> bool {
        symbols(rows).filter_map(|c| self.usual(c)).any(|c| usual.contains(c))
    }

    fn mistakes(self, rows: &[Line<'_>]) -> impl Iterator<Item = char> {
        symbols(rows).filter(move |&c| self.usual(c).is_none())
    }

    /// The legend of `rows`, unless it is the usual one. They must draw a player and another piece, with fewer typing
    /// mistakes than rows, and those no usual pieces.
    fn of(rows: &[Line<'_>]) -> Option<Self> {
        Self::OF_TEXT.into_iter().filter(|_| rows.len() >= MIN_ROWS).find(|legend| {
            legend
                .mistakes(rows)
                .zip(1..)
                .all(|(c, nth)| nth < rows.len() && !"#@+$*pPb".contains(c))
                && legend.draws(rows, "@+")
                && legend.draws(rows, "$*.")
        })
    }

    /// Whether `rows` may be the top of a board, so that a blank line under them splits it.
    fn is_begun(rows: &[Line<'_>]) -> bool {
        Self::of(rows).is_none()
            && Self::OF_TEXT.iter().any(|it| it.mistakes(rows).next().is_none())
    }
}

fn symbols(rows: &[Line<'_>]) -> impl Iterator<Item = char> {
    rows.iter().flat_map(|row| row.text.trim_start().chars())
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
            && let Some(row) = lines.next_if(|next| {
                wall(next) == Some(own) || next.text.is_empty() && Legend::is_begun(&rows)
            })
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
