//! Hypersonic: the full game on bitboards, a beam-search bot, and an arena.

mod bot;
mod bundle;
mod engine;
mod error;
mod protocol;

pub use bot::{Algorithm, Bot, Evaluation, SearchBot, StandardEvaluation};
pub use bundle::bundle;
pub use engine::{
    Action, Actions, Bomb, Cell, Cells, Ending, FUSE, Forecast, Game, Item, MAX_PLAYERS, Player,
};
pub use error::Error;
pub use protocol::{Reply, serve, thinking_time};
pub use statewise_core::{Cancel, Limits, Stats};
