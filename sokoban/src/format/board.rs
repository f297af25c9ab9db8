//! Tells board rows from prose, and makes a level of them.

use std::borrow::Cow;

use statewise_support::text::{self, Line};

use super::symbol::{self, ROW_END};
use super::{Quota, doorway};
use crate::error::Cause;
use crate::puzzle::Flaw;
use crate::run_length::{Runs, is_run_syntax};
use crate::tile::{Grid, MAX_SIDE, Tile};
use crate::{Cell, Error, Puzzle};

/// A wall, the player's row and a wall. Fewer rows than this are ornament, not a broken board.
pub(super) const MIN_ROWS: usize = 3;

/// The most characters in a board: the largest level, with room for blank margins.
const MAX_CHARS: usize = 4 * MAX_SIDE * MAX_SIDE;

/// Whether a line, without its indent, is one or more rows of a board.
pub(super) fn is_row(text: &str) -> bool {
    let is_known = |c| symbol::tile(c).is_some() || is_run_syntax(c) || c == ROW_END;
    // A lone `B` or `5B` is likelier a title, as are `#2b` and `#1.`, which end in no wall.
    let is_parked =
        text.len() > 1 && text.starts_with('B') && text.ends_with('B') || text.contains("B|");
    let is_numbered = text.contains(is_run_syntax)
        && !text.contains(ROW_END)
        && text.ends_with(['b', 'p', 'P', '.']);
    text.chars().all(is_known)
        && (is_parked || text.contains(['#', 'W', '*', '-', '_']))
        && !is_numbered
        && text.split(ROW_END).all(is_bounded)
        && Runs::new(text).is_ok()
}

/// Whether a line that is not a row may be one with a typing mistake.
pub(super) fn is_damaged_row(text: &str) -> bool {
    let has_rows = text.contains("#|");
    let is_symbol =
        |&c: &char| "#@+$*. \t-_".contains(c) || has_rows && (c == ROW_END || is_run_syntax(c));
    let is_walled = ['#', 'W'].iter().any(|&wall| text.starts_with(wall) && text.ends_with(wall));
    is_walled
        || text.contains(['#', '@', '$'])
            && 2 * text.chars().filter(is_symbol).count() > text.chars().count()
}

/// Whether lines that make no level were meant as one. A banner has words, and no player or box.
pub(super) fn is_meant_as_board(lines: &[Line<'_>]) -> bool {
    let texts = || lines.iter().map(|line| line.text.trim_start());
    let is_wordless = |text: &str| {
        let is_foreign_letter = |c: char| c.is_alphabetic() && symbol::tile(c).is_none();
        text.split(|c| !is_foreign_letter(c)).all(|letters| letters.chars().nth(2).is_none())
    };
    let has_pieces = |text: &str| {
        text.contains('#') && text.contains(['@', '$', '+'])
            || text.starts_with('W') && text.contains(['p', 'P', 'b', 'B'])
    };
    let has = |symbol| texts().any(|text| text.contains(symbol));
    let rows = texts().filter(|text| is_row(text)).count();
    let is_framed = rows >= MIN_ROWS - 1 && rows < lines.len();
    let has_walls = rows > 0 && lines.len() > 1 || has("#|");
    has_walls && texts().any(|text| has_pieces(text) && is_wordless(text))
        || is_framed && (has("$") || has("#") && has("*") && texts().all(is_wordless))
}

fn is_bounded(row: &str) -> bool {
    row.contains(symbol::is_solid) || row.chars().all(|c| symbol::is_blank(c) || is_run_syntax(c))
}

/// One row, with its run lengths expanded.
struct Row<'a> {
    text: Cow<'a, str>,
    line: &'a Line<'a>,
    /// The characters of the line before the row's own.
    indent: usize,
    /// Whether the row is spelt out in its line, so that a square has a column.
    is_literal: bool,
}

impl Row<'_> {
    fn is_blank(&self) -> bool {
        self.text.chars().all(symbol::is_blank)
    }

    fn margin(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(symbol::is_blank).len()
    }

    fn end(&self) -> usize {
        self.text.trim_end_matches(symbol::is_blank).len()
    }

    fn blame(&self, cause: Cause, index: usize) -> Error {
        cause.at(self.line, self.indent + if self.is_literal { index } else { 0 })
    }
}

