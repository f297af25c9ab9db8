use statewise_robozzle::{
    Limits, Picture, Program, Puzzle, Rules, Solver, read_collection, verify,
};

use super::{Entry, Game, parse_or_empty};
use crate::fault::Fault;
use crate::options::Options;
use crate::report::Report;

pub struct Robozzle;

impl Game for Robozzle {
    fn read(&self, text: &str) -> Result<Vec<Entry>, Fault> {
        let entries = read_collection(text)?.into_iter();
        Ok(entries
            .map(|it| Entry::new(it.title, it.puzzle.map(|puzzle| puzzle.to_string())))
            .collect())
    }

    fn solve(&self, puzzle: &str, options: &Options, limits: Limits) -> Result<Report, Fault> {
        let solver =
            Solver::new().rules(rules(options)).shortest(options.shortest).seed(options.seed);
        Ok(Report::new(
            &solver.limits(limits).solve(&puzzle.parse()?),
            "instructions",
            Program::len,
        ))
    }

    fn verify(&self, puzzle: &str, solution: &str, options: &Options) -> Result<(), Fault> {
        verify(&puzzle.parse()?, &solution.parse()?, rules(options))?;
        Ok(())
    }

    fn picture(
        &self,
        puzzle: &str,
        solution: Option<&str>,
        options: &Options,
    ) -> Result<Picture, Fault> {
        Ok(puzzle.parse::<Puzzle>()?.picture(&parse_or_empty(solution)?, rules(options)))
    }
}

fn rules(options: &Options) -> Rules {
    options.max_steps.into_iter().fold(Rules::new(), Rules::max_steps)
}
