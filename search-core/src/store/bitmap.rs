//! A set of ranks that allocates only the pages it touches.

use fixedbitset::FixedBitSet;
use hashbrown::HashTable;

use super::shard::grow;
use crate::hash::hash_of;
use crate::meter::Meter;
use crate::outcome::Stop;

const PAGE_BITS: u64 = 4096;

#[derive(Debug)]
struct Page {
    number: u64,
    bits: FixedBitSet,
}

/// A bit for each rank in a touched page, and about a tenth more for the directory.
#[derive(Debug, Default)]
pub(crate) struct Bitmap {
    pages: HashTable<Page>,
}

impl Bitmap {
    /// A hash that all the ranks of a page share.
    #[inline]
    pub fn page_hash(rank: u64) -> u64 {
        hash_of(&(rank / PAGE_BITS))
    }

    /// Adds `rank`, and says whether it is new.
    #[inline(never)]
    pub fn insert(&mut self, rank: u64, meter: &Meter) -> Result<bool, Stop> {
        let (number, bit) = (rank / PAGE_BITS, (rank % PAGE_BITS) as usize);
        match self.pages.find_mut(Self::page_hash(rank), |page| page.number == number) {
            Some(page) => Ok(!page.bits.put(bit)),
            None => Ok(!self.add_page(number, meter)?.put(bit)),
        }
    }

    #[cold]
    fn add_page(&mut self, number: u64, meter: &Meter) -> Result<&mut FixedBitSet, Stop> {
        let hash = |page: &Page| hash_of(&page.number);
        if self.pages.len() == self.pages.capacity() {
            grow(&mut self.pages, meter, hash)?;
        }
        meter.claim(PAGE_BITS as usize / 8)?;
        let page = Page { number, bits: FixedBitSet::with_capacity(PAGE_BITS as usize) };
        Ok(&mut self.pages.insert_unique(hash(&page), page, hash).into_mut().bits)
    }
}
