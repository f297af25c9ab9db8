//! `statewise sokoban hint`: what to do next in a game.

use clap::Args;
use statewise_puzzles::{Standing, hint};

use super::Sokoban;
use crate::action::GameArgs;
use crate::exit::{Exit, Failure};
use crate::hint::{HintOptions, Wording};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    options: HintOptions,

    /// The moves made so far
    #[arg(long, value_name = "LURD", default_value = "", hide_default_value = true)]
    from: String,

    #[command(flatten)]
    game: Sokoban,
}

impl Hint {
    pub fn run(&self) -> Result<Exit, Failure> {
        self.options.answer(
            &self.game.setup(),
            "pushes",
            |level, resources| hint(level, &self.from, resources),
            |it| Wording {
                text: it.text,
                reason: it.reason,
                has_way_on: it.status == Standing::Solvable,
            },
        )
    }
}
