//! A list that grows a segment at a time, so that growing never copies or doubles it.

use std::ops::{Index, IndexMut, Range};

const SEGMENT_BYTES: usize = 32 << 10;
/// The first segment starts this small and doubles, for the sake of tiny searches.
const FIRST_CAPACITY: usize = 32;

#[derive(Debug)]
pub(crate) struct Segmented<T> {
    /// Kept apart, so that a short list is one allocation and one step away.
    first: Vec<T>,
    rest: Vec<Vec<T>>,
    len: usize,
    capacity: usize,
}

impl<T> Default for Segmented<T> {
    fn default() -> Self {
        Self { first: Vec::new(), rest: Vec::new(), len: 0, capacity: 0 }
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
        self.last_segment().push(item);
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
            self.last_segment().extend(items.by_ref().take(count));
            self.len += count;
        }
    }

    #[inline]
    fn last_segment(&mut self) -> &mut Vec<T> {
        self.rest.last_mut().unwrap_or(&mut self.first)
    }

    #[cold]
    fn grow(&mut self) {
        let more = Self::capacity_for(self.len + 1) - self.capacity;
        if self.len < Self::SEGMENT_LEN {
            self.first.reserve_exact(more);
        } else {
            self.rest.push(Vec::with_capacity(more));
        }
        self.capacity += more;
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.first.iter().chain(self.rest.iter().flatten())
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
        self.first
            .get(index)
            .unwrap_or_else(|| &self.rest[index / Self::SEGMENT_LEN - 1][index % Self::SEGMENT_LEN])
    }
}

impl<T> IndexMut<usize> for Segmented<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        self.first.get_mut(index).unwrap_or_else(|| {
            &mut self.rest[index / Self::SEGMENT_LEN - 1][index % Self::SEGMENT_LEN]
        })
    }
}
