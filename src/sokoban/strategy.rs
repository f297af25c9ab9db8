//! The options of `statewise sokoban solve`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use statewise_sokoban::{Algorithm, Objective, Solution, Solver};

use crate::exit::Failure;
use crate::game::Metric;

#[derive(Args)]
pub struct Strategy {
    /// What to minimise
    #[arg(long, value_name = "UNIT", value_enum, default_value_t, ignore_case = true)]
    optimal: Optimum,

    /// Spend what is left of the limits on shortening a solution that is not proved optimal
    #[arg(long, value_name = "UNIT", value_enum, ignore_case = true, conflicts_with = "optimal")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "pushes")]
    optimize: Option<Optimum>,

    /// The search to run
    #[arg(long, value_name = "NAME", value_enum, default_value_t, ignore_case = true)]
    algorithm: AlgorithmName,

    /// Play these moves first, and solve on from there; for one level only
    #[arg(long, value_name = "LURD")]
    pub from: Option<String>,

    /// Write the levels and their solutions as .sok, or the levels alone to a .xsb or .txt file
    #[arg(long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Show how many positions were generated, repeated and pruned; --json always does
    #[arg(long)]
    pub stats: bool,
}

impl Strategy {
    /// What the solver minimises, and the report counts.
    pub fn unit(&self) -> Optimum {
        self.optimize.unwrap_or(self.optimal)
    }

    pub fn solver(&self) -> Result<Solver, Failure> {
        if self.optimal == Optimum::Moves && self.algorithm != AlgorithmName::AStar {
            return Err(Failure::Usage(
                "--optimal moves needs --algorithm astar: bfs and bidirectional count pushes",
            ));
        }
        let solver = Solver::new().objective(self.unit().into()).algorithm(self.algorithm.into());
        Ok(solver.optimize(self.optimize.is_some()))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Optimum {
    /// The fewest pushes, in any number of moves
    #[default]
    Pushes,
    /// The fewest moves, of which any number are pushes
    Moves,
}

impl Optimum {
    pub fn metric(self) -> Metric {
        match self {
            Self::Pushes => Metric { singular: "push", plural: "pushes", optimal: "push-optimal" },
            Self::Moves => Metric { optimal: "move-optimal", ..Metric::MOVES },
        }
    }

    pub fn length(self, solution: &Solution) -> usize {
        match self {
            Self::Pushes => solution.pushes(),
            Self::Moves => solution.moves(),
        }
    }

    /// As in "8 pushes".
    pub fn count(self, solution: &Solution) -> String {
        self.metric().count(self.length(solution))
    }

    /// As in "8 pushes, 20 moves".
    pub fn count_both(self, solution: &Solution) -> String {
        [self, self.other()].map(|unit| unit.count(solution)).join(", ")
    }

    pub fn other(self) -> Self {
        match self {
            Self::Pushes => Self::Moves,
            Self::Moves => Self::Pushes,
        }
    }
}

impl From<Optimum> for Objective {
    fn from(optimum: Optimum) -> Self {
        match optimum {
            Optimum::Pushes => Self::Pushes,
            Optimum::Moves => Self::Moves,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "lower")]
enum AlgorithmName {
    /// A*, bounded by a matching of boxes to goals
    #[default]
    AStar,
    /// Breadth-first search over pushes
    Bfs,
    /// Pushes from the start and pulls from the goals, until they meet
    Bidirectional,
}

impl From<AlgorithmName> for Algorithm {
    fn from(name: AlgorithmName) -> Self {
        match name {
            AlgorithmName::AStar => Self::AStar,
            AlgorithmName::Bfs => Self::Bfs,
            AlgorithmName::Bidirectional => Self::Bidirectional,
        }
    }
}
