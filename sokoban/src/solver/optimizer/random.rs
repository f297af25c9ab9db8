//! Random numbers that are the same on every machine: the `SplitMix64` generator.

/// 2^64 divided by the golden ratio.
const INCREMENT: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// A number below `count`, or 0 if there is none.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.word()) * count as u128) >> u64::BITS) as usize
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 0
    }

    /// A generator of its own, for another user.
    pub fn fork(&mut self) -> Self {
        Self(self.word())
    }

    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(INCREMENT);
        scramble(self.0)
    }
}

/// A one-to-one function whose results look unrelated.
pub(super) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(INCREMENT);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
