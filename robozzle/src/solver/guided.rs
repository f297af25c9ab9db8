//! Partial programs as a problem for beam search: likely decisions, and progress on the board.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use statewise_core::{Goal, Random, Successor};

use super::code::Code;
use super::elite::merit;
use super::machine::Machine;
use super::prior::{Advice, Outlook};
use super::quest::Quest;
use super::rough;
use super::survey::{CELL_WORTH, Survey};
use super::tree::Tree;

/// Costs are in natural logarithms of odds, and this many units make one.
const UNITS: f32 = 256.0;
/// No weighted progress comes near this, so that its lack is never negative.
const MOST_PROGRESS: f32 = 4096.0;
/// The size of the table that counts alike runs, for each place in the beam.
const CROWDS_PER_NODE: usize = 32;

pub(super) struct Guided<'a> {
    pub tree: Tree<'a, Advice<'a>>,
    survey: &'a Survey,
    outlook_weights: &'a [f32],
    /// Beside the outlook: the weights of the decisions' cost, of the gauge's progress, and of chance.
    cost_weight: f32,
    progress_weight: f32,
    noise_weight: f32,
    noise: RefCell<Random>,
    /// The weight of the logarithm of how many runs have come to the same pass.
    crowd_weight: f32,
    crowds: RefCell<Vec<u16>>,
    /// The code with the most merit so far.
    furthest: Cell<(u32, Code)>,
}

impl<'a> Guided<'a> {
    pub fn draw(quest: &'a Quest<'a>, width: usize, random: &mut Random) -> Self {
        let (task, survey) = (quest.task, &quest.survey);
        let gauge = survey.draw_gauge(task, random);
        let has_hints = gauge.hint_worth > 0;
        let mut tree = Tree::new(task, gauge, quest.advice.clone(), quest.max_len());
        tree.max_cost = random.pick(&[7.0, 9.0]);
        Self {
            tree,
            survey,
            outlook_weights: quest.outlook_weights,
            cost_weight: quest.outlook_weights[0] * random.pick(&[0.6, 1.0, 1.0, 1.5]),
            progress_weight: random.pick(&[0.0, 0.0, 1.0]) + if has_hints { 2.0 } else { 0.0 },
            noise_weight: random.pick(&[0.0, 1.0, 2.0]),
            noise: RefCell::new(Random::new(random.bits())),
            crowd_weight: random.pick(&[0., 0.5]),
            crowds: RefCell::new(vec![0; CROWDS_PER_NODE * width]),
            furthest: Cell::new((0, Code::EMPTY)),
        }
    }

    pub fn furthest(&self) -> Code {
        self.furthest.get().1
    }

    #[inline]
    fn shortfall(&self, code: &Code, machine: &Machine) -> u32 {
        let outlook = Outlook::of(self.tree.task, self.survey, code, machine, 0.0)
            .score(self.outlook_weights);
        let gain =
            self.progress_weight * rough::ln(machine.progress as f32 / CELL_WORTH as f32 + 2.0);
        let noise = self.noise_weight * self.noise.borrow_mut().fraction();
        units(MOST_PROGRESS + outlook - gain + noise + self.crowding(code, machine))
    }

    #[inline]
    fn crowding(&self, code: &Code, machine: &Machine) -> f32 {
        if self.crowd_weight == 0.0 {
            return 0.0;
        }
        let pass = u32::from_le_bytes([machine.spot, machine.heading, code.len() as u8, 0]);
        let crowds = &mut *self.crowds.borrow_mut();
        let place =
            Random::new(u64::from(pass) << 32 | u64::from(machine.progress)).below(crowds.len());
        crowds[place] = crowds[place].saturating_add(1);
        self.crowd_weight * rough::ln(crowds[place].into())
    }
}

#[inline]
#[expect(clippy::cast_sign_loss, reason = "a negative cost saturates to zero, as it should")]
fn units(cost: f32) -> u32 {
    (cost * UNITS) as u32
}

impl Successor for Guided<'_> {
    type State = Code;
    type Move = ();
    type Cost = u32;

    fn successors<B>(
        &self,
        from: &Code,
        mut visit: impl FnMut((), Code, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        self.tree.children(from, |code, _, cost| {
            if flow.is_continue() {
                flow = visit((), *code, units(cost));
            }
        });
        flow
    }
}

impl Goal for Guided<'_> {
    fn is_goal(&self, code: &Code) -> bool {
        code.wins
    }

    fn expand(&self, from: &Code, _: u32, mut visit: impl FnMut(Code, u32, u32)) {
        self.tree.children(from, |code, machine, cost| {
            let merit = merit(self.tree.task, code, machine);
            if merit > self.furthest.get().0 {
                self.furthest.set((merit, *code));
            }
            visit(*code, units(cost * self.cost_weight), self.shortfall(code, machine));
        });
    }
}
