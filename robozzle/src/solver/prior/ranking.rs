//! Fits the outlook's weights, so that the way to a known solution stands out from its rivals.

use statewise_core::Random;

use super::advice::{Advice, Weights};
use super::outlook::{Outlook, first_weights};
use crate::solver::code::{Code, FUNCTIONS, address};
use crate::solver::machine::Gauge;
use crate::solver::rough;
use crate::solver::slot::Op;
use crate::solver::survey::Survey;
use crate::solver::task::Task;
use crate::solver::tree::Tree;

/// The rivals at each depth are the best by the weights so far. Each round finds them anew.
const ROUNDS: usize = 4;
const EPOCHS: u8 = 4;
const RATE: f32 = 0.1;
const RIVALS: usize = 40;
/// Once this many rivals look better, the way is lost, and what follows would teach the wrong thing.
const LOST_RANK: usize = 200;
/// As lenient as any beam.
const PATIENCE: u32 = 100;
const MAX_COST: f32 = 9.0;

/// The partial programs of one depth. The first leads to the solution. The poorer ones are
/// a sample, so each comes with the number that it stands for.
type Contest = Vec<(Outlook, f32)>;

/// Each solution has its functions in the tree's order.
pub(super) fn fit(lessons: &[(Task, Code)], advice: &[Weights]) -> Vec<f32> {
    let (mut weights, mut contests, mut random) = (first_weights(), Vec::new(), Random::new(0));
    let mut squares = vec![1.0; weights.len()];
    for _ in 0..ROUNDS {
        for (task, solution) in lessons {
            hold_contests(task, solution, advice, &weights, &mut contests);
        }
        for _ in 0..usize::from(EPOCHS) * contests.len() {
            descend(&contests[random.below(contests.len())], &mut weights, &mut squares);
        }
    }
    weights
}

/// Follows the way to `solution` down the tree, with its best rivals beside it.
fn hold_contests(
    task: &Task,
    solution: &Code,
    advice: &[Weights],
    weights: &[f32],
    contests: &mut Vec<Contest>,
) {
    let (survey, gauge) = (Survey::new(task), Gauge { patience: Some(PATIENCE), ..Gauge::EXACT });
    let mut tree = Tree::new(task, gauge, Advice::new(advice, task), task.total_slots());
    tree.max_cost = MAX_COST;
    let mut layer = vec![(Code::undecided(), 0.0)];
    loop {
        let mut children = Vec::new();
        for (parent, paid) in &layer {
            tree.children(parent, |code, machine, cost| {
                let outlook = Outlook::of(task, &survey, code, machine, paid + cost);
                let rank = if leads_to(code, solution) {
                    f32::NEG_INFINITY
                } else {
                    outlook.score(weights)
                };
                children.push((rank, *code, outlook));
            });
        }
        children.sort_by(|a, b| a.0.total_cmp(&b.0));
        if children.first().is_none_or(|(_, first, _)| !leads_to(first, solution))
            || children.iter().any(|(_, code, _)| code.wins)
        {
            return;
        }
        if children.len() > RIVALS {
            let (best, rest) = children.split_at(RIVALS);
            let stride = rest.len().div_ceil(RIVALS / 2);
            let entrants = best.iter().map(|child| (child.2, 1.0));
            contests.push(
                entrants
                    .chain(
                        rest.iter()
                            .skip(stride / 2)
                            .step_by(stride)
                            .map(|child| (child.2, stride as f32)),
                    )
                    .collect(),
            );
        }
        if children.get(LOST_RANK).is_some_and(|rival| rival.0 < children[0].2.score(weights)) {
            return;
        }
        layer = children
            .iter()
            .take(RIVALS)
            .map(|(_, code, outlook)| (*code, outlook.measures[0]))
            .collect();
    }
}

/// Whether all that is decided in `code` is so in `solution`.
fn leads_to(code: &Code, solution: &Code) -> bool {
    (0..FUNCTIONS).all(|function| {
        (0..=code.lens[function].into()).map(|index| address(function, index)).all(|place| {
            let (slot, wanted) = (code.at(place), solution.at(place));
            let is_alike =
                slot.op() == wanted.op() || slot.op() == Op::Blank && wanted.op() != Op::Return;
            slot.op() == Op::Open || is_alike && slot.conditions() & wanted.conditions() != 0
        })
    })
}

/// One step of adaptive gradient descent on the surprise of the first entrant's winning a softmax.
fn descend(contest: &Contest, weights: &mut [f32], squares: &mut [f32]) {
    let scores: Vec<_> = contest.iter().map(|(outlook, _)| outlook.score(weights)).collect();
    let best = scores.iter().copied().fold(f32::INFINITY, f32::min);
    let odds: Vec<_> = scores
        .iter()
        .zip(contest)
        .map(|(score, (_, count))| count * rough::exp(best - score))
        .collect();
    let (total, mut slopes) = (odds.iter().sum::<f32>(), vec![0.0; weights.len()]);
    for (place, ((outlook, _), odds)) in contest.iter().zip(odds).enumerate() {
        let error = odds / total - f32::from(u8::from(place == 0));
        slopes
            .iter_mut()
            .zip(outlook.measures)
            .for_each(|(slope, measure)| *slope += error * measure);
        for class in outlook.classes {
            slopes[usize::from(class)] += error;
        }
    }
    for ((weight, square), slope) in weights.iter_mut().zip(squares).zip(slopes) {
        *square += slope * slope;
        *weight += RATE * slope / square.sqrt();
    }
}
