//! Breadth-first search of a whole numbered space, in bitmaps.

mod distances;
mod layers;
mod maps;
#[cfg(feature = "threads")]
mod parallel;
mod row;

pub use self::distances::Distances;
use self::layers::Layers;
use self::maps::Reached;
pub use self::row::{Numbered, Row};
use crate::budget::Budget;
use crate::limits::Limits;
use crate::outcome::{Outcome, Stats, Status, Stop};

const MAX_BITS: u32 = 16;

type Run<P> = fn(&mut Sweep<P>, &mut Budget<'_>) -> Result<(), Stop>;

/// Retrograde analysis, and censuses: the distance of every state of a [`Numbered`] space from the
/// nearest source, a layer at a time, in bitmaps and with no queue.
///
/// From the goals along backward steps, it gives each state's distance to a goal. From a start along
/// forward steps, it counts what can be reached.
///
/// It takes three bits for each rank, and those of its [`table`](Self::table). Each layer passes over
/// all of them, so it suits a space that is well filled and at most some hundreds of steps deep.
#[doc(alias = "Retrograde", alias = "Census")]
#[must_use]
pub struct Sweep<P: Numbered> {
    problem: P,
    layers: Layers,
    #[cfg(feature = "threads")]
    threads: usize,
    run: Run<P>,
    stats: Stats,
}

impl<P: Numbered> Sweep<P> {
    /// A sweep from `sources` that keeps no table. They are asked for when there is memory for them.
    pub fn new(
        problem: P,
        sources: impl IntoIterator<Item = Row, IntoIter: Send + 'static>,
    ) -> Self {
        Self {
            layers: Layers::new(
                problem.ranks().div_ceil(Row::RANKS),
                Box::new(sources.into_iter()),
            ),
            problem,
            #[cfg(feature = "threads")]
            threads: 1,
            run: Self::run_alone,
            stats: Stats::default(),
        }
    }

    /// Keeps each state's distance in so many `bits`, up to 16. It has no effect once a run has begun.
    pub fn table(mut self, bits: u32) -> Self {
        if !self.layers.has_begun() {
            self.layers.distances.bits = bits.min(MAX_BITS);
        }
        self
    }

    /// The bytes that it needs. Under a lower limit, a run stops before it has allocated any.
    pub fn memory(&self) -> u64 {
        self.layers.bytes()
    }

    /// Sweeps until no state is new, which is [`Status::Solved`], or until a limit. Call it again to
    /// resume. The solution is the number of states at each distance so far.
    ///
    /// Limits are checked after each batch of about a million ranks, so a node limit may be passed.
    ///
    /// # Panics
    /// If a source or a neighbour lies in a row beyond [`Numbered::ranks`].
    pub fn run(&mut self, limits: &Limits) -> Outcome<Vec<u64>> {
        let mut budget = Budget::start(limits);
        let status =
            (self.run)(self, &mut budget).map_or_else(Status::Stopped, |()| Status::Solved);
        self.stats.add(&budget.stats(), 0);
        let counts = &self.layers.counts;
        Outcome::new(status, (!counts.is_empty()).then(|| counts.clone()), None, self.stats)
    }

    /// The ranks of the farthest states, the lowest first, once the sweep has ended.
    pub fn farthest(&self) -> impl Iterator<Item = u64> {
        self.layers.farthest()
    }

    /// The table, of the distances found so far.
    pub fn into_distances(self) -> Distances {
        self.layers.distances
    }

    /// The problem that is being swept.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    fn run_alone(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let expand =
            |reached: Reached<'_>, first, layer: &[_]| reached.expand(&self.problem, first, layer);
        #[expect(clippy::redundant_closure_for_method_calls, reason = "it takes any lifetime")]
        self.layers.advance(budget, expand, |stretch, code| stretch.settle(code))
    }
}

debug_driver!(Sweep<P: Numbered>);
