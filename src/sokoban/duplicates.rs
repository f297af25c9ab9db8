//! `statewise sokoban duplicates`: the levels that are the same, however they are turned.

use std::collections::HashMap;

use clap::Args;
use serde_json::json;
use statewise_puzzles::Entry;
use statewise_sokoban::Puzzle;

use super::Sokoban;
use crate::action::GameArgs;
use crate::answer::{Title, json};
use crate::console::{self, Pipe};
use crate::exit::{Exit, Failure};
use crate::input::{Inputs, own_type};

pub const EXIT_STATUS: &str =
    "Exit status: 0 all levels differ, 1 some do not, 2 bad usage or some invalid.";

#[derive(Args)]
pub struct Duplicates {
    #[command(flatten)]
    input: Inputs,

    /// Print one line of JSON for each set of equal levels
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    game: Sokoban,
}

impl Duplicates {
    pub fn run(&self) -> Result<Exit, Failure> {
        let levels = self.input.load(&self.game.setup(), None)?;
        let (mut by_shape, mut exit) = (HashMap::<_, Vec<_>>::new(), Exit::Solved);
        for entry in levels.iter() {
            match entry.puzzle.as_deref() {
                Ok(level) => {
                    by_shape.entry(own_type::<Puzzle>(level).shape()).or_default().push(entry)
                }
                Err(cause) => {
                    console::error(format_args!("{}: {cause}", Title::of(entry)));
                    exit = Exit::Error;
                }
            }
        }
        let mut sets: Vec<_> = by_shape.into_values().filter(|set| set.len() > 1).collect();
        sets.sort_unstable_by_key(|set| set[0].index);
        for set in &sets {
            if self.print(set)? == Pipe::Closed {
                break;
            }
        }
        let repeats: usize = sets.iter().map(|set| set.len() - 1).sum();
        if !self.json {
            console::print(format!(
                "levels that repeat an earlier one: {repeats} of {}\n",
                levels.len()
            ))?;
        }
        Ok(exit.max(if repeats > 0 { Exit::Unsolved } else { Exit::Solved }))
    }

    fn print(&self, set: &[&Entry]) -> Result<Pipe, Failure> {
        if !self.json {
            let titles: Vec<_> = set.iter().map(|entry| Title::of(entry).to_string()).collect();
            return console::print(titles.join(" = ") + "\n");
        }
        let describe = |entry: &&Entry| {
            let (input, position) = entry.origin.as_ref().map(|it| (&*it.0, it.1)).unzip();
            json!({"index": entry.index, "name": entry.name, "input": input, "position": position})
        };
        json::print_line(&json!({"levels": set.iter().map(describe).collect::<Vec<_>>()}))
    }
}
