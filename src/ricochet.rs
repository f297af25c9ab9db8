//! `statewise ricochet`.

mod census;
mod convert;
mod generate;
mod hint;
#[cfg(feature = "image")]
mod scan;
mod solve;

use clap::{Args, Subcommand};
use statewise_puzzles::Game;
use statewise_ricochet::Rules;

use crate::action::GameArgs;
use crate::exit::{Exit, Failure};
use crate::input::Setup;

const INPUT_HELP: &str = "A file of puzzles, `-` for standard input, a DriftingDroids game ID or dump, or a link to Cox's solver";

#[derive(Args)]
#[command(mut_arg("input", |input| input.help(INPUT_HELP)))]
pub struct Ricochet {
    #[command(flatten)]
    faces: FaceOptions,

    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Subcommand)]
pub enum Own {
    /// Give just the next move of a shortest solution
    #[command(after_help = crate::hint::EXIT_STATUS)]
    Hint(hint::Hint),
    /// Write the puzzles in INPUT as drawings, game IDs, or links to Cox's solver
    #[command(after_help = convert::EXIT_STATUS)]
    Convert(convert::Convert),
    /// Read a board from a PNG or JPEG screenshot, and print it as a drawing
    #[cfg(feature = "image")]
    #[command(after_help = scan::EXIT_STATUS)]
    Scan(scan::Scan),
    /// Make puzzles of a wanted length on the printed tiles
    #[command(after_help = generate::EXIT_STATUS)]
    Generate(generate::Generate),
    /// Find the fewest moves from every start, for a puzzle's board and target
    #[command(after_help = census::EXIT_STATUS)]
    Table(census::Tabulate),
    /// Count the positions that a puzzle's robots can reach
    #[command(after_help = census::EXIT_STATUS)]
    Explore(census::Explore),
}

impl GameArgs for Ricochet {
    type Solve = solve::SolveOptions;
    type Own = Own;

    fn setup(&self) -> Setup {
        let (mut setup, rules) = (self.faces.setup(), self.rules.get());
        let names: Vec<_> = rules.names().collect();
        setup.rules = Some(if names.is_empty() { "standard".to_owned() } else { names.join(", ") });
        setup.options.ricochet.rules = rules;
        setup
    }

    fn run(own: &Own) -> Result<Exit, Failure> {
        match own {
            Own::Hint(hint) => hint.run(),
            Own::Convert(convert) => convert.run(),
            #[cfg(feature = "image")]
            Own::Scan(scan) => scan.run(),
            Own::Generate(generate) => generate.run(),
            Own::Table(table) => table.run(),
            Own::Explore(explore) => explore.run(),
        }
    }
}

#[derive(Args)]
struct FaceOptions {
    /// In a game ID that does not say, the D faces have mirrors, as in the printed game
    #[arg(long)]
    mirrors: bool,

    /// In a game ID that does not say, the D faces have no mirrors, as in the program that made it
    #[arg(long, conflicts_with = "mirrors")]
    no_mirrors: bool,
}

impl FaceOptions {
    fn setup(&self) -> Setup {
        let mut setup = Setup::new(Game::Ricochet);
        setup.options.ricochet.mirrors = (self.mirrors || self.no_mirrors).then_some(self.mirrors);
        setup
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
struct RuleOptions {
    /// The finishing robot must turn at least once
    #[arg(long)]
    must_ricochet: bool,

    /// No robot may reverse its own last move
    #[arg(long)]
    no_rebound: bool,
}

impl RuleOptions {
    fn get(&self) -> Rules {
        Rules::new().must_ricochet(self.must_ricochet).no_rebound(self.no_rebound)
    }
}
