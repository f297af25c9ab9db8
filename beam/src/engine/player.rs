//! One player's place, stock and score.

use super::{Actions, Bomb, Cell, Cells, FUSE, Field, Item};

const FIRST_RANGE: u8 = 3;
const POINTS_FOR_LIVING: u32 = 1_000_000;
const POINTS_PER_TURN_LIVED: u32 = 100;

/// A player, living or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Player {
    /// Where the player stands, or fell.
    pub cell: Cell,
    /// Bombs in hand.
    pub bombs: u8,
    /// The range of the next bomb.
    pub range: u8,
    /// Boxes destroyed.
    pub boxes: u8,
    /// The turn of the fatal blast, from 1; one less for a late or invalid reply.
    pub died: Option<u8>,
}

impl Player {
    /// Stands for a seat that nobody has, or whose player the protocol no longer lists.
    pub(crate) const ABSENT: Self = Self { died: Some(0), bombs: 0, ..Self::new(Cell(0)) };

    pub(crate) const fn new(cell: Cell) -> Self {
        Self { cell, bombs: 1, range: FIRST_RANGE, boxes: 0, died: None }
    }

    /// Whether the player is still in the game.
    #[inline]
    pub const fn is_alive(&self) -> bool {
        self.died.is_none()
    }

    /// The referee's score, which ranks by the time survived and then by boxes.
    pub fn score(&self) -> u32 {
        let survival = |turn| POINTS_PER_TURN_LIVED * u32::from(turn);
        self.died.map_or(POINTS_FOR_LIVING, survival) + u32::from(self.boxes)
    }

    #[inline]
    pub(crate) fn can_drop(self, open: Cells) -> bool {
        self.bombs > 0 && open.contains(self.cell)
    }

    /// The cells on which the player can end the turn.
    #[inline]
    pub(crate) fn reach(self, open: Cells) -> Cells {
        (Cells::around(self.cell) & open) | self.cell
    }

    #[inline]
    pub(crate) fn actions(self, open: Cells) -> Actions {
        Actions::new(self.reach(open), self.can_drop(open))
    }

    #[inline]
    pub(crate) fn drop_bomb(&mut self, seat: usize, field: &mut Field) {
        self.bombs -= 1;
        field.put_bomb(Bomb { owner: seat, cell: self.cell, timer: FUSE as u8, range: self.range });
    }

    /// Arrives on `cell` and gains its item, which stays on the field for others who arrive too.
    #[inline]
    pub(crate) fn enter(&mut self, cell: Cell, field: &Field) {
        let item = field.item(cell);
        self.cell = cell;
        self.range = self.range.saturating_add(u8::from(item == Some(Item::Range)));
        self.bombs = self.bombs.saturating_add(u8::from(item == Some(Item::Bomb)));
    }

    /// Takes the credit for boxes, and takes back bombs that went off.
    #[inline]
    pub(crate) fn collect(&mut self, boxes: u8, bombs: u8) {
        self.boxes = self.boxes.saturating_add(boxes);
        self.bombs = self.bombs.saturating_add(bombs);
    }
}
