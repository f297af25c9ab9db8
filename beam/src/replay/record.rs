//! The lines of a replay file. The names and the order of the fields are the format.

use serde::{Deserialize, Serialize};

use super::Position;
use crate::engine::{Bomb, Cell, Game, Player};

/// The version that is written, and the latest that is read.
pub const VERSION: u64 = 1;

/// The first line.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub version: Option<u64>,
    pub seed: i64,
    pub bots: Vec<String>,
}

/// Every other line: a turn has `commands`, and the last line has `end` and `scores`.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commands: Option<Vec<Option<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub end: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scores: Option<Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
pub struct State {
    pub turn: u8,
    pub grid: Vec<String>,
    pub players: Vec<PlayerRecord>,
    pub bombs: Vec<BombRecord>,
    pub items: Vec<ItemRecord>,
    pub idle_turns: u8,
    pub boxless_turns: u8,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    cell: [u8; 2],
    bombs: u8,
    range: u8,
    boxes: u8,
    died: Option<u8>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct BombRecord {
    owner: usize,
    cell: [u8; 2],
    timer: u8,
    range: u8,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ItemRecord {
    cell: [u8; 2],
    kind: u8,
}

impl State {
    pub fn of(position: &Position) -> Self {
        let (game, input) = (&position.game, position.input());
        let item = |&cell| Some(ItemRecord { cell: pair(cell), kind: game.item(cell)? as u8 });
        Self {
            turn: game.turn(),
            grid: (0..Cell::HEIGHT).map(|y| input.row(y)).collect(),
            players: game.players().iter().copied().map(PlayerRecord::from).collect(),
            bombs: game.bombs().map(BombRecord::from).collect(),
            items: input.items.iter().filter_map(item).collect(),
            idle_turns: game.idle_turns(),
            boxless_turns: game.boxless_turns(),
        }
    }
}

impl From<Player> for PlayerRecord {
    fn from(Player { cell, bombs, range, boxes, died }: Player) -> Self {
        Self { cell: pair(cell), bombs, range, boxes, died }
    }
}

impl From<Bomb> for BombRecord {
    fn from(Bomb { owner, cell, timer, range }: Bomb) -> Self {
        Self { owner, cell: pair(cell), timer, range }
    }
}

pub fn scores(game: &Game) -> Vec<u32> {
    game.players().iter().map(Player::score).collect()
}

fn pair(cell: Cell) -> [u8; 2] {
    [cell.x(), cell.y()]
}
