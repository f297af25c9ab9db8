//! Beam search. This module and those it uses need only `std`.

use std::collections::HashSet;
use std::hash::BuildHasherDefault;
use std::ops::Range;

use crate::budget::Budget;
use crate::cost::{Arithmetic, Cost};
use crate::fence::{Fence, NO_COST};
use crate::hash::FixedHasher;
use crate::limits::Limits;
use crate::meter::{GROWTH_PEAK, Meter, bytes_of};
use crate::outcome::{Outcome, Stats, Status, Stop};
use crate::path::{PathOf, conclude, replay};
use crate::problem::{Goal, State};

/// Nodes between checks of the limits.
const BATCH: usize = 32;
/// Candidates are thinned out when they outnumber the width by this factor.
const SURPLUS: usize = 2;

/// Beam search: a path, soon and in little memory, by keeping at each depth only the `width`
/// states with the least cost plus [`Goal::estimate`].
///
/// It may miss the cheapest path or every path. It says [`Status::Optimal`] only of a path that
/// costs no more than the start's estimate, and [`Status::Unsolvable`] only if no state was dropped.
#[must_use]
pub struct Beam<P: Goal> {
    problem: P,
    starts: Vec<P::State>,
    width: usize,
    max_cost: Option<P::Cost>,
    search: Option<Search<P::State, P::Cost>>,
    stats: Stats,
}

impl<P: Goal> Beam<P> {
    /// A search from `start` that keeps `width` states at each depth, and at least one.
    pub fn new(problem: P, start: P::State, width: usize) -> Self {
        let (starts, width) = (vec![start], width.max(1));
        Self { problem, starts, width, max_cost: None, search: None, stats: Stats::default() }
    }

    /// Adds start states, and starts the search afresh.
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.starts.extend(starts);
        Self { search: None, ..self }
    }

    /// Ignores paths that cost more than `max_cost`, and starts the search afresh.
    pub fn max_cost(self, max_cost: P::Cost) -> Self {
        Self { max_cost: Some(max_cost), search: None, ..self }
    }

    /// Searches until there is a verdict or a limit is reached. Call it again to resume.
    pub fn run(&mut self, limits: &Limits) -> Outcome<PathOf<P>, P::Cost> {
        let mut budget = Budget::start(limits);
        let search = self
            .search
            .get_or_insert_with(|| Search::new(&self.problem, &self.starts, self.max_cost));
        search.meter.open(&budget);
        let status =
            search.advance(&self.problem, self.width, &mut budget).unwrap_or_else(Status::Stopped);
        search.meter.report(&mut budget);
        self.stats.add(&budget.stats(), 0);
        let path = search
            .goal
            .as_ref()
            .map(|goal| replay(&self.problem, &self.starts, search.states_to(goal).into_iter()));
        let lower_bound =
            (search.lower_bound != NO_COST).then(|| P::Cost::from_key(search.lower_bound));
        conclude(status, path, lower_bound, self.stats)
    }

    /// The problem that is being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }
}

debug_driver!(Beam<P: Goal>);

struct Node<S, C> {
    state: S,
    parent: Option<usize>,
    cost: C,
    estimate: C,
    /// The key of cost plus estimate.
    total: u64,
}

struct Search<S, C> {
    /// The survivors of every depth so far.
    kept: Vec<Node<S, C>>,
    /// Their states, so that the beam never circles.
    seen: HashSet<S, BuildHasherDefault<FixedHasher>>,
    /// What is left to expand of the deepest survivors.
    layer: Range<usize>,
    candidates: Vec<Node<S, C>>,
    /// No candidate with a higher total can survive, since enough better ones are known.
    cutoff: u64,
    goal: Option<Node<S, C>>,
    fence: Fence,
    meter: Meter,
    lower_bound: u64,
    has_dropped: bool,
}

impl<S: State, C: Cost> Search<S, C> {
    fn new<P: Goal<State = S, Cost = C>>(problem: &P, starts: &[S], max_cost: Option<C>) -> Self {
        let mut fence = Fence::at(max_cost);
        let root = |start: &S| {
            let estimate = problem.estimate(start)?;
            let (cost, total) = fence.admit(C::ZERO, C::ZERO, estimate)?;
            Some(Node {
                state: problem.canonical(start.clone()),
                parent: None,
                cost,
                estimate,
                total,
            })
        };
        let candidates: Vec<_> = starts.iter().filter_map(root).collect();
        Self {
            kept: Vec::new(),
            seen: HashSet::default(),
            layer: 0..0,
            lower_bound: candidates
                .iter()
                .map(|node| node.total)
                .fold(fence.least_refused, u64::min),
            candidates,
            cutoff: NO_COST,
            goal: None,
            fence,
            meter: Meter::default(),
            has_dropped: false,
        }
    }

