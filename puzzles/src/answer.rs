//! The result for one puzzle, in terms that fit every game.

use std::cmp::Reverse;
use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use statewise_core::{Outcome, Status, Stop};

/// The result for one puzzle. The fields' names and order are a promise to scripts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The puzzle's position in its collection, from 1; or 0 if it is in none.
    pub index: usize,
    /// Its name there.
    pub name: Option<String>,
    /// What became of it.
    pub status: Verdict,
    /// In the community's notation.
    pub solution: Option<String>,
    /// The solution's length.
    pub length: Option<usize>,
    /// The unit of lengths and bounds: `moves`, `pushes` or `instructions`.
    pub metric: String,
    /// Whether it is proved that no solution is shorter.
    pub optimal: bool,
    /// Wall time.
    pub seconds: f64,
    /// States expanded.
    pub nodes: u64,
    /// The most bytes that the search's tables held at once.
    #[serde(skip)]
    pub memory: usize,
    /// No solution is shorter than this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// What stopped the search, or the search for a shorter solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// Why the puzzle is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What the game adds.
    #[serde(flatten)]
    pub details: Map<String, Value>,
}

/// What became of a puzzle, from the least that can be said to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It could not be searched.
    #[default]
    Invalid,
    /// It has no solution to shorten.
    Unsolved,
    /// The search ended with neither a solution nor a proof that there is none.
    Stopped,
    /// It is proved to have no solution.
    Unsolvable,
    /// There is a solution, optimal or not.
    Solved,
}

/// What cut a search short: a limit, the cancel handle, or an incomplete search's own end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "they are those of the core's `Stop`")]
pub enum Reason {
    Time,
    Nodes,
    Memory,
    Cancelled,
    Exhausted,
}

impl From<Stop> for Reason {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Time => Self::Time,
            Stop::Nodes => Self::Nodes,
            Stop::Memory => Self::Memory,
            Stop::Cancelled => Self::Cancelled,
            _ => Self::Exhausted,
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Orders the answers for one puzzle: the one that says most is the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// What counts first.
    pub verdict: Verdict,
    shortness: Reverse<usize>,
    lower_bound: usize,
    is_finished: bool,
}

impl Merit {
    /// Whether there is neither an answer nor a bound.
    pub fn is_blank(self) -> bool {
        self.verdict <= Verdict::Stopped && self.lower_bound == 0
    }
}

impl Answer {
    pub(crate) fn new(metric: impl Display) -> Self {
        Self { metric: metric.to_string(), ..Self::default() }
    }

    pub(crate) fn of<S: Display>(outcome: &Outcome<S>, length: impl FnOnce(&S) -> usize) -> Self {
        let stats = outcome.stats;
        let mut answer =
            Self { nodes: stats.nodes, memory: stats.peak_memory, ..Self::new(outcome.metric) };
        answer.set_time(stats.elapsed);
        answer.status = Verdict::Unsolvable;
        if outcome.status != Status::Unsolvable {
            (answer.status, answer.lower_bound) = (Verdict::Stopped, outcome.lower_bound);
        }
        if let Status::Stopped(stop) = outcome.status {
            answer.reason = Some(stop.into());
        }
        let Some(solution) = &outcome.solution else { return answer };
        let answer = answer.solved_by(solution, length(solution));
        if outcome.is_optimal() { answer.proved() } else { answer }
    }

    /// The answer for a whole solution, of which the solver has found the `rest`. The moves before that may be wasteful,
    /// so neither the proof nor the bound carries over.
    pub(crate) fn continued_by<S: Display>(self, rest: &Outcome<S>) -> Self {
        Self { optimal: false, lower_bound: None, ..self }.with(json!({
            "continuation": rest.solution.as_ref().map(S::to_string),
            "continuation_optimal": rest.is_optimal(),
        }))
    }

    pub(crate) fn solved_by(self, solution: &dyn Display, length: usize) -> Self {
        let (solution, length) = (Some(solution.to_string()), Some(length));
        Self { status: Verdict::Solved, solution, length, ..self }
    }

    pub(crate) fn proved(self) -> Self {
        Self { optimal: true, lower_bound: self.length, reason: None, ..self }
    }

    /// Adds the fields of an object to the details.
    pub(crate) fn with(mut self, fields: Value) -> Self {
        if let Value::Object(fields) = fields {
            self.details.extend(fields);
        }
        self
    }

    /// The solution's length in the game's second unit, if it has one, and that unit.
    pub fn other_length(&self) -> Option<(usize, &'static str)> {
        let mut units = ["pushes", "moves", "steps"].into_iter().filter(|&it| it != self.metric);
        units.find_map(|unit| Some((self.details.get(unit)?.as_u64()? as usize, unit)))
    }

    /// Its entry's [`origin`](crate::Entry::origin).
    pub fn origin(&self) -> Option<(&str, usize)> {
        Some((
            self.details.get("input")?.as_str()?,
            self.details.get("position")?.as_u64()? as usize,
        ))
    }

    /// What cut the work short. An optimal solution has a reason too, if more was asked for.
    pub fn cut_short_by(&self) -> Option<Reason> {
        let unfinished =
            || Reason::deserialize(self.details.get("unfinished")?.get("reason")?).ok();
        self.reason.or_else(unfinished)
    }

    /// Puts `reason` in place of what cut the work short.
    pub fn set_reason(&mut self, reason: Reason) {
        self.reason = self.reason.and(Some(reason));
        if let Some(old) = self.details.get_mut("unfinished").and_then(|it| it.get_mut("reason")) {
            *old = reason.to_string().into();
        }
    }

    /// How much it says.
    pub fn merit(&self) -> Merit {
        Merit {
            verdict: self.status,
            shortness: Reverse(self.length.unwrap_or(0)),
            lower_bound: self.lower_bound.unwrap_or(0),
            is_finished: self.cut_short_by().is_none(),
        }
    }

    /// The [`seconds`](Self::seconds).
    pub fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or_default()
    }

    /// Sets them, to the microsecond.
    pub fn set_time(&mut self, time: Duration) {
        self.seconds = time.as_micros() as f64 / 1e6;
    }

    /// The better solution and the better bound of two searches for one puzzle, with the time of
    /// both and the reason for which the `later` one ended.
    #[must_use]
    pub fn merge(mut self, mut later: Self) -> Self {
        if later.status != Verdict::Unsolvable {
            let bound = self.lower_bound.max(later.lower_bound);
            (self.lower_bound, later.lower_bound) = (bound, bound);
        }
        let (time, reason) = (self.time() + later.time(), later.cut_short_by());
        let rank =
            |it: &Self| (it.length.map(|n| Reverse((n, it.other_length()))), it.merit(), it.nodes);
        let mut best = if rank(&self) > rank(&later) { self } else { later };
        best.set_time(time);
        match reason {
            Some(reason) => best.set_reason(reason),
            None => best.reason = None,
        }
        if best.length.is_some() && best.length == best.lower_bound { best.proved() } else { best }
    }
}
