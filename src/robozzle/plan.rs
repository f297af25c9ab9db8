//! Solving each puzzle as the options ask.

use statewise_core::Outcome;
use statewise_robozzle::{Cell, Error, Program, Puzzle, Rules, Solver};

use super::details::Findings;
use super::strategy::Strategy;
use super::{INSTRUCTIONS, Robozzle};
use crate::exit::Failure;
use crate::game::{Entry, Metric, Plan, Resources};
use crate::input::Selected;

pub struct Search {
    solver: Solver,
    rules: Rules,
    attempt: Option<Program>,
}

impl Search {
    pub fn new(
        strategy: &Strategy,
        rules: Rules,
        puzzles: &Selected<'_, Robozzle>,
    ) -> Result<Self, Failure> {
        let solver = strategy.solver()?.rules(rules);
        strategy.hints.iter().try_for_each(|&cell| check_hint(puzzles, cell))?;
        let attempt = strategy.from.as_deref().map(|text| attempt(puzzles, text)).transpose()?;
        Ok(Self { solver, rules, attempt })
    }
}

fn check_hint(puzzles: &Selected<'_, Robozzle>, cell: Cell) -> Result<(), Failure> {
    let (_, puzzle) = puzzles.single()?;
    match puzzle.colour(cell) {
        Some(_) => Ok(()),
        None => Err(Failure::malformed("--hint", format_args!("there is no tile at {cell}"))),
    }
}

fn attempt(puzzles: &Selected<'_, Robozzle>, text: &str) -> Result<Program, Failure> {
    let (_, puzzle) = puzzles.single()?;
    let checked = text.parse().and_then(|program| puzzle.check(&program).map(|()| program));
    checked.map_err(|cause| Failure::malformed("--from", cause))
}

impl Plan<Robozzle> for Search {
    type Details = Findings;

    fn solve(
        &self,
        puzzle: &Puzzle,
        _: &[Result<Program, Error>],
        resources: Resources,
    ) -> Result<(Outcome<Program>, Findings), String> {
        let solver = self
            .solver
            .clone()
            .threads(resources.threads)
            .seed(resources.seed)
            .limits(resources.limits);
        let outcome = match &self.attempt {
            Some(attempt) => {
                solver.solve_from(puzzle, attempt).map_err(|fault| fault.to_string())?
            }
            None => solver.solve(puzzle),
        };
        let findings = match &outcome.solution {
            Some(program) => Findings::solved(puzzle, program, self.rules),
            None => Findings::unsolved(puzzle.id()),
        };
        Ok((outcome, findings))
    }

    fn blank_details(&self) -> Findings {
        Findings::default()
    }

    fn invalid_details(&self, entry: &Entry<Robozzle>) -> Findings {
        Findings::unsolved(entry.id)
    }

    fn metric(&self) -> Metric {
        INSTRUCTIONS
    }

    fn length(&self, program: &Program) -> usize {
        program.len()
    }
}
