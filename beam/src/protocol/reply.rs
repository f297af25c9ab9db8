//! A player's line.

use std::str::FromStr;

use crate::engine::{Action, Game};
use crate::error::{Error, excerpt};

/// A reply as the referee reads it: `MOVE x y` or `BOMB x y` in any case, with any 32-bit
/// coordinates, and perhaps a message after them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reply {
    drops: bool,
    x: i32,
    y: i32,
}

impl Reply {
    /// What the referee makes of this reply from `seat`, unless that player is out of the game.
    pub fn action(self, game: &Game, seat: usize) -> Option<Action> {
        Some(Action { drops: self.drops, to: game.step_towards(seat, self.x, self.y)? })
    }

    fn read(line: &str) -> Option<Self> {
        let is_space = |c: char| c.is_ascii_whitespace() || c == '\x0B';
        let (verb, rest) = line.split_once(is_space)?;
        let drops = verb.eq_ignore_ascii_case("BOMB");
        let mut words = rest.split(is_space).filter(|word| !word.is_empty());
        let mut number = || words.next().filter(|word| !word.starts_with('+'))?.parse().ok();
        let reply = Self { drops, x: number()?, y: number()? };
        (drops || verb.eq_ignore_ascii_case("MOVE")).then_some(reply)
    }
}

impl FromStr for Reply {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let refusal = || Error::new(format!("{} is not MOVE x y or BOMB x y", excerpt(line)));
        Self::read(line).ok_or_else(refusal)
    }
}
