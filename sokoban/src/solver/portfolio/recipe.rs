//! The members of the portfolio, and what each tries in each of its rounds.
//!
//! No one setting suits all levels, and a search that suits a level tends to solve it at once. So
//! half of the members draw new settings for every round and keep most rounds short.

use super::guides::{Axes, Blend, Drift, Taste};
use super::mix::mix;
use super::planner::Preference;
use crate::solver::sense::Sense::{self, Pull, Push};

/// The work of the shortest phase: about five milliseconds.
const UNIT: u64 = 20_000;
/// A weight that puts a feature before all those with ordinary ones.
const FOREMOST: u32 = 4096;
const WEIGHTY: u32 = 64;

/// What a lane is for. The sense is that of the search which has to arrive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Member {
    /// A packing plan, in ever longer rounds.
    Plan(Sense),
    AnyPlan(Sense),
    /// A meeting at a loose position, in ever longer rounds.
    Meet(Sense),
    AnyMeet(Sense),
    /// One search that never starts again, which suits small and dense levels.
    Chase(Sense),
}

/// In the order in which they get their first turns, and are kept if memory is short.
const MEMBERS: [Member; 8] = [
    Member::Chase(Pull),
    Member::Plan(Push),
    Member::Meet(Push),
    Member::Plan(Pull),
    Member::AnyMeet(Push),
    Member::AnyPlan(Push),
    Member::AnyMeet(Pull),
    Member::AnyPlan(Pull),
];

/// The members for this many threads. Further threads get more of those that draw their settings.
pub(super) fn members(threads: usize) -> impl Iterator<Item = Member> {
    let drawing = MEMBERS.into_iter().filter(|member| member.draws()).cycle();
    MEMBERS.into_iter().chain(drawing).take(MEMBERS.len().max(threads))
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Method {
    /// Draw up a plan from the other end, and follow it.
    Plan { min_steps: u16, preference: Preference, parking: bool, taste: Taste },
    /// Spread out from the other end, and head for the loosest position. Then, for each relay,
    /// the end that has waited heads for the position that came closest.
    Meet { drift: Drift, spreading: Blend, chasing: Blend, relays: u32 },
    /// Head straight for the targets.
    Chase(Blend),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    pub sense: Sense,
    pub method: Method,
    /// The work for planning or spreading, and for each search that follows.
    pub preparation: u64,
    pub pursuit: u64,
}

impl Member {
    fn draws(self) -> bool {
        matches!(self, Self::AnyPlan(_) | Self::AnyMeet(_))
    }

    /// The recipe for a round, counted from 0.
    pub fn recipe(self, round: u32, seed: u64) -> Recipe {
        let dice = &mut Dice(mix(seed) ^ u64::from(round));
        let (sense, method) = match self {
            Self::Plan(sense) => (sense, Method::plan(round, dice)),
            Self::AnyPlan(sense) => (sense, Method::any_plan(dice)),
            Self::Meet(sense) => (sense, Method::meet(dice)),
            Self::AnyMeet(sense) => (sense, Method::any_meet(dice)),
            Self::Chase(sense) => (sense, Method::Chase(dice.blend(2, 2, 0))),
        };
        let longer = |work: u64, _| work.saturating_add(work / 2);
        let preparation =
            if self.draws() { UNIT * luby(round) } else { (0..round).fold(UNIT, longer) };
        let pursuit = match method {
            Method::Chase(_) => u64::MAX,
            Method::Meet { relays: 1.., .. } => preparation.saturating_mul(2),
            Method::Meet { .. } | Method::Plan { .. } => preparation.saturating_mul(4),
        };
        Recipe { sense, method, preparation, pursuit }
    }
}

impl Method {
    fn plan(round: u32, dice: &mut Dice) -> Self {
        let preference = match round {
            0 => Preference::NearestToSinks,
            1 => Preference::LongestHaul,
            _ => dice.preference(),
        };
        let taste = Taste { is_summed: round % 2 == 1, waits_afar: true };
        Self::Plan { min_steps: 6, preference, parking: true, taste }
    }

    fn any_plan(dice: &mut Dice) -> Self {
        Self::Plan {
            min_steps: dice.pick(&[1, 3, 6]),
            preference: dice.preference(),
            parking: dice.pick(&[true, true, false]),
            taste: Taste { is_summed: dice.toss(), waits_afar: dice.toss() },
        }
    }

    fn meet(dice: &mut Dice) -> Self {
        Self::Meet {
            drift: Drift { by_matching: false, is_homeward: false, is_advised: false },
            spreading: Blend { by_best: true, ..dice.blend(FOREMOST, WEIGHTY, WEIGHTY) },
            chasing: dice.blend(4, 2, 2),
            relays: 4,
        }
    }

    fn any_meet(dice: &mut Dice) -> Self {
        Self::Meet {
            drift: Drift {
                by_matching: dice.toss(),
                is_homeward: dice.toss(),
                is_advised: dice.toss(),
            },
            spreading: dice.any_blend(),
            chasing: dice.any_blend(),
            relays: dice.pick(&[0, 1, 2, 4]),
        }
    }
}

/// 1, 1, 2, 1, 1, 2, 4, ...: every length of round gets the same share of the time (Luby, Sinclair
/// and Zuckerman).
fn luby(round: u32) -> u64 {
    let mut place = u64::from(round) + 1;
    while !(place + 1).is_power_of_two() {
        place -= (1 << place.ilog2()) - 1;
    }
    1 << place.ilog2()
}

struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u64 {
        self.0 = mix(self.0.wrapping_add(1));
        self.0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[(self.roll() % options.len() as u64) as usize]
    }

    fn toss(&mut self) -> bool {
        self.pick(&[false, true])
    }

    fn preference(&mut self) -> Preference {
        let chance = Preference::Chance(self.roll());
        self.pick(&[Preference::NearestToSinks, Preference::LongestHaul, chance, chance])
    }

    /// A blend with these weights, which draws only how it breaks ties.
    fn blend(&mut self, regions: u32, misplaced: u32, links: u32) -> Blend {
        let seed = self.roll();
        Blend {
            regions,
            misplaced,
            links,
            crowding: 0,
            axes: Axes::Misplaced,
            by_best: false,
            seed,
        }
    }

    fn any_blend(&mut self) -> Blend {
        Blend {
            regions: self.pick(&[2, 4, 8, 16, FOREMOST]),
            misplaced: self.pick(&[0, 2, 4, 8, WEIGHTY]),
            links: self.pick(&[0, 2, 8]),
            crowding: self.pick(&[0, 0, 1, 2]),
            axes: self.pick(&[Axes::Misplaced, Axes::Misplaced, Axes::Links, Axes::Both]),
            by_best: self.toss(),
            seed: self.roll(),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn rounds_follow_the_luby_sequence() {
        let lengths: Vec<_> = (0..15).map(super::luby).collect();
        assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
