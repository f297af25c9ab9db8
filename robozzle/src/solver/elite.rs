//! The whole programs that have got furthest, from which further rounds begin.

use statewise_core::Random;

use super::code::Code;
use super::machine::Machine;
use super::task::Task;

const MAX_MEMBERS: usize = 12;
/// A member leaves after this many rounds, so that a dead end cannot hold its place for good.
const ROUNDS_PER_MEMBER: u8 = 24;

struct Member {
    merit: u32,
    code: Code,
    rounds_left: u8,
}

/// No two members have the same merit, which keeps look-alikes out.
#[derive(Default)]
pub(super) struct Elite(Vec<Member>);

/// How far a run has got: a star counts as three cells, and the shorter of equals is better.
#[inline]
pub(super) fn merit(task: &Task, code: &Code, machine: &Machine) -> u32 {
    let stars = task.stars.len() as u32 - u32::from(machine.stars_left);
    (machine.cells + 2 * stars) * 16 + 16 - (code.len() as u32).div_ceil(4)
}

impl Elite {
    pub fn nominate(&mut self, code: Code, merit: u32) {
        if let Err(place) = self.0.binary_search_by(|member| merit.cmp(&member.merit)) {
            self.0.insert(place, Member { merit, code, rounds_left: ROUNDS_PER_MEMBER });
            self.0.truncate(MAX_MEMBERS);
        }
    }

    pub fn draw(&mut self, random: &mut Random) -> Option<Code> {
        let place = random.below(self.0.len());
        let member = self.0.get_mut(place)?;
        member.rounds_left -= 1;
        Some(if member.rounds_left == 0 { self.0.remove(place).code } else { member.code })
    }
}
