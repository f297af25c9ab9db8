//! The depth-first walk that copies states. Its stack is explicit, so it can be resumed, and its
//! depth is limited by memory alone.

use super::search::{Leg, Pause};
use super::trail::Trail;
use crate::cost::Cost;
use crate::hash::hash_of;
use crate::meter::bytes_of;
use crate::problem::{Goal, State};

/// A successor that is within the fence and has not been entered yet.
#[derive(Debug)]
struct Pending<S, C> {
    state: S,
    cost: C,
    estimate: C,
    depth: u32,
}

#[derive(Debug)]
pub(super) struct CopyingWalk<S, C> {
    pending: Vec<Pending<S, C>>,
    pub trail: Trail<S>,
}

impl<S: State, C: Cost> CopyingWalk<S, C> {
    pub fn new() -> Self {
        Self { pending: Vec::new(), trail: Trail::new() }
    }

    pub fn begin(&mut self, state: S, estimate: C) {
        self.pending.push(Pending { state, cost: C::ZERO, estimate, depth: 0 });
    }

    /// The bytes in use, if each state owns `heap_bytes`.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        bytes_of(&self.pending)
            + self.trail.bytes()
            + (self.pending.len() + self.trail.len()) * heap_bytes
    }

    pub fn advance<P: Goal<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        leg: &mut Leg<'_, S>,
    ) -> Pause {
        self.trail.keep_sparse();
        // Copies that the compiler can keep in registers.
        let mut fence = *leg.fence;
        let (mut nodes, mut generated, mut repeated) = (0, 0, 0);
        let pause = loop {
            if nodes == leg.nodes || leg.watch.interrupts(nodes) {
                break Pause::Rest;
            }
            let Some(node) = self.pending.pop() else { break Pause::Done };
            while self.trail.len() > node.depth as usize {
                self.trail.pop();
            }
            let hash = hash_of(&node.state);
            if self.trail.contains(hash, |_, ancestor| *ancestor == node.state)
                || (leg.cache.is_enabled()
                    && !leg.cache.enter(hash, &node.state, node.cost.key(), leg.iteration))
            {
                repeated += 1;
                continue;
            }
            if problem.is_goal(&node.state) {
                self.trail.push(hash, node.state);
                break Pause::Goal;
            }
            let (came_from, first_child) = (self.trail.last(), self.pending.len());
            problem.expand(&node.state, node.estimate, |next, step, estimate| {
                generated += 1;
                let state = problem.canonical(next);
                if came_from == Some(&state) {
                    repeated += 1;
                } else if let Some((cost, _)) = fence.admit(node.cost, step, estimate) {
                    self.pending.push(Pending { state, cost, estimate, depth: node.depth + 1 });
                }
            });
            // The first successor is tried first.
            self.pending[first_child..].reverse();
            self.trail.push(hash, node.state);
            nodes += 1;
        };
        *leg.fence = fence;
        leg.stats.nodes += nodes as u64;
        leg.stats.generated += generated;
        leg.stats.repeated += repeated;
        pause
    }
}
