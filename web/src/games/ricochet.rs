use statewise_ricochet::{
    Limits, Picture, Puzzle, Rules, Solution, Solver, read_collection, verify,
};

use super::{Entry, Game, parse_or_empty};
use crate::fault::Fault;
use crate::options::Options;
use crate::report::Report;

pub struct Ricochet;

impl Game for Ricochet {
    fn read(&self, text: &str) -> Result<Vec<Entry>, Fault> {
        let entries = read_collection(text)?.into_iter();
        Ok(entries
            .map(|it| Entry::new(it.title, it.puzzle.map(|puzzle| puzzle.to_string())))
            .collect())
    }

    fn solve(&self, puzzle: &str, options: &Options, limits: Limits) -> Result<Report, Fault> {
        let outcome = Solver::new().rules(rules(options)).limits(limits).solve(&puzzle.parse()?);
        Ok(Report::new(&outcome, "moves", Solution::len))
    }

    fn verify(&self, puzzle: &str, solution: &str, options: &Options) -> Result<(), Fault> {
        verify(&puzzle.parse()?, &solution.parse()?, rules(options))?;
        Ok(())
    }

    fn picture(&self, puzzle: &str, solution: Option<&str>, _: &Options) -> Result<Picture, Fault> {
        Ok(puzzle.parse::<Puzzle>()?.picture(&parse_or_empty(solution)?))
    }
}

fn rules(options: &Options) -> Rules {
    Rules::new().must_ricochet(options.must_ricochet).no_rebound(options.no_rebound)
}
