//! Boxes, items and bombs: all that a blast depends on.

use super::blast::{blast, cross};
use super::{Cell, Cells, FUSE, MAX_PLAYERS};

/// A player drops at most one bomb a turn, so a seat and a timer name a bomb's slot.
const SLOTS: usize = FUSE * MAX_PLAYERS;
const SLOTS_OF_A_TURN: u32 = (1 << MAX_PLAYERS) - 1;

/// What a box may leave behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    /// The player's later bombs reach a cell further.
    Range = 1,
    /// One more bomb.
    Bomb = 2,
}

/// A bomb on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bomb {
    /// The seat of the player who dropped it.
    pub owner: usize,
    /// Where it lies.
    pub cell: Cell,
    /// It goes off in this many turns, 1 to 8.
    pub timer: u8,
    /// It hits its own cell and `range - 1` more each way.
    pub range: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Charge {
    cell: Cell,
    range: u8,
}

/// What the bombs of one turn did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Explosion {
    pub burnt: Cells,
    /// By seat: the boxes that its bombs hit.
    pub boxes: [u8; MAX_PLAYERS],
    /// By seat: its bombs that went off.
    pub bombs: [u8; MAX_PLAYERS],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Field {
    pub boxes: Cells,
    /// Items of each kind, whether loose or still in a box.
    ranges: Cells,
    spares: Cells,
    /// The cells that hold a bomb.
    pub mined: Cells,
    /// A ring, so that timers need no counting down.
    charges: [Charge; SLOTS],
    /// A bit for each slot in use.
    live: u32,
    /// The first of the slots that go off next turn.
    due: u8,
}

/// The positions of the bits that are set.
#[inline]
fn slots(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(slot)
    })
}

impl Field {
    /// The cells that can be walked into.
    #[inline]
    pub fn open(&self) -> Cells {
        Cells::ALL - self.boxes - self.mined
    }

    /// The loose items.
    #[inline]
    pub fn items(&self) -> Cells {
        (self.ranges | self.spares) - self.boxes
    }

    /// The item on `cell`, loose or in a box.
    #[inline]
    pub fn item(&self, cell: Cell) -> Option<Item> {
        if self.ranges.contains(cell) {
            Some(Item::Range)
        } else {
            self.spares.contains(cell).then_some(Item::Bomb)
        }
    }

    pub fn put_item(&mut self, cells: Cells, item: Item) {
        match item {
            Item::Range => self.ranges |= cells,
            Item::Bomb => self.spares |= cells,
        }
    }

    #[inline]
    pub fn remove_items(&mut self, cells: Cells) {
        let loose = cells - self.boxes;
        self.ranges -= loose;
        self.spares -= loose;
    }

    /// Oldest first.
    pub fn bombs(&self) -> impl Iterator<Item = Bomb> + '_ {
        slots(self.live.rotate_right(self.due.into())).map(|place| {
            let Charge { cell, range } = self.charges[(place + usize::from(self.due)) % SLOTS];
            Bomb { owner: place % MAX_PLAYERS, cell, timer: (place / MAX_PLAYERS + 1) as u8, range }
        })
    }

    /// The number of bombs that `seat` has on the board.
    #[inline]
    pub fn bombs_of(&self, seat: usize) -> u8 {
        // One bit in each group of slots; the product sums them in the highest group.
        const FIRST_SEAT: u32 = u32::MAX / SLOTS_OF_A_TURN;
        ((self.live >> seat & FIRST_SEAT).wrapping_mul(FIRST_SEAT) >> (SLOTS - MAX_PLAYERS)) as u8
    }

    /// Its owner must have no other bomb with the same timer.
    #[inline]
    pub fn put_bomb(&mut self, Bomb { owner, cell, timer, range }: Bomb) {
        let slot = (usize::from(self.due) + usize::from(timer - 1) * MAX_PLAYERS + owner) % SLOTS;
        self.charges[slot] = Charge { cell, range };
        self.live |= 1 << slot;
        self.mined |= cell;
    }

    /// `other` with its ring turned as this one's is, so that equal games compare equal.
    pub fn replaced_by(&self, other: &Self) -> Self {
        let mut field = Self { charges: Default::default(), live: 0, due: self.due, ..*other };
        for bomb in other.bombs() {
            field.put_bomb(bomb);
        }
        field
    }

    /// The cells that some bomb could hit if nothing stood in its way.
    pub fn in_range(&self) -> Cells {
        let charges = slots(self.live).map(|slot| self.charges[slot]);
        charges.fold(Cells::NONE, |cells, charge| cells | cross(charge.cell, charge.range))
    }

    /// Lets a turn pass: the bombs that are due go off, with those that they hit.
    #[inline]
    pub fn tick(&mut self) -> Explosion {
        let lit = self.live & SLOTS_OF_A_TURN << self.due;
        self.due = (self.due + MAX_PLAYERS as u8) % SLOTS as u8;
        if lit == 0 { Explosion::default() } else { self.explode(lit) }
    }

    /// Lets a turn pass for a player who may be on any cell of `reach`, which becomes the cells that
    /// the player may be on after it. Returns whether there are any.
    #[inline]
    pub fn walk(&mut self, reach: &mut Cells) -> bool {
        let open = self.open();
        *reach -= self.tick().burnt;
        *reach |= reach.neighbours() & open;
        !reach.is_empty()
    }

    // Out of line, so that a quiet turn is inlined.
    #[inline(never)]
    fn explode(&mut self, mut lit: u32) -> Explosion {
        // What is destroyed this turn still stops all of this turn's blasts.
        let obstacles = self.boxes | self.ranges | self.spares | self.mined;
        let mut explosion = Explosion::default();
        let mut credited = [Cells::NONE; MAX_PLAYERS];
        while lit != 0 {
            self.live &= !lit;
            for slot in slots(lit) {
                let Charge { cell, range } = std::mem::take(&mut self.charges[slot]);
                let (hit, owner) = (blast(cell, range, obstacles), slot % MAX_PLAYERS);
                explosion.burnt |= hit;
                explosion.bombs[owner] += 1;
                let boxes = (hit & self.boxes) - credited[owner];
                if !boxes.is_empty() {
                    explosion.boxes[owner] += boxes.len() as u8;
                    credited[owner] |= boxes;
                }
            }
            let is_hit = |slot: usize| u32::from(explosion.burnt.contains(self.charges[slot].cell));
            lit = slots(self.live).fold(0, |lit, slot| lit | is_hit(slot) << slot);
        }
        self.remove_items(explosion.burnt);
        self.boxes -= explosion.burnt;
        self.mined -= explosion.burnt;
        explosion
    }
}
