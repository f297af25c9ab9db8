//! What the subcommands that help a player share.

use clap::Args;
use serde::Serialize;
use statewise_puzzles::{Error, Puzzle, Reason, Resources};

use crate::answer::{json, remarks};
use crate::console;
use crate::exit::{Exit, Failure};
use crate::input::Setup;
use crate::progress::ProgressDisplay;
use crate::search_options::SearchOptions;

pub const EXIT_STATUS: &str =
    "Exit status: 0 the position can be solved, 1 it is lost or undecided, 2 bad input.";

#[derive(Args)]
#[command(mut_arg("time", |time| time.help("Wall time [default: none]")))]
pub struct HintOptions {
    #[command(flatten)]
    search: SearchOptions,
}

/// A hint, for a person.
pub struct Wording {
    pub text: String,
    pub reason: Option<Reason>,
    pub has_way_on: bool,
}

impl HintOptions {
    /// Prints what `ask` finds for the one puzzle. It is the moves of `--from` that can be at fault.
    pub fn answer<P: Puzzle, H: Serialize>(
        &self,
        setup: &Setup,
        metric: &str,
        ask: impl FnOnce(&P, Resources) -> Result<H, Error>,
        word: impl FnOnce(H) -> Wording,
    ) -> Result<Exit, Failure> {
        let search = &self.search;
        let puzzles = search.input.load(setup, search.only.as_ref())?;
        let ((title, puzzle), progress) =
            (puzzles.single_as()?, ProgressDisplay::new(1, search.json));
        let mut resources = search.resources();
        resources.limits = progress.observe(resources.limits, title, metric);
        let hint = ask(puzzle, resources);
        progress.clear();
        let hint = hint.map_err(|cause| Failure::malformed("--from", cause))?;
        if search.json {
            json::print_line(&hint)?;
        }
        let Wording { text, reason, has_way_on } = word(hint);
        if !search.json {
            let limit =
                reason.map(|reason| format!("The search was {}.\n", remarks::explain(reason)));
            console::print(format!("{text}\n{}", limit.unwrap_or_default()))?;
        }
        Ok(if has_way_on { Exit::Solved } else { Exit::Unsolved })
    }
}
