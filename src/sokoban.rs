//! `statewise sokoban`.

mod duplicates;
mod generate;
mod hint;
mod optimize;
mod review;
mod solve;

use clap::{Args, Subcommand};
use statewise_puzzles::Game;

use crate::action::GameArgs;
use crate::exit::{Exit, Failure};
use crate::input::Setup;

#[derive(Args)]
#[command(mut_arg("input", |input| input.help(
    "A file of levels (.xsb, .sok, .slc, .ssx or Boxoban), or `-` for standard input"
)))]
pub struct Sokoban;

#[derive(Subcommand)]
pub enum Own {
    /// Shorten a solution, or those in INPUT
    #[command(after_help = optimize::EXIT_STATUS)]
    Optimize(optimize::Optimize),
    /// Give the next push of a game, or say where it was lost
    #[command(after_help = crate::hint::EXIT_STATUS)]
    Hint(hint::Hint),
    /// Make new levels, solvable and graded by difficulty
    #[command(after_help = generate::EXIT_STATUS)]
    Generate(generate::Generate),
    /// List the walls, floor and boxes that the levels in INPUT do not need
    #[command(after_help = review::EXIT_STATUS)]
    Review(review::Review),
    /// Find the levels that are the same, turned or mirrored
    #[command(after_help = duplicates::EXIT_STATUS)]
    Duplicates(duplicates::Duplicates),
}

impl GameArgs for Sokoban {
    const HAS_SOLUTIONS: bool = true;
    type Solve = solve::SolveOptions;
    type Own = Own;

    fn setup(&self) -> Setup {
        Setup::new(Game::Sokoban)
    }

    fn run(own: &Own) -> Result<Exit, Failure> {
        match own {
            Own::Optimize(optimize) => optimize.run(),
            Own::Hint(hint) => hint.run(),
            Own::Generate(generate) => generate.run(),
            Own::Review(review) => review.run(),
            Own::Duplicates(duplicates) => duplicates.run(),
        }
    }
}
