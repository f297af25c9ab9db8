//! The states that a best-first search has reached, each stored once with its best known path.

use super::index::Index;
use super::segmented::Segmented;
use super::shard::shard_of;
use super::warm::{WARM_CHUNK, warm};
use crate::cost::Cost;
use crate::hash::hash_of;
use crate::meter::Meter;
use crate::outcome::Stop;
use crate::problem::State;

const SHARDS: usize = 64;
/// Leaves the highest id free for [`NodeId::NONE`].
const MAX_SHARD_LEN: usize = u32::MAX as usize / SHARDS - 1;

/// A node's shard in the low bits, and its place there in the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The parent of a start.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    fn new(shard: usize, place: usize) -> Self {
        Self((place * SHARDS + shard) as u32)
    }

    #[inline]
    fn shard(self) -> usize {
        self.0 as usize % SHARDS
    }

    #[inline]
    fn place(self) -> usize {
        self.0 as usize / SHARDS
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Node<S, C> {
    pub state: S,
    pub parent: NodeId,
    pub cost: C,
    pub estimate: C,
}

/// A path to a state that may or may not be known.
#[derive(Clone, Debug)]
pub(crate) struct Candidate<S, C> {
    pub hash: u64,
    pub node: Node<S, C>,
}

/// A candidate that was the first or the cheapest path to its state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filed<C> {
    pub id: NodeId,
    pub cost: C,
    pub estimate: C,
    pub is_new: bool,
}

/// A [`Node`] and about 9 bytes of index for each state; at most some 3 billion states.
#[derive(Debug)]
pub(crate) struct Registry<S, C> {
    /// One shard until [`split`](Self::split), so that a small search sets up nothing.
    shards: Vec<RegistryShard<S, C>>,
}

/// Aligned so that neighbours on different threads share no cache line.
#[derive(Debug)]
#[repr(align(64))]
pub(crate) struct RegistryShard<S, C> {
    number: usize,
    places: Index,
    nodes: Segmented<Node<S, C>>,
}

impl<S: State, C: Cost> Registry<S, C> {
    pub fn new() -> Self {
        Self { shards: vec![RegistryShard::new(0)] }
    }

    #[inline]
    pub fn shard_count(&self) -> usize {
        self.shards.len()
    }

    #[cfg(feature = "threads")]
    pub fn shards_mut(&mut self) -> &mut [RegistryShard<S, C>] {
        &mut self.shards
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node<S, C> {
        &self.shards[id.shard()].nodes[id.place()]
    }

    #[inline]
    pub fn parent(&self, node: &Node<S, C>) -> Option<&Node<S, C>> {
        (node.parent != NodeId::NONE).then(|| self.node(node.parent))
    }

    /// The states on the best known path to `id`, from its start.
    pub fn states_to(&self, id: NodeId) -> Vec<&S> {
        let ancestors = || std::iter::successors(Some(self.node(id)), |node| self.parent(node));
        let mut states = Vec::with_capacity(ancestors().count());
        states.extend(ancestors().map(|node| &node.state));
        states.reverse();
        states
    }

    pub fn find(&self, state: &S) -> Option<NodeId> {
        let hash = hash_of(state);
        let shard = &self.shards[shard_of(hash, self.shards.len())];
        shard.find(hash, state).map(|place| NodeId::new(shard.number, place))
    }

    /// Keeps `candidate` unless its state has been reached as cheaply.
    #[inline]
    pub fn offer(
        &mut self,
        candidate: &Candidate<S, C>,
        meter: &Meter,
    ) -> Result<Option<Filed<C>>, Stop> {
        let shard = shard_of(candidate.hash, self.shards.len());
        self.shards[shard].offer(candidate, meter)
    }

    /// Hands on those of `candidates` that may be worth an offer, and drops most of the others.
    /// It works in passes, so that the cache misses of each overlap.
    pub fn sift(
        &self,
        candidates: &mut Vec<Candidate<S, C>>,
        mut keep: impl FnMut(Candidate<S, C>),
    ) {
        let mut rest = candidates.drain(..);
        while rest.len() > 0 {
            let chunk = &rest.as_slice()[..rest.len().min(WARM_CHUNK)];
            let mut shards = [&self.shards[0]; WARM_CHUNK];
            for (shard, candidate) in shards.iter_mut().zip(chunk) {
                *shard = &self.shards[shard_of(candidate.hash, self.shards.len())];
            }
            let pairs = || shards.iter().zip(chunk);
            warm(pairs().filter_map(|(shard, new)| shard.places.home_slot(new.hash)), |&slot| slot);
            let mut guesses = [None; WARM_CHUNK];
            for (guess, (shard, candidate)) in guesses.iter_mut().zip(pairs()) {
                *guess = shard.guess(candidate.hash);
            }
            warm(guesses.iter().copied().flatten(), |node| node.parent.0);
            for (guess, new) in guesses.into_iter().zip(rest.by_ref()) {
                if !guess
                    .is_some_and(|old| old.state == new.node.state && old.cost <= new.node.cost)
                {
                    keep(new);
                }
            }
        }
    }

    /// Loads the nodes `ids` and their parents into the cache.
    pub fn warm(&self, ids: impl Iterator<Item = NodeId> + Clone) {
        warm(ids.clone().map(|id| self.node(id)), |node| node.parent.0);
        warm(ids.filter_map(|id| self.parent(self.node(id))), |node| node.parent.0);
    }

    /// Spreads a lone shard over all of them, and returns how the ids changed.
    pub fn split(&mut self, meter: &Meter) -> Result<impl Fn(NodeId) -> NodeId + use<S, C>, Stop> {
        let mut spread = Self { shards: (0..SHARDS).map(RegistryShard::new).collect() };
        let mut lens = [0; SHARDS];
        let next_id = |node: &Node<S, C>| {
            let shard = shard_of(hash_of(&node.state), SHARDS);
            lens[shard] += 1;
            NodeId::new(shard, lens[shard] - 1)
        };
        let ids: Vec<NodeId> = self.shards[0].nodes.iter().map(next_id).collect();
        let renumber = move |id: NodeId| if id == NodeId::NONE { id } else { ids[id.place()] };
        let moved = self.shards[0].nodes.iter().try_for_each(|node| {
            let node = Node { parent: renumber(node.parent), ..node.clone() };
            spread.offer(&Candidate { hash: hash_of(&node.state), node }, meter).map(drop)
        });
        if moved.is_ok() {
            std::mem::swap(self, &mut spread);
        }
        meter.release(spread.shards.iter().map(RegistryShard::bytes).sum());
        moved.map(|()| renumber)
    }
}

impl<S: State, C: Cost> RegistryShard<S, C> {
    fn new(number: usize) -> Self {
        Self { number, places: Index::default(), nodes: Segmented::default() }
    }

