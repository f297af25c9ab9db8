//! The record of a game.

mod position;
mod read;
mod record;
mod write;

pub(crate) use position::Position;

use crate::engine::Game;
use crate::error::Error;

/// A whole game: its map, who played, and every reply.
///
/// `FromStr` and `Display` read and write JSON Lines, with a line for each turn. Reading plays the
/// replies through the engine, and refuses a text whose states, ending or scores differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    seed: i64,
    bots: Vec<String>,
    turns: Vec<Turn>,
    /// After the last of `turns`.
    position: Position,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Turn {
    before: Position,
    replies: Vec<Option<String>>,
}

impl Replay {
    /// The largest text that is read: 32 MiB. A game takes about 100 KiB, or 20 MiB if four bots
    /// fill every reply with characters that need escaping.
    pub const MAX_BYTES: usize = 32 << 20;

    /// The seed of the map, for [`Game::new`].
    pub const fn seed(&self) -> i64 {
        self.seed
    }

    /// The names of the bots, by seat.
    pub fn bots(&self) -> &[String] {
        &self.bots
    }

    /// Each turn: the game before it, and the replies by seat, valid or not. A player who is out, or
    /// gave no usable line in time, has none.
    pub fn turns(&self) -> impl ExactSizeIterator<Item = (&Game, &[Option<String>])> {
        self.turns.iter().map(|turn| (&turn.before.game, &turn.replies[..]))
    }

    /// The game after its last turn, which has the ending and the scores.
    pub const fn end(&self) -> &Game {
        &self.position.game
    }

    /// A game of no turns so far.
    pub(crate) fn begin(seed: i64, bots: Vec<String>) -> Result<Self, Error> {
        let position = Position::start(seed, bots.len())?;
        Ok(Self { seed, bots, turns: Vec::new(), position })
    }

    pub(crate) const fn position(&self) -> &Position {
        &self.position
    }

    /// Plays a turn, given a reply or none for each seat.
    pub(crate) fn play(&mut self, replies: Vec<Option<String>>) {
        let before = self.position.clone();
        self.position.play(&replies);
        self.turns.push(Turn { before, replies });
    }
}
