//! The containers that searches keep states in. Each grows in small steps, and asks the
//! [`Meter`](crate::meter::Meter) first.

mod bitmap;
mod hashed;
mod index;
mod prefetch;
mod registry;
mod segmented;
mod shard;
mod visited;

pub(crate) use hashed::HashedSet;
pub(crate) use index::Index;
#[cfg(feature = "threads")]
pub(crate) use prefetch::prefetch_all;
pub(crate) use prefetch::{LOOKAHEAD, prefetch};
pub(crate) use registry::{Candidate, Filed, Node, NodeId, Registry};
pub(crate) use segmented::Segmented;
pub(crate) use shard::{Outbox, fills_lane};
pub(crate) use visited::{Ranker, Visited};