    fn bytes(&self) -> usize {
        self.places.bytes() + self.nodes.bytes()
    }

    #[inline]
    fn find(&self, hash: u64, state: &S) -> Option<usize> {
        self.places.find(hash, |place| self.nodes[place].state == *state)
    }

    /// The node that `hash` probably belongs to, or any other.
    #[inline]
    fn guess(&self, hash: u64) -> Option<&Node<S, C>> {
        // A wrong guess lands on the newest node, which is likely to be in the cache.
        Some(&self.nodes[self.places.guess(hash).min(self.nodes.len().checked_sub(1)?)])
    }

    /// Loads the index slots of `hashes` into the cache.
    #[cfg(feature = "threads")]
    pub fn warm(&self, hashes: impl Iterator<Item = u64>) {
        warm(hashes.filter_map(|hash| self.places.home_slot(hash)), |&slot| slot);
    }

    /// Keeps `candidate` unless its state has been reached as cheaply.
    #[inline]
    pub fn offer(
        &mut self,
        candidate: &Candidate<S, C>,
        meter: &Meter,
    ) -> Result<Option<Filed<C>>, Stop> {
        let Candidate { hash, node } = candidate;
        let known = self.find(*hash, &node.state);
        let place = if let Some(place) = known {
            let old = &mut self.nodes[place];
            if old.cost <= node.cost {
                return Ok(None);
            }
            (old.parent, old.cost, old.estimate) = (node.parent, node.cost, node.estimate);
            place
        } else {
            self.push(*hash, node.clone(), meter)?
        };
        let id = NodeId::new(self.number, place);
        Ok(Some(Filed { id, cost: node.cost, estimate: node.estimate, is_new: known.is_none() }))
    }

    #[inline]
    fn push(&mut self, hash: u64, node: Node<S, C>, meter: &Meter) -> Result<usize, Stop> {
        let place = self.nodes.len();
        if place == MAX_SHARD_LEN {
            return Err(Stop::Memory);
        }
        if place == self.places.capacity() {
            self.grow_index(meter)?;
        }
        if let bytes @ 1.. = self.nodes.growth(1) {
            meter.claim(bytes)?;
        }
        self.nodes.push(node);
        self.places.insert(hash, place);
        Ok(place)
    }

    #[cold]
    fn grow_index(&mut self, meter: &Meter) -> Result<(), Stop> {
        let bytes = self.places.doubled_bytes();
        meter.claim(bytes)?;
        let hashes = self.nodes.iter().map(|node| hash_of(&node.state));
        let doubled = self.places.doubled(hashes).inspect_err(|_| meter.release(bytes))?;
        meter.release(std::mem::replace(&mut self.places, doubled).bytes());
        Ok(())
    }
}
