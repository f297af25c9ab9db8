//! Feature-space search.

mod cells;
mod features;
mod tree;

use std::collections::VecDeque;

use self::cells::{Candidate, Cells};
pub use self::features::{Choice, ChoiceOf, Features};
use self::tree::{Link, Tree};
use crate::budget::Budget;
use crate::limits::Limits;
use crate::outcome::{Outcome, Stats, Status, Stop};
use crate::path::{PathOf, conclude};

/// Feature-space search (FESS, by Shoham and Schaeffer): any path to a goal, for problems in which
/// no single number tells progress.
///
/// It grows one tree, files each node in a cell by its [`Features`], and shares its effort among
/// the cells. A cell plays the move whose path departs least often from the advisors, and of those
/// the one with the best score. No move is ever dropped, so it can prove a problem unsolvable.
///
/// A node takes its state, six of its moves and about 60 bytes.
#[must_use]
pub struct Fess<P: Features> {
    problem: P,
    /// Those that are not yet in the tree.
    starts: VecDeque<P::State>,
    tree: Tree<P>,
    cells: Cells<P::Cell, P::Score>,
    closest: Option<(P::Score, u32)>,
    goal: Option<u32>,
    stats: Stats,
}

impl<P: Features> Fess<P> {
    /// A search from `start`.
    pub fn new(problem: P, start: P::State) -> Self {
        Self {
            problem,
            starts: VecDeque::from([start]),
            tree: Tree::new(),
            cells: Cells::new(),
            closest: None,
            goal: None,
            stats: Stats::default(),
        }
    }

    /// Adds start states.
    pub fn also_from(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.starts.extend(starts);
        self
    }

    /// Searches until there is a verdict or a limit is reached. Call it again to resume.
    pub fn run(&mut self, limits: &Limits) -> Outcome<PathOf<P>, P::Cost> {
        let mut budget = Budget::start(limits);
        let status = self.advance(&mut budget).unwrap_or_else(Status::Stopped);
        self.stats.add(&budget.stats(), 0);
        conclude(status, self.goal.map(|goal| self.tree.path_to(goal)), None, self.stats)
    }

    /// The path to the state with the best score so far, among those that have moves.
    pub fn closest(&self) -> Option<PathOf<P>> {
        self.tree.path_to(self.closest?.1).ok()
    }

    /// The problem that is being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    fn advance(&mut self, budget: &mut Budget<'_>) -> Result<Status, Stop> {
        while self.goal.is_none() {
            budget.hold(self.tree.bytes_after_step() + self.cells.bytes())?;
            budget.check()?;
            if let Some(start) = self.starts.pop_front() {
                let score = self.problem.score(&start);
                if let Some(node) = self.tree.add(&self.problem, start, None, 0, score)? {
                    self.expand(node, score, &mut budget.stats)?;
                }
            } else if let Some((cell, candidate)) = self.cells.current() {
                self.play(cell, candidate, &mut budget.stats)?;
            } else {
                return Ok(Status::Unsolvable);
            }
        }
        Ok(Status::Solved)
    }

    /// Plays a cell's first candidate. The cell's turn lasts until that gives a live node.
    fn play(
        &mut self,
        cell: usize,
        Candidate { weight, score, node: parent }: Candidate<P::Score>,
        work: &mut Stats,
    ) -> Result<(), Stop> {
        let choice = self.tree.take_next(parent).expect("a candidate stands for a kept move");
        work.generated += self.tree.refill(&self.problem, parent)? as u64;
        self.cells.replace_first(cell, self.tree.candidate(parent));

        let (from, step) =
            (&self.tree.nodes[parent as usize], &self.tree.kept[choice as usize].step);
        let Some((state, cost)) = self.problem.play(&from.state, step) else { return Ok(()) };
        let (link, best) = (Some(Link { parent, choice, cost }), from.best.min(score));
        let Some(node) = self.tree.add(&self.problem, state, link, weight, best)? else {
            work.repeated += 1;
            return Ok(());
        };
        let [from, to] = [parent, node].map(|node| &self.tree.nodes[node as usize].state);
        if self.problem.admit(from, to) {
            self.cells.end_turn();
            self.expand(node, score, work)
        } else {
            work.nodes += 1;
            Ok(())
        }
    }

    fn expand(&mut self, node: u32, score: P::Score, work: &mut Stats) -> Result<(), Stop> {
        if self.problem.is_goal(&self.tree.nodes[node as usize].state) {
            self.goal = Some(node);
            return Ok(());
        }
        work.nodes += 1;
        work.generated += self.tree.refill(&self.problem, node)? as u64;
        if let Some(candidate) = self.tree.candidate(node) {
            let best = self.tree.nodes[node as usize].best;
            self.cells.file(self.problem.cell(score, best), best, candidate);
            if self.closest.is_none_or(|closest| score < closest.0) {
                self.closest = Some((score, node));
            }
        }
        Ok(())
    }
}

debug_driver!(Fess<P: Features>);
