//! The rules to play by, the search to run, and what it may use.

use std::sync::Arc;

use statewise_core::Limits;
use statewise_ricochet::{self as ricochet, Preference, Table};
use statewise_robozzle::{self as robozzle, Prior, Program};
use statewise_sokoban::{self as sokoban, Objective};

/// The options of all games. A puzzle looks only at those of its own.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named for its game")]
pub struct Options {
    pub ricochet: RicochetOptions,
    pub robozzle: RobozzleOptions,
    pub sokoban: SokobanOptions,
}

/// The part of the [`Options`] for Ricochet Robots.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RicochetOptions {
    /// Whether the D faces have mirrors, in a game ID that does not say.
    pub mirrors: Option<bool>,
    /// The optional rules.
    pub rules: ricochet::Rules,
    /// The search to run.
    pub algorithm: ricochet::Algorithm,
    /// Counts the optimal solutions, and lists up to so many.
    pub list: Option<usize>,
    /// Chooses among the optimal solutions.
    pub prefer: Option<Preference>,
    /// Adds the printed target to the answer.
    pub name_target: bool,
    /// Looks solutions up instead of searching. It holds only under the plain rules.
    pub table: Option<Arc<Table>>,
    /// Moves to play first. With any, there is no list, preference or table.
    pub from: Option<ricochet::Solution>,
}

/// The part of the [`Options`] for Robozzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RobozzleOptions {
    /// The limit on a program's steps.
    pub rules: robozzle::Rules,
    /// The search to run.
    pub algorithm: robozzle::Algorithm,
    /// Goes on until the program is proved shortest.
    pub shortest: bool,
    /// A program to finish or shorten.
    pub from: Option<Program>,
    /// Cells to visit, in order.
    pub hints: Vec<robozzle::Cell>,
    /// Replaces the built-in prior.
    pub prior: Option<Prior>,
}

/// The part of the [`Options`] for Sokoban.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SokobanOptions {
    /// Asks for a solution that is proved shortest in this unit.
    pub optimal: Option<Objective>,
    /// Gives the first solution as it was found.
    pub no_shorten: bool,
    /// Leaves the other count of an optimal solution to chance.
    pub no_tie_break: bool,
    /// Spends what is left of the limits on shortening the solution in this unit.
    pub optimize: Option<Objective>,
    /// Replaces the [default](Self::default_algorithm).
    pub algorithm: Option<sokoban::Algorithm>,
    /// Moves to play first.
    pub from: Option<sokoban::Solution>,
}

impl SokobanOptions {
    /// What the solver minimises, and the answer counts.
    pub fn objective(&self) -> Objective {
        self.optimize.or(self.optimal).unwrap_or_default()
    }

    /// A* if an optimum is asked for, and else the portfolio.
    pub fn default_algorithm(&self) -> sokoban::Algorithm {
        self.optimal.map_or(sokoban::Algorithm::Portfolio, |_| sokoban::Algorithm::AStar)
    }
}

/// What the search for one puzzle may use. The default is one thread, without limits.
#[derive(Clone, Debug)]
pub struct Resources {
    /// When to stop, and whom to tell of progress.
    pub limits: Limits,
    /// How many threads, or 0 for one per core.
    pub threads: usize,
    /// For the searches that draw random numbers.
    pub seed: u64,
}

impl Default for Resources {
    fn default() -> Self {
        Self { limits: Limits::new(), threads: 1, seed: 0 }
    }
}

/// An option whose values users choose by name.
pub trait Named: Copy + PartialEq + 'static {
    /// Each value, its name, and a line about it.
    const ALL: &[(Self, &str, &str)];

    /// The value of this name, in either case.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|row| row.1.eq_ignore_ascii_case(name)).map(|row| row.0)
    }

    /// As in `astar`.
    fn name(self) -> &'static str {
        Self::ALL.iter().find(|row| row.0 == self).expect("every value is listed").1
    }
}

impl Named for ricochet::Algorithm {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::AStar, "astar", "A*: optimal"),
        (Self::Bfs, "bfs", "Breadth-first search: optimal, with no estimate to guide it"),
        (Self::IdaStar, "idastar", "Iterative-deepening A*: optimal, in a cache of bounded size"),
        (Self::Beam, "beam", "Beam search: may miss the shortest solution"),
    ];
}

impl Named for Preference {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Simple, "simple", "The least complexity"),
        (Self::Intricate, "intricate", "The greatest complexity"),
    ];
}

impl Named for robozzle::Algorithm {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Portfolio, "portfolio", "Several searches, taking turns"),
        (Self::Exact, "exact", "Every program, the shortest first"),
        (Self::Beam, "beam", "The partial programs that are likeliest and go furthest"),
        (Self::Genetic, "genetic", "Breeding strains of whole programs"),
        (Self::Annealing, "annealing", "Simulated annealing of whole programs"),
    ];
}

impl Named for sokoban::Algorithm {
    const ALL: &[(Self, &str, &str)] = &[
        (
            Self::Portfolio,
            "portfolio",
            "Any solution, soon: feature-space searches, forwards and backwards",
        ),
        (
            Self::Fess,
            "fess",
            "Any solution, by one feature-space search that follows a packing plan",
        ),
        (
            Self::AStar,
            "astar",
            "A*, helped on larger levels by the optimiser and by bounds from groups of boxes",
        ),
        (Self::Bfs, "bfs", "Breadth-first search over pushes"),
        (
            Self::Bidirectional,
            "bidirectional",
            "Pushes from the start and pulls from the goals, until they meet",
        ),
    ];
}

impl Named for Objective {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Pushes, "pushes", "The fewest pushes, and then the fewest moves"),
        (Self::Moves, "moves", "The fewest moves, and then the fewest pushes"),
    ];
}

impl Named for sokoban::Difficulty {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Easy, "easy", "The solver proves the fewest pushes in under 100 nodes"),
        (Self::Medium, "medium", "In under 1,000"),
        (Self::Hard, "hard", "In under 8,000"),
        (Self::Expert, "expert", "In more"),
    ];
}
