//! `statewise robozzle finish`, `fix` and `hint`: help with a player's own program.

use clap::Args;
use statewise_puzzles::{Help, Verdict, advise};

use super::Robozzle;
use crate::action::GameArgs;
use crate::exit::{Exit, Failure};
use crate::hint::{HintOptions, Wording};

pub const EXIT_STATUS: &str =
    "Exit status: 0 there is a way to a solution, 1 there is none or none was found, 2 bad input.";

#[derive(Args)]
pub struct Request {
    #[command(flatten)]
    options: HintOptions,

    /// The program so far: the site's string with ?? for a blank, a listing with ?, or a link
    #[arg(long, value_name = "PROGRAM")]
    from: String,

    /// Go on until it is proved that no fewer changes will do
    #[arg(long)]
    fewest: bool,

    #[command(flatten)]
    game: Robozzle,
}

impl Request {
    pub fn run(&self, help: Help) -> Result<Exit, Failure> {
        let mut setup = self.game.setup();
        setup.options.robozzle.shortest = self.fewest;
        self.options.answer(
            &setup,
            "changes",
            |puzzle, resources| advise(puzzle, &self.from, help, &setup.options, resources),
            |it| Wording {
                text: it.program.iter().fold(it.text, |text, program| text + "\n  " + program),
                reason: it.reason,
                has_way_on: it.status == Verdict::Solved,
            },
        )
    }
}
