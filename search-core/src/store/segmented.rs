//! A list that grows a segment at a time, so that growing never copies or doubles it.

use std::ops::{Index, IndexMut, Range};

const SEGMENT_BYTES: usize = 32 << 10;
/// The first segment starts this small and doubles, for the sake of tiny searches.
const FIRST_CAPACITY: usize = 32;

#[derive(Debug)]
pub(crate) struct Segmented<T> {
    segments: Vec<Vec<T>>,
    len: usize,
    capacity: usize,
}

impl<T> Default for Segmented<T> {
    fn default() -> Self {
        Self { segments: Vec::new(), len: 0, capacity: 0 }
    }
}

impl<T> Segmented<T> {
    const SEGMENT_LEN: usize = match SEGMENT_BYTES.checked_div(size_of::<T>()) {
        Some(len) if len > FIRST_CAPACITY => 1 << len.ilog2(),
        _ => FIRST_CAPACITY,
    };

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.capacity * size_of::<T>()
    }

    /// The bytes that `more` items would add.
    #[inline]
    pub fn growth(&self, more: usize) -> usize {
        let wanted = self.len + more;
        if wanted <= self.capacity {
            0
        } else {
            Self::capacity_for(wanted) * size_of::<T>() - self.bytes()
        }
    }

    fn capacity_for(len: usize) -> usize {
        if len < Self::SEGMENT_LEN {
            len.next_power_of_two().max(FIRST_CAPACITY)
        } else {
            len.next_multiple_of(Self::SEGMENT_LEN)
        }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        if self.len == self.capacity {
            self.grow();
        }
        self.segments[self.len / Self::SEGMENT_LEN].push(item);
        self.len += 1;
    }

    /// Moves all of `items` to the end, a segment's worth at a time.
    #[cfg(feature = "threads")]
    pub fn append(&mut self, items: &mut Vec<T>) {
        let mut items = items.drain(..);
        while items.len() > 0 {
            if self.len == self.capacity {
                self.grow();
            }
            let count = items.len().min(self.capacity - self.len);
            self.segments[self.len / Self::SEGMENT_LEN].extend(items.by_ref().take(count));
            self.len += count;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let more = Self::capacity_for(self.len + 1) - self.capacity;
        if self.len.is_multiple_of(Self::SEGMENT_LEN) {
            self.segments.push(Vec::with_capacity(more));
        } else {
            self.segments[0].reserve_exact(more);
        }
        self.capacity += more;
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.segments.iter().flatten()
    }

    #[inline]
    pub fn range(&self, range: Range<usize>) -> impl Iterator<Item = &T> {
        range.map(|index| &self[index])
    }
}

impl<T> Index<usize> for Segmented<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        &self.segments[index / Self::SEGMENT_LEN][index % Self::SEGMENT_LEN]
    }
}

impl<T> IndexMut<usize> for Segmented<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.segments[index / Self::SEGMENT_LEN][index % Self::SEGMENT_LEN]
    }
}
