//! A member of the portfolio at work: its round, and the search that it has got to.

use statewise_core::{Fess, Limits, Stats, Status, Stop};

use super::board::Board;
use super::course::Course;
use super::effort::Effort;
use super::guides::{Chase, Guide, Packing, Spread};
use super::plan::Plan;
use super::planner::{Planner, Stroke, placements};
use super::recipe::{Member, Method, Recipe};
use super::scout::ScoutHandle;
use crate::solver::packed::Packed;
use crate::solver::sense::Sense;

#[expect(clippy::large_enum_variant, reason = "a lane has only one")]
enum Search<'a, const W: usize> {
    /// With its strokes, once it has taken every box away.
    Planning(Fess<Planner<'a, W>>, Option<Vec<Stroke>>),
    Playing(Fess<Course<'a, W>>),
}

struct Phase<'a, const W: usize> {
    search: Search<'a, W>,
    sense: Sense,
    work_left: u64,
    /// As of the last turn.
    stats: Stats,
}

/// What a lane did in one turn.
pub(super) struct Turn {
    /// [`Status::Unsolvable`] is said of the level. A limit is said only of this search.
    pub status: Status,
    pub stats: Stats,
    pub effort: Effort,
}

pub(super) struct Lane<'a, const W: usize> {
    board: &'a Board<'a, W>,
    member: Member,
    seed: u64,
    /// By sense, made when they are first needed.
    scouts: [Option<ScoutHandle<'a, W>>; 2],
    round: u32,
    recipe: Recipe,
    phase: Option<Phase<'a, W>>,
    /// The phases of this round that have ended.
    legs: u32,
    /// By sense, the way to the best position of this round.
    ways: [Vec<Packed<W>>; 2],
}

impl<'a, const W: usize> Lane<'a, W> {
    pub fn new(board: &'a Board<'a, W>, member: Member, seed: u64) -> Self {
        let (scouts, ways) = Default::default();
        let recipe = member.recipe(0, seed);
        Self { board, member, seed, scouts, round: 0, recipe, phase: None, legs: 0, ways }
    }

    /// Searches within `limits`, and moves on to the next phase if this one has had its share.
    pub fn turn(&mut self, limits: &Limits) -> Turn {
        let mut phase = self.phase.take().unwrap_or_else(|| self.begin_round());
        let scout = self.scout(phase.sense);
        scout.lock().judge.catch_up();
        let (status, stats) = phase.run(limits);
        let effort = std::mem::take(&mut scout.lock().judge.effort);
        phase.work_left = phase.work_left.saturating_sub(effort.work);
        let is_paused = matches!(status, Status::Stopped(stop) if stop != Stop::Memory);
        let goes_on = is_paused && phase.work_left > 0 || self.board.is_over();
        self.phase = if goes_on { Some(phase) } else { self.follow(phase) };
        Turn { status, stats, effort }
    }

    fn scout(&mut self, sense: Sense) -> ScoutHandle<'a, W> {
        self.scouts[sense as usize]
            .get_or_insert_with(|| ScoutHandle::new(self.board, sense))
            .clone()
    }

    fn play(&mut self, sense: Sense, guide: impl Guide<W> + 'a, work: u64) -> Phase<'a, W> {
        let search = Course::search(self.scout(sense), guide, &self.ways[sense as usize]);
        Phase::new(Search::Playing(search), sense, work)
    }

    fn begin_round(&mut self) -> Phase<'a, W> {
        self.recipe = self.member.recipe(self.round, self.seed);
        self.round += 1;
        (self.legs, self.ways) = Default::default();
        let Recipe { sense, method, preparation, pursuit } = self.recipe;
        let (board, back) = (self.board, sense.opposite());
        match method {
            Method::Plan { min_steps, preference, .. } => {
                let search = Planner::search(self.scout(back), min_steps, preference);
                Phase::new(Search::Planning(search, None), back, preparation)
            }
            Method::Meet { drift, spreading, .. } => {
                self.play(back, Spread::new(board, back, drift, spreading), preparation)
            }
            Method::Chase(blend) => {
                self.play(sense, Chase::new(board, sense, None, blend), pursuit)
            }
        }
    }

    /// The phase after one that has ended, unless that ends the round.
    fn follow(&mut self, ended: Phase<'a, W>) -> Option<Phase<'a, W>> {
        let (board, sense, pursuit) = (self.board, ended.sense.opposite(), self.recipe.pursuit);
        self.legs += 1;
        match (ended.search, self.recipe.method) {
            (Search::Planning(search, strokes), Method::Plan { parking, taste, .. }) => {
                let strokes = strokes.or_else(|| Some(search.closest()?.moves)).unwrap_or_default();
                let plan = Plan::new(board, sense, &placements(&strokes, parking));
                Some(self.play(sense, Packing::new(board, sense, plan, taste), pursuit))
            }
            (Search::Playing(search), Method::Meet { chasing, relays, .. })
                if self.legs <= relays + 1 =>
            {
                let closest = search.closest()?.states;
                drop(search);
                let waypoint = board.distances_to(sense, closest.last()?.unpack().0)?;
                let way = &mut self.ways[ended.sense as usize];
                way.truncate(way.iter().position(|&position| position == closest[0]).unwrap_or(0));
                way.extend(closest);
                Some(self.play(sense, Chase::new(board, sense, Some(waypoint), chasing), pursuit))
            }
            _ => None,
        }
    }
}

impl<'a, const W: usize> Phase<'a, W> {
    fn new(search: Search<'a, W>, sense: Sense, work: u64) -> Self {
        Self { search, sense, work_left: work, stats: Stats::default() }
    }

    /// Resumes the search, and returns the work of this run alone.
    fn run(&mut self, limits: &Limits) -> (Status, Stats) {
        let (status, mut stats) = match &mut self.search {
            Search::Planning(search, strokes) => {
                let outcome = search.run(limits);
                *strokes = outcome.solution.map(|path| path.moves);
                // A planner leaves moves out, so it proves nothing by running out of them.
                let is_spent = outcome.status == Status::Unsolvable;
                (if is_spent { Status::Solved } else { outcome.status }, outcome.stats)
            }
            Search::Playing(search) => {
                let outcome = search.run(limits);
                (outcome.status, outcome.stats)
            }
        };
        let before = std::mem::replace(&mut self.stats, stats);
        stats.nodes -= before.nodes;
        stats.generated -= before.generated;
        stats.repeated -= before.repeated;
        (status, stats)
    }
}
