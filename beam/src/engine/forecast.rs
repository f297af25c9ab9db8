//! What the bombs on the board will do, and where a player can outlive them.

use std::cell::OnceCell;

use super::spread::Spread;
use super::{Cell, Cells, FUSE, Field, MAX_PLAYERS};

/// The next eight turns, if nobody acts.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// By seat, then by delay.
    boxes: [[u8; FUSE]; MAX_PLAYERS],
    standing: Cells,
    spread: OnceCell<Spread>,
    /// The items that will be hit. To pick one up lets that blast through, which voids the forecast.
    pub(crate) shields: Cells,
    /// Where a player can outlive every bomb without touching a shield.
    pub(crate) havens: Cells,
    /// Where a player can live to pick up a shield, which may or may not be the way out.
    doubtful: Cells,
}

#[derive(Clone, Copy, Default)]
struct Turn {
    open: Cells,
    burnt: Cells,
    burnt_items: Cells,
}

impl Forecast {
    #[inline]
    pub(crate) fn of(field: &Field) -> Self {
        let mut field = *field;
        let mut boxes = [[0; FUSE]; MAX_PLAYERS];
        let mut turns = [Turn::default(); FUSE];
        let mut length = 0;
        while length < FUSE && !field.mined.is_empty() {
            let (open, items) = (field.open(), field.items());
            let explosion = field.tick();
            turns[length] =
                Turn { open, burnt: explosion.burnt, burnt_items: items & explosion.burnt };
            for (by_delay, count) in boxes.iter_mut().zip(explosion.boxes) {
                by_delay[length] = count;
            }
            length += 1;
        }

        let (mut havens, mut doubtful, mut shields) = (Cells::ALL, Cells::NONE, Cells::NONE);
        for turn in turns[..length].iter().rev() {
            havens = (havens | ((havens & turn.open) - shields).neighbours()) - turn.burnt;
            if !shields.is_empty() {
                doubtful =
                    (doubtful | ((doubtful | shields) & turn.open).neighbours()) - turn.burnt;
            }
            shields |= turn.burnt_items;
        }
        Self { boxes, standing: field.boxes, spread: OnceCell::new(), shields, havens, doubtful }
    }

    /// The boxes that a seat's bombs will destroy next turn, the turn after, and so on.
    #[inline]
    pub fn doomed_boxes(&self, seat: usize) -> [u8; FUSE] {
        self.boxes.get(seat).copied().unwrap_or_default()
    }

    /// The boxes that no bomb on the board will destroy.
    #[inline]
    pub fn standing_boxes(&self) -> Cells {
        self.standing
    }

    /// The sum of the Manhattan distances from `cell` to the standing boxes.
    #[inline]
    pub fn distance_to_boxes(&self, cell: Cell) -> u16 {
        self.spread.get_or_init(|| Spread::of(self.standing)).from(cell)
    }

    /// Those of `cells` on which a player can outlive the bombs of `field`, whose forecast this is.
    #[inline]
    pub(crate) fn spared(&self, field: &Field, cells: Cells) -> Cells {
        let unsure = (cells & self.doubtful) - self.havens;
        let escape = |&cell: &Cell| escapes(*field, cell.into(), field.in_range());
        (cells & self.havens) | unsure.iter().filter(escape).collect::<Cells>()
    }

    #[inline]
    pub(crate) fn spares(&self, field: &Field, cell: Cell) -> bool {
        self.havens.contains(cell) || !self.spared(field, cell.into()).is_empty()
    }
}

/// Follows all walks from `reach` at once, and separately each that picks up an item in `exposed`.
fn escapes(mut field: Field, mut reach: Cells, exposed: Cells) -> bool {
    while !field.mined.is_empty() && field.walk(&mut reach) {
        let pickups = reach & field.items() & exposed;
        reach -= pickups;
        for item in pickups.iter() {
            let mut without = field;
            without.remove_items(item.into());
            if escapes(without, item.into(), exposed) {
                return true;
            }
        }
    }
    !reach.is_empty()
}
