//! The rules. This module, the protocol and the bot go into the bundle, so they use `std` alone and
//! keep to edition 2021.

mod action;
mod blast;
mod cell;
mod cells;
mod field;
mod forecast;
mod game;
mod map;
mod player;
mod spread;

pub use action::{Action, Actions};
pub use cell::Cell;
pub use cells::Cells;
pub(crate) use field::Field;
pub use field::{Bomb, Item};
pub use forecast::Forecast;
pub use game::{Ending, Game};
pub use player::Player;

/// The most players in a game.
pub const MAX_PLAYERS: usize = 4;
/// A bomb goes off this many turns after it is dropped, unless a blast hits it sooner.
pub const FUSE: usize = 8;
