//! A transposition cache of bounded size. It compares all that it is given of a state, and not a
//! hash of that.

use crate::meter::{Meter, bytes_of};

const FIRST_SETS: usize = 512;
/// The cache forgets its contents when it grows, so it grows in few, large steps.
const GROWTH: usize = 8;

#[derive(Clone, Debug)]
struct Entry<S, C> {
    state: S,
    /// The least cost at which the state was entered.
    cost: C,
    /// The iteration in which that last happened.
    iteration: u32,
}

/// The first way keeps the shallower state, whose subtree is the larger; the second the newer.
type Set<S, C> = [Option<Entry<S, C>>; 2];

#[derive(Debug)]
pub(crate) struct Cache<S, C = u64> {
    sets: Vec<Set<S, C>>,
    max_bytes: usize,
    claimed: usize,
    stores: usize,
}

impl<S: Clone + Eq, C: Copy + PartialOrd> Cache<S, C> {
    /// A cache that starts empty, and grows with its use to at most `max_bytes`.
    pub fn new(max_bytes: usize) -> Self {
        Self { sets: Vec::new(), max_bytes, claimed: 0, stores: 0 }
    }

    #[inline]
    pub fn is_enabled(&self) -> bool {
        !self.sets.is_empty()
    }

    /// Grows if it is crowded and there is room, for states that own `heap_bytes` each.
    pub fn grow_if_crowded(&mut self, heap_bytes: usize, meter: &Meter) {
        if self.stores < self.sets.len() {
            return;
        }
        let set_bytes = size_of::<Set<S, C>>() + 2 * heap_bytes;
        // Half of what is left stays free for the stack.
        let room = self.max_bytes.min(self.claimed + meter.room() / 2);
        let sets = (self.sets.len() * GROWTH).max(FIRST_SETS).min(room / set_bytes);
        if sets > self.sets.len() * 3 / 2
            && meter.claim(sets * set_bytes - self.claimed.min(sets * set_bytes)).is_ok()
        {
            self.sets = Vec::new();
            self.sets.resize(sets, [None, None]);
            self.claimed = bytes_of(&self.sets).max(sets * set_bytes);
            self.stores = 0;
        }
    }

    /// Notes a visit, and says whether it is needed. It is not if the state can be reached more
    /// cheaply, or has been entered as cheaply in this iteration.
    #[inline]
    pub fn enter(&mut self, hash: u64, state: &S, cost: C, iteration: u32) -> bool {
        let index = ((u128::from(hash) * self.sets.len() as u128) >> u64::BITS) as usize;
        let set = &mut self.sets[index];
        if let Some(entry) = set.iter_mut().flatten().find(|entry| entry.state == *state) {
            let is_needed =
                cost < entry.cost || (cost == entry.cost && iteration != entry.iteration);
            if is_needed {
                (entry.cost, entry.iteration) = (cost, iteration);
            }
            return is_needed;
        }
        if set[0].as_ref().is_none_or(|kept| cost <= kept.cost) {
            set.swap(0, 1);
            set[0] = Some(Entry { state: state.clone(), cost, iteration });
        } else {
            set[1] = Some(Entry { state: state.clone(), cost, iteration });
        }
        self.stores += 1;
        true
    }
}
