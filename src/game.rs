//! What the command needs from a game.

use std::fmt::Display;
use std::str::FromStr;

use clap::Args;
use serde::Serialize;
use statewise_core::{Limits, Outcome};

/// A game under a choice of rules. Its [`Args`] are the options that `solve` and `verify` share.
pub trait Game: Args {
    type Puzzle;
    /// Read and written in the community's notation.
    type Solution: FromStr<Err: Display> + Display;
    type Error: Display;
    /// The options that only `solve` takes, such as `--algorithm`.
    type Strategy: Args;
    /// What the game adds to a line of JSON.
    type Fields: Serialize;

    /// The puzzles in a file, broken ones included.
    fn read(bytes: &[u8]) -> Result<Vec<Entry<Self>>, Self::Error>;

    /// The puzzle that an argument spells out, if it looks more like that than like a file's name.
    fn read_argument(_argument: &str) -> Option<Entry<Self>> {
        None
    }

    fn solve(
        &self,
        puzzle: &Self::Puzzle,
        strategy: &Self::Strategy,
        resources: Resources,
    ) -> Outcome<Self::Solution>;

    fn verify(&self, puzzle: &Self::Puzzle, solution: &Self::Solution) -> Result<(), Self::Error>;

    /// What `strategy` minimises.
    fn metric(strategy: &Self::Strategy) -> Metric;

    /// The length of `solution` in that metric.
    fn length(solution: &Self::Solution, strategy: &Self::Strategy) -> usize;

    /// The rules in force, for a person.
    fn describe_rules(&self) -> String;

    fn fields(&self, solution: Option<&Self::Solution>) -> Self::Fields;
}

/// One position in a collection.
pub struct Entry<G: Game> {
    pub name: Option<String>,
    pub puzzle: Result<G::Puzzle, G::Error>,
}

/// What the search for one puzzle may use.
pub struct Resources {
    pub limits: Limits,
    pub threads: usize,
    #[expect(dead_code, reason = "no Ricochet Robots search draws random numbers")]
    pub seed: u64,
}

/// The unit of a solution's length.
#[derive(Clone, Copy, Debug)]
pub struct Metric {
    pub singular: &'static str,
    pub plural: &'static str,
}

impl Metric {
    pub const MOVES: Self = Self { singular: "move", plural: "moves" };

    /// As in "1 move" or "24 moves".
    pub fn count(self, length: usize) -> String {
        format!("{length} {}", if length == 1 { self.singular } else { self.plural })
    }
}
