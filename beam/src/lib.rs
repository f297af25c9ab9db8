//! Hypersonic, a contest game after Bomberman: the full game on bitboards, a beam-search bot that fits
//! one contest file, and an arena.
//!
//! ```
//! use statewise_beam::{Bot, Game, Limits, SearchBot};
//!
//! let (mut game, mut bot) = (Game::new(7, 2)?, SearchBot::new());
//! while game.ending().is_none() {
//!     // Seat 1 is given no action, and waits.
//!     game.play([bot.act(&game, 0, &Limits::new().nodes(1000))]);
//! }
//! assert!(game.players()[0].score() > game.players()[1].score());
//! # Ok::<(), statewise_beam::Error>(())
//! ```
//!
//! A [`Game`] is a small `Copy` value. Write a [`Bot`] of your own, or give [`SearchBot`] an
//! [`Evaluation`]; [`serve`] joins either to the site's protocol. [`bundle`] gives the built-in bot
//! as one source file, and a [`Replay`] records a game and draws it.
//!
//! # Features
//! - `arena` (default): `Arena`, which plays matches between bots and programs.

#[cfg(feature = "arena")]
mod arena;
mod bot;
mod bundle;
mod engine;
mod error;
mod picture;
mod protocol;
mod replay;

#[cfg(feature = "arena")]
pub use arena::{Arena, Bout, Entrant, Fault, Standing};
pub use bot::{Algorithm, Bot, Evaluation, SearchBot, StandardEvaluation};
pub use bundle::bundle;
pub use engine::{
    Action, Actions, Bomb, Cell, Cells, Ending, FUSE, Forecast, Game, Item, MAX_PLAYERS, Player,
};
pub use error::Error;
pub use protocol::{Reply, serve, thinking_time};
pub use replay::Replay;
pub use statewise_core::{Cancel, Limits, Picture, Stats};
