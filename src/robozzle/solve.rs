//! The options of `statewise robozzle solve`.

use clap::Args;
use statewise_robozzle::{Algorithm, Cell, Puzzle, Rules};

use super::prior::PriorChoice;
use crate::action::Strategy;
use crate::batch::Plan;
use crate::console;
use crate::exit::Failure;
use crate::search_options::named;

#[derive(Args)]
pub struct SolveOptions {
    /// The search to run
    #[arg(long, value_name = "NAME", default_value = "portfolio")]
    #[arg(value_parser = named::<Algorithm>(), ignore_case = true)]
    algorithm: Algorithm,

    /// Prove that no program is shorter, or that there is none
    #[arg(long)]
    shortest: bool,

    /// Finish or shorten this program: the site's string, a link or a listing; for one puzzle only
    #[arg(long, value_name = "PROGRAM")]
    from: Option<String>,

    /// A cell to visit, counted from 0,0; repeat it for several, in order; for one puzzle only
    #[arg(long = "hint", value_name = "ROW,COL", value_parser = cell)]
    hints: Vec<Cell>,

    #[command(flatten)]
    prior: PriorChoice,
}

impl Strategy for SolveOptions {
    fn configure(&self, plan: &mut Plan) -> Result<(), Failure> {
        if self.shortest && !matches!(self.algorithm, Algorithm::Portfolio | Algorithm::Exact) {
            return Err(Failure::Usage(
                "--shortest needs --algorithm portfolio or exact: the others prove nothing",
            ));
        }
        let (options, prior) = (&mut plan.setup.options.robozzle, self.prior.load()?);
        for &cell in &self.hints {
            if plan.puzzles.single_as::<Puzzle>()?.1.colour(cell).is_none() {
                return Err(Failure::malformed(
                    "--hint",
                    format_args!("there is no tile at {cell}"),
                ));
            }
        }
        if let Some(text) = &self.from {
            let (_, puzzle) = plan.puzzles.single_as::<Puzzle>()?;
            statewise_puzzles::foreign_link(puzzle, text).into_iter().for_each(console::note);
            let checked = text.parse().and_then(|program| puzzle.check(&program).map(|()| program));
            options.from = Some(checked.map_err(|cause| Failure::malformed("--from", cause))?);
        }
        let hints = self.hints.iter().map(|cell| format!("{},{}", cell.y(), cell.x()));
        let step_limit = (options.rules != Rules::new()).then_some(options.rules.step_limit());
        plan.configuration = (self.prior.configuration(&prior))
            .choice("--algorithm", Some(self.algorithm).filter(|&it| it != Algorithm::Portfolio))
            .flag("--shortest", self.shortest)
            .values("--hint", hints)
            .values("--max-steps", step_limit)
            .values("--from", options.from);
        (options.algorithm, options.shortest) = (self.algorithm, self.shortest);
        (options.hints, options.prior) = (self.hints.clone(), Some(prior));
        Ok(())
    }
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    text.split_once(',')
        .and_then(|(row, column)| Cell::new(number(column)?, number(row)?))
        .ok_or("expected a row from 0 to 11 and a column from 0 to 15, such as 3,7")
}
