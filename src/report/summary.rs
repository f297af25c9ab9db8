//! The counts, times and lengths of one run.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;
use statewise_puzzles::{Reason, Verdict};

use super::run::{self, Run};
use crate::answer::Tally;
use crate::console::Escaped;
use crate::results_file::RunLimits;

/// The fields' names are a promise to scripts.
#[derive(Serialize)]
#[serde(tag = "type", rename = "run")]
pub struct Summary<'a> {
    file: &'a str,
    game: Option<&'a str>,
    options: Option<&'a str>,
    #[serde(flatten)]
    tally: Tally,
    reasons: BTreeMap<Reason, usize>,
    metric: &'a str,
    /// Of the solved puzzles.
    seconds: Option<Spread>,
    length: Option<Spread>,
    limits: Vec<RunLimits>,
    #[serde(skip)]
    label: String,
}

impl<'a> Summary<'a> {
    pub fn new(run: &'a Run) -> Self {
        let (mut tally, mut reasons) = (Tally::new(run.lines.len()), BTreeMap::new());
        for answer in run.answers() {
            tally.add(answer);
            if let Some(reason) = answer.reason.filter(|_| answer.status == Verdict::Stopped) {
                *reasons.entry(reason).or_default() += 1;
            }
        }
        Self {
            file: &run.file,
            game: run.game.as_deref(),
            options: run.options.as_deref(),
            tally,
            reasons,
            metric: &run.metric,
            seconds: Spread::of(run.solved().map(|answer| answer.seconds)),
            length: Spread::of(run.solved().filter_map(|answer| Some(answer.length? as f64))),
            limits: run.limits(),
            label: run.label(),
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n  {}", Escaped(&self.label), self.tally.describe("optimal"))?;
        writeln!(f, "  limits: {}", run::describe(&self.limits))?;
        let reasons: Vec<_> =
            self.reasons.iter().map(|(why, count)| format!("{why} {count}")).collect();
        if !reasons.is_empty() {
            writeln!(f, "  stopped by: {}", reasons.join(", "))?;
        }
        let (Some(seconds), Some(length)) = (&self.seconds, &self.length) else { return Ok(()) };
        write_row(f, "when solved", &["min", "median", "90%", "99%", "max", "total"])?;
        write_row(f, "seconds", &seconds.figures().map(|figure| format!("{figure:.4}")))?;
        write_row(f, &Escaped(self.metric).to_string(), &length.figures())
    }
}

fn write_row(f: &mut fmt::Formatter<'_>, name: &str, cells: &[impl fmt::Display]) -> fmt::Result {
    write!(f, "  {name:<12}")?;
    cells.iter().try_for_each(|cell| write!(f, " {cell:>10}"))?;
    writeln!(f)
}

/// Percentiles are by nearest rank, so each is a value that occurs.
#[derive(Debug, PartialEq, Serialize)]
pub struct Spread {
    pub min: f64,
    pub median: f64,
    p90: f64,
    p99: f64,
    pub max: f64,
    total: f64,
}

impl Spread {
    pub fn of(values: impl Iterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.collect();
        values.sort_unstable_by(f64::total_cmp);
        let at = |percent: usize| values[(values.len() * percent).div_ceil(100) - 1];
        let (min, total) = (*values.first()?, values.iter().sum());
        Some(Self { min, median: at(50), p90: at(90), p99: at(99), max: at(100), total })
    }

    fn figures(&self) -> [f64; 6] {
        [self.min, self.median, self.p90, self.p99, self.max, self.total]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let figures = |last| Spread::of((1..=last).rev().map(f64::from)).map(|it| it.figures());
        assert_eq!(figures(200), Some([1.0, 100.0, 180.0, 198.0, 200.0, 20_100.0]));
        assert_eq!(figures(3), Some([1.0, 2.0, 3.0, 3.0, 3.0, 6.0]));
        assert_eq!(figures(0), None);
    }
}
