//! `statewise report`: the figures of results files, side by side.

mod by_puzzle;
mod chart;
mod comparison;
mod repeats;
mod run;
mod spreadsheet;
mod summary;

use std::fmt::Display;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use self::comparison::Comparison;
use self::run::Run;
use self::summary::Summary;
use crate::answer::json;
use crate::atomic_file::{AtomicFile, Kind};
use crate::console::{self, Pipe};
use crate::exit::{Exit, Failure};
use crate::input::Input;

pub const EXIT_STATUS: &str = "Exit status: 0 the report is made, 2 bad usage or a bad file.";

#[derive(Args)]
pub struct Report {
    /// Files from --results or --json, or `-` for standard input; the others are compared with the first
    #[arg(value_name = "FILE", required = true)]
    files: Vec<Input>,

    /// Draw the number of puzzles solved against the time that each was given
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Print one line of JSON for each run and each comparison
    #[arg(long)]
    json: bool,

    /// Print a table of the puzzles, with a column for each run
    #[arg(long, conflicts_with = "json")]
    by_puzzle: bool,

    /// Print CSV, with a row for each puzzle of each run
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Report {
    pub fn run(&self) -> Result<Exit, Failure> {
        let plan = |path| AtomicFile::claim(Kind::SVG, path, self.files.iter());
        let picture = self.svg.as_deref().map(plan).transpose()?;
        let mut runs = Vec::new();
        for file in &self.files {
            runs.extend(run::read(file)?);
        }
        picture.map_or(Ok(()), |file| file.write(chart::svg(&runs)))?;
        if self.csv {
            console::print(spreadsheet::csv(&runs).map_err(|cause| Failure::Write(cause.into()))?)?;
        } else if self.by_puzzle {
            console::print(by_puzzle::table(&runs))?;
        } else {
            self.sum_up(&runs)?;
        }
        Ok(Exit::Solved)
    }

    fn sum_up(&self, runs: &[Run]) -> Result<(), Failure> {
        for run in runs {
            self.print(&Summary::new(run))?;
        }
        for (index, run) in runs.iter().enumerate() {
            if run.game.is_none() && runs.len() > 1 {
                let file = &run.file;
                console::note(format_args!("{file}: lines without `puzzle` cannot be compared"));
            } else if let Some(base) = runs[..index].iter().find(|base| base.is_same_game(run)) {
                self.print(&Comparison::new(base, run))?;
            }
        }
        repeats::find(runs).iter().try_for_each(|repeats| self.print(repeats).map(drop))
    }

    fn print(&self, part: &(impl Serialize + Display)) -> Result<Pipe, Failure> {
        if self.json { json::print_line(part) } else { console::print(part.to_string()) }
    }
}
