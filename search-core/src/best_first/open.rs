//! The nodes that wait to be expanded, least priority first and, among equals, deepest first.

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
    /// The digest of the node's cost when the ticket was issued.
    pub cost: u32,
    pub id: NodeId,
}

impl Ticket {
    #[inline]
    fn fits_buckets(self) -> bool {
        self.priority.max(self.cost.into()) < KEY_LIMIT
    }
}

/// A ticket as one number, which is higher for the better ticket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Urgency(u128);

impl From<Ticket> for Urgency {
    #[inline]
    fn from(Ticket { priority, cost, id }: Ticket) -> Self {
        Self(u128::from(!priority) << 64 | u128::from(cost) << 32 | u128::from(id.0))
    }
}

impl From<Urgency> for Ticket {
    #[inline]
    fn from(Urgency(bits): Urgency) -> Self {
        Self { priority: !(bits >> 64) as u64, cost: (bits >> 32) as u32, id: NodeId(bits as u32) }
    }
}

/// Buckets (4 bytes a ticket) while the keys are small integers, and otherwise a heap (16 bytes).
#[derive(Debug)]
pub(super) struct Open {
    heap: BinaryHeap<Urgency>,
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
            None => self.heap.peek().map(|&best| Ticket::from(best).priority),
        }
    }

    #[inline]
    pub fn push(&mut self, ticket: Ticket) {
        if self.buckets.is_some() || (self.may_use_buckets && self.heap.len() >= SMALL_HEAP) {
            self.push_to_buckets(ticket);
        } else {
            self.heap.push(ticket.into());
        }
    }

    /// Uses the heap after all if the keys turn out to be sparse.
    #[inline(never)]
    fn push_to_buckets(&mut self, ticket: Ticket) {
        if self.may_use_buckets {
            self.try_buckets();
        }
        if let Some(buckets) = &mut self.buckets {
            if ticket.fits_buckets() && buckets.count <= buckets.len + SPARE_BUCKETS {
                return buckets.push(ticket);
            }
            self.leave_buckets();
        }
        self.heap.push(ticket.into());
    }

    #[inline]
    pub fn push_all(&mut self, tickets: &[Ticket]) {
        for &ticket in tickets {
            self.push(ticket);
        }
    }

    /// How many tickets are known to share the least priority.
    #[inline]
    pub fn ties(&self) -> usize {
        self.buckets
            .as_ref()
            .and_then(|buckets| buckets.rows.get(buckets.least))
            .map_or(0, |row| row.len)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Ticket> {
        let Some(buckets) = &mut self.buckets else { return self.heap.pop().map(Ticket::from) };
        let mut best = None;
        buckets.pop(1, |ticket| best = Some(ticket));
        best
    }

    /// Moves up to `most` of the best tickets to `batch`. They share the least priority, except
    /// that a heap, where ties are rare, gives `at_least` tickets if it has them.
    #[inline]
    pub fn pop_into(&mut self, batch: &mut Vec<Ticket>, at_least: usize, most: usize) {
        if let Some(buckets) = &mut self.buckets {
            return buckets.pop(most, |ticket| batch.push(ticket));
        }
        let least = self.least_priority();
        while batch.len() < most && (batch.len() < at_least || self.least_priority() == least) {
            let Some(ticket) = self.heap.pop() else { break };
            batch.push(ticket.into());
        }
    }

    pub fn renumber(&mut self, renumber: impl Fn(NodeId) -> NodeId) {
        let tickets = std::mem::take(&mut self.heap).into_iter().map(Ticket::from);
        self.heap =
            tickets.map(|ticket| Ticket { id: renumber(ticket.id), ..ticket }.into()).collect();
        let rows = self.buckets.iter_mut().flat_map(|buckets| &mut buckets.rows);
        rows.flat_map(|row| &mut row.by_cost).flatten().for_each(|id| *id = renumber(*id));
    }

    #[cold]
    fn try_buckets(&mut self) {
        self.may_use_buckets = false;
        if self.heap.iter().all(|&ticket| Ticket::from(ticket).fits_buckets()) {
            let buckets = self.buckets.insert(Buckets::default());
            for ticket in std::mem::take(&mut self.heap) {
                buckets.push(ticket.into());
            }
        }
    }

    #[cold]
    fn leave_buckets(&mut self) {
        let mut tickets = Vec::new();
        if let Some(mut buckets) = self.buckets.take() {
            while buckets.len > 0 {
                buckets.pop(usize::MAX, |ticket| tickets.push(Urgency::from(ticket)));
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

    /// Hands up to `most` tickets of the least priority to `take`.
    #[inline]
    fn pop(&mut self, mut most: usize, mut take: impl FnMut(Ticket)) {
        let priority = self.least as u64;
        let Some(row) = self.rows.get_mut(self.least) else { return };
        while row.len > 0 && most > 0 {
            let (cost, bucket) = (row.deepest as u32, &mut row.by_cost[row.deepest]);
            let count = bucket.len().min(most);
            let ids = bucket.drain(bucket.len() - count..).rev();
            ids.for_each(|id| take(Ticket { priority, cost, id }));
            most -= count;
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
