//! Robozzle.

use serde_json::json;
use statewise_robozzle::{Program, Puzzle, Run, Solver, verify, winning_run};
use statewise_support::picture::Picture;

use crate::answer::Answer;
use crate::entry::Unsearched;
use crate::error::Error;
use crate::options::{Options, Resources, RobozzleOptions};
use crate::puzzle::{self, parse_or_empty};

const METRIC: &str = "instructions";

impl Unsearched for Puzzle {
    fn unsearched(_: &Options) -> Answer {
        with_details(Answer::new(METRIC), None, None)
    }
}

impl puzzle::Puzzle for Puzzle {
    fn title(&self) -> Option<&str> {
        self.title()
    }

    fn content(&self) -> String {
        self.clone().with_title("").with_author("").with_id(None).to_string()
    }

    fn solve(&self, options: &Options, resources: Resources) -> Result<Answer, Error> {
        let options = &options.robozzle;
        let solver = solver(options, resources);
        let outcome = match &options.from {
            Some(attempt) => solver.solve_near(self, attempt)?,
            None => solver.solve(self),
        };
        let run = |program| Some((program, verify(self, program, options.rules).ok()?));
        let solved = outcome.solution.as_ref().and_then(run);
        Ok(with_details(Answer::of(&outcome, Program::len), self.id(), solved))
    }

    fn verify(&self, solution: &str, options: &Options) -> Result<Answer, Error> {
        let (program, link) = (solution.parse()?, foreign_link(self, solution));
        let run = winning_run(self, &program, options.robozzle.rules).map_err(|fault| {
            let fault = Error::from(fault);
            Error {
                message: link.iter().fold(fault.message, |it, link| format!("{link}: {it}")),
                ..fault
            }
        })?;
        let (depth, most) = (run.deepest(), Run::PORTABLE_DEPTH);
        let depth = (depth > most)
            .then(|| format!("it reaches a call depth of {depth}, and some of the site's clients stop past {most}"));
        let warnings: Vec<_> = link.into_iter().chain(depth).collect();
        let answer = with_details(
            Answer::new(METRIC).solved_by(&program, program.len()),
            self.id(),
            Some((&program, run.steps())),
        );
        Ok(if warnings.is_empty() { answer } else { answer.with(json!({"warnings": warnings})) })
    }

    fn picture(&self, solution: Option<&str>, options: &Options) -> Result<Picture, Error> {
        Ok(self.picture(&parse_or_empty(solution)?, options.robozzle.rules))
    }
}

/// Says so if `program` is a link that opens another Robozzle puzzle than this one.
pub fn foreign_link(puzzle: &Puzzle, program: &str) -> Option<String> {
    let (linked, own) =
        Program::linked_puzzle(program).zip(puzzle.id()).filter(|ids| ids.0 != ids.1)?;
    Some(format!("the link is for another puzzle, number {linked} and not {own}"))
}

pub(crate) fn solver(options: &RobozzleOptions, resources: Resources) -> Solver {
    let solver = (options.prior.iter().cloned().fold(Solver::new(), Solver::prior))
        .rules(options.rules)
        .algorithm(options.algorithm)
        .shortest(options.shortest)
        .hints(options.hints.iter().copied())
        .seed(resources.seed)
        .limits(resources.limits);
    #[cfg(feature = "threads")]
    let solver = solver.threads(resources.threads);
    solver
}

fn with_details(answer: Answer, id: Option<u32>, solved: Option<(&Program, u32)>) -> Answer {
    let (program, steps) = solved.unzip();
    let url = program.zip(id).map(|(program, id)| program.link(id));
    answer.with(json!({"id": id, "url": url, "steps": steps}))
}
