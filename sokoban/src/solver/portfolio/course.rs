//! A level as a problem for feature-space search, in either sense and under any guide.

use std::cell::RefCell;
use std::ops::ControlFlow;

use statewise_core::{Features, Fess, Goal, Successor};

use super::board::Board;
use super::guides::Guide;
use super::judge::Scene;
use super::mix::{fingerprint, key};
use super::router::{Haul, Route};
use super::score::{Pick, Score};
use super::scout::ScoutHandle;
use crate::solver::packed::Packed;
use crate::solver::sense::Sense;

pub(super) struct Course<'a, const W: usize> {
    board: &'a Board<'a, W>,
    pub sense: Sense,
    scout: ScoutHandle<'a, W>,
    guide: RefCell<Box<dyn Guide<W> + 'a>>,
}

impl<'a, const W: usize> Course<'a, W> {
    /// A search from the roots of the scout's sense, and from other `starts` in its trail.
    pub fn search(
        scout: ScoutHandle<'a, W>,
        guide: impl Guide<W> + 'a,
        starts: &[Packed<W>],
    ) -> Fess<Self> {
        let ScoutHandle { board, sense, .. } = scout;
        let course = Self { board, sense, scout, guide: RefCell::new(Box::new(guide)) };
        let roots = &board.front(sense).roots;
        Fess::new(course, roots[0]).also_from(roots[1..].iter().chain(starts).copied())
    }

    /// Scores a standstill and then each move, unless the position is dead.
    fn rate(&self, position: Packed<W>, picks: &mut Vec<Pick>) {
        let scout = &mut *self.scout.lock();
        let Some(scene) = scout.survey(position) else { return };
        if let Some(mark) = self.meeting(&scene, &scout.routes[1..]) {
            self.board.meet(self.sense, position, mark);
        }
        self.guide.borrow_mut().rate(&scene, &scout.routes, picks);
    }

    /// A position of the other sense's trail to which one of `routes` leads.
    fn meeting(&self, scene: &Scene<W>, routes: &[Route]) -> Option<u32> {
        let (trail, hash) =
            (self.board.front(self.sense.opposite()).trail(), fingerprint(scene.boxes));
        routes.iter().find_map(|&Route { haul: Haul { from, to, player }, .. }| {
            trail.find(hash ^ key(from) ^ key(to), |boxes, other_player| {
                boxes == scene.boxes.without(from).with(to)
                    && self.board.grid.reach(player, boxes).contains(other_player)
            })
        })
    }
}

/// [`Successor::successors`] for a problem that has its own `choices` and `play`.
pub(super) fn play_all<P: Features, B>(
    problem: &P,
    from: &P::State,
    mut visit: impl FnMut(P::Move, P::State, P::Cost) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut choices = Vec::new();
    problem.choices(from, &mut choices);
    choices.into_iter().try_for_each(|choice| match problem.play(from, &choice.step) {
        Some((next, cost)) => visit(choice.step, next, cost),
        None => ControlFlow::Continue(()),
    })
}

impl<const W: usize> Successor for Course<'_, W> {
    type State = Packed<W>;
    type Move = Haul;
    type Cost = u32;

    fn successors<B>(
        &self,
        from: &Packed<W>,
        visit: impl FnMut(Haul, Packed<W>, u32) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        play_all(self, from, visit)
    }
}

impl<const W: usize> Goal for Course<'_, W> {
    /// Every solution is a meeting of the two trails, whichever search makes it.
    fn is_goal(&self, _: &Packed<W>) -> bool {
        self.board.is_over()
    }
}

impl<const W: usize> Features for Course<'_, W> {
    type Score = Score;
    type Cell = u16;

    fn score(&self, position: &Packed<W>) -> Score {
        let mut picks = Vec::new();
        self.rate(*position, &mut picks);
        picks.first().map_or(Score::DEAD, |standstill| standstill.score)
    }

    fn cell(&self, own: Score, best: Score) -> u16 {
        if self.guide.borrow().files_by_best() { best.cell() } else { own.cell() }
    }

    fn choices(&self, from: &Packed<W>, picks: &mut Vec<Pick>) {
        self.rate(*from, picks);
        picks.drain(..picks.len().min(1));
    }

    fn play(&self, from: &Packed<W>, haul: &Haul) -> Option<(Packed<W>, u32)> {
        let boxes = from.unpack().0.without(haul.from).with(haul.to);
        self.scout.lock().judge.effort.add_play();
        Some((Packed::in_region(boxes, self.board.grid.reach(haul.player, boxes)), 1))
    }

    fn admit(&self, from: &Packed<W>, to: &Packed<W>) -> bool {
        let is_alive = self.scout.lock().admit(*from, *to);
        if is_alive && let Err(stop) = self.board.front(self.sense).record(*from, *to) {
            self.board.end(Err(stop));
        }
        is_alive
    }
}
