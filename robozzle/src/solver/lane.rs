//! One member of the portfolio, which begins a new round whenever one ends.

use statewise_core::{Limits, Random, Stats, Status, Stop};

use super::code::Code;
use super::exact::Exhaustive;
use super::quest::Quest;
use super::round::Round;

/// A lane's beams grow by half each round between these widths, and then start small again.
const FIRST_WIDTH: usize = 32;
const MAX_WIDTH: usize = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Exact,
    Beam,
    /// A narrow beam that rewrites part of a good program.
    Repair,
    Genetic,
    Annealing,
}

pub(super) struct Lane<'a> {
    quest: &'a Quest<'a>,
    method: Method,
    random: Random,
    rounds: u32,
    width: usize,
    round: Option<Round<'a>>,
    /// The statistics of the round as of its last turn.
    stats: Stats,
}

/// What a lane did in one turn.
pub(super) struct Turn {
    pub stats: Stats,
    /// In steps of the machine, roughly.
    pub work: u64,
    /// Why it can do no more, if so.
    pub retirement: Option<Stop>,
}

impl<'a> Lane<'a> {
    pub fn new(quest: &'a Quest<'a>, method: Method, seed: u64) -> Self {
        let (random, stats) = (Random::new(seed), Stats::default());
        Self { quest, method, random, rounds: 0, width: FIRST_WIDTH, round: None, stats }
    }

    /// The nodes of a turn, which take about a millisecond.
    pub fn turn_nodes(&self) -> u64 {
        match self.method {
            Method::Beam | Method::Repair => 128,
            Method::Exact => 512,
            Method::Genetic | Method::Annealing => 2048,
        }
    }

    pub fn turn(&mut self, limits: &Limits) -> Turn {
        let Some(mut round) = self.round.take().or_else(|| self.begin_round()) else {
            return Turn { stats: Stats::default(), work: 0, retirement: Some(Stop::Exhausted) };
        };
        let (outcome, work) = round.run(limits);
        let (status, mut stats) = (outcome.status, outcome.stats);
        let is_paused =
            matches!(status, Status::Stopped(Stop::Nodes | Stop::Time | Stop::Cancelled));
        let goes_on = is_paused && round.goes_on(self.quest, stats.nodes);
        match (status, outcome.solution, &round) {
            (Status::Solved | Status::Optimal, Some(code), _) => self.quest.offer(&code),
            (Status::Unsolvable, _, Round::Exact(search)) => {
                self.quest.clear(search.problem().share)
            }
            (_, Some(code), _) if !goes_on => self.quest.nominate(&code),
            _ => {}
        }
        // Only a beam can make do with less memory.
        let is_starved = status == Status::Stopped(Stop::Memory)
            && (self.method != Method::Beam
                || std::mem::replace(&mut self.width, FIRST_WIDTH) < 2 * FIRST_WIDTH);
        self.round = goes_on.then_some(round);
        let before =
            std::mem::replace(&mut self.stats, if goes_on { stats } else { Stats::default() });
        stats.nodes -= before.nodes;
        stats.generated -= before.generated;
        stats.repeated -= before.repeated;
        Turn { stats, work, retirement: is_starved.then_some(Stop::Memory) }
    }

    fn begin_round(&mut self) -> Option<Round<'a>> {
        self.rounds += 1;
        let (quest, random) = (self.quest, &mut self.random);
        // Every other round starts from the best solution or the player's attempt, if there is one.
        let lead = quest.lead().filter(|_| self.rounds % 2 == 1);
        Some(match (self.method, lead) {
            (Method::Exact, _) => Round::Exact(Exhaustive::search(quest.task, quest.deal()?)),
            (Method::Beam | Method::Repair, Some(lead)) => Round::repair(quest, lead, random),
            (Method::Beam, None) => {
                let wider = Some(self.width + self.width / 2).filter(|&width| width <= MAX_WIDTH);
                let width = std::mem::replace(&mut self.width, wider.unwrap_or(FIRST_WIDTH));
                Round::beam(quest, Code::undecided(), width, random)
            }
            (Method::Repair, None) => {
                Round::repair(quest, quest.draw_elite(random).unwrap_or(Code::EMPTY), random)
            }
            (Method::Genetic, _) => Round::genetic(quest, lead, random),
            (Method::Annealing, _) => {
                let elite =
                    self.rounds.is_multiple_of(3).then(|| quest.draw_elite(random)).flatten();
                Round::annealing(quest, lead.or(elite), random)
            }
        })
    }
}
