//! The nodes that wait to be expanded, least priority first and, among equals, deepest first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::meter::bytes_of;
use crate::store::NodeId;

/// A heap this small is as fast as buckets, and allocates less.
const SMALL_HEAP: usize = 64;
/// Keys from here on are too sparse for buckets.
const KEY_LIMIT: u64 = 1 << 12;
/// Buckets may outnumber the tickets by this much before the heap takes over again.
const SPARE_BUCKETS: usize = 1 << 16;
/// An emptied bucket keeps an allocation of up to this many ids.
const KEPT_CAPACITY: usize = 256;

/// A claim to expand a node, which is stale once the node has been reached more cheaply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ticket {
    pub priority: u64,
    /// The key of the node's cost when the ticket was issued.
    pub cost: u64,
    pub id: NodeId,
}

impl Ticket {
    #[inline]
    fn urgency(&self) -> u128 {
        u128::from(!self.priority) << 64 | u128::from(self.cost)
    }

    #[inline]
    fn fits_buckets(&self) -> bool {
        self.priority.max(self.cost) < KEY_LIMIT
    }
}

impl Ord for Ticket {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.urgency().cmp(&other.urgency())
    }
}

impl PartialOrd for Ticket {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Buckets (4 bytes a ticket) while the keys are small integers, and otherwise a heap (24 bytes).
#[derive(Debug)]
pub(super) struct Open {
    heap: BinaryHeap<Ticket>,
    /// Holds every ticket while it is present.
    buckets: Option<Buckets>,
    may_use_buckets: bool,
}

impl Open {
    pub fn new() -> Self {
        Self {
            heap: BinaryHeap::with_capacity(SMALL_HEAP / 2),
            buckets: None,
            may_use_buckets: true,
        }
    }

    /// The bytes in use, and the most that `more` tickets are likely to add while they are pushed.
    #[inline]
    pub fn bytes_with(&self, more: usize) -> usize {
        if let Some(buckets) = &self.buckets {
            return buckets.bytes + 2 * buckets.largest_bytes + 2 * more * size_of::<NodeId>();
        }
        let (capacity, wanted) = (self.heap.capacity(), self.heap.len() + more);
        let growth = if wanted > capacity { wanted.max(2 * capacity) } else { 0 };
        (capacity + growth) * size_of::<Ticket>()
    }

    #[inline]
    pub fn least_priority(&self) -> Option<u64> {
        match &self.buckets {
            Some(buckets) => (buckets.len > 0).then_some(buckets.least as u64),
            None => self.heap.peek().map(|ticket| ticket.priority),
        }
    }

    #[inline]
    pub fn push(&mut self, ticket: Ticket) {
        if let Some(buckets) = &mut self.buckets {
            if ticket.fits_buckets() && buckets.count <= buckets.len + SPARE_BUCKETS {
                return buckets.push(ticket);
            }
            self.leave_buckets();
        }
        self.heap.push(ticket);
        if self.may_use_buckets && self.heap.len() > SMALL_HEAP {
            self.try_buckets();
        }
    }

    #[inline]
    pub fn push_all(&mut self, tickets: &[Ticket]) {
        for &ticket in tickets {
            self.push(ticket);
        }
    }

    /// Moves up to `most` of the best tickets to `batch`. They share the least priority, except
    /// that a heap, where ties are rare, gives `at_least` tickets if it has them.
    #[inline]
    pub fn pop_into(&mut self, batch: &mut Vec<Ticket>, at_least: usize, most: usize) {
        if let Some(buckets) = &mut self.buckets {
            return buckets.pop_into(batch, most);
        }
        let least = self.least_priority();
        while batch.len() < most && (batch.len() < at_least || self.least_priority() == least) {
            let Some(ticket) = self.heap.pop() else { break };
            batch.push(ticket);
        }
    }

