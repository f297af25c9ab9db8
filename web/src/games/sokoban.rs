use statewise_sokoban::{
    Algorithm, Limits, Objective, Picture, Puzzle, Solution, Solver, read_collection, verify,
};

use super::{Entry, Game, parse_or_empty};
use crate::fault::Fault;
use crate::options::{Options, Unit};
use crate::report::Report;

pub struct Sokoban;

impl Game for Sokoban {
    fn read(&self, text: &str) -> Result<Vec<Entry>, Fault> {
        let entries = read_collection(text)?.into_iter();
        Ok(entries
            .map(|it| Entry::new(it.title, it.puzzle.map(|puzzle| puzzle.to_xsb())))
            .collect())
    }

    fn solve(&self, puzzle: &str, options: &Options, limits: Limits) -> Result<Report, Fault> {
        let algorithm = options.optimal.map_or(Algorithm::Portfolio, |_| Algorithm::AStar);
        let solver = Solver::new().algorithm(algorithm).seed(options.seed).limits(limits);
        let puzzle = puzzle.parse()?;
        Ok(match options.optimal {
            Some(Unit::Moves) => Report::new(
                &solver.objective(Objective::Moves).solve(&puzzle),
                "moves",
                Solution::moves,
            ),
            _ => Report::new(&solver.solve(&puzzle), "pushes", Solution::pushes),
        })
    }

    fn verify(&self, puzzle: &str, solution: &str, _: &Options) -> Result<(), Fault> {
        verify(&puzzle.parse()?, &solution.parse()?)?;
        Ok(())
    }

    fn picture(&self, puzzle: &str, solution: Option<&str>, _: &Options) -> Result<Picture, Fault> {
        Ok(puzzle.parse::<Puzzle>()?.picture(&parse_or_empty(solution)?))
    }
}
