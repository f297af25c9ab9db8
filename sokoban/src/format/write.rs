//! Writes levels as XSB, and with their solutions as .sok.
//!
//! Titles and authors go under the board and behind their keys. There no text can be taken for a
//! row, a game or the header of a collection.

use std::fmt::{self, Write};

use super::games::EMPTY_SOLUTION;
use super::symbol;
use crate::{Position, Puzzle, Solution};

/// The steps on one line of a .sok file, as other programs wrap them.
const STEPS_PER_LINE: usize = 70;

impl Puzzle {
    /// The board, its title and author, and a blank line. Join these to make a collection.
    pub fn to_xsb(&self) -> String {
        self.to_sok(&[])
    }

    /// The same as [`to_xsb`](Self::to_xsb), followed by `solutions`.
    pub fn to_sok(&self, solutions: &[Solution]) -> String {
        let mut text = self.to_string();
        // In .sok, the only line between two boards is the title of the second.
        text += match (self.title(), self.author(), solutions) {
            (Some(_), None, []) => "Author:\n\n",
            (None, Some(_), []) => "Title:\n\n",
            _ => "\n",
        };
        text.extend(solutions.iter().map(|solution| format!("{}\n", Game(solution))));
        text
    }
}

impl fmt::Display for Puzzle {
    /// Writes XSB: the board, then the title and the author if there are any.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Drawing(self).fmt(f)?;
        for (key, value) in [("Title", self.title()), ("Author", self.author())] {
            if let Some(value) = value {
                writeln!(f, "{key}: {value}")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    /// Draws the board as it stands, in XSB.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Drawing(self.now()).fmt(f)
    }
}

/// A level's board alone.
pub(super) struct Drawing<'a>(pub(super) &'a Puzzle);

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.0.tiles().rows() {
            let text: String = row.iter().map(|&tile| symbol::of(tile)).collect();
            match text.trim_end() {
                // A blank line would end the board.
                "" => writeln!(f, "-")?,
                text => writeln!(f, "{text}")?,
            }
        }
        Ok(())
    }
}

/// A solution under its heading, which gives its moves and pushes.
pub(super) struct Game<'a>(pub(super) &'a Solution);

impl fmt::Display for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.moves() {
            0 => writeln!(f, "{EMPTY_SOLUTION}")?,
            moves => writeln!(f, "Solution {moves}/{}", self.0.pushes())?,
        }
        for line in self.0.steps().chunks(STEPS_PER_LINE) {
            line.iter().try_for_each(|step| step.fmt(f))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
