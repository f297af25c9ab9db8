//! The runs of `--repeats`, taken together.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use serde::Serialize;
use statewise_puzzles::{Answer, Verdict};

use super::run::Run;
use super::summary::Spread;
use crate::configuration::without_seed;
use crate::console::Escaped;

/// The fields' names are a promise to scripts. Each spread is over the seeds.
#[derive(Serialize)]
#[serde(tag = "type", rename = "repeats")]
pub struct Repeats<'a> {
    file: &'a str,
    game: Option<&'a str>,
    options: &'a str,
    metric: &'a str,
    seeds: usize,
    solved: Spread,
    solved_by_any: usize,
    solved_by_all: usize,
    /// The totals over the puzzles that all seeds solve.
    seconds: Spread,
    length: Spread,
}

/// One for each set of runs that differ only in their seeds.
pub fn find(runs: &[Run]) -> Vec<Repeats<'_>> {
    let mut sets = BTreeMap::<_, Vec<_>>::new();
    for run in runs {
        if let Some(options) = run.options.as_deref().and_then(without_seed) {
            sets.entry((&run.file, &run.game, options)).or_default().push(run);
        }
    }
    sets.into_iter()
        .filter(|(_, set)| set.len() > 1)
        .filter_map(|(kind, set)| Repeats::new(kind.2, &set))
        .collect()
}

impl<'a> Repeats<'a> {
    fn new(options: &'a str, runs: &[&'a Run]) -> Option<Self> {
        let (first, is_solved) =
            (runs.first()?, |answer: &Answer| answer.status == Verdict::Solved);
        let solved = runs.iter().flat_map(|run| &run.lines).filter(|line| is_solved(&line.answer));
        let by_any: HashSet<_> = solved.map(|line| line.key).collect();
        let keys = first.lines.iter().map(|line| line.key);
        let by_all: Vec<_> = keys
            .filter(|&key| runs.iter().all(|run| run.get(key).is_some_and(is_solved)))
            .collect();
        let totals = |figure: fn(&Answer) -> f64| {
            let total = |run: &&Run| {
                by_all.iter().filter_map(|&key| run.get(key)).fold(0.0, |sum, it| sum + figure(it))
            };
            Spread::of(runs.iter().map(total))
        };
        Some(Self {
            file: &first.file,
            game: first.game.as_deref(),
            options,
            metric: &first.metric,
            seeds: runs.len(),
            solved: Spread::of(runs.iter().map(|run| run.solved().count() as f64))?,
            solved_by_any: by_any.len(),
            solved_by_all: by_all.len(),
            seconds: totals(|answer| answer.seconds)?,
            length: totals(|answer| answer.length.unwrap_or(0) as f64)?,
        })
    }
}

impl fmt::Display for Repeats<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = |Spread { min, median, max, .. }: &Spread, digits: usize| {
            format!("{min:.digits$} to {max:.digits$}, median {median:.digits$}")
        };
        let Self { file, seeds, solved_by_any: any, solved_by_all: all, .. } = self;
        let kind = format!("{} {}", self.game.unwrap_or_default(), self.options);
        writeln!(f, "{} ({}), over {seeds} seeds", Escaped(file), Escaped(kind.trim_end()))?;
        writeln!(f, "  solved: {}; by any seed {any}, by all {all}", range(&self.solved, 0))?;
        writeln!(f, "  seconds where all solve: {}", range(&self.seconds, 4))?;
        writeln!(f, "  {} where all solve: {}", Escaped(self.metric), range(&self.length, 0))
    }
}
