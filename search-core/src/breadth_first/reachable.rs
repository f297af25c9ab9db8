//! All the states that can be reached, by depth.

use std::fmt;
use std::ops::ControlFlow;

use super::Bfs;
use crate::limits::Limits;
use crate::outcome::{Outcome, Status, Stop};
use crate::problem::{Goal, Rank, Successor};

/// How far the iterator works ahead of its reader.
const NODES_AHEAD: u64 = 64;

/// An iterator over `(depth, state)` for each canonical state that can be reached, nearest first.
///
/// It explores no further than it is read. To count a space under limits or on threads, call
/// [`run`](Self::run). Set its options first.
///
/// ```
/// use statewise_core::{Limits, reachable};
///
/// let mut clock = reachable(0_u8, |&hour| [(hour + 1) % 12, (hour + 5) % 12]);
/// assert_eq!(clock.nth(2), Some((1, 5)));
/// assert_eq!(clock.run(&Limits::new()).solution.unwrap(), [1, 2, 3, 3, 2, 1]);
/// ```
#[must_use]
pub struct Reachable<P: Successor> {
    search: Bfs<Aimless<P>>,
    yielded: usize,
}

impl<P: Successor> Reachable<P> {
    /// The states that can be reached from `start`.
    pub fn new(problem: P, start: P::State) -> Self {
        Self { search: Bfs::new(Aimless(problem), start).without_links(), yielded: 0 }
    }

    /// Adds start states.
    pub fn also_from(self, starts: impl IntoIterator<Item = P::State>) -> Self {
        Self { search: self.search.also_from(starts), yielded: 0 }
    }

    /// Leaves out the states that are more than `moves` moves away.
    pub fn max_depth(self, moves: usize) -> Self {
        Self { search: self.search.max_depth(moves), ..self }
    }

    /// As [`Bfs::bitmap`].
    pub fn bitmap(self) -> Self
    where
        P: Rank,
    {
        Self { search: self.search.bitmap(), yielded: 0 }
    }

    /// Lets [`run`](Self::run) use `threads` threads, or all cores if that is 0.
    #[cfg(feature = "threads")]
    pub fn threads(self, threads: usize) -> Self
    where
        P: Clone + Send,
        P::State: Send + Sync,
    {
        Self { search: self.search.threads(threads), ..self }
    }

    /// Explores until every state is known, which is [`Status::Solved`], or until a limit. Call it
    /// again to resume. The solution is the number of states at each depth that is fully explored.
    pub fn run(&mut self, limits: &Limits) -> Outcome<Vec<u64>> {
        let Outcome { status, stats, .. } = self.search.run(limits);
        let is_cut_short = matches!(status, Status::Stopped(stop) if stop != Stop::Exhausted);
        let counts = self.search.layers.as_ref().map(super::Layers::counts);
        let counts = counts.map(|counts| counts.into_iter().map(|count| count as u64).collect());
        Outcome::new(if is_cut_short { status } else { Status::Solved }, counts, None, stats)
    }

    fn known(&self) -> usize {
        self.search.layers.as_ref().map_or(0, |layers| layers.queue.len())
    }
}

impl<P: Successor> Iterator for Reachable<P> {
    type Item = (usize, P::State);

    fn next(&mut self) -> Option<Self::Item> {
        while self.yielded == self.known() {
            // So few nodes are not worth starting threads for.
            let threads = std::mem::replace(&mut self.search.threads, 1);
            let explored = self.search.run(&Limits::new().nodes(NODES_AHEAD));
            self.search.threads = threads;
            if explored.status != Status::Stopped(Stop::Nodes) {
                break;
            }
        }
        let layers =
            self.search.layers.as_ref().filter(|layers| self.yielded < layers.queue.len())?;
        self.yielded += 1;
        Some((layers.depth_of(self.yielded - 1), layers.queue[self.yielded - 1].clone()))
    }
}

impl<P: Successor> fmt::Debug for Reachable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachable").field("known", &self.known()).finish_non_exhaustive()
    }
}

/// A problem with no goal.
#[derive(Clone)]
struct Aimless<P>(P);

impl<P: Successor> Successor for Aimless<P> {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    #[inline]
    fn successors<B>(
        &self,
        from: &P::State,
        visit: impl FnMut(P::Move, P::State, P::Cost) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.0.successors(from, visit)
    }

    #[inline]
    fn canonical(&self, state: P::State) -> P::State {
        self.0.canonical(state)
    }

    #[inline]
    fn heap_bytes(&self, state: &P::State) -> usize {
        self.0.heap_bytes(state)
    }
}

impl<P: Successor> Goal for Aimless<P> {
    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }
}

impl<P: Rank> Rank for Aimless<P> {
    #[inline]
    fn rank(&self, state: &P::State) -> u64 {
        self.0.rank(state)
    }
}
