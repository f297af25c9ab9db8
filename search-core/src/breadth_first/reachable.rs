//! All the states that can be reached, by depth.

use std::fmt;
use std::ops::ControlFlow;

use super::Bfs;
use crate::limits::Limits;
use crate::outcome::{Stats, Status, Stop};
use crate::problem::{Goal, Rank, Successor};

/// How far the iterator works ahead of its reader.
const NODES_AHEAD: u64 = 64;

/// An iterator over `(depth, state)` for each canonical state that can be reached, nearest first.
///
/// It explores no further than it is read. To count a space under limits or on threads, call
/// [`run`](Self::run) and then [`counts`](Self::counts). Set its options before either.
///
/// ```
/// use statewise_core::{Limits, reachable};
///
/// let mut clock = reachable(0_u8, |&hour| [(hour + 1) % 12, (hour + 5) % 12]);
/// assert_eq!(clock.nth(2), Some((1, 5)));
/// clock.run(&Limits::new())?;
/// assert_eq!(clock.counts(), [1, 2, 3, 3, 2, 1]);
/// # Ok::<(), statewise_core::Stop>(())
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

    /// Explores until every state is known, and returns the work done.
    ///
    /// # Errors
    /// The limit that was reached first. Call it again to resume.
    pub fn run(&mut self, limits: &Limits) -> Result<Stats, Stop> {
        let outcome = self.search.run(limits);
        match outcome.status {
            Status::Stopped(stop) if stop != Stop::Exhausted => Err(stop),
            _ => Ok(outcome.stats),
        }
    }

    /// How many states lie at each depth, for the depths that are fully explored.
    pub fn counts(&self) -> Vec<usize> {
        self.search.layers.as_ref().map_or_else(Vec::new, super::Layers::counts)
    }

    /// The work done so far, also if a limit has stopped it.
    pub fn stats(&self) -> Stats {
        self.search.stats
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
            let explored = self.run(&Limits::new().nodes(NODES_AHEAD));
            self.search.threads = threads;
            if explored != Err(Stop::Nodes) {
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
