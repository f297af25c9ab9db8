//! Reading moves. Each is a robot and a direction, among numbers, arrows and punctuation.

use statewise_support::text::{Excerpt, Named};

use super::Move;
use crate::error::Cause;
use crate::{Colour, Direction, Error};

const COMPASS: [&str; 4] = ["north", "east", "south", "west"];
const ARROWS: [&str; 4] = ["↑⇑⇧⬆▲", "→⇒⇨➡▶►", "↓⇓⇩⬇▼", "←⇐⇦⬅◀◄"];
const SILVERS: [&str; 3] = ["black", "grey", "gray"];
const FILLERS: [&str; 4] = ["then", "and", "move", "rebound"];
/// The last asks for an arrow to be drawn as an emoji.
const PUNCTUATION: &str = ",;:.-–>()[]/|\"'`\u{fe0f}";

pub(super) fn read(text: &str) -> Result<Vec<Move>, Error> {
    let mut reader = Reader::default();
    let is_break = |c: char| c.is_whitespace() || c == ';';
    for part in text.split(is_break).filter(|part| !is_cell(part)).flat_map(|part| part.split(','))
    {
        reader.part(part).map_err(|cause| Error::from(cause).at_step(reader.moves.len() + 1))?;
    }
    reader.finish().map_err(|cause| Error::from(cause).at_step(reader.moves.len() + 1))?;
    Ok(reader.moves)
}

/// As in the `(3,4) -> (3,0)` that some programs add.
fn is_cell(part: &str) -> bool {
    let inner = part.strip_prefix('(').and_then(|it| it.strip_suffix(')')?.split_once(','));
    inner.is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
}

#[derive(Default)]
struct Reader<'a> {
    moves: Vec<Move>,
    /// The robot that waits for its direction, and how it was written.
    named: Option<(Colour, &'a str)>,
    /// An arrow before that robot's name.
    arrow: Option<(Direction, &'a str)>,
    /// After `red:`, an `S` or an `R` is one more direction, and no robot.
    is_listing: bool,
    /// Once an arrow has followed its robot, all do.
    arrows_follow: bool,
}

impl<'a> Reader<'a> {
    fn part(&mut self, part: &'a str) -> Result<(), Cause> {
        let mut rest = part;
        while let Some(first) = rest.chars().next() {
            let is_alike =
                |c: char| c.is_alphabetic() == first.is_alphabetic() && c.is_alphanumeric();
            let end = if is_alike(first) {
                rest.find(|c| !is_alike(c)).unwrap_or(rest.len())
            } else {
                first.len_utf8()
            };
            let word;
            (word, rest) = rest.split_at(end);
            if let Some(way) = ARROWS.iter().position(|arrows| arrows.contains(first)) {
                self.arrow(Direction::ALL[way], part)?;
            } else if first.is_numeric() {
                // Any other number might be a count of repeats.
                self.finish()?;
                let is_ordinal =
                    rest.starts_with([')', ':', '.']) || word.parse() == Ok(self.moves.len() + 1);
                is_ordinal.then_some(()).ok_or_else(|| not_a_move(part))?;
            } else if !PUNCTUATION.contains(first) {
                self.word(&word.to_ascii_lowercase(), rest.starts_with(':'), part)?;
            }
        }
        Ok(())
    }

    fn word(&mut self, word: &str, has_colon: bool, part: &'a str) -> Result<(), Cause> {
        let wants_direction = self.named.is_some() || self.is_listing && !has_colon;
        let robot = Colour::from_word(word).or(SILVERS.contains(&word).then_some(Colour::Silver));
        let joined = word
            .split_at_checked(1)
            .and_then(|(robot, way)| Colour::from_word(robot).zip(direction(way)));
        match (robot, direction(word), joined) {
            (robot, Some(way), _) if wants_direction || robot.is_none() && self.arrow.is_none() => {
                self.go(way, part)
            }
            (Some(robot), ..) => self.name(robot, has_colon, part),
            (.., Some((robot, way))) => {
                self.name(robot, false, part).and_then(|()| self.go(way, part))
            }
            _ if FILLERS.contains(&word) => Ok(()),
            _ => Err(not_a_move(part)),
        }
    }

    fn arrow(&mut self, way: Direction, part: &'a str) -> Result<(), Cause> {
        self.arrows_follow |= self.arrow.is_none() && (self.named.is_some() || self.is_listing);
        if self.arrows_follow {
            return self.go(way, part);
        }
        self.finish()?;
        self.arrow = Some((way, part));
        Ok(())
    }

    fn name(&mut self, robot: Colour, is_listing: bool, part: &'a str) -> Result<(), Cause> {
        if self.named.is_some() {
            self.finish()?;
        }
        (self.named, self.is_listing) = (Some((robot, part)), is_listing);
        Ok(())
    }

    /// With no robot named, the last one goes on.
    fn go(&mut self, direction: Direction, part: &str) -> Result<(), Cause> {
        let robot =
            self.named.take().map(|named| named.0).or(self.moves.last().map(|last| last.robot));
        if let Some((arrow, _)) = self.arrow.take().filter(|arrow| arrow.0 != direction) {
            return Err(Cause::ArrowDisagrees { arrow, direction });
        }
        self.moves.push(Move { robot: robot.ok_or_else(|| not_a_move(part))?, direction });
        Ok(())
    }

    /// Ends a move that has only an arrow for its direction.
    fn finish(&mut self) -> Result<(), Cause> {
        match (self.named, self.arrow) {
            (Some(_), Some((way, part))) => self.go(way, part),
            (None, None) => Ok(()),
            (Some((_, part)), None) | (None, Some((_, part))) => Err(not_a_move(part)),
        }
    }
}

fn direction(word: &str) -> Option<Direction> {
    let point = COMPASS.iter().position(|point| *point == word || point[..1] == *word);
    Direction::from_word(word).or(point.map(|point| Direction::ALL[point]))
}

fn not_a_move(part: &str) -> Cause {
    Cause::NotAMove(Excerpt::new(part))
}
