//! What the optional rules remember of a robot, in four bits, and how a move changes it.

use crate::{Direction, Rules};

pub(super) const HISTORY_BITS: u32 = 4;
/// In place of a history: the rules forbid the move.
pub(super) const FORBIDDEN: u8 = u8::MAX;
/// The robot has moved on both axes.
pub(super) const TURNED: u8 = 0b1000;
/// The rest is 0 before the first move, and then one more than the last direction.
const LAST: u8 = 0b0111;

/// The history after a move, by the history before it and the direction.
pub(super) type Transitions = [[u8; 4]; 1 << HISTORY_BITS];

/// The transitions of a robot. They keep no more than `rules` need, so that positions which only
/// differ in the rest are one state.
pub(super) fn transitions(rules: Rules, may_finish: bool) -> Transitions {
    let must_turn = rules.must_ricochet && may_finish;
    std::array::from_fn(|history| {
        Direction::ALL.map(|direction| after(history as u8, direction, must_turn, rules.no_rebound))
    })
}

fn after(history: u8, direction: Direction, must_turn: bool, no_rebound: bool) -> u8 {
    let last = usize::from(history & LAST).checked_sub(1).and_then(|last| Direction::ALL.get(last));
    if no_rebound && last == Some(&direction.opposite()) {
        return FORBIDDEN;
    }
    let turns = last.is_some_and(|last| last.is_horizontal() != direction.is_horizontal());
    let has_turned = must_turn && (turns || history & TURNED != 0);
    let remembered = if no_rebound {
        Some(direction)
    } else if must_turn && !has_turned {
        Some(if direction.is_horizontal() { Direction::Right } else { Direction::Up })
    } else {
        None
    };
    remembered.map_or(0, |direction| direction as u8 + 1) | if has_turned { TURNED } else { 0 }
}
