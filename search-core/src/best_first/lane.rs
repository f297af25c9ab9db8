//! One worker's share of a batch: expanding nodes into candidates. It only reads the registry.

use super::open::Ticket;
use super::search::Options;
use crate::budget::Watch;
use crate::cost::Cost;
use crate::fence::{Fence, NO_COST};
use crate::hash::hash_of;
use crate::problem::{Goal, State};
use crate::store::{Candidate, Node, NodeId, Outbox, Registry};

/// A smaller batch has too few cache misses to overlap, or comes from a search that fits the cache.
const SIFT_FROM: usize = 16;

/// What all the lanes of a batch read.
pub(super) struct Shared<'a, S, C> {
    pub registry: &'a Registry<S, C>,
    pub options: &'a Options<C>,
    pub fence: Fence,
    pub watch: Watch<'a>,
    /// How many bins to sort the candidates into.
    pub bins: usize,
}

/// Aligned so that neighbours on different threads share no cache line.
#[derive(Debug)]
#[repr(align(128))]
pub(super) struct Lane<S, C> {
    pub outbox: Outbox<Candidate<S, C>>,
    /// Whether candidates wait in `unsifted` to be looked up together.
    sifts: bool,
    pub unsifted: Vec<Candidate<S, C>>,
    /// The bins of the sifted candidates, in the order in which they were generated.
    pub route: Vec<u8>,
    /// Tickets to queue again: those left by an interruption, and nodes expanded only in part.
    pub requeued: Vec<Ticket>,
    pub goals: Vec<NodeId>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tally {
    pub fence: Fence,
    pub nodes: u64,
    pub generated: u64,
    pub repeated: u64,
    pub heap_bytes: usize,
}

impl Tally {
    fn new(fence: Fence) -> Self {
        Self { fence, nodes: 0, generated: 0, repeated: 0, heap_bytes: 0 }
    }
}

impl<S: State, C: Cost> Lane<S, C> {
    pub fn new() -> Self {
        let tally = Tally::new(Fence::new(NO_COST));
        Self {
            outbox: Outbox::default(),
            sifts: false,
            unsifted: Vec::new(),
            route: Vec::new(),
            requeued: Vec::new(),
            goals: Vec::new(),
            tally,
        }
    }

    #[inline]
    pub fn expand<P>(&mut self, problem: &P, tickets: &[Ticket], shared: &Shared<'_, S, C>)
    where
        P: Goal<State = S, Cost = C>,
    {
        self.outbox.reset(shared.bins);
        self.route.clear();
        self.requeued.clear();
        self.goals.clear();
        let mut tally = Tally::new(shared.fence);
        self.sifts = tickets.len() >= SIFT_FROM || shared.bins > 1;
        if self.sifts {
            shared.registry.warm(tickets.iter().map(|ticket| ticket.id));
        }
        for (done, ticket) in tickets.iter().enumerate() {
            if shared.watch.interrupts(done) {
                self.requeued.extend(&tickets[done..]);
                break;
            }
            let node = shared.registry.node(ticket.id);
            let is_stale = node.cost.key() != ticket.cost;
            // A solution found since the node was queued may have lowered the ceiling.
            if is_stale || tally.fence.admit(node.cost, C::ZERO, node.estimate).is_none() {
                continue;
            }
            if problem.is_goal(&node.state) {
                self.goals.push(ticket.id);
            } else {
                self.expand_node(problem, ticket, node, shared, &mut tally);
            }
        }
        self.tally = tally;
        if self.sifts {
            self.sift(shared.registry);
        }
    }

    fn sift(&mut self, registry: &Registry<S, C>) {
        let most = self.outbox.len() + self.unsifted.len();
        registry.sift(&mut self.unsifted, |candidate| {
            self.route.push(self.outbox.push(candidate.hash, candidate) as u8);
        });
        self.tally.repeated += (most - self.outbox.len()) as u64;
    }

    #[inline]
    fn expand_node<P>(
        &mut self,
        problem: &P,
        ticket: &Ticket,
        node: &Node<S, C>,
        shared: &Shared<'_, S, C>,
        tally: &mut Tally,
    ) where
        P: Goal<State = S, Cost = C>,
    {
        let (first_due, last_due) = shared.options.due_totals(ticket, node);
        let mut next_due = NO_COST;
        let came_from = shared.registry.parent(node).map(|parent| &parent.state);
        tally.nodes += 1;
        problem.expand(&node.state, node.estimate, |next, step, estimate| {
            tally.generated += 1;
            let Some((cost, total)) = tally.fence.admit(node.cost, step, estimate) else { return };
            next_due = next_due.min(if total > last_due { total } else { NO_COST });
            if !(first_due..=last_due).contains(&total) {
                return;
            }
            let state = problem.canonical(next);
            if came_from == Some(&state) {
                tally.repeated += 1;
                return;
            }
            tally.heap_bytes += problem.heap_bytes(&state);
            let hash = hash_of(&state);
            let node = Node { state, parent: ticket.id, cost, estimate };
            if self.sifts {
                self.unsifted.push(Candidate { hash, node });
            } else {
                self.outbox.push(hash, Candidate { hash, node });
            }
        });
        if next_due != NO_COST {
            self.requeued.push(Ticket { priority: next_due, ..*ticket });
        }
    }
}
