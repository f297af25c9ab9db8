//! What a player can do in a turn.

use std::fmt;

use super::cell::STEPS;
use super::{Cell, Cells};

/// One player's turn: perhaps a bomb where the player stands, then a step or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    /// Whether to drop a bomb before moving.
    pub drops: bool,
    /// The player's own cell, or an open one beside it.
    pub to: Cell,
}

impl Action {
    /// Goes to `to` and drops nothing.
    #[inline]
    pub const fn walk(to: Cell) -> Self {
        Self { drops: false, to }
    }

    /// Drops a bomb and goes to `to`.
    #[inline]
    pub const fn bomb(to: Cell) -> Self {
        Self { drops: true, to }
    }
}

/// The reply that asks the referee for this action, such as `BOMB 1 0`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.drops { "BOMB" } else { "MOVE" }, self.to)
    }
}

/// An iterator over at most ten distinct actions. `len` and `nth` make a random choice cheap.
#[derive(Clone, Debug, Default)]
pub struct Actions {
    /// Where the actions without a bomb lead.
    pub(crate) walks: Cells,
    pub(crate) drops: Cells,
}

impl Actions {
    #[inline]
    pub(super) fn new(reach: Cells, can_drop: bool) -> Self {
        Self { walks: reach, drops: if can_drop { reach } else { Cells::NONE } }
    }

    pub(crate) fn is_empty(&self) -> bool {
        (self.walks | self.drops).is_empty()
    }

    pub(crate) fn contains(&self, action: Action) -> bool {
        if action.drops { self.drops } else { self.walks }.contains(action.to)
    }
}

impl Iterator for Actions {
    type Item = Action;

    #[inline]
    fn next(&mut self) -> Option<Action> {
        self.walks.pop().map(Action::walk).or_else(|| self.drops.pop().map(Action::bomb))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.walks.len() + self.drops.len();
        (count, Some(count))
    }
}

impl ExactSizeIterator for Actions {}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        let mut set = Self::default();
        for Action { drops, to } in actions {
            *(if drops { &mut set.drops } else { &mut set.walks }) |= to;
        }
        set
    }
}

/// The first step from `start` towards the reachable cell nearest to `(x, y)`. As in the referee,
/// the order of a breadth-first search breaks ties.
pub(super) fn first_step(start: Cell, (x, y): (i32, i32), open: Cells) -> Cell {
    let mut unseen = open - start;
    let mut routes = vec![(start, start)];
    let mut next = 0;
    while let Some(&(cell, opening)) = routes.get(next) {
        for near in STEPS.into_iter().filter_map(|step| cell.step(step)) {
            if unseen.contains(near) {
                unseen -= near;
                routes.push((near, if cell == start { near } else { opening }));
            }
        }
        next += 1;
    }
    let gap = |from: u8, to: i32| u64::from(to.abs_diff(from.into()));
    let nearest = routes.iter().min_by_key(|(cell, _)| gap(cell.x(), x) + gap(cell.y(), y));
    nearest.map_or(start, |&(_, opening)| opening)
}
