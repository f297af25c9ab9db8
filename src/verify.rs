//! `statewise GAME verify`: replaying one solution.

use clap::Args;

use crate::console::{self, Escaped};
use crate::exit::{Exit, Failure};
use crate::game::{Entry, Game};
use crate::input::Input;
use crate::report::Title;
use crate::selection;

pub const EXIT_STATUS: &str = "Exit status: 0 it solves the puzzle, 1 it does not, 2 bad input.";

#[derive(Args)]
pub struct VerifyOptions {
    #[command(flatten)]
    input: Input,

    /// The puzzle's position in the input, from 1; not needed if there is only one
    #[arg(long, value_name = "N", value_parser = selection::position)]
    only: Option<usize>,

    /// The solution, as `solve` prints it
    #[arg(long, value_name = "TEXT")]
    solution: String,
}

pub fn run<G: Game>(game: &G, options: &VerifyOptions) -> Result<Exit, Failure> {
    let solution =
        options.solution.parse().map_err(|cause| Failure::malformed("--solution", cause))?;
    let collection = options.input.load::<G>()?;
    let (title, entry) = choose(&collection.entries, options.only)?;
    let puzzle = entry.puzzle.as_ref().map_err(|cause| Failure::malformed(title, cause))?;

    let (finding, exit) = match game.verify(puzzle, &solution) {
        Ok(()) => ("solved".to_owned(), Exit::Solved),
        Err(fault) => (format!("not solved: {fault}"), Exit::Unsolved),
    };
    console::print(format!("rules: {}\n{title}: {}\n", game.describe_rules(), Escaped(&finding)))?;
    Ok(exit)
}

fn choose<G: Game>(
    entries: &[Entry<G>],
    only: Option<usize>,
) -> Result<(Title<'_>, &Entry<G>), Failure> {
    let count = entries.len();
    let index = only.or((count == 1).then_some(1)).ok_or(Failure::Ambiguous { count })?;
    let entry =
        entries.get(index - 1).ok_or(Failure::NoSuchPuzzle { wanted: index, last: count })?;
    Ok((Title { index, name: entry.name.as_deref() }, entry))
}
