//! The solver: its options, and which searches it runs.

mod analysis;
mod beam;
mod code;
mod context;
mod editing;
mod exact;
mod fast_math;
mod landscape;
mod machine;
mod member;
mod mutation;
mod prior;
mod search;
mod slot;
mod task;
mod templates;
mod tree;
mod trim;

use statewise_core::{Budget, Limits, Outcome, Portfolio, Proof, Random};
use statewise_support::setters;

use self::code::Code;
use self::context::Context;
pub use self::editing::Hint;
use self::member::{INSTRUCTIONS, Member, Method};
pub use self::prior::Prior;
use self::task::{MAX_STEPS, Task};
use crate::verify::wins_everywhere;
use crate::{Cell, Error, Program, Puzzle, Rules};

/// An attempt that wins is shortened until this much work, some seconds' worth, gains nothing.
const SHORTENING_PATIENCE: u64 = 500_000_000;

/// A puzzle that takes less work than this, a few milliseconds, starts no thread.
const SOLO_WORK: u64 = 500_000;

/// Shares of the work are in these parts, so that one can be split among many members.
const SHARE_UNITS: u64 = 1024;

/// The search that a [`Solver`] runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// All the others, taking turns with an archive of programs by behaviour, and with beams that repair those or
    /// build on a function that counts on the stack.
    #[default]
    Portfolio,
    /// Every program, the shortest first. It fills a slot only when a run comes to it.
    Exact,
    /// The same partial programs, of which it follows the likeliest and furthest-going.
    Beam,
    /// Strains of complete programs.
    Genetic,
    /// Simulated annealing of complete programs.
    Annealing,
}

/// Finds a program that solves a puzzle within [a call depth of 1,024](crate::Run::PORTABLE_DEPTH). Its proofs are
/// about those.
///
/// Without limits, it may never return from a puzzle that it cannot solve.
///
/// ```
/// use statewise_robozzle::{Puzzle, Solver};
///
/// let puzzle: Puzzle = "robot: 0 0 east\nslots: 3\nbbbr\n...B".parse()?;
/// let outcome = Solver::new().shortest(true).solve(&puzzle);
/// assert!(outcome.is_optimal());
/// assert_eq!(outcome.solution.unwrap().len(), 3);
/// # Ok::<(), statewise_robozzle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    algorithm: Algorithm,
    shortest: bool,
    rules: Rules,
    limits: Limits,
    seed: u64,
    prior: Prior,
    hints: Vec<Cell>,
    threads: Option<usize>,
}

