//! One run against another, on the puzzles that both have.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;

use serde::Serialize;
use statewise_puzzles::{Answer, Verdict};

use super::run::Run;
use super::summary::Spread;
use crate::console::Escaped;

/// The resolution of an answer's time.
pub const LEAST_SECONDS: f64 = 1e-6;

/// The fields' names are a promise to scripts. Times and lengths cover what both runs solve.
#[derive(Serialize)]
#[serde(tag = "type", rename = "comparison")]
pub struct Comparison {
    run: String,
    base: String,
    common: usize,
    solved_by_both: usize,
    only_run: usize,
    only_base: usize,
    speed: Option<Speed>,
    /// `None` too if the runs count in different units.
    lengths: Option<Lengths>,
    /// Whether the two had different time or node limits.
    limits_differ: bool,
}

/// The base's time over the run's.
#[derive(Serialize)]
struct Speed {
    total: f64,
    median: f64,
}

#[derive(Serialize)]
struct Lengths {
    shorter: usize,
    equal: usize,
    longer: usize,
}

impl Comparison {
    pub fn new(base: &Run, run: &Run) -> Self {
        let common: Vec<_> = (run.lines.iter())
            .filter_map(|line| Some((base.get(line.key)?, &line.answer)))
            .filter(|(old, new)| old.status != Verdict::Invalid || new.status != Verdict::Invalid)
            .collect();
        let solved_by = |wanted: (bool, bool)| {
            let is_solved = |answer: &Answer| answer.status == Verdict::Solved;
            common
                .iter()
                .copied()
                .filter(move |(old, new)| (is_solved(old), is_solved(new)) == wanted)
        };
        let both: Vec<_> = solved_by((true, true)).collect();
        let effort = |run: &Run| {
            run.limits()
                .iter()
                .map(|it| (it.time.map(f64::to_bits), it.nodes))
                .collect::<BTreeSet<_>>()
        };
        let efforts = [effort(base), effort(run)];
        Self {
            limits_differ: efforts[0] != efforts[1] && !efforts.iter().any(BTreeSet::is_empty),
            run: run.label(),
            base: base.label(),
            common: common.len(),
            solved_by_both: both.len(),
            only_run: solved_by((false, true)).count(),
            only_base: solved_by((true, false)).count(),
            speed: Speed::of(&both),
            lengths: (base.metric == run.metric && !both.is_empty()).then(|| Lengths::of(&both)),
        }
    }
}

impl Speed {
    fn of(pairs: &[(&Answer, &Answer)]) -> Option<Self> {
        let seconds = |answer: &Answer| answer.seconds.max(LEAST_SECONDS);
        let times = || pairs.iter().map(|(old, new)| (seconds(old), seconds(new)));
        let (old, new) = times().reduce(|sum, pair| (sum.0 + pair.0, sum.1 + pair.1))?;
        Some(Self {
            total: old / new,
            median: Spread::of(times().map(|(old, new)| old / new))?.median,
        })
    }
}

impl Lengths {
    fn of(pairs: &[(&Answer, &Answer)]) -> Self {
        let count =
            |order| pairs.iter().filter(|(old, new)| new.length.cmp(&old.length) == order).count();
        let [shorter, equal, longer] =
            [Ordering::Less, Ordering::Equal, Ordering::Greater].map(count);
        Self { shorter, equal, longer }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { common, solved_by_both, only_run, only_base, .. } = self;
        writeln!(f, "{} against {}", Escaped(&self.run), Escaped(&self.base))?;
        writeln!(
            f,
            "  of {common} puzzles in common, both solve {solved_by_both}; \
             it gains {only_run} and loses {only_base}"
        )?;
        if self.limits_differ {
            writeln!(f, "  their limits differ")?;
        }
        if let Some(Speed { total, median }) = self.speed {
            writeln!(
                f,
                "  speed where both solve: {total:.2}x in total, {median:.2}x at the median"
            )?;
        }
        self.lengths.as_ref().map_or(Ok(()), |Lengths { shorter, equal, longer }| {
            writeln!(f, "  solutions: {shorter} shorter, {equal} as long, {longer} longer")
        })
    }
}
