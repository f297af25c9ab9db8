//! The progress bar on standard error.

use std::io::{self, IsTerminal};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use statewise_core::{Limits, Progress};

use crate::game::Metric;
use crate::report::Title;
use crate::units::Bytes;

const TEMPLATE: &str = "{spinner} [{bar:12}] {pos}/{len} {wide_msg}";

/// The puzzles done so far and the state of the running search. The search's progress callback
/// redraws it, so it needs no thread. It vanishes when dropped.
pub struct Meter(Option<ProgressBar>);

impl Meter {
    pub fn hidden() -> Self {
        Self(None)
    }

    /// A bar for this many puzzles, if standard error is a terminal.
    pub fn new(puzzles: usize) -> Self {
        Self(io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            ProgressBar::new(puzzles as u64)
                .with_style(style.progress_chars("=> "))
                .with_finish(ProgressFinish::AndClear)
        }))
    }

    /// Makes the search that runs under `limits` show itself here.
    pub fn observe(&self, limits: Limits, title: Title<'_>, metric: Metric) -> Limits {
        let Some(bar) = self.0.clone() else { return limits };
        let title = title.to_string();
        limits.progress(move |progress| {
            // The title comes last, so that a narrow terminal cuts it and not the figures.
            bar.set_message(format!("{} {title}", describe(progress, metric)));
            bar.tick();
        })
    }

    /// Counts a puzzle as done, and moves the bar out of the way while `report` prints.
    pub fn advance<T>(&self, report: impl FnOnce() -> T) -> T {
        let Some(bar) = &self.0 else { return report() };
        bar.set_message("");
        bar.inc(1);
        bar.suspend(report)
    }

    pub fn clear(&self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}

fn describe(progress: &Progress, metric: Metric) -> String {
    let bound = progress.lower_bound.map(|bound| format!("{bound}+ {}, ", metric.plural));
    format!(
        "{}{:.1} s, {} nodes, {}",
        bound.unwrap_or_default(),
        progress.elapsed.as_secs_f64(),
        HumanCount(progress.nodes),
        Bytes(progress.memory),
    )
}
