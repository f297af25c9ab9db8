//! One half of the meeting table: the positions that any search has reached in one sense.

use hashbrown::HashTable;
use statewise_core::Stop;

use super::mix::fingerprint;
use crate::solver::bits::{Bits, CellId};
use crate::solver::packed::Packed;

/// A page of marks is this large, so that growing never copies them.
const PAGE_BYTES: usize = 16 << 10;
/// A slot of the index and its control byte, with the spare room and the double of a growing table.
const INDEX_BYTES_PER_MARK: usize = 18;

#[derive(Clone, Copy)]
struct Mark<const W: usize> {
    position: Packed<W>,
    /// The fingerprint of the boxes, which is all that is known of a move not yet played.
    hash: u32,
    /// A root is its own parent.
    parent: u32,
}

pub(super) struct Trail<const W: usize> {
    pages: Vec<Vec<Mark<W>>>,
    index: HashTable<u32>,
    capacity: usize,
}

impl<const W: usize> Trail<W> {
    const PAGE_LEN: usize = (PAGE_BYTES / size_of::<Mark<W>>()).next_power_of_two();
    const BYTES_PER_MARK: usize = size_of::<Mark<W>>() + INDEX_BYTES_PER_MARK;

    pub fn new(max_bytes: usize) -> Self {
        let capacity = (max_bytes / Self::BYTES_PER_MARK).min(u32::MAX as usize);
        Self { pages: Vec::new(), index: HashTable::new(), capacity }
    }

    pub fn bytes(&self) -> usize {
        self.index.len() * Self::BYTES_PER_MARK
    }

    #[inline]
    fn mark(pages: &[Vec<Mark<W>>], id: u32) -> &Mark<W> {
        &pages[id as usize / Self::PAGE_LEN][id as usize % Self::PAGE_LEN]
    }

    /// A position whose boxes have the fingerprint `hash`, and that `matches`.
    #[inline]
    pub fn find(&self, hash: u32, matches: impl Fn(Bits<W>, CellId) -> bool) -> Option<u32> {
        let is_it = |&id: &u32| {
            let mark = Self::mark(&self.pages, id);
            mark.hash == hash && {
                let (boxes, player) = mark.position.unpack();
                matches(boxes, player)
            }
        };
        self.index.find(widen(hash), is_it).copied()
    }

    pub fn id_of(&self, position: Packed<W>) -> Option<u32> {
        let wanted = position.unpack();
        self.find(fingerprint(wanted.0), |boxes, player| (boxes, player) == wanted)
    }

    /// Adds `position` if it is new.
    pub fn add(&mut self, position: Packed<W>, parent: Option<Packed<W>>) -> Result<(), Stop> {
        if self.id_of(position).is_some() {
            return Ok(());
        }
        if self.index.len() >= self.capacity {
            return Err(Stop::Memory);
        }
        let (id, hash) = (self.index.len() as u32, fingerprint(position.unpack().0));
        // A parent is missing only if it did not fit, and then neither does its child.
        let parent = parent.and_then(|parent| self.id_of(parent)).unwrap_or(id);
        if self.index.len().is_multiple_of(Self::PAGE_LEN) {
            self.pages.push(Vec::with_capacity(Self::PAGE_LEN));
        }
        self.pages[id as usize / Self::PAGE_LEN].push(Mark { position, hash, parent });
        self.index.insert_unique(widen(hash), id, |&id| widen(Self::mark(&self.pages, id).hash));
        Ok(())
    }

    /// The positions from `id` back to a root.
    pub fn way_home(&self, id: u32) -> Vec<Packed<W>> {
        let parent_of = |&id: &u32| Some(Self::mark(&self.pages, id).parent).filter(|&up| up != id);
        let ids = std::iter::successors(Some(id), parent_of);
        ids.map(|id| Self::mark(&self.pages, id).position).collect()
    }
}

/// `hashbrown` takes its tags from a hash's top bits, and its slots from the bottom ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
