//! The `statewise` command: arguments, files and the terminal. The libraries do the searching.
//!
//! [`batch`] and [`verify`] are written once, on the common interface of `statewise_puzzles`.

#![cfg_attr(not(test), warn(unused_crate_dependencies))]

mod action;
mod answer;
mod atomic_file;
mod batch;
mod collection_file;
mod configuration;
mod console;
mod exit;
mod hint;
mod hypersonic;
mod input;
mod interrupt;
mod machine;
mod parallel;
mod pictures;
mod progress;
mod report;
mod results_file;
mod ricochet;
mod robozzle;
mod search_options;
mod selection;
mod sokoban;
mod units;
mod verify;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use crate::action::Action;
use crate::exit::{Exit, Failure};
use crate::report::Report;
use crate::ricochet::Ricochet;
use crate::robozzle::Robozzle;
use crate::sokoban::Sokoban;

/// Fast solvers for puzzles and games
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Hypersonic
    #[command(subcommand)]
    Hypersonic(hypersonic::Action),
    /// Ricochet Robots
    #[command(subcommand)]
    Ricochet(Action<Ricochet>),
    #[command(subcommand, about = "RoboZZle")]
    Robozzle(Action<Robozzle>),
    /// Sokoban
    #[command(subcommand)]
    Sokoban(Action<Sokoban>),
    /// Sum up and compare the results of runs
    #[command(after_help = report::EXIT_STATUS)]
    Report(Report),
    /// Print a script that completes the arguments in a shell
    Completions { shell: Shell },
}

fn print_completions(shell: Shell) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), env!("CARGO_BIN_NAME"), &mut script);
    console::print(script).map(|_| Exit::Solved)
}

fn main() -> Exit {
    machine::fit_process_limits();
    let result = match Command::parse() {
        Command::Hypersonic(action) => action.run(),
        Command::Ricochet(action) => action.run(),
        Command::Robozzle(action) => action.run(),
        Command::Sokoban(action) => action.run(),
        Command::Report(report) => report.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    result.unwrap_or_else(|failure| {
        console::error(failure);
        Exit::Error
    })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_arguments_are_consistent() {
        super::Command::command().debug_assert();
    }
}
