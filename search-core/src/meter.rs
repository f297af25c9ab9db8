//! The count of bytes that a search holds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::budget::Budget;
use crate::outcome::Stop;

/// A list or table that doubles exists three times over for a moment.
pub(crate) const GROWTH_PEAK: usize = 3;

/// Tables ask here before they grow. It is shared by the threads of a search.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    limit: usize,
    tables: AtomicUsize,
    /// Working buffers, and room for growth that must not fail.
    set_aside: usize,
    peak: AtomicUsize,
}

impl Meter {
    /// Takes the limit of a new run.
    pub fn open(&mut self, budget: &Budget<'_>) {
        self.limit = budget.memory_limit();
    }

    /// Counts `bytes` that are about to be allocated, if they fit.
    pub fn claim(&self, bytes: usize) -> Result<(), Stop> {
        let room = self.limit.saturating_sub(self.set_aside);
        let grown = |tables: usize| tables.checked_add(bytes).filter(|&sum| sum <= room);
        let before = self.tables.fetch_update(Relaxed, Relaxed, grown).map_err(|_| Stop::Memory)?;
        self.peak.fetch_max(before + bytes + self.set_aside, Relaxed);
        Ok(())
    }

    /// The most that a claim can get.
    pub fn room(&self) -> usize {
        self.limit.saturating_sub(self.set_aside).saturating_sub(self.tables.load(Relaxed))
    }

    pub fn release(&self, bytes: usize) {
        self.tables.fetch_sub(bytes, Relaxed);
    }

    /// Counts `bytes` for which room was set aside.
    #[inline]
    pub fn add(&mut self, bytes: usize) {
        *self.tables.get_mut() += bytes;
    }

    /// Keeps `bytes` free of claims, in place of what was set aside before.
    #[inline]
    pub fn set_aside(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.tables.get_mut().saturating_add(bytes);
        if total > self.limit {
            return Err(Stop::Memory);
        }
        self.set_aside = bytes;
        *self.peak.get_mut() = total.max(*self.peak.get_mut());
        Ok(())
    }

    /// Shows the count to the progress callback and the statistics, and checks the other limits.
    #[inline]
    pub fn check(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        self.report(budget);
        budget.check()
    }

    #[inline]
    pub fn report(&mut self, budget: &mut Budget<'_>) {
        let tables = *self.tables.get_mut();
        budget.note_memory(tables, tables.max(*self.peak.get_mut()));
    }
}

/// The bytes that `items` has allocated.
#[inline]
pub(crate) fn bytes_of<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
