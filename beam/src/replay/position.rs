//! A game as the referee keeps it.

use crate::engine::{Cell, Cells, Game};
use crate::error::Error;
use crate::protocol::{Reply, TurnInput};

/// A game, and the order in which its loose items appeared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub game: Game,
    /// Oldest first; those of one turn by column, then by row.
    items: Vec<Cell>,
}

impl Position {
    pub fn start(seed: i64, players: usize) -> Result<Self, Error> {
        Ok(Self { game: Game::new(seed, players)?, items: Vec::new() })
    }

    pub fn input(&self) -> TurnInput<'_> {
        TurnInput { game: &self.game, items: &self.items }
    }

    /// Plays a turn. A player whose reply is missing or invalid is put out.
    pub fn play(&mut self, replies: &[Option<String>]) {
        let mut actions = Vec::new();
        for (seat, line) in replies.iter().enumerate() {
            let reply = line.as_ref().and_then(|line| line.parse::<Reply>().ok());
            if reply.is_none() {
                self.game.disqualify(seat);
            }
            actions.push(reply.and_then(|reply| reply.action(&self.game, seat)));
        }
        let old_items = self.game.items();
        self.game.play(actions);
        self.list_items(self.game.items() - old_items);
    }

    fn list_items(&mut self, new: Cells) {
        self.items.retain(|&cell| self.game.items().contains(cell));
        let kept = self.items.len();
        self.items.extend(new.iter());
        self.items[kept..].sort_by_key(|cell| (cell.x(), cell.y()));
    }
}
