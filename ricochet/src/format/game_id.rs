//! Reads and writes the game IDs of the `DriftingDroids` program, such as `0765+42+2E21BD0F+93`.

use statewise_support::text::{Excerpt, Named};

use crate::error::Cause;
use crate::{Board, Cell, Colour, Error, Puzzle, Target, Tile};

const WILD_DIGIT: u8 = 0xF;

/// The endings by which an ID with a D face says which board it means.
const MIRRORS: &str = "+mirrors";
const NO_MIRRORS: &str = "+no-mirrors";

impl Puzzle {
    /// Reads a game ID of the `DriftingDroids` program, and takes it as the puzzle's name.
    ///
    /// The D faces have mirrors in the printed game and none in that program, so an ID that has
    /// one must end in `+mirrors` or `+no-mirrors`.
    ///
    /// ```
    /// use statewise_ricochet::{Colour, Puzzle};
    ///
    /// let puzzle = Puzzle::from_game_id("0765+42+2E21BD0F+93")?;
    /// assert_eq!(puzzle.target().colour, Some(Colour::Blue));
    /// # Ok::<(), statewise_ricochet::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the ID is malformed or ambiguous, its target is not printed on its tiles, or a robot is
    /// in the centre, on a mirror or on another robot.
    pub fn from_game_id(id: &str) -> Result<Self, Error> {
        read(id, None)
    }

    /// Reads a game ID as the printed game: unless the ID says otherwise, D faces have mirrors.
    ///
    /// # Errors
    /// As for [`Puzzle::from_game_id`].
    pub fn from_game_id_with_mirrors(id: &str) -> Result<Self, Error> {
        read(id, Some(true))
    }

    /// Reads a game ID as `DriftingDroids` plays it: unless the ID says otherwise, D faces have none.
    ///
    /// # Errors
    /// As for [`Puzzle::from_game_id`].
    pub fn from_game_id_without_mirrors(id: &str) -> Result<Self, Error> {
        read(id, Some(false))
    }

    /// The ID that [`Puzzle::from_game_id`] reads as this position, if there is one.
    pub fn game_id(&self) -> Option<String> {
        let tiles = self.board().tiles()?;
        let ending = ending(tiles, self.board());
        let tiles = tiles.map(|tile| format!("{:X}", tile.digit())).concat();
        let hex = |cell: Cell| format!("{:02X}", cell.index());
        let cells: Vec<_> = self.robots().map(|(_, cell)| hex(cell)).collect();
        let colour = self.target().colour.map_or(WILD_DIGIT, |colour| colour as u8);
        let (count, goal) = (cells.len(), hex(self.target().cell));
        let id = format!("{tiles}+{count}{colour:X}+{}+{goal}{ending}", cells.concat());
        // An ID cannot skip a robot, or have a target that is not printed.
        (Self::from_game_id(&id).ok()? == self.clone().with_title(&id)).then_some(id)
    }
}

fn ending(tiles: [Tile; 4], board: &Board) -> &'static str {
    match board.mirrors().next() {
        Some(_) => MIRRORS,
        None if tiles.into_iter().any(Tile::has_mirrors) => NO_MIRRORS,
        None => "",
    }
}

/// `mirrors` is the reading of an ID that names none.
pub(super) fn read(given: &str, mirrors: Option<bool>) -> Result<Puzzle, Error> {
    let given = given.trim();
    let said = [(MIRRORS, true), (NO_MIRRORS, false)].into_iter().find_map(|(ending, mirrors)| {
        let (id, end) = given.split_at_checked(given.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some((id, Some(mirrors)))
    });
    let (id, mirrors) = said.unwrap_or((given, mirrors));
    let mut fields = id.split('+');
    let [Some(tiles), Some(header), Some(robots), Some(goal), None] =
        std::array::from_fn(|_| fields.next())
    else {
        return Err(Cause::IdShape(Excerpt::new(id)).into());
    };

    let tiles = digits(tiles, 4, "tiles")?;
    let tiles = std::array::from_fn(|corner| Tile::ALL[usize::from(tiles[corner])]);
    let header = digits(header, 2, "robot count and target colour")?;
    let count = usize::from(header[0]);
    if !(1..=Colour::ALL.len()).contains(&count) {
        return Err(Cause::IdRobotCount(count).into());
    }
    let colour = target_colour(header[1])?;
    let robots = Colour::ALL.into_iter().zip(cells(robots, count, "robot cells")?);
    let target = Target { cell: cells(goal, 1, "target cell")?[0], colour };

    if !Tile::printed_targets(tiles).any(|(printed, _)| printed == target) {
        let colour = colour.map_or("wild", Colour::name);
        return Err(Cause::IdTargetNotPrinted { colour, cell: target.cell }.into());
    }
    if let Some((robot, cell)) = robots.clone().find(|&(_, cell)| Tile::is_centre(cell)) {
        return Err(Cause::IdRobotInCentre { robot, cell }.into());
    }
    let printed = Board::from_tiles(tiles);
    let board = if mirrors == Some(true) { printed } else { printed.without_mirrors() };
    let ending = ending(tiles, &board);
    let puzzle = Puzzle::new(board, robots, target)?;
    if mirrors.is_none() && !ending.is_empty() {
        return Err(Cause::IdAmbiguous.into());
    }
    Ok(puzzle.with_title(&(id.to_ascii_uppercase() + ending)))
}

fn target_colour(digit: u8) -> Result<Option<Colour>, Cause> {
    match Colour::ALL.get(usize::from(digit)) {
        _ if digit == WILD_DIGIT => Ok(None),
        Some(Colour::Silver) | None => Err(Cause::IdTargetColour(digit)),
        Some(&colour) => Ok(Some(colour)),
    }
}

/// Two digits a cell: the row, then the column.
fn cells(field: &str, count: usize, role: &'static str) -> Result<Vec<Cell>, Cause> {
    let digits = digits(field, 2 * count, role)?;
    Ok(digits.as_chunks().0.iter().map(|[y, x]| Cell::from_index(y << 4 | x)).collect())
}

fn digits(field: &str, count: usize, role: &'static str) -> Result<Vec<u8>, Cause> {
    let values = || field.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
    let malformed = || Cause::IdField { role, count, found: Excerpt::new(field) };
    (field.len() == count).then(values).flatten().ok_or_else(malformed)
}