    pub fn renumber(&mut self, renumber: impl Fn(NodeId) -> NodeId) {
        let tickets = std::mem::take(&mut self.heap).into_iter();
        self.heap = tickets.map(|ticket| Ticket { id: renumber(ticket.id), ..ticket }).collect();
        let rows = self.buckets.iter_mut().flat_map(|buckets| &mut buckets.rows);
        rows.flat_map(|row| &mut row.by_cost).flatten().for_each(|id| *id = renumber(*id));
    }

    #[cold]
    fn try_buckets(&mut self) {
        self.may_use_buckets = false;
        if self.heap.iter().all(Ticket::fits_buckets) {
            let buckets = self.buckets.insert(Buckets::default());
            for ticket in std::mem::take(&mut self.heap) {
                buckets.push(ticket);
            }
        }
    }

    #[cold]
    fn leave_buckets(&mut self) {
        let mut tickets = Vec::new();
        if let Some(mut buckets) = self.buckets.take() {
            while buckets.len > 0 {
                buckets.pop_into(&mut tickets, usize::MAX);
            }
        }
        self.heap = tickets.into();
    }
}

/// A stack of ids for each priority and cost.
#[derive(Debug, Default)]
struct Buckets {
    rows: Vec<Row>,
    /// The first row that holds a ticket, if any does.
    least: usize,
    len: usize,
    count: usize,
    bytes: usize,
    largest_bytes: usize,
}

#[derive(Clone, Debug, Default)]
struct Row {
    by_cost: Vec<Vec<NodeId>>,
    /// No ticket in the row has a higher cost.
    deepest: usize,
    len: usize,
}

impl Buckets {
    #[inline]
    fn push(&mut self, ticket: Ticket) {
        let (priority, cost) = (ticket.priority as usize, ticket.cost as usize);
        let bucket = self.rows.get(priority).and_then(|row| row.by_cost.get(cost));
        if bucket.is_none_or(|bucket| bucket.len() == bucket.capacity()) {
            self.make_room(priority, cost);
        }
        let row = &mut self.rows[priority];
        row.by_cost[cost].push(ticket.id);
        row.deepest = row.deepest.max(cost);
        row.len += 1;
        self.least = if self.len == 0 { priority } else { self.least.min(priority) };
        self.len += 1;
    }

    #[cold]
    fn make_room(&mut self, priority: usize, cost: usize) {
        if priority >= self.rows.len() {
            self.bytes += (priority + 1 - self.rows.len()) * size_of::<Row>();
            self.rows.resize(priority + 1, Row::default());
        }
        let by_cost = &mut self.rows[priority].by_cost;
        if cost >= by_cost.len() {
            self.count += cost + 1 - by_cost.len();
            self.bytes -= bytes_of(by_cost);
            by_cost.resize(cost + 1, Vec::new());
            self.bytes += bytes_of(by_cost);
        }
        let bucket = &mut by_cost[cost];
        self.bytes -= bytes_of(bucket);
        bucket.reserve(1);
        self.bytes += bytes_of(bucket);
        self.largest_bytes = self.largest_bytes.max(bytes_of(bucket));
    }

    #[inline]
    fn pop_into(&mut self, batch: &mut Vec<Ticket>, most: usize) {
        let priority = self.least as u64;
        let Some(row) = self.rows.get_mut(self.least) else { return };
        while row.len > 0 && batch.len() < most {
            let (cost, bucket) = (row.deepest as u64, &mut row.by_cost[row.deepest]);
            let count = bucket.len().min(most - batch.len());
            let ids = bucket.drain(bucket.len() - count..).rev();
            batch.extend(ids.map(|id| Ticket { priority, cost, id }));
            row.len -= count;
            self.len -= count;
            if bucket.is_empty() {
                if bucket.capacity() > KEPT_CAPACITY {
                    self.bytes -= bytes_of(&std::mem::take(bucket));
                }
                row.deepest = row.deepest.saturating_sub(1);
            }
        }
        while self.len > 0 && self.rows[self.least].len == 0 {
            self.least += 1;
        }
    }
}
