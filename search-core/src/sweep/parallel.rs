//! A sweep on several threads, which halve each batch of rows among them.

use super::Sweep;
use super::maps::{Reached, Stretch, Tally};
use super::row::{Numbered, WORDS};
use crate::budget::Budget;
use crate::crew::with_crew;
use crate::outcome::Stop;

/// Fewer rows than this are not worth handing to another thread.
const MIN_SHARE: usize = 256;

impl<P: Numbered + Sync> Sweep<P> {
    /// Sweeps on so many threads, or on all cores for 0. The result does not depend on the count.
    pub fn threads(mut self, threads: usize) -> Self {
        (self.threads, self.run) = (threads, Self::run_with_crew);
        self
    }

    fn run_with_crew(&mut self, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let (problem, layers) = (&self.problem, &mut self.layers);
        let end = with_crew(self.threads, &(), |_| {
            layers.advance(
                budget,
                |reached, first, layer| expand(problem, reached, first, layer),
                settle,
            )
        });
        end.unwrap_or_else(|| self.run_alone(budget))
    }
}

fn expand<P: Numbered + Sync>(
    problem: &P,
    reached: Reached<'_>,
    first: usize,
    layer: &[[u64; WORDS]],
) -> Tally {
    if layer.len() <= MIN_SHARE {
        return reached.expand(problem, first, layer);
    }
    let (low, high) = layer.split_at(layer.len() / 2);
    let (low, high) = rayon::join(
        || expand(problem, reached, first, low),
        || expand(problem, reached, first + low.len(), high),
    );
    low.plus(high)
}

fn settle(stretch: Stretch<'_>, code: u32) -> Tally {
    let rows = stretch.layer.len();
    if rows <= MIN_SHARE {
        return stretch.settle(code);
    }
    let (low, high) = stretch.split(rows / 2);
    let (low, high) = rayon::join(|| settle(low, code), || settle(high, code));
    low.plus(high)
}
