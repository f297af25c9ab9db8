//! A puzzle as a search problem, with its robots packed in one word.

use std::ops::ControlFlow;

use statewise_core::{Goal, Rank, Successor, Visit};

use super::arrivals::owns_mirror;
use super::bound::{Bound, UNREACHABLE};
use super::history::{FORBIDDEN, HISTORY_BITS, TURNED, Transitions, transitions};
use super::slides::Slides;
use crate::{Cell, Colour, Direction, Move, Puzzle, Rules, Solution};

const SLOT_BITS: u32 = u8::BITS + HISTORY_BITS;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;
const HISTORY_MASK: u64 = (1 << HISTORY_BITS) - 1;
/// Five slots are sorted by ordering each of these with the one before it: no branch to mispredict.
const INSERTION_SORT: [usize; 10] = [1, 2, 1, 3, 2, 1, 4, 3, 2, 1];
/// A power of two above the most moves that a position has.
const MOVE_BUFFER: usize = 32;
const SLOTS: usize = Colour::ALL.len();

/// A slot of 12 bits for each robot: its cell's index, then its history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Robots(u64);

impl Robots {
    #[inline]
    fn slot(self, slot: usize) -> u64 {
        self.0 >> (slot as u32 * SLOT_BITS) & SLOT_MASK
    }

    #[inline]
    fn cells<const N: usize>(self) -> [u8; N] {
        std::array::from_fn(|slot| (self.slot(slot) >> HISTORY_BITS) as u8)
    }

    #[inline]
    fn history(self, slot: usize) -> u8 {
        (self.slot(slot) & HISTORY_MASK) as u8
    }

    #[inline]
    fn with(self, slot: usize, cell: u8, history: u8) -> Self {
        let shift = slot as u32 * SLOT_BITS;
        let packed = u64::from(cell) << HISTORY_BITS | u64::from(history);
        Self(self.0 & !(SLOT_MASK << shift) | packed << shift)
    }
}

/// The robots by slot, and how many of them matter by colour.
///
/// Slot 0 holds the target's robot unless the target is wild. Then come the robots that own a
/// mirror, and last the interchangeable ones.
pub(super) fn line_up(puzzle: &Puzzle) -> (Vec<(Colour, Cell)>, usize) {
    let traits =
        |robot| (puzzle.target().colour == Some(robot), owns_mirror(puzzle.board(), robot));
    let mut robots: Vec<_> = puzzle.robots().collect();
    robots.sort_by_key(|&(robot, _)| std::cmp::Reverse(traits(robot)));
    let named = robots.iter().filter(|&&(robot, _)| traits(robot) != (false, false)).count();
    (robots, named)
}

/// The positions of a puzzle's robots, in the slots of [`line_up`].
pub(super) struct Space {
    pub start: Robots,
    pub bound: Bound,
    robots: usize,
    colours: [Colour; SLOTS],
    /// The slots before this one matter by colour; the rest are sorted.
    named: usize,
    slides: Slides,
    transitions: [Transitions; SLOTS],
    target: u8,
    is_wild: bool,
    /// The history bits that a finisher needs.
    finishing_history: u8,
}

impl Space {
    /// The space of `puzzle`, with the bound that is quickest to build.
    pub fn new(puzzle: &Puzzle, rules: Rules) -> Self {
        let target = puzzle.target();
        let (robots, named) = line_up(puzzle);
        let colours = std::array::from_fn(|slot| robots[slot % robots.len()].0);
        Self {
            start: (0..robots.len())
                .fold(Robots(0), |start, slot| start.with(slot, robots[slot].1.index(), 0)),
            bound: Bound::rook(puzzle),
            robots: robots.len(),
            colours,
            named,
            slides: Slides::new(puzzle.board()),
            transitions: colours.map(|robot| transitions(rules, target.accepts(robot))),
            target: target.cell.index(),
            is_wild: target.colour.is_none(),
            finishing_history: if rules.must_ricochet { TURNED } else { 0 },
        }
    }

    /// Gives the robots at the start the histories of the legal `moves` that brought them there.
    pub fn remembering(mut self, moves: &Solution) -> Self {
        let cells = self.start.cells::<SLOTS>();
        for (slot, &robot) in self.colours[..self.robots].iter().enumerate() {
            let own = moves.steps().iter().filter(|step| step.robot == robot);
            let history = own.fold(0, |history, step| {
                self.transitions[slot][usize::from(history)][step.direction as usize]
            });
            self.start = self.start.with(slot, cells[slot], history);
        }
        self
    }

    /// Calls `visit` with the direction, the end, the next position and the legality of each move
    /// of the robot in `slot`.
    #[expect(clippy::inline_always, reason = "a call would keep the moves out of registers")]
    #[inline(always)]
    fn moves<const N: usize>(
        &self,
        from: Robots,
        cells: [u8; N],
        slot: usize,
        mut visit: impl FnMut(Direction, u8, Robots, bool),
    ) {
        let ends = self.slides.ends(self.colours[slot], cells[slot], cells);
        let histories = &self.transitions[slot][usize::from(from.history(slot))];
        for direction in Direction::ALL {
            let (end, history) = (ends[direction as usize], histories[direction as usize]);
            let is_legal = end != cells[slot] && history != FORBIDDEN;
            visit(direction, end, from.with(slot, end, history), is_legal);
        }
    }