/// The rows of a board, from the first that is not blank to the last.
pub(super) struct Board<'a> {
    rows: Vec<Row<'a>>,
}

impl<'a> Board<'a> {
    pub(super) fn new(lines: &'a [Line<'a>], quota: &mut Quota) -> Result<Self, Error> {
        let indent = text::common_indent(lines);
        let mut rows = Vec::with_capacity(lines.len().min(MAX_SIDE));
        let mut room = MAX_CHARS;
        for line in lines {
            let source = line.text.get(indent..).unwrap_or_default();
            check_symbols(source).map_err(|(cause, index)| cause.at(line, indent + index))?;
            let blame = |cause: Cause| cause.at(line, indent);
            let runs = Runs::new(source).map_err(blame)?;
            room = room.checked_sub(runs.len()).ok_or_else(|| blame(Cause::TooLarge))?;
            quota.spend(runs.len())?;
            match runs.expand() {
                Cow::Borrowed(text) if !text.contains(ROW_END) => {
                    rows.push(Row { text: text.into(), line, indent, is_literal: true });
                }
                text => rows.extend(text.split_terminator(ROW_END).map(|text| Row {
                    text: text.to_owned().into(),
                    line,
                    indent,
                    is_literal: false,
                })),
            }
        }
        rows.truncate(rows.iter().rposition(|row| !row.is_blank()).map_or(0, |last| last + 1));
        rows.drain(..rows.iter().take_while(|row| row.is_blank()).count());
        Ok(Self { rows })
    }

    pub(super) fn is_ornament(&self) -> bool {
        self.drawn_rows().count() < MIN_ROWS
    }

    pub(super) fn to_puzzle(&self, quota: &mut Quota) -> Result<Puzzle, Error> {
        let margin = self.drawn_rows().map(Row::margin).min().ok_or(Cause::NoRows)?;
        let tiles = self.tiles(margin, quota)?;
        if let Some(puzzle) = doorway::closed(&tiles) {
            return Ok(puzzle);
        }
        Puzzle::new(tiles).map_err(|Flaw { cause, cell }| match cell {
            Some(cell) => {
                self.rows[usize::from(cell.y())].blame(cause, margin + usize::from(cell.x()))
            }
            None => self.rows[0].blame(cause, margin),
        })
    }

    fn tiles(&self, margin: usize, quota: &mut Quota) -> Result<Grid<Tile>, Error> {
        let mut width = 0;
        for (y, row) in self.rows.iter().enumerate() {
            width = width.max(row.end().saturating_sub(margin));
            if width > MAX_SIDE || y == MAX_SIDE {
                return Err(row.blame(Cause::TooLarge, margin));
            }
            if !is_bounded(&row.text) {
                return Err(row.blame(Cause::RowWithoutWall, row.margin()));
            }
        }
        // The characters are paid for already, but the padding of ragged rows is not.
        let characters = self.rows.iter().map(|row| row.text.len()).sum();
        quota.spend((width * self.rows.len()).saturating_sub(characters))?;

        let mut tiles = Grid::new(width as u16, self.rows.len() as u16, Tile::EMPTY);
        for (row, y) in self.rows.iter().zip(0..) {
            for (symbol, x) in row.text.bytes().skip(margin).take(width).zip(0..) {
                tiles[Cell::new(x, y)] = symbol::tile(symbol.into()).unwrap_or(Tile::EMPTY);
            }
        }
        Ok(tiles)
    }

    fn drawn_rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.rows.iter().filter(|row| !row.is_blank())
    }
}

/// Finds the first character that has no place in a board, and how many come before it.
fn check_symbols(text: &str) -> Result<(), (Cause, usize)> {
    for (index, c) in text.chars().enumerate() {
        match c {
            '\t' => return Err((Cause::Tab, index)),
            _ if symbol::tile(c).is_some() || is_run_syntax(c) || c == ROW_END => {}
            _ => return Err((Cause::NotASymbol(c), index)),
        }
    }
    Ok(())
}
