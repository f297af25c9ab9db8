//! The bot as one source file.

use statewise_core::internal::{bundle_crate, bundle_score_drivers, sources};

const FILES: &[(&str, &str)] = sources![
    "error.rs",
    "engine/mod.rs",
    "engine/action.rs",
    "engine/blast.rs",
    "engine/cell.rs",
    "engine/cells.rs",
    "engine/field.rs",
    "engine/forecast.rs",
    "engine/game.rs",
    "engine/map.rs",
    "engine/player.rs",
    "engine/spread.rs",
    "protocol/mod.rs",
    "protocol/reply.rs",
    "protocol/serve.rs",
    "protocol/turn.rs",
    "bot/mod.rs",
    "bot/chase.rs",
    "bot/evaluation.rs",
    "bot/plans.rs",
    "bot/search.rs",
    "bot/tactics.rs",
];

const ROOT: &str = "
    mod bot;
    mod engine;
    mod error;
    mod protocol;
    pub use self::{bot::*, engine::*, error::*, protocol::*};
";

const MAIN: &str = include_str!("../examples/contest.rs");

/// The default [`SearchBot`](crate::SearchBot) as a program in one file, to paste into the site.
///
/// It is made from the sources of this crate and of the core, needs only `std`, and compiles as
/// edition 2021. Its `main` comes first, and is the place to put in an evaluation of your own.
pub fn bundle() -> String {
    let (game, core) = (bundle_crate("statewise_beam", ROOT, FILES), bundle_score_drivers());
    format!(
        "{MAIN}\n// The rest is generated from the Statewise crates (MIT OR Apache-2.0).\n{game}{core}"
    )
}