impl Solver {
    /// The portfolio, under the site's rules, on one thread, with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    setters! {
        /// Sets the search.
        algorithm: Algorithm,
        /// Goes on until a program is proved to have the fewest instructions, or none to exist. Only the
        /// portfolio and the exact search prove that; the others go on until a limit stops them.
        shortest: bool,
        /// Sets the rules. Runs of more than 20,000 steps are not searched, so nothing is proved under
        /// a higher step limit.
        rules: Rules,
        /// Sets the limits of each solve.
        limits: Limits,
        /// Seeds whatever is drawn at random.
        seed: u64,
        /// Replaces the prior that ships with the crate.
        prior: Prior,
    }

    /// Rewards programs for entering these cells in order. A solution need not.
    pub fn hints(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { hints: cells.into_iter().collect(), ..self }
    }

    /// Searches on `threads` threads, or on all cores if that is 0. An easy puzzle starts none.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(statewise_core::thread_count(threads)), ..self }
    }

    /// Solves `puzzle`. The program is trimmed: no instruction can be left out.
    pub fn solve(&self, puzzle: &Puzzle) -> Outcome<Program> {
        self.search(puzzle, None)
    }

    /// Solves `puzzle`, spending half of the searches on programs near `attempt`. If that wins
    /// already, it is shortened until some seconds' worth of work gain nothing.
    ///
    /// # Errors
    /// If `attempt` could not be entered for the puzzle.
    pub fn solve_near(
        &self,
        puzzle: &Puzzle,
        attempt: &Program,
    ) -> Result<Outcome<Program>, Error> {
        puzzle.check(attempt)?;
        Ok(self.search(puzzle, Some(attempt)))
    }

    fn search(&self, puzzle: &Puzzle, attempt: Option<&Program>) -> Outcome<Program> {
        let mut budget = Budget::start(&self.limits);
        let task = Task::new(puzzle, self.rules, &self.hints);
        if !task.is_within_reach() {
            return Outcome::new(None, None, Proof::Unsolvable, INSTRUCTIONS, budget.stats());
        }
        let threads = self.threads.unwrap_or(1);
        let methods = self.methods(threads);
        let encoded = attempt.map(|attempt| task.encode(attempt));
        let context = Context::new(&task, &self.prior, Self::provers(&methods), encoded);
        let winner = attempt.filter(|attempt| wins_everywhere(puzzle, attempt, self.rules));
        let patience = match winner {
            _ if self.shortest => u64::MAX,
            Some(_) => SHORTENING_PATIENCE,
            None => 0,
        };
        let portfolio =
            Portfolio::minimising(INSTRUCTIONS, Code::len).at_least(1).patience(patience);
        let mut portfolio = portfolio.threads(threads).threads_after(SOLO_WORK);
        if let Some(winner) = winner {
            context.offer(&task.encode(winner));
            portfolio =
                context.findings().best.into_iter().fold(portfolio, Portfolio::improving_on);
        }
        let mut seeds = Random::new(self.seed);
        for (method, share) in methods {
            portfolio = portfolio.with(Member::new(&context, method, seeds.bits())).share(share);
        }
        let outcome = budget.run(&mut portfolio).map(|code| task.decode(&code));
        self.conclude(puzzle, outcome, &budget)
    }

    /// Replays the solution by the plain rules, and keeps only what is really proved.
    fn conclude(
        &self,
        puzzle: &Puzzle,
        mut outcome: Outcome<Program>,
        budget: &Budget,
    ) -> Outcome<Program> {
        outcome.stats = budget.stats();
        if let Some(program) = &outcome.solution {
            assert!(wins_everywhere(puzzle, program, self.rules), "the solver found {program}");
        }
        // Longer runs than the machine makes might solve it with less.
        let is_exhaustive = self.rules.step_limit() <= MAX_STEPS;
        if is_exhaustive { outcome } else { outcome.with_proof(Proof::Nothing) }
    }

    fn provers(methods: &[(Method, u64)]) -> u32 {
        methods.iter().filter(|(method, _)| *method == Method::Exact).count() as u32
    }

    /// The members, each with its share of the work. There are enough of each for all threads.
    fn methods(&self, threads: usize) -> Vec<(Method, u64)> {
        use Method::{Annealing, Archive, Beam, Counting, Exact, Genetic, Repair};
        let shares: &[_] = match self.algorithm {
            Algorithm::Portfolio if self.shortest => {
                &[(Exact, 54), (Beam, 1), (Counting, 2), (Repair, 2), (Archive, 1)]
            }
            Algorithm::Portfolio => &[
                (Exact, 1),
                (Beam, 2),
                (Counting, 10),
                (Repair, 6),
                (Archive, 3),
                (Annealing, 1),
                (Genetic, 1),
            ],
            Algorithm::Exact => &[(Exact, 1)],
            Algorithm::Beam => &[(Beam, 1)],
            Algorithm::Genetic => &[(Genetic, 1)],
            Algorithm::Annealing => &[(Annealing, 1)],
        };
        let total: u64 = shares.iter().map(|(_, share)| share).sum();
        let members = |&(method, share): &(Method, u64)| {
            let count = (share * threads as u64).div_ceil(total);
            std::iter::repeat_n((method, SHARE_UNITS * share / count), count as usize)
        };
        shares.iter().flat_map(members).collect()
    }
}
