//! The crate's one error type, and every message that it can carry.

use statewise_support::text::{Line, Unreadable};

use crate::Cell;
use crate::maxima::{MAX_CONTENT, MAX_HELD_LINES, MAX_LEVELS, MAX_LINES, MAX_NESTING, MAX_STEPS};
use crate::tile::MAX_SIDE;

/// Why a level, a text, a step or a solution was refused.
///
/// The message names the cause, after the `line` and `column` or the `step` where there is one.
pub type Error = statewise_support::Error<Cause>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    // Setting up.
    #[error("there is no player")]
    NoPlayer,
    #[error("there is a second player")]
    SecondPlayer,
    #[error("there are no boxes")]
    NoBoxes,
    #[error("the numbers of boxes ({boxes}) and goals ({goals}) differ")]
    Unequal { boxes: usize, goals: usize },
    #[error("the wall is open: the player can walk out here")]
    OpenWall,

    // Playing.
    #[error("{0:?} is not a step: write l, u, r or d, in capitals for a push")]
    NotAStep(char),
    #[error("the solution has more than {MAX_STEPS} steps")]
    TooManySteps,
    #[error("the player at {0} walks into a wall")]
    Wall(Cell),
    #[error("the box at {0} is blocked that way")]
    Blocked(Cell),
    #[error("this step pushes a box, but is not a capital")]
    UnmarkedPush,
    #[error("this step is a capital, but pushes nothing")]
    NothingPushed,
    #[error("there is no box at {0}")]
    NoBox(Cell),
    #[error("the player cannot walk to {0}")]
    OutOfReach(Cell),
    #[error("the level is not solved: the box at {first} ends off the goals ({count} in all)")]
    Unfinished { first: Cell, count: usize },

    // Playing in reverse.
    #[error("a jump comes after a pull")]
    LateJump,
    #[error("the jump ends at {0}, which is not free floor")]
    BadLanding(Cell),
    #[error("the player at {0} is blocked that way")]
    NoRoom(Cell),
    #[error("the game in reverse leaves a box at {0}, where none starts")]
    NotBack(Cell),

    // Generating.
    #[error("a level to generate has 5 to 28 squares a side, its outer walls included")]
    GeneratedSize,
    #[error("a level of that size is generated with 1 to {0} boxes")]
    GeneratedBoxes(usize),

    // Reading a file.
    #[error("{0}")]
    Unreadable(Unreadable),
    #[error(
        "the input has more than {MAX_LINES} lines, or {MAX_HELD_LINES} of XML or around its boards"
    )]
    TooManyLines,
    #[error("the input holds more than {MAX_LEVELS} levels")]
    TooManyLevels,
    #[error("the input expands to more than {MAX_CONTENT} squares and steps")]
    TooMuchContent,
    #[error("no level found: expected three or more adjacent rows of # @ + $ * . and spaces")]
    NoLevel,
    #[error("expected one level, found {0}")]
    SeveralLevels(usize),
    #[error("the XML is broken: {0}")]
    Xml(String),

    // Reading a board.
    #[error("the level is larger than {MAX_SIDE}x{MAX_SIDE} squares")]
    TooLarge,
    #[error("the level has no rows")]
    NoRows,
    #[error("{0:?} is not one of # @ + $ * . or a space")]
    NotASymbol(char),
    #[error("a tab inside a board has no fixed width: use spaces")]
    Tab,
    #[error("this row has no wall")]
    RowWithoutWall,
    #[error("this line splits a board in two")]
    SplitBoard,

    // Reading run lengths.
    #[error("a run length is zero, or has nothing after it to repeat")]
    BadCount,
    #[error("the brackets do not match")]
    Brackets,
    #[error("the brackets are nested more than {MAX_NESTING} deep")]
    TooDeep,
}

impl Cause {
    pub(crate) fn at(self, line: &Line<'_>, index: usize) -> Error {
        Error::from(self).at(line, index)
    }
}
