//! One position in a collection, and the answers that carry its number and name.

use std::sync::Arc;

use serde_json::json;

use crate::answer::{Answer, Verdict};
use crate::error::Error;
use crate::options::{Options, Resources};
use crate::puzzle::{Puzzle, boxed};

/// One position in a collection.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its position, from 1.
    pub index: usize,
    /// Its title.
    pub name: Option<String>,
    /// The input that it is from, and its position there, if the collection joins several.
    pub origin: Option<(Arc<str>, usize)>,
    /// The number by which its community knows it.
    pub id: Option<u32>,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Box<dyn Puzzle>, Error>,
    /// The solutions that the file gives for it, not yet replayed.
    pub solutions: Vec<Result<String, Error>>,
    pub(crate) unsearched: fn(&Options) -> Answer,
}

/// The answer that a game gives before any search: its metric, and its details left empty.
pub(crate) trait Unsearched {
    fn unsearched(options: &Options) -> Answer;
}

impl Entry {
    pub(crate) fn new<P: Puzzle + Unsearched>(
        index: usize,
        name: Option<String>,
        puzzle: Result<P, impl Into<Error>>,
    ) -> Self {
        let (puzzle, unsearched) = (boxed(puzzle), P::unsearched);
        Self { index, name, origin: None, id: None, puzzle, solutions: Vec::new(), unsearched }
    }

    /// Like [`Puzzle::solve`], but an error is an answer too: an invalid one.
    pub fn solve(&self, options: &Options, resources: Resources) -> Answer {
        self.answer(options, |puzzle| puzzle.solve(options, resources))
    }

    /// The same, by a `search` of the caller's.
    pub fn answer(
        &self,
        options: &Options,
        search: impl FnOnce(&dyn Puzzle) -> Result<Answer, Error>,
    ) -> Answer {
        let found = self.puzzle.as_deref().map_err(Error::clone).and_then(search);
        let invalid = |it: Error| Answer { error: Some(it.message), ..(self.unsearched)(options) };
        self.label(found.unwrap_or_else(invalid))
    }

    /// The answer for a puzzle that needs a solution to start from, and has none.
    pub fn unsolved(&self, options: &Options) -> Answer {
        self.answer(options, |_| {
            Ok(Answer { status: Verdict::Unsolved, ..(self.unsearched)(options) })
        })
    }

    /// The unit of its answers' lengths, as in `pushes`.
    pub fn metric(&self, options: &Options) -> String {
        (self.unsearched)(options).metric
    }

    /// Takes over an answer that was found elsewhere, perhaps under another name or number.
    ///
    /// # Errors
    /// If its solution does not hold.
    pub fn adopt(&self, mut answer: Answer, options: &Options) -> Result<Answer, Error> {
        if let Some(solution) = &answer.solution {
            let wrong = |cause: &str| Error::new(format_args!("the solution is wrong: {cause}"));
            let replayed = self.puzzle.as_ref().map_err(Error::clone)?.verify(solution, options);
            let replayed = replayed.map_err(|fault| wrong(&fault.message))?;
            if answer.length != replayed.length {
                return Err(wrong("it does not have the stated length"));
            }
            answer.details.extend(replayed.details);
        }
        Ok(self.label(answer))
    }

    fn label(&self, mut answer: Answer) -> Answer {
        if let Some(id) = answer.details.get_mut("id") {
            *id = self.id.into();
        }
        answer.details.retain(|field, _| field != "input" && field != "position");
        if let Some((input, position)) = &self.origin {
            answer = answer.with(json!({"input": **input, "position": position}));
        }
        Answer { index: self.index, name: self.name.clone(), ..answer }
    }
}
