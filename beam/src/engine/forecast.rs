//! What the bombs on the board will do, and where a player can outlive them.

use super::{Cell, Cells, FUSE, Field, MAX_PLAYERS};

/// The next eight turns, if nobody acts.
#[derive(Clone, Debug)]
pub struct Forecast {
    /// By delay, then by seat.
    boxes: [[u8; MAX_PLAYERS]; FUSE],
    standing: Cells,
    /// The items that will be hit. To pick one up lets that blast through, which voids the forecast.
    pub(crate) shields: Cells,
    /// Where a player can outlive every bomb without touching a shield.
    pub(crate) havens: Cells,
    /// Where a player can live to pick up a shield, which may or may not be the way out.
    pub(crate) doubtful: Cells,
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
        let mut boxes = [[0; MAX_PLAYERS]; FUSE];
        let mut turns = [Turn::default(); FUSE];
        let mut length = 0;
        while length < FUSE && !field.mined.is_empty() {
            let (open, items) = (field.open(), field.items());
            let explosion = field.tick();
            turns[length] =
                Turn { open, burnt: explosion.burnt, burnt_items: items & explosion.burnt };
            boxes[length] = explosion.boxes;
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
        Self { boxes, standing: field.boxes, shields, havens, doubtful }
    }

    /// The boxes that a seat's bombs will destroy next turn, the turn after, and so on.
    #[inline]
    pub fn doomed_boxes(&self, seat: usize) -> [u8; FUSE] {
        self.boxes.map(|turn| turn.get(seat).copied().unwrap_or(0))
    }

    /// The boxes that no bomb on the board will destroy.
    #[inline]
    pub fn standing_boxes(&self) -> Cells {
        self.standing
    }

    /// Whether a player on `cell` of `field`, of which this is the forecast, can outlive its bombs.
    #[inline]
    pub(crate) fn spares(&self, field: &Field, cell: Cell) -> bool {
        self.havens.contains(cell)
            || (self.doubtful.contains(cell) && escapes(*field, cell.into(), field.in_range()))
    }
}

/// Follows all walks from `reach` at once, and separately each that picks up an item in `exposed`.
fn escapes(mut field: Field, mut reach: Cells, exposed: Cells) -> bool {
    while !field.mined.is_empty() && !reach.is_empty() {
        let open = field.open();
        reach -= field.tick().burnt;
        reach |= reach.neighbours() & open;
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
