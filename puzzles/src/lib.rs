#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

mod advice;
mod answer;
mod entry;
mod error;
mod game;
mod hint;
pub mod memory;
mod next_move;
mod options;
mod puzzle;
mod ricochet;
mod robozzle;
mod sokoban;

pub use advice::{Advice, Help, advise};
pub use answer::{Answer, Merit, Reason, Verdict};
pub use entry::Entry;
pub use error::Error;
pub use game::Game;
pub use hint::{Hint, Standing, hint};
pub use next_move::{NextMove, next_move};
pub use options::{Named, Options, Resources, RicochetOptions, RobozzleOptions, SokobanOptions};
pub use puzzle::Puzzle;
pub use ricochet::{every_target, read_game_id};
pub use robozzle::foreign_link;
pub use sokoban::shorten;
pub use statewise_core::{Cancel, Limits, Progress};
pub use statewise_support::picture::Picture;