    fn advance<P>(
        &mut self,
        problem: &P,
        width: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Status, Stop>
    where
        P: Goal<State = S, Cost = C>,
    {
        loop {
            self.fence.check()?;
            if let Some(goal) = &self.goal {
                return Ok(if goal.cost.key() <= self.lower_bound {
                    Status::Optimal
                } else {
                    Status::Solved
                });
            }
            if !self.layer.is_empty() {
                self.meter.check(budget)?;
                self.set_room_aside(problem)?;
                self.expand_batch(problem, budget);
                if self.candidates.len() / SURPLUS > width.max(BATCH) {
                    self.thin_out(problem, width, budget);
                }
            } else if !self.candidates.is_empty() {
                self.select(problem, width, budget);
            } else if self.has_dropped {
                return Err(Stop::Exhausted);
            } else {
                return Ok(self.fence.verdict());
            }
        }
    }

    fn set_room_aside<P: Goal<State = S>>(&mut self, problem: &P) -> Result<(), Stop> {
        let tables = bytes_of(&self.kept)
            + bytes_of(&self.candidates)
            + self.seen.capacity() * (size_of::<S>() + 2);
        let states = 2 * self.kept.len() + self.candidates.len();
        let owned = states * problem.heap_bytes(&self.kept[self.layer.start].state);
        self.meter.set_aside(GROWTH_PEAK * tables + owned)
    }

    fn expand_batch<P: Goal<State = S, Cost = C>>(&mut self, problem: &P, budget: &mut Budget<'_>) {
        for parent in self.layer.by_ref().take(budget.batch(BATCH)) {
            let node = &self.kept[parent];
            budget.stats.nodes += 1;
            problem.expand(&node.state, node.estimate, |next, step, estimate| {
                budget.stats.generated += 1;
                if let Some((cost, total)) = self.fence.admit(node.cost, step, estimate) {
                    let state = problem.canonical(next);
                    if total <= self.cutoff || problem.is_goal(&state) {
                        self.candidates.push(Node {
                            state,
                            parent: Some(parent),
                            cost,
                            estimate,
                            total,
                        });
                    } else {
                        self.has_dropped = true;
                    }
                }
            });
        }
    }

    /// Sorts the candidates, and keeps only the best `width` new states and the goals.
    fn thin_out<P: Goal<State = S>>(&mut self, problem: &P, width: usize, budget: &mut Budget<'_>) {
        self.candidates.sort_by_key(|node| (node.total, node.estimate.key()));
        let mut met = HashSet::with_hasher(BuildHasherDefault::<FixedHasher>::default());
        let mut survives = Vec::with_capacity(self.candidates.len());
        for node in &self.candidates {
            let is_new = !self.seen.contains(&node.state) && !met.contains(&node.state);
            let fits = met.len() < width;
            if is_new && fits {
                met.insert(&node.state);
                self.cutoff = if met.len() == width { node.total } else { NO_COST };
            }
            budget.stats.repeated += u64::from(!is_new);
            self.has_dropped |= is_new && !fits;
            survives.push(is_new && fits || problem.is_goal(&node.state));
        }
        let mut survives = survives.into_iter();
        self.candidates.retain(|_| survives.next() == Some(true));
    }

    /// Takes the cheapest goal among the candidates, or else makes the best of them the next layer.
    fn select<P: Goal<State = S>>(&mut self, problem: &P, width: usize, budget: &mut Budget<'_>) {
        self.thin_out(problem, width, budget);
        if let Some(place) = self.candidates.iter().position(|node| problem.is_goal(&node.state)) {
            self.goal = Some(self.candidates.swap_remove(place));
            return;
        }
        self.seen.extend(self.candidates.iter().map(|node| node.state.clone()));
        self.layer = self.kept.len()..self.kept.len() + self.candidates.len();
        self.kept.append(&mut self.candidates);
        self.cutoff = NO_COST;
    }

    fn states_to<'a>(&'a self, node: &'a Node<S, C>) -> Vec<&'a S> {
        let ancestors = std::iter::successors(Some(node), |node| Some(&self.kept[node.parent?]));
        let mut states: Vec<_> = ancestors.map(|node| &node.state).collect();
        states.reverse();
        states
    }
}
