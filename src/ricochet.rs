//! `statewise ricochet`.

use clap::{Args, ValueEnum};
use serde::Serialize;
use statewise_core::Outcome;
use statewise_ricochet::{Algorithm, Error, Puzzle, Rules, Solution, Solver};

use crate::game::{Entry, Game, Metric, Resources};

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

#[derive(Serialize)]
pub struct Fields {
    rules: Vec<&'static str>,
}

impl Ricochet {
    fn rules(&self) -> Rules {
        Rules::new().must_ricochet(self.must_ricochet).no_rebound(self.no_rebound)
    }

    fn rule_names(&self) -> Vec<&'static str> {
        self.rules().names().collect()
    }
}

impl Game for Ricochet {
    type Puzzle = Puzzle;
    type Solution = Solution;
    type Error = Error;
    type Strategy = Strategy;
    type Fields = Fields;

    fn read(bytes: &[u8]) -> Result<Vec<Entry<Self>>, Error> {
        let entries = statewise_ricochet::read_collection(bytes)?.into_iter();
        Ok(entries.map(|entry| Entry { name: entry.name, puzzle: entry.puzzle }).collect())
    }

    fn read_argument(argument: &str) -> Option<Entry<Self>> {
        resembles_game_id(argument).then(|| Entry {
            name: Some(argument.trim().to_owned()),
            puzzle: Puzzle::from_game_id(argument),
        })
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        strategy: &Strategy,
        resources: Resources,
    ) -> Outcome<Solution> {
        Solver::new()
            .rules(self.rules())
            .algorithm(strategy.algorithm.into())
            .threads(resources.threads)
            .limits(resources.limits)
            .solve(puzzle)
    }

    fn verify(&self, puzzle: &Puzzle, solution: &Solution) -> Result<(), Error> {
        statewise_ricochet::verify(puzzle, solution, self.rules())
    }

    fn metric(_: &Strategy) -> Metric {
        Metric::MOVES
    }

    fn length(solution: &Solution, _: &Strategy) -> usize {
        solution.len()
    }

    fn describe_rules(&self) -> String {
        let names = self.rule_names();
        if names.is_empty() { "standard".to_owned() } else { names.join(", ") }
    }

    fn fields(&self, _: Option<&Solution>) -> Fields {
        Fields { rules: self.rule_names() }
    }
}

/// Generous, so that an ID with a typing error, or one whose `+` signs were lost in a URL, gets
/// an error about the ID and not about a missing file.
fn resembles_game_id(argument: &str) -> bool {
    let is_path = argument.contains(['/', '\\']) || argument.trim_end_matches('.').contains('.');
    let digits = argument.chars().filter(char::is_ascii_hexdigit).count();
    let only_digits = argument.chars().all(|c| c.is_ascii_hexdigit() || c == ' ');
    !is_path && (argument.contains('+') || only_digits && digits >= SHORTEST_GAME_ID)
}
