//! `statewise ricochet`.

use clap::{Args, ValueEnum};
use serde::Serialize;
use statewise_core::Outcome;
use statewise_ricochet::{Algorithm, Error, Puzzle, Rules, Solution, Solver};

use crate::exit::Failure;
use crate::game::{Details, Entry, Game, Metric, Plan, Resources};
use crate::input::Selected;
use crate::verify::Given;

/// The hexadecimal digits in a game ID with one robot.
const SHORTEST_GAME_ID: usize = 10;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
#[command(mut_arg("input", |input| input.help(
    "A file of drawings, `-` for standard input, or a DriftingDroids game ID"
)))]
pub struct Ricochet {
    /// The finishing robot must turn at least once
    #[arg(long)]
    must_ricochet: bool,

    /// No robot may reverse its own last move
    #[arg(long)]
    no_rebound: bool,
}

#[derive(Args)]
pub struct Strategy {
    /// The search to run
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    algorithm: AlgorithmName,
}

#[derive(Clone, Copy, Default, ValueEnum)]
#[value(rename_all = "lower")]
enum AlgorithmName {
    /// A*: optimal
    #[default]
    AStar,
    /// Breadth-first search: optimal, with no estimate to guide it
    Bfs,
    /// Iterative-deepening A*: optimal, in a cache of bounded size
    IdaStar,
    /// Beam search: may miss the shortest solution
    Beam,
}

impl From<AlgorithmName> for Algorithm {
    fn from(name: AlgorithmName) -> Self {
        match name {
            AlgorithmName::AStar => Self::AStar,
            AlgorithmName::Bfs => Self::Bfs,
            AlgorithmName::IdaStar => Self::IdaStar,
            AlgorithmName::Beam => Self::Beam,
        }
    }
}

impl Ricochet {
    fn rules(&self) -> Rules {
        Rules::new().must_ricochet(self.must_ricochet).no_rebound(self.no_rebound)
    }
}

impl Game for Ricochet {
    type Puzzle = Puzzle;
    type Solution = Solution;
    type Error = Error;
    type Strategy = Strategy;
    type Plan = Search;
    type Claim = Given;

    fn read(bytes: &[u8]) -> Result<Vec<Entry<Self>>, Error> {
        let entries = statewise_ricochet::read_collection(bytes)?.into_iter();
        Ok(entries
            .map(|entry| Entry {
                name: entry.name,
                id: None,
                puzzle: entry.puzzle,
                solutions: Vec::new(),
            })
            .collect())
    }

    fn read_argument(argument: &str) -> Option<Entry<Self>> {
        resembles_game_id(argument).then(|| Entry {
            name: Some(argument.trim().to_owned()),
            id: None,
            puzzle: Puzzle::from_game_id(argument),
            solutions: Vec::new(),
        })
    }

    fn plan(&self, strategy: &Strategy, _: &Selected<'_, Self>) -> Result<Search, Failure> {
        Ok(Search { rules: self.rules(), algorithm: strategy.algorithm.into() })
    }

    fn verify(&self, puzzle: &Puzzle, solution: &Solution) -> Result<String, Error> {
        statewise_ricochet::verify(puzzle, solution, self.rules()).map(|()| "solved".to_owned())
    }

    fn describe_rules(&self) -> Option<String> {
        let names: Vec<_> = self.rules().names().collect();
        Some(if names.is_empty() { "standard".to_owned() } else { names.join(", ") })
    }
}

pub struct Search {
    rules: Rules,
    algorithm: Algorithm,
}

impl Plan<Ricochet> for Search {
    type Details = RulesInForce;

    fn solve(
        &self,
        puzzle: &Puzzle,
        _: &[Result<Solution, Error>],
        resources: Resources,
    ) -> Result<(Outcome<Solution>, RulesInForce), String> {
        let solver = Solver::new()
            .rules(self.rules)
            .algorithm(self.algorithm)
            .threads(resources.threads)
            .limits(resources.limits);
        Ok((solver.solve(puzzle), self.blank_details()))
    }

    fn blank_details(&self) -> RulesInForce {
        RulesInForce { rules: self.rules.names().collect() }
    }

    fn metric(&self) -> Metric {
        Metric::MOVES
    }

    fn length(&self, solution: &Solution) -> usize {
        solution.len()
    }
}

#[derive(Serialize)]
pub struct RulesInForce {
    rules: Vec<&'static str>,
}

impl Details for RulesInForce {}

/// Generous, so that an ID with a typing error, or one whose `+` signs were lost in a URL, gets
/// an error about the ID and not about a missing file.
fn resembles_game_id(argument: &str) -> bool {
    let is_path = argument.contains(['/', '\\']) || argument.trim_end_matches('.').contains('.');
    let digits = argument.chars().filter(char::is_ascii_hexdigit).count();
    let only_digits = argument.chars().all(|c| c.is_ascii_hexdigit() || c == ' ');
    !is_path && (argument.contains('+') || only_digits && digits >= SHORTEST_GAME_ID)
}
