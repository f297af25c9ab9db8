//! The options of `statewise sokoban solve`.

use std::path::PathBuf;

use clap::Args;
use statewise_puzzles::Entry;
use statewise_sokoban::{Algorithm, Objective, Position};

use crate::action::Strategy;
use crate::batch::Plan;
use crate::configuration::Configuration;
use crate::console;
use crate::exit::Failure;
use crate::search_options::named;

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of the command")]
pub struct SolveOptions {
    /// Find a solution that is proved shortest; the other count breaks ties
    #[arg(long, value_name = "UNIT", value_parser = named::<Objective>(), ignore_case = true)]
    optimal: Option<Objective>,

    /// With --optimal, save the time of lowering the other count
    #[arg(long, requires = "optimal")]
    no_tie_break: bool,

    /// Give the first solution as it is found, with no brief optimisation
    #[arg(long, conflicts_with_all = ["optimal", "optimize"])]
    no_shorten: bool,

    /// Spend what is left of the limits on shortening a solution that is not proved optimal
    #[arg(long, value_name = "UNIT", value_parser = named::<Objective>(), ignore_case = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "pushes")]
    #[arg(conflicts_with = "optimal")]
    optimize: Option<Objective>,

    /// The search to run [default: portfolio, or astar with --optimal]
    #[arg(long, value_name = "NAME", value_parser = named::<Algorithm>(), ignore_case = true)]
    algorithm: Option<Algorithm>,

    /// Play these moves first, and solve on from there; for one level only
    #[arg(long, value_name = "LURD")]
    from: Option<String>,

    /// Skip the levels for which the input has a correct solution
    #[arg(long)]
    unsolved: bool,

    /// Write the input with the new solutions added; it may be the input itself
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Show how many positions were generated, repeated and pruned; --json always does
    #[arg(long)]
    stats: bool,
}

impl Strategy for SolveOptions {
    fn configure(&self, plan: &mut Plan) -> Result<(), Failure> {
        match self.optimal.zip(self.algorithm) {
            Some((_, Algorithm::Portfolio | Algorithm::Fess)) => Err(Failure::Usage(
                "portfolio and fess prove no optimum: drop --algorithm, or use --optimize in place of --optimal",
            )),
            Some((Objective::Moves, Algorithm::Bfs | Algorithm::Bidirectional)) => {
                Err(Failure::Usage(
                    "--optimal moves needs --algorithm astar: bfs and bidirectional count pushes",
                ))
            }
            _ => Ok(()),
        }?;
        if self.unsolved {
            skip_solved(plan);
        }
        let options = &mut plan.setup.options.sokoban;
        (options.optimal, options.optimize) = (self.optimal, self.optimize);
        (options.no_tie_break, options.no_shorten) = (self.no_tie_break, self.no_shorten);
        options.algorithm = self.algorithm.filter(|&it| it != options.default_algorithm());
        if let Some(lurd) = &self.from {
            let mut position = Position::new(plan.puzzles.single_as()?.1);
            let played = lurd.parse().and_then(|opening| position.play(&opening));
            played.map_err(|cause| Failure::malformed("--from", cause))?;
            // With the pushes marked, whatever case they were typed in.
            options.from = Some(position.history()).filter(|opening| opening.moves() > 0);
        }
        plan.configuration = Configuration::default()
            .choice("--optimal", self.optimal)
            .choice("--optimize", self.optimize)
            .choice("--algorithm", options.algorithm)
            .values("--from", &options.from)
            .flag("--no-tie-break", self.no_tie_break)
            .flag("--no-shorten", self.no_shorten);
        (plan.output, plan.shows_statistics) = (self.output.clone(), self.stats);
        Ok(())
    }
}

fn skip_solved(plan: &mut Plan) {
    let is_solved = |entry: &Entry| {
        let holds = |solution: &String| {
            entry.puzzle.as_ref().is_ok_and(|it| it.verify(solution, &plan.setup.options).is_ok())
        };
        entry.solutions.iter().flatten().any(holds)
    };
    let selected = plan.puzzles.len();
    plan.puzzles.retain(|entry| !is_solved(entry));
    if plan.puzzles.len() < selected {
        console::note(format_args!(
            "skipped as solved: {} of {selected}",
            selected - plan.puzzles.len()
        ));
    }
}
