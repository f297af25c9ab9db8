//! Advisors that several guides use. Each names one move at most, which then weighs nothing.

use super::judge::Scene;
use super::router::{Haul, Route};
use super::score::{Pick, Score};
use crate::Direction;
use crate::solver::bits::Bits;
use crate::solver::grid::Grid;
use crate::solver::sense::Sense;

/// Names the move with the least `key`, among those that have one. A key is asked for by place.
#[inline]
pub(super) fn advise_least<K: Ord>(
    picks: &mut [Pick],
    key: impl Fn(usize, Score) -> Option<K>,
) -> bool {
    let moves = picks.iter().enumerate().skip(1);
    let best = moves.filter_map(|(place, pick)| Some((key(place, pick.score)?, place))).min();
    best.map(|(_, place)| picks[place].weight = 0).is_some()
}

/// Names the best-scoring move that `qualifies`.
#[inline]
pub(super) fn advise_best(picks: &mut [Pick], qualifies: impl Fn(usize) -> bool) -> bool {
    advise_least(picks, |place, score| qualifies(place).then_some(score))
}

/// Names the best move that joins regions, and the best that unblocks a link between rooms.
pub(super) fn advise_opening(
    picks: &mut [Pick],
    routes: &[Route],
    is_safe: impl Fn(usize) -> bool,
) {
    let now = routes[0];
    if now.regions > 1 {
        advise_best(picks, |place| routes[place].regions < now.regions && is_safe(place));
    }
    if now.blocked_links > 0 {
        advise_best(picks, |place| {
            routes[place].blocked_links < now.blocked_links && is_safe(place)
        });
    }
}

/// The explorer: names the best move that lets the player at another box from a new side.
pub(super) fn advise_exploring<const W: usize>(
    picks: &mut [Pick],
    (grid, sense): (&Grid<W>, Sense),
    scene: &Scene<W>,
    is_safe: impl Fn(usize) -> bool,
) {
    let doors = scene.boxes & grid.neighbours(grid.floor - scene.boxes - scene.reach);
    let (mut best, mut behind) = ((Score::DEAD, 0), (None, Bits::EMPTY));
    for (place, pick) in picks.iter().enumerate().skip(1) {
        let Haul { from, to, player } = pick.step;
        if pick.score >= best.0 || !doors.contains(from) || !is_safe(place) {
            continue;
        }
        let others = scene.boxes.without(from);
        if behind.0 != Some(from) {
            let opened = grid.flood(scene.reach.with(from), grid.floor - others);
            let steps =
                sense.steps(grid, others, opened, scene.live).into_iter().zip(Direction::ALL);
            let footholds = steps.fold(Bits::EMPTY, |all, (boxes, way)| {
                all | grid.shifted(boxes, if sense == Sense::Push { way.opposite() } else { way })
            });
            behind = (Some(from), footholds.without(from) - scene.reach);
        }
        if !behind.1.is_empty() && grid.reach(player, others.with(to)).meets(&behind.1) {
            best = (pick.score, place);
        }
    }
    picks[best.1].weight = 0;
}
