//! A level as bitboards: where the player can walk, what can be pushed, and what is frozen.

use super::bits::{Bits, Cell};
use super::layout::{Layout, floor_of};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::Level;

/// For each direction, the boxes that can be pushed that way.
pub(super) type Pushes<const W: usize> = [Bits<W>; 4];

pub(super) struct Grid<const W: usize> {
    pub layout: Layout,
    pub floor: Bits<W>,
    pub goals: Bits<W>,
    /// The cells from which a lone box can reach a goal.
    pub live: Bits<W>,
    /// The boxes at the start.
    pub boxes: Bits<W>,
    pub player: Cell,
}

impl<const W: usize> Grid<W> {
    /// The part of `level` that the player can get to. Every cell is live until that is known better.
    pub fn new(level: &Level, layout: Layout) -> Self {
        let floor: Bits<W> = floor_of(level).map(|square| layout.cell(square)).collect();
        Self {
            layout,
            floor,
            goals: level
                .goals()
                .filter(|&goal| level.is_floor(goal))
                .map(|goal| layout.cell(goal))
                .collect(),
            live: floor,
            boxes: level
                .boxes()
                .filter(|&at| level.is_floor(at))
                .map(|at| layout.cell(at))
                .collect(),
            player: layout.cell(level.player()),
        }
    }

    /// `cells`, each moved one step.
    #[inline]
    pub fn shifted(&self, cells: Bits<W>, direction: Direction) -> Bits<W> {
        match direction {
            Up => cells.lowered(self.layout.stride.into()),
            Right => cells.raised(1),
            Down => cells.raised(self.layout.stride.into()),
            Left => cells.lowered(1),
        }
    }

    #[inline]
    pub fn neighbours(&self, cells: Bits<W>) -> Bits<W> {
        self.shifted(cells, Up)
            | self.shifted(cells, Right)
            | self.shifted(cells, Down)
            | self.shifted(cells, Left)
    }

    /// `region`, and the `open` cells that are connected to it.
    pub fn flood(&self, mut region: Bits<W>, open: Bits<W>) -> Bits<W> {
        loop {
            let border = (self.neighbours(region) & open) - region;
            if border.is_empty() {
                return region;
            }
            region = region | border;
        }
    }

    /// Where the player can walk.
    #[inline]
    pub fn reach(&self, player: Cell, boxes: Bits<W>) -> Bits<W> {
        self.flood(Bits::EMPTY.with(player), self.floor - boxes)
    }

    /// The same after a push from `player`'s cell to `to`, given the reach `before` it.
    #[inline]
    pub fn reach_after_push(
        &self,
        before: Bits<W>,
        player: Cell,
        to: Cell,
        boxes: Bits<W>,
    ) -> Bits<W> {
        let open = self.floor - boxes;
        let kept = if before.contains(to) && self.may_separate(to, &open) {
            Bits::EMPTY
        } else {
            before.without(to)
        };
        self.flood(kept.with(player), open)
    }

    /// Whether the `open` neighbours of `cell` are not all joined by the ring of cells round it.
    #[inline]
    fn may_separate(&self, cell: Cell, open: &Bits<W>) -> bool {
        let ends_an_arc = |(side, next_side)| {
            let (here, next) = (self.layout.step(cell, side), self.layout.step(cell, next_side));
            let corner = self.layout.step(here, next_side);
            u8::from(open.contains(here)) & !u8::from(open.contains(corner) && open.contains(next))
        };
        [(Up, Right), (Right, Down), (Down, Left), (Left, Up)].map(ends_an_arc).iter().sum::<u8>()
            > 1
    }

    /// The pushes of `boxes` from a cell in `from` on to a cell in `to`.
    #[inline]
    pub fn pushes(&self, boxes: Bits<W>, from: Bits<W>, to: Bits<W>) -> Pushes<W> {
        let one_way = |ahead, back| boxes & self.shifted(from, ahead) & self.shifted(to, back);
        [one_way(Up, Down), one_way(Right, Left), one_way(Down, Up), one_way(Left, Right)]
    }

    /// The boxes that can never move again, other than on to a dead cell: the largest group in which
    /// each is held on both axes by walls and the others.
    pub fn frozen(&self, mut boxes: Bits<W>) -> Bits<W> {
        loop {
            let [up, right, down, left] = self.pushes(boxes, self.floor - boxes, self.live - boxes);
            let movable = up | right | down | left;
            if movable.is_empty() {
                return boxes;
            }
            boxes = boxes - movable;
        }
    }

    /// Whether the box on `cell` could move if the player were placed freely. A push that leaves
    /// its box so has frozen nothing.
    #[inline]
    pub fn is_loose(&self, cell: Cell, boxes: &Bits<W>) -> bool {
        [Up, Right].into_iter().any(|direction| {
            let ends = [direction, direction.opposite()].map(|side| self.layout.step(cell, side));
            ends.iter().all(|&end| self.floor.contains(end) && !boxes.contains(end))
                && ends.iter().any(|&end| self.live.contains(end))
        })
    }
}

/// Calls `visit` with the box and the direction of each push.
#[inline]
pub(super) fn each_push<const W: usize>(
    pushes: &Pushes<W>,
    mut visit: impl FnMut(Cell, Direction),
) {
    for (boxes, direction) in pushes.iter().zip(Direction::ALL) {
        boxes.cells().for_each(|cell| visit(cell, direction));
    }
}

#[inline]
pub(super) fn count<const W: usize>(pushes: &Pushes<W>) -> u32 {
    pushes.iter().map(Bits::len).sum()
}
