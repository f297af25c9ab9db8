//! Local search: drivers that change whole candidates, and build no path.

mod annealing;
mod genetic;

pub use self::annealing::Annealing;
pub use self::genetic::Genetic;
use crate::outcome::{Outcome, Stats, Status, Stop};
use crate::problem::State;
use crate::random::Random;

/// A problem whose answers can be drawn, changed and scored, for [`Annealing`] and [`Genetic`].
pub trait Landscape {
    /// A whole answer, good or bad. The memory limit counts only its `size_of`.
    type Candidate: State;

    /// A candidate at random.
    fn spawn(&self, random: &mut Random) -> Self::Candidate;

    /// Changes `candidate` a little, at random.
    fn mutate(&self, candidate: &mut Self::Candidate, random: &mut Random);

    /// How good `candidate` is. The node limit counts these calls.
    fn fitness(&self, candidate: &Self::Candidate) -> Fitness;
}

impl<P: Landscape + ?Sized> Landscape for &P {
    type Candidate = P::Candidate;

    #[inline]
    fn spawn(&self, random: &mut Random) -> P::Candidate {
        P::spawn(self, random)
    }

    #[inline]
    fn mutate(&self, candidate: &mut P::Candidate, random: &mut Random) {
        P::mutate(self, candidate, random);
    }

    #[inline]
    fn fitness(&self, candidate: &P::Candidate) -> Fitness {
        P::fitness(self, candidate)
    }
}

/// How good a candidate is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fitness {
    /// It is good enough, which ends the search.
    Solved,
    /// Higher is better. NaN stops the search with [`Stop::InvalidCost`].
    Score(f32),
}

/// The best candidate that a driver has scored.
struct Record<C> {
    best: Option<(f32, C)>,
    is_solved: bool,
}

impl<C: Clone> Record<C> {
    fn new() -> Self {
        Self { best: None, is_solved: false }
    }

    /// Scores a candidate. A solution scores infinity.
    #[inline]
    fn score<P: Landscape<Candidate = C>>(
        &mut self,
        problem: &P,
        candidate: &C,
        work: &mut Stats,
    ) -> Result<f32, Stop> {
        work.nodes += 1;
        let fitness = problem.fitness(candidate);
        self.is_solved = fitness == Fitness::Solved;
        let score = match fitness {
            Fitness::Solved => f32::INFINITY,
            Fitness::Score(score) if score.is_nan() => return Err(Stop::InvalidCost),
            Fitness::Score(score) => score,
        };
        if self.is_solved || self.best.as_ref().is_none_or(|best| score > best.0) {
            self.best = Some((score, candidate.clone()));
        }
        Ok(score)
    }

    fn outcome(&self, ending: Result<(), Stop>, work: Stats) -> Outcome<C> {
        let status = ending.map_or_else(Status::Stopped, |()| Status::Solved);
        Outcome::new(status, self.best.as_ref().map(|best| best.1.clone()), None, work)
    }
}
