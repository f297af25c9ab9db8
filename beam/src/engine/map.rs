//! The starting boards, drawn as the site's referee draws them.

use super::{Cell, Cells, Field, Item, MAX_PLAYERS};

const RIGHT: u8 = Cell::WIDTH - 1;
const BOTTOM: u8 = Cell::HEIGHT - 1;
/// Where each seat starts.
pub(super) const CORNERS: [Cell; MAX_PLAYERS] =
    [corner(0, 0), corner(RIGHT, BOTTOM), corner(RIGHT, 0), corner(0, BOTTOM)];
const FEWEST_BOXES: usize = 30;
const BOX_COUNTS: u8 = 36;
const MAX_DRAWS: usize = 1000;

const fn corner(x: u8, y: u8) -> Cell {
    Cell::new(x, y).expect("corners are not walls")
}

/// Mirrored groups of boxes: a third with range items, then a third with bomb items, then empty ones.
pub(super) fn scatter_boxes(seed: i64) -> Field {
    let mut random = JavaRandom::new(seed);
    let wanted = FEWEST_BOXES + usize::from(random.below(BOX_COUNTS));
    let mut quotas = [(Item::Range, wanted / 3), (Item::Bomb, wanted / 3)];
    let corners: Cells = CORNERS.into_iter().collect();
    let mut field = Field::default();
    for _ in 0..MAX_DRAWS {
        if field.boxes.len() >= wanted {
            break;
        }
        let (x, y) = (random.below(Cell::WIDTH), random.below(Cell::HEIGHT));
        let images = [(x, y), (RIGHT - x, y), (x, BOTTOM - y), (RIGHT - x, BOTTOM - y)];
        let group: Cells = images.into_iter().filter_map(|(x, y)| Cell::new(x, y)).collect();
        if group.meets(field.boxes | corners | corners.neighbours()) {
            continue;
        }
        field.boxes |= group;
        if let Some((item, left)) = quotas.iter_mut().find(|(_, left)| *left > 0) {
            field.put_item(group, *item);
            *left = left.saturating_sub(group.len());
        }
    }
    field
}

/// The generator that is specified for `java.util.Random`.
struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;
    const INCREMENT: u64 = 11;
    const STATE_BITS: u32 = 48;
    const OUTPUT_BITS: u32 = 31;

    fn new(seed: i64) -> Self {
        Self(seed.cast_unsigned() ^ Self::MULTIPLIER)
    }

    /// `nextInt`, for a bound that is not a power of two.
    fn below(&mut self, bound: u8) -> u8 {
        let bound = u64::from(bound);
        loop {
            let next = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(Self::INCREMENT);
            self.0 = next % (1 << Self::STATE_BITS);
            let bits = self.0 >> (Self::STATE_BITS - Self::OUTPUT_BITS);
            if bits - bits % bound + bound <= 1 << Self::OUTPUT_BITS {
                return (bits % bound) as u8;
            }
        }
    }
}
