//! The sides of a box that the player can be on.
//!
//! A lone box on a cut cell splits the floor, and what can be done with it depends on the part
//! that holds the player. A *stance* is a cell together with one such part.

use smallvec::SmallVec;

use super::bits::CellId;
use super::layout::Layout;
use crate::Direction;

/// The number of a stance.
pub(super) type Stance = u32;

const UNSEEN: u16 = u16::MAX;

#[derive(Clone, Debug)]
struct Entry {
    /// The cell's number in a depth-first walk of the floor.
    order: u16,
    first_stance: Stance,
    /// The numbers of each subtree that a box here cuts off, as the first and how many.
    cut_off: SmallVec<[(u16, u16); 4]>,
}

pub(super) struct Sides {
    entries: Vec<Entry>,
    pub stance_count: usize,
}

impl Sides {
    pub fn new(layout: Layout, is_open: &[bool]) -> Self {
        let unseen = Entry { order: UNSEEN, first_stance: 0, cut_off: SmallVec::new() };
        let mut sides = Self { entries: vec![unseen; is_open.len()], stance_count: 0 };
        let mut count = 0;
        for cell in (0..is_open.len()).filter(|&cell| is_open[cell]) {
            if sides.entries[cell].order == UNSEEN {
                sides.walk(cell as CellId, layout, is_open, &mut count);
            }
            sides.entries[cell].first_stance = sides.stance_count as Stance;
            sides.stance_count += 1 + sides.entries[cell].cut_off.len();
        }
        sides
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice())
    }

    /// The stance of a box on `cell`, with the player on `player`.
    #[inline]
    pub fn stance(&self, cell: CellId, player: CellId) -> Stance {
        let (entry, order) =
            (&self.entries[usize::from(cell)], self.entries[usize::from(player)].order);
        let part =
            entry.cut_off.iter().position(|&(first, count)| order.wrapping_sub(first) < count);
        entry.first_stance + part.map_or(0, |part| part as Stance + 1)
    }

    /// All the stances of a box on `cell`.
    pub fn stances(&self, cell: CellId) -> std::ops::RangeInclusive<Stance> {
        let entry = &self.entries[usize::from(cell)];
        entry.first_stance..=entry.first_stance + entry.cut_off.len() as Stance
    }

    /// Numbers the cells connected to `root`. A subtree is cut off by its parent if no step from it
    /// leads to an earlier cell.
    fn walk(&mut self, root: CellId, layout: Layout, is_open: &[bool], count: &mut u16) {
        // A cell, its directions left to try, and the earliest number that its subtree touches.
        let mut stack = vec![(root, Direction::ALL.into_iter(), *count)];
        self.entries[usize::from(root)].order = *count;
        *count += 1;
        while let Some((cell, directions, earliest)) = stack.last_mut() {
            if let Some(direction) = directions.next() {
                let next = layout.step(*cell, direction);
                if is_open.get(usize::from(next)) == Some(&true) {
                    let order = &mut self.entries[usize::from(next)].order;
                    *earliest = (*earliest).min(*order);
                    if *order == UNSEEN {
                        *order = *count;
                        stack.push((next, Direction::ALL.into_iter(), *count));
                        *count += 1;
                    }
                }
                continue;
            }
            let (first, touched) = (self.entries[usize::from(*cell)].order, *earliest);
            stack.pop();
            if let Some((parent, _, earliest)) = stack.last_mut() {
                *earliest = touched.min(*earliest);
                let entry = &mut self.entries[usize::from(*parent)];
                if touched >= entry.order {
                    entry.cut_off.push((first, *count - first));
                }
            }
        }
    }
}
