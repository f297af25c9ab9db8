//! Sokoban.

use serde_json::{Value, json};
use statewise_core::{Metric, Outcome, Stats};
use statewise_sokoban::{Optimizer, Position, Pruned, Puzzle, Report, Solution, Solver, verify};
use statewise_support::picture::Picture;

use crate::answer::{Answer, Reason, Verdict};
use crate::entry::Unsearched;
use crate::error::Error;
use crate::options::{Options, Resources, SokobanOptions};
use crate::puzzle;

impl Unsearched for Puzzle {
    fn unsearched(options: &Options) -> Answer {
        let blank = Answer::new(options.sokoban.objective().metric()).with(lengths(None));
        blank.with(statistics(&Stats::default(), &Pruned::default()))
    }
}

impl puzzle::Puzzle for Puzzle {
    fn title(&self) -> Option<&str> {
        self.title()
    }

    fn text(&self) -> String {
        self.to_xsb()
    }

    fn content(&self) -> String {
        self.clone().with_title("").with_author("").to_string()
    }

    fn solve(&self, options: &Options, resources: Resources) -> Result<Answer, Error> {
        let options = &options.sokoban;
        let solver = Solver::new()
            .objective(options.objective())
            .algorithm(options.algorithm.unwrap_or(options.default_algorithm()))
            .optimize(options.optimize.is_some())
            .shorten(!options.no_shorten)
            .break_ties(!options.no_tie_break)
            .seed(resources.seed)
            .limits(resources.limits);
        #[cfg(feature = "threads")]
        let solver = solver.threads(resources.threads);
        let Some(opening) = options.from.as_ref().filter(|opening| opening.moves() > 0) else {
            let report = solver.report(self);
            let answer = answer(&report.outcome, &report.pruned).with(tie_break(options, &report));
            return Ok(explain(answer, self, "level"));
        };

        let mut position = Position::new(self);
        position.play(opening)?;
        let (played, reached) = (position.history(), position.to_puzzle());
        let Report { outcome: rest, pruned, .. } = solver.report(&reached);
        let whole = rest.clone().map(|rest| [played.steps(), rest.steps()].concat().into());
        Ok(explain(answer(&whole, &pruned).continued_by(&rest), &reached, "position"))
    }

    fn verify(&self, solution: &str, options: &Options) -> Result<Answer, Error> {
        let (marked, metric) =
            (verify(self, &self.read_solution(solution)?)?, options.sokoban.objective().metric());
        let answer = Answer::new(metric).solved_by(&marked, length(&marked, metric));
        Ok(answer.with(lengths(Some(&marked))))
    }

    fn picture(&self, solution: Option<&str>, _: &Options) -> Result<Picture, Error> {
        let text = solution.unwrap_or_default();
        // A wrong game in reverse has no steps forwards.
        let steps = if text.contains('[') {
            self.read_solution(text).unwrap_or_default()
        } else {
            text.parse()?
        };
        Ok(self.picture(&steps))
    }
}

/// Shortens a Sokoban `solution`, in the [unit](crate::SokobanOptions::objective) of the options.
/// The search goes on from `reached`, if an earlier call got that far.
///
/// # Errors
/// If `puzzle` is of another game, or a solution does not solve it.
pub fn shorten(
    puzzle: &dyn puzzle::Puzzle,
    solution: &str,
    reached: Option<&str>,
    options: &Options,
    resources: Resources,
) -> Result<Answer, Error> {
    let level = puzzle.downcast_ref().ok_or_else(|| Error::new("it is not a Sokoban level"))?;
    let (before, objective) =
        (verify(level, &level.read_solution(solution)?)?, options.sokoban.objective());
    let optimizer = Optimizer::new().objective(objective).seed(resources.seed);
    #[cfg(feature = "threads")]
    let optimizer = optimizer.threads(resources.threads);
    let start = reached.map_or_else(|| Ok(before.clone()), str::parse)?;
    let outcome = optimizer.limits(resources.limits).optimize(level, &start)?;
    let before = json!({"pushes_before": before.pushes(), "moves_before": before.moves()});
    Ok(answer(&outcome, &Pruned::default()).with(before))
}

fn answer(outcome: &Outcome<Solution>, pruned: &Pruned) -> Answer {
    Answer::of(outcome, |solution| length(solution, outcome.metric))
        .with(lengths(outcome.solution.as_ref()))
        .with(statistics(&outcome.stats, pruned))
}

/// What is known of the other count of an optimal solution, if that was asked for.
fn tie_break(options: &SokobanOptions, report: &Report) -> Value {
    let is_asked = options.optimal.is_some() && !options.no_tie_break;
    match report.outcome.stop {
        _ if !is_asked || !report.outcome.is_optimal() => Value::Null,
        None => json!({"tie_break_optimal": report.is_tie_break_optimal}),
        Some(stop) => {
            let unfinished = json!({"reason": Reason::from(stop), "missing": ["tie-break"]});
            json!({"tie_break_optimal": false, "unfinished": unfinished})
        }
    }
}

fn length(solution: &Solution, metric: Metric) -> usize {
    if metric == Metric::MOVES { solution.moves() } else { solution.pushes() }
}

fn lengths(solution: Option<&Solution>) -> Value {
    json!({"pushes": solution.map(Solution::pushes), "moves": solution.map(Solution::moves)})
}

fn statistics(stats: &Stats, pruned: &Pruned) -> Value {
    let pruned = json!({
        "dead_square": pruned.dead_square, "freeze": pruned.freeze, "matching": pruned.matching,
        "corral": pruned.corral, "pattern": pruned.pattern, "pi_corral": pruned.pi_corral,
    });
    json!({"generated": stats.generated, "repeated": stats.repeated, "pruned": pruned})
}

/// Says `what` has no solution, if so, and why, if that can be seen without a search.
fn explain(answer: Answer, start: &Puzzle, what: &str) -> Answer {
    if answer.status != Verdict::Unsolvable {
        return answer;
    }
    let deadlock = Position::new(start).deadlock().map(|deadlock| deadlock.to_string());
    answer.with(json!({"unsolvable": what, "deadlock": deadlock}))
}