    /// The bound for robots on `cells`, or `UNREACHABLE`.
    #[inline]
    fn moves_left(&self, cells: &[u8]) -> u8 {
        let least = |finisher: u8, others: &[u8]| {
            let row = self.bound.row(finisher);
            others.iter().fold(UNREACHABLE, |least, &cell| least.min(row[usize::from(cell)]))
        };
        if self.is_wild || cells.len() == 1 {
            cells.iter().fold(UNREACHABLE, |best, &finisher| best.min(least(finisher, cells)))
        } else {
            least(cells[0], &cells[1..])
        }
    }

    /// Gathers the live moves and their bounds, and counts them. Which are legal cannot be predicted, so it has no
    /// branch for that.
    fn gather<const N: usize>(
        &self,
        from: Robots,
        nexts: &mut [Robots; MOVE_BUFFER],
        bounds: &mut [u8; MOVE_BUFFER],
    ) -> usize {
        let (cells, mut count) = (from.cells::<N>(), 0);
        let mut gather = |next, moves_left, is_legal| {
            (nexts[count % MOVE_BUFFER], bounds[count % MOVE_BUFFER]) = (next, moves_left);
            count += usize::from(is_legal && moves_left != UNREACHABLE);
        };
        let finishers = if self.is_wild { N } else { 1 };
        for slot in 0..finishers {
            self.moves(from, cells, slot, |_, end, next, is_legal| {
                gather(next, self.moves_left(&replaced(cells, slot, end)), is_legal);
            });
        }
        // A blocker's move changes one entry of the finisher's row.
        let row = self.bound.row(cells[0]);
        let entries = cells.map(|cell| row[usize::from(cell)]);
        for slot in finishers..N {
            let others =
                replaced(entries, slot, UNREACHABLE).into_iter().fold(UNREACHABLE, u8::min);
            self.moves(from, cells, slot, |_, end, next, is_legal| {
                gather(next, others.min(row[usize::from(end)]), is_legal);
            });
        }
        count
    }
}

impl Successor for Space {
    type State = Robots;
    type Move = Move;
    type Cost = u16;

    #[inline]
    fn successors<B>(&self, from: &Robots, mut visit: impl Visit<Self, B>) -> ControlFlow<B> {
        // A second robot on the first one's cell blocks nothing more.
        let cells = from.cells::<SLOTS>();
        let cells: [u8; SLOTS] =
            std::array::from_fn(|slot| if slot < self.robots { cells[slot] } else { cells[0] });
        let mut flow = ControlFlow::Continue(());
        for (slot, &robot) in self.colours[..self.robots].iter().enumerate() {
            self.moves(*from, cells, slot, |direction, _, next, is_legal| {
                if is_legal && flow.is_continue() {
                    flow = visit(Move { robot, direction }, next, 1);
                }
            });
        }
        flow
    }

    #[inline]
    fn canonical(&self, state: Robots) -> Robots {
        let mut slots: [u64; SLOTS] = std::array::from_fn(|slot| state.slot(slot));
        for high in INSERTION_SORT {
            if high >= self.robots {
                break;
            } else if high > self.named {
                let (a, b) = (slots[high - 1], slots[high]);
                (slots[high - 1], slots[high]) = (a.min(b), a.max(b));
            }
        }
        Robots(slots.iter().rev().fold(0, |packed, slot| packed << SLOT_BITS | slot))
    }
}

impl Goal for Space {
    #[inline]
    fn is_goal(&self, state: &Robots) -> bool {
        let finished = u64::from(self.target) << HISTORY_BITS | u64::from(self.finishing_history);
        let relevant = !HISTORY_MASK | u64::from(self.finishing_history);
        (0..if self.is_wild { self.robots } else { 1 })
            .any(|slot| state.slot(slot) & relevant == finished)
    }

    #[inline]
    fn estimate(&self, state: &Robots) -> Option<u16> {
        let moves = self.moves_left(&state.cells::<SLOTS>()[..self.robots]);
        (moves != UNREACHABLE).then_some(moves.into())
    }

    #[inline]
    fn expand(&self, from: &Robots, _: u16, mut visit: impl FnMut(Robots, u16, u16)) {
        let (mut nexts, mut bounds) = ([Robots(0); MOVE_BUFFER], [0; MOVE_BUFFER]);
        // Only this is unrolled for each number of robots, so the drivers are compiled once.
        let gather = [
            Self::gather::<1>,
            Self::gather::<2>,
            Self::gather::<3>,
            Self::gather::<4>,
            Self::gather::<5>,
        ];
        let count = gather[self.robots - 1](self, *from, &mut nexts, &mut bounds);
        for (&next, &moves_left) in nexts.iter().zip(&bounds).take(count) {
            visit(next, 1, moves_left.into());
        }
    }
}

impl Rank for Space {
    /// The cells, the first robot's lowest, and above them the histories, which are mostly zero.
    #[inline]
    fn rank(&self, state: &Robots) -> u64 {
        let histories =
            (0..SLOTS).fold(0, |rank, slot| rank << HISTORY_BITS | u64::from(state.history(slot)));
        let cells =
            (0..SLOTS).fold(0, |rank, slot| rank | state.slot(slot) >> HISTORY_BITS << (8 * slot));
        let robots = self.robots as u32;
        histories >> ((SLOTS as u32 - robots) * HISTORY_BITS) << (robots * u8::BITS) | cells
    }
}

#[inline]
fn replaced<const N: usize>(bytes: [u8; N], slot: usize, byte: u8) -> [u8; N] {
    std::array::from_fn(|other| if other == slot { byte } else { bytes[other] })
}
