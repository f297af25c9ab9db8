//! Help for a player: finishing a sketch, correcting it, and the next step of either.

mod drafts;
mod editor;

use statewise_core::{Budget, Metric, Outcome, Portfolio, Proof, Random};

use self::drafts::Original;
use self::editor::{Assignment, Editor};
use super::context::Context;
use super::member::Member;
use super::task::Task;
use super::{SHARE_UNITS, SHORTENING_PATIENCE, SOLO_WORK, Solver};
use crate::verify::wins_everywhere;
use crate::{Change, Error, Program, Puzzle, Sketch};

const CHANGES: Metric = Metric("changes");
/// A player waits for a hint, so it settles sooner for changes that may not be the fewest.
const HINT_PATIENCE: u64 = SHORTENING_PATIENCE / 8;
/// Of the work, each kind of editor gets so much, beside the 24 of the searches that start afresh.
const EDITOR_SHARE: u64 = 48 * SHARE_UNITS;

/// The next step from a sketch towards a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// `None` if the sketch wins as it is.
    pub change: Option<Change>,
    /// The sketch after that change, from which to ask again.
    pub sketch: Sketch,
    /// How many more changes that solution takes, the filling of blanks included.
    pub remaining: usize,
}

impl Solver {
    /// Fills the blanks of `sketch` so that it wins, and changes nothing else. The status is `Unsolvable` if no
    /// filling does.
    ///
    /// ```
    /// use statewise_robozzle::{Puzzle, Solver, Status};
    ///
    /// let puzzle: Puzzle = "robot: 0 0 east\nslots: 3\nbbbr\n...b\n...B".parse()?;
    /// let finished = Solver::new().finish(&puzzle, &"_F??_1".parse()?)?;
    /// assert_eq!(finished.solution.unwrap().to_string(), "_FrR_1|||||");
    /// assert_eq!(Solver::new().finish(&puzzle, &"_L????".parse()?)?.status, Status::Unsolvable);
    /// # Ok::<(), statewise_robozzle::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the instructions of `sketch` could not be entered for the puzzle.
    pub fn finish(&self, puzzle: &Puzzle, sketch: &Sketch) -> Result<Outcome<Program>, Error> {
        self.edit(puzzle, sketch, 0, 0)
    }

    /// The solution that the fewest instructions replaced, inserted or deleted make of `sketch`. Its blanks are filled
    /// for free, and [`Sketch::changes_to`] lists it all. The outcome's bound counts those changes.
    ///
    /// Unless [`shortest`](Self::shortest) is set, it settles for a solution that is not proved nearest once some
    /// seconds' worth of work find no nearer one.
    ///
    /// # Errors
    /// As [`finish`](Self::finish).
    pub fn fix(&self, puzzle: &Puzzle, sketch: &Sketch) -> Result<Outcome<Program>, Error> {
        self.edit(puzzle, sketch, usize::MAX, SHORTENING_PATIENCE)
    }

    /// One of the changes that [`fix`](Self::fix) would make. Deletions come first, since they make room.
    ///
    /// # Errors
    /// As [`finish`](Self::finish).
    pub fn hint(&self, puzzle: &Puzzle, sketch: &Sketch) -> Result<Outcome<Hint>, Error> {
        Ok(self.edit(puzzle, sketch, usize::MAX, HINT_PATIENCE)?.map(|solution| {
            let changes = sketch.changes_to(&solution);
            let change = changes.iter().copied().min_by_key(|it| !matches!(it, Change::Delete(..)));
            let sketch = change.into_iter().fold(sketch.clone(), Sketch::changed);
            Hint { change, sketch, remaining: changes.len().saturating_sub(1) }
        }))
    }

    fn edit(
        &self,
        puzzle: &Puzzle,
        sketch: &Sketch,
        max_changes: usize,
        patience: u64,
    ) -> Result<Outcome<Program>, Error> {
        let (mut budget, as_it_is) = (Budget::start(&self.limits), sketch.program());
        puzzle.check(&as_it_is)?;
        let task = Task::new(puzzle, self.rules, &self.hints);
        let wins = wins_everywhere(puzzle, &as_it_is, self.rules);
        if wins || !task.is_within_reach() {
            let proof = if wins { Proof::between(0, Some(0)) } else { Proof::Unsolvable };
            return Ok(Outcome::new(
                None,
                wins.then_some(as_it_is),
                proof,
                CHANGES,
                budget.stats(),
            ));
        }
        let threads = self.threads.unwrap_or(1);
        let methods = if max_changes == 0 { Vec::new() } else { self.methods(threads) };
        let context =
            Context::new(&task, &self.prior, Self::provers(&methods), Some(task.encode(&as_it_is)));
        // With a change for every slot, it could become any program.
        let max_changes = max_changes.min(puzzle.capacities().iter().sum::<u8>().into());
        let original = Original::new(&task, sketch);
        let assignment = Assignment { context: &context, sketch, original, max_changes };

        let mut portfolio = Portfolio::minimising(CHANGES, |code| assignment.distance_to(code))
            .at_least(0)
            .patience(if self.shortest { u64::MAX } else { patience })
            .threads(threads)
            .threads_after(SOLO_WORK)
            .with(Editor::new(&assignment, None))
            .share(EDITOR_SHARE);
        let (mut seeds, beams) = (Random::new(self.seed), (threads as u64 - 1).max(1));
        for _ in 0..beams {
            let editor = Editor::new(&assignment, Some(Random::new(seeds.bits())));
            portfolio = portfolio.with(editor).share(EDITOR_SHARE / beams);
        }
        for (method, share) in methods {
            portfolio = portfolio.with(Member::new(&context, method, seeds.bits())).share(share);
        }
        let outcome = budget.run(&mut portfolio);
        let outcome = outcome.map(|code| self.without_needless(puzzle, sketch, task.decode(&code)));
        Ok(self.conclude(puzzle, outcome, &budget))
    }

    /// `program` without the instructions that neither it nor the sketch needs.
    fn without_needless(&self, puzzle: &Puzzle, sketch: &Sketch, program: Program) -> Program {
        let whole = Sketch::from(program);
        let deletions = whole.changes_to(&Program::default()).into_iter();
        let mut shorter = deletions.map(|deletion| whole.clone().changed(deletion).program());
        let is_as_good = |it: &Program| {
            wins_everywhere(puzzle, it, self.rules)
                && sketch.distance_to(it) <= sketch.distance_to(&program)
        };
        shorter.find(is_as_good).map_or(program, |it| self.without_needless(puzzle, sketch, it))
    }
}
