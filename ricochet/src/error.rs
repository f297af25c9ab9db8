//! The crate's one error type, and every message that it can carry.

use statewise_support::text::{Excerpt, Line, MAX_PUZZLES, Unreadable};

use crate::cell::MAX_SIDE;
use crate::{Cell, Colour, Direction};

/// Why a board, a puzzle, a text or a solution was refused.
///
/// The message names the cause, after the `line` and `column` or the `step` where there is one.
pub type Error = statewise_support::Error<Cause>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    // Setting up.
    #[error("a board cannot be {width}x{height}: each side is 1 to {MAX_SIDE} cells")]
    BoardSize { width: u8, height: u8 },
    #[error("cell {cell} is off the {width}x{height} board")]
    OffBoard { cell: Cell, width: u8, height: u8 },
    #[error("the border cannot be opened")]
    FixedBorder,
    #[error("{0} is not a tile: write a group 1 to 4 and a face A to D, such as 1A")]
    NotATile(Excerpt),
    #[error("there is a second {0} robot")]
    RepeatedRobot(Colour),
    #[error("the {other} and {robot} robots are both at {cell}")]
    SharedCell { robot: Colour, other: Colour, cell: Cell },
    #[error("the {robot} robot is on the mirror at {cell}")]
    RobotOnMirror { robot: Colour, cell: Cell },
    #[error("the target is on the mirror at {0}")]
    TargetOnMirror(Cell),
    #[error("there are no robots")]
    NoRobots,
    #[error("the target is {0}, but there is no {0} robot")]
    NoFinisher(Colour),
    #[error("the board is not made of four printed tiles, so it has no printed targets")]
    NotTiled,
    #[error("no printed target accepts any of the robots")]
    NoPrintedTarget,
    #[error("the range holds no length to aim at: these rules allow {least} to {most} moves")]
    NoLengthInRange { least: usize, most: usize },

    // Playing.
    #[error("{0} is not a move: write a robot and a direction, as in R-up, red up or rN")]
    NotAMove(Excerpt),
    #[error("the arrow points {arrow}, but the move goes {direction}")]
    ArrowDisagrees { arrow: Direction, direction: Direction },
    #[error("there is no {0} robot")]
    NoSuchRobot(Colour),
    #[error("the {robot} robot at {cell} is blocked that way")]
    Blocked { robot: Colour, cell: Cell },
    #[error("the {0} robot would circle between mirrors for ever")]
    NeverStops(Colour),
    #[error("the {robot} robot would stop on the mirror at {cell}")]
    StopsOnMirror { robot: Colour, cell: Cell },
    #[error("the {0} robot would stop where it began")]
    StopsAtStart(Colour),
    #[error("the {0} robot reverses its previous move, which no-rebound forbids")]
    Rebound(Colour),
    #[error("the {robot} robot ends at {cell}, not on the target at {target}")]
    EndsElsewhere { robot: Colour, cell: Cell, target: Cell },
    #[error("no robot ends on the target at {0}")]
    TargetEmpty(Cell),
    #[error("the {0} robot has not moved along both axes, which must-ricochet demands")]
    NeverTurned(Colour),

    // Reading a file.
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error("the input holds more than {MAX_PUZZLES} puzzles")]
    TooManyPuzzles,
    #[error(
        "no puzzle found: expected a drawing bordered by + - |, a game ID or dump, or a link to Cox's solver"
    )]
    NoPuzzle,
    #[error("expected one puzzle, found {0}")]
    SeveralPuzzles(usize),
    #[error("no drawing or game ID follows this title (a comment starts with #)")]
    EmptyTitle,

    // Reading a drawing.
    #[error("the drawing's {0} border is missing or broken")]
    NoBorder(&'static str),
    #[error("there is a gap in the border")]
    OpenBorder,
    #[error("the board is more than {MAX_SIDE} cells wide")]
    TooWide,
    #[error("the board is more than {MAX_SIDE} cells high")]
    TooTall,
    #[error("the top border is {0} characters wide, but W cells take 2W+1")]
    EvenWidth(usize),
    #[error("the drawing has {0} rows, but H cells take 2H+1")]
    EvenHeight(usize),
    #[error("{0} is inside a drawing, but does not start with | or +")]
    NotARow(Excerpt),
    #[error("this row is {found} characters wide, but the top border is {expected}")]
    RowWidth { found: usize, expected: usize },
    #[error(
        "this row is {found} characters wide instead of {expected}: runs of spaces were collapsed, \
         as pasting into a web page does; copy the drawing from a code block or its source"
    )]
    Collapsed { found: usize, expected: usize },
    #[error("a tab inside a drawing has no fixed width: use spaces")]
    Tab,
    #[error("found {found:?} in place of {expected}")]
    Unexpected { found: char, expected: &'static str },
    #[error(
        "there is no target: draw one of rgbysw, or add `target COLOUR X Y` if a robot is on it"
    )]
    NoTarget,
    #[error("there is already a target, at {0}")]
    SecondTarget(Cell),
    #[error("{0} is not `target COLOUR X Y` or `mirror COLOUR X Y`, with X and Y from 0 to 15")]
    BadNote(Excerpt),
    #[error("no mirror is drawn at {0}")]
    NoMirror(Cell),
    #[error("the mirror at {0} already has a colour")]
    MirrorColouredTwice(Cell),
    #[error("this mirror has no colour: add `mirror COLOUR {} {}` below the drawing", .0.x(), .0.y())]
    UncolouredMirror(Cell),
    #[error("a game ID or a link takes no `target` or `mirror` line")]
    NoteAfterId,

    // Tables.
    #[error("a table cannot be made or used for a board with mirrors")]
    TableWithMirrors,
    #[error("a table cannot be made or used for the wild target")]
    TableWithWildTarget,
    #[error("the table is for another board")]
    TableOfOtherBoard,
    #[error("the table is for the target at {own}, not {wanted}")]
    TableOfOtherTarget { own: Cell, wanted: Cell },
    #[error("the table is for {own} robots, not {wanted}")]
    TableOfOtherRobots { own: usize, wanted: usize },
    #[error("the {robot} robot at {cell} is walled off from the cells that the table covers")]
    OutsideTable { robot: Colour, cell: Cell },
    #[error("this is not a Ricochet Robots table")]
    NotATable,
    #[error("the table is damaged: it contradicts the rules")]
    TableContradictsRules,
    #[error("{0}")]
    TableUnreadable(String),

    // Cox's solver.
    #[error("the link to Cox's solver is cut short: copy the whole address")]
    CoxCut,
    #[error("the link to Cox's solver is altered: {0}")]
    CoxAltered(&'static str),
    #[error(
        "this board of Cox's solver has mirrors, and how it encodes them is not known: draw it, or give its game ID"
    )]
    CoxMirrors,
    #[error("expected {expected}, found {found}")]
    CoxText { expected: &'static str, found: Excerpt },
    #[error("Cox's solver has no known way to say that {0}")]
    CoxLacks(&'static str),

    // Reading a picture.
    #[error("the picture cannot be read: {0}")]
    Image(String),
    #[error(
        "no board of 16 by 16 cells is seen in the picture: it must be whole, upright and seen from above"
    )]
    NoGrid,
    #[error("no robot is seen on the board in the picture")]
    NoRobotSeen,

    // Reading a game ID.
    #[error(
        "a game ID with a D face (a tile digit from C to F) names two boards: for the printed one, with mirrors, \
         end it in +mirrors or pass --mirrors; for that of DriftingDroids, which has none, \
         end it in +no-mirrors or pass --no-mirrors"
    )]
    IdAmbiguous,
    #[error("the game dump {0}")]
    Dump(&'static str),
    #[error("{0} is not a game ID, which has four parts like 0765+42+2E21BD0F+93")]
    IdShape(Excerpt),
    #[error("the game ID needs {count} hexadecimal digits for its {role}, not {found}")]
    IdField { role: &'static str, count: usize, found: Excerpt },
    #[error("the game ID has {0} robots, but a puzzle has 1 to 5")]
    IdRobotCount(usize),
    #[error("the game ID's target colour is {0:X}, but must be 0, 1, 2, 3 or F")]
    IdTargetColour(u8),
    #[error("the game ID's tiles have no {colour} target at {cell}")]
    IdTargetNotPrinted { colour: &'static str, cell: Cell },
    #[error("the game ID puts the {robot} robot in the blocked centre, at {cell}")]
    IdRobotInCentre { robot: Colour, cell: Cell },
}

impl Cause {
    pub(crate) fn at(self, line: &Line<'_>, index: usize) -> Error {
        Error::from(self).at(line, index)
    }
}
