//! The game dumps of `DriftingDroids`: `!DriftingDroids_game!CRC!BASE64!`, with line breaks anywhere after the name.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::cell::MAX_SIDE;
use crate::error::Cause;
use crate::{Board, Cell, Colour, Direction, Error, Puzzle, Target};

pub(super) const NAME: &str = "DriftingDroids_game";
/// The marks after the name: one before the checksum, and one on each side of the data.
const MARKS: usize = 3;
/// That program's largest board takes less, unpacked and as text.
const MAX_BYTES: usize = 64 << 10;
const MAX_CHARS: usize = 8 << 10;
const GOAL_BYTES: usize = 6;
const WILD: u8 = u8::MAX;

/// Whether `line` goes on with the last dump in `text`.
pub(super) fn continues(text: &str, line: &str) -> bool {
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || "+/=".contains(c);
    let last = text.rsplit(NAME).next().unwrap_or_default();
    text.len() < MAX_CHARS
        && last.matches('!').count() < MARKS
        && line.split('!').next().is_some_and(|it| it.chars().all(is_symbol))
        && !line.contains(NAME)
}

pub(super) fn read_all(text: &str) -> impl Iterator<Item = Result<Puzzle, Error>> {
    text.split(NAME).skip(1).map(|rest| read(&unpack(&rest.replace(char::is_whitespace, ""))?))
}

fn unpack(rest: &str) -> Result<Vec<u8>, Cause> {
    let [_, checksum, data, _] = rest.splitn(MARKS + 1, '!').collect::<Vec<_>>()[..] else {
        return Err(Cause::Dump("is cut short: copy it up to its last !"));
    };
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(data.as_bytes())) {
        return Err(Cause::Dump("is altered: its checksum does not match"));
    }
    // The first four bytes give the unpacked length.
    let inflate =
        |packed: Vec<u8>| decompress_to_vec_zlib_with_limit(packed.get(4..)?, MAX_BYTES).ok();
    STANDARD.decode(data).ok().and_then(inflate).ok_or(Cause::Dump("cannot be unpacked"))
}

/// The version, the size, the robots, the tiles, the walls by side, all goals, and the one in play.
fn read(bytes: &[u8]) -> Result<Puzzle, Error> {
    let mut fields = Fields(bytes);
    if fields.take(1)? != [0] {
        return Err(Cause::Dump("is of a later version").into());
    }
    let side = |cells| u8::try_from(cells).ok().filter(|&it| it <= MAX_SIDE);
    let (width, height) = (
        side(fields.number()?).ok_or(Cause::TooWide)?,
        side(fields.number()?).ok_or(Cause::TooTall)?,
    );
    let mut board = Board::new(width, height)?;
    let cells: Vec<Cell> = board.cells().collect();
    let count = usize::from(fields.take(1)?[0]);
    if count > Colour::ALL.len() {
        return Err(Cause::Dump("has more than five robots").into());
    }
    let mut robots = Vec::new();
    for &robot in &Colour::ALL[..count] {
        robots.push((
            robot,
            *cells.get(fields.number()?).ok_or(Cause::Dump("has a robot off its board"))?,
        ));
    }
    fields.take(4)?;
    for side in Direction::ALL {
        let walls =
            cells.iter().zip(fields.take(cells.len())?).filter(|&(_, &is_wall)| is_wall != 0);
        walls.for_each(|(&cell, _)| board.put_wall(cell, side));
    }
    let goals = fields.number()?;
    fields.take(goals.saturating_mul(GOAL_BYTES))?;
    let cell = *cells.get(fields.number()?).ok_or(Cause::Dump("has no target in play"))?;
    let colour = match fields.take(1)?[0] {
        WILD => None,
        robot => Some(
            *Colour::ALL.get(usize::from(robot)).ok_or(Cause::Dump("has a target of no colour"))?,
        ),
    };
    Puzzle::new(board, robots, Target { cell, colour })
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8], Cause> {
        self.0.split_off(..count).ok_or(Cause::Dump("ends before its target"))
    }

    /// Four bytes, the highest first.
    fn number(&mut self) -> Result<usize, Cause> {
        Ok(self.take(4)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }
}
