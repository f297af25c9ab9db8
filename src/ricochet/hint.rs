//! `statewise ricochet hint`: just the next move.

use clap::Args;
use statewise_puzzles::{Standing, next_move};

use super::Ricochet;
use crate::action::GameArgs;
use crate::exit::{Exit, Failure};
use crate::hint::{HintOptions, Wording};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    options: HintOptions,

    /// The moves made so far
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    from: String,

    #[command(flatten)]
    game: Ricochet,
}

impl Hint {
    pub fn run(&self) -> Result<Exit, Failure> {
        let setup = self.game.setup();
        self.options.answer(
            &setup,
            "moves",
            |puzzle, resources| next_move(puzzle, &self.from, &setup.options, resources),
            |it| Wording {
                text: it.text,
                reason: it.reason,
                has_way_on: it.status == Standing::Solvable,
            },
        )
    }
}
