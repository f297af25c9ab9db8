//! Prefetching in safe code.

/// Enough reads to keep the memory system busy, and few enough to stay in the first-level cache.
pub(crate) const WARM_CHUNK: usize = 128;

/// Loads `items` into the cache by reading a word of each.
///
/// A processor overlaps only the misses that are a few instructions apart, so the addresses are
/// worked out first, and then read in a loop that does nothing else.
#[inline]
pub(super) fn warm<'a, T: 'a>(mut items: impl Iterator<Item = &'a T>, word: impl Fn(&T) -> u32) {
    while let Some(first) = items.next() {
        let (mut addresses, mut count) = ([first; WARM_CHUNK], 1);
        for (address, item) in addresses[1..].iter_mut().zip(items.by_ref()) {
            *address = item;
            count += 1;
        }
        std::hint::black_box(addresses[..count].iter().fold(0, |sum, item| sum ^ word(item)));
    }
}
