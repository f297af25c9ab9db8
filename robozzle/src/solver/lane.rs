//! One search of the portfolio, which begins a new round with new settings whenever one ends.

use statewise_core::{Annealing, Beam, Dfs, Genetic, Limits, Random, Stats, Status, Stop};

use super::breeding::Breeding;
use super::code::{Code, FUNCTIONS};
use super::exact::Exhaustive;
use super::guided::Guided;
use super::quest::Quest;
use super::slot::{Op, Slot};
use super::tune::{t, tp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Exact,
    Beam,
    Repair,
    Genetic,
    Annealing,
}

enum Search<'a> {
    Exact(Dfs<Exhaustive<'a>>),
    Beam(Beam<Guided<'a>>),
    /// With the trials that its round has.
    Genetic(Genetic<Breeding<'a>>, u64),
    Annealing(Annealing<Breeding<'a>>, u64),
}

pub(super) struct Lane<'a> {
    quest: &'a Quest<'a>,
    pub method: Method,
    random: Random,
    round: u32,
    search: Option<Search<'a>>,
    /// The statistics of the search as of its last turn.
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
        Self { quest, method, random: Random::new(seed), round: 0, search: None, stats: Stats::default() }
    }

    /// The nodes of a turn, which take about a millisecond.
    pub fn turn_nodes(&self) -> u64 {
        match self.method {
            Method::Exact | Method::Beam | Method::Repair => 256,
            Method::Genetic | Method::Annealing => 2048,
        }
    }

    pub fn turn(&mut self, limits: &Limits) -> Turn {
        let Some(mut search) = self.search.take().or_else(|| self.begin_round()) else {
            return Turn { stats: Stats::default(), work: 0, retirement: Some(Stop::Exhausted) };
        };
        let (status, code, stats, work) = search.run(limits);
        let is_paused = matches!(status, Status::Stopped(Stop::Nodes | Stop::Time | Stop::Cancelled));
        let goes_on = is_paused
            && match &search {
                Search::Exact(search) => search.problem().share.max_len <= self.quest.max_len(),
                Search::Beam(_) => true,
                Search::Genetic(_, trials) | Search::Annealing(_, trials) => stats.nodes < *trials,
            };
        match (status, code, &search) {
            (Status::Solved | Status::Optimal, Some(code), _) => self.quest.offer(&code),
            (Status::Unsolvable, _, Search::Exact(search)) => self.quest.clear(search.problem().share),
            (_, Some(code), _) if !goes_on => {
                let mut m = super::machine::Machine::new(self.quest.task, &super::machine::Gauge::EXACT);
                m.run(&code, self.quest.task, &super::machine::Gauge::EXACT, &mut Vec::new());
                let score = m.tiles.iter().filter(|&&t| t & super::task::FRESH != 0).count() as f32 + 2.0 * f32::from(m.stars_left) + 0.1 * code.len() as f32;
                let elite = &mut self.quest.findings().elite;
                if elite.iter().all(|e| e.0 != score) { elite.push((score, code)); elite.sort_by(|a, b| a.0.total_cmp(&b.0)); elite.truncate(t(45, 8.) as usize) }
            }
            _ => {}
        }
        let is_starved = status == Status::Stopped(Stop::Memory) && (self.method != Method::Beam || stats.nodes == 0);
        let before = std::mem::replace(&mut self.stats, if goes_on { stats } else { Stats::default() });
        self.search = goes_on.then_some(search);
        Turn { stats: since(stats, before), work, retirement: is_starved.then_some(Stop::Memory) }
    }

    fn begin_round(&mut self) -> Option<Search<'a>> {
        let (quest, random) = (self.quest, &mut self.random);
        self.round += 1;
        let known = { let findings = quest.findings(); findings.best.or(findings.attempt) };
        let mut known = known.filter(|_| self.round % 2 == 1);
        let elite = { let f = quest.findings(); f.elite.get(random.below(f.elite.len())).map(|e| e.1) };
        if self.method == Method::Annealing && tp(46, random, &[0.]) > 0.0 { known = known.or(elite) }
        Some(match self.method {
            Method::Exact => Search::Exact(Exhaustive::search(quest.task, quest.deal()?)),
            Method::Beam => {
                let width = (t(30, 32.) * libm::powf(t(31, 1.5), self.round as f32)).min(t(32, 32768.)) as usize;
                Search::Beam(Beam::new(Guided::draw(quest, width, random), Code::undecided(), width))
            }
            Method::Repair => {
                let width = tp(40, random, &[16., 64.]) as usize;
                let mut code = known.or(elite).unwrap_or(Code::EMPTY);
                let blank = Slot::new(Op::Blank, quest.task.conditions);
                for _ in 0..tp(41, random, &[2., 3., 4., 5.]) as usize {
                    if code.len() == 0 { break }
                    let (f, i) = code.nth(random.below(code.len()));
                    if random.below(2) == 0 || code.lens[f] >= quest.task.capacities[f] { code.set(super::code::address(f, i), blank) } else { code.insert(f, i, blank) }
                }
                (0..FUNCTIONS).for_each(|f| code.reopen(f));
                Search::Beam(Beam::new(Guided::draw(quest, width, random), code, width))
            }
            Method::Genetic => {
                let search = Genetic::new(Breeding::draw(quest, random)).seed(random.bits());
                let search = search.population(t(35, 4.) as usize, tp(36, random, &[30.]) as usize).lifespan(100, t(37, 15.) as u32);
                Search::Genetic(known.into_iter().fold(search, Genetic::start_from), t(38, 100_000.) as u64)
            }
            Method::Annealing => {
                let (hot, trials) = (tp(23, random, &[0.05, 0.1, 0.2, 0.3]), tp(24, random, &[10e3, 20e3, 40e3, 80e3]) as u64);
                let search = Annealing::new(Breeding::draw(quest, random)).seed(random.bits()).schedule(hot, hot * tp(25, random, &[1.]), trials);
                Search::Annealing(known.into_iter().fold(search, Annealing::start_from), trials)
            }
        })
    }
}

impl Search<'_> {
    /// Resumes the search. Returns its status, its code, all its statistics, and its new work.
    fn run(&mut self, limits: &Limits) -> (Status, Option<Code>, Stats, u64) {
        match self {
            Self::Exact(search) => {
                let outcome = search.run(limits).map(|mut path| path.states.pop());
                (outcome.status, outcome.solution.flatten(), outcome.stats, search.problem().tree.work.take())
            }
            Self::Beam(search) => {
                let outcome = search.run(limits).map(|mut path| path.states.pop());
                (outcome.status, outcome.solution.flatten(), outcome.stats, 2 * search.problem().tree.work.take())
            }
            Self::Genetic(search, _) => {
                let outcome = search.run(limits);
                (outcome.status, outcome.solution, outcome.stats, search.problem().work.take())
            }
            Self::Annealing(search, _) => {
                let outcome = search.run(limits);
                (outcome.status, outcome.solution, outcome.stats, search.problem().work.take())
            }
        }
    }
}

fn since(mut now: Stats, before: Stats) -> Stats {
    now.nodes -= before.nodes;
    now.generated -= before.generated;
    now.repeated -= before.repeated;
    now
}
