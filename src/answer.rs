//! What became of each puzzle, in terms that fit every game.

pub mod human;
pub mod json;
pub mod remarks;

use std::fmt::{self, Write};

use serde::Serialize;
use statewise_puzzles::{Answer, Entry, Verdict};

use crate::console::Escaped;
use crate::exit::Exit;

/// A puzzle's position, counted from 1, and its name.
#[derive(Clone, Copy)]
pub struct Title<'a> {
    pub index: usize,
    pub name: Option<&'a str>,
    /// The input and the position in it, where a run has several inputs.
    pub origin: Option<(&'a str, usize)>,
}

impl<'a> Title<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        let origin = entry.origin.as_ref().map(|(input, position)| (&**input, *position));
        Self { index: entry.index, name: entry.name.as_deref(), origin }
    }

    pub fn of_answer(answer: &'a Answer) -> Self {
        Self { index: answer.index, name: answer.name.as_deref(), origin: answer.origin() }
    }
}

impl fmt::Display for Title<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "puzzle {}", self.index)?;
        // A game ID that is given as an input is its own name.
        let origin = self.origin.filter(|origin| Some(origin.0) != self.name);
        match (origin.map(|(input, position)| (Escaped(input), position)), self.name.map(Escaped)) {
            (Some((input, position)), Some(name)) => write!(f, " ({input} #{position}, {name})"),
            (Some((input, position)), None) => write!(f, " ({input} #{position})"),
            (None, Some(name)) => write!(f, " ({name})"),
            (None, None) => Ok(()),
        }
    }
}

/// The verdicts of a run so far.
#[derive(Default, Serialize)]
pub struct Tally {
    #[serde(rename = "puzzles")]
    pub total: usize,
    pub solved: usize,
    /// A part of `solved`.
    pub optimal: usize,
    pub unsolvable: usize,
    pub stopped: usize,
    pub unsolved: usize,
    pub invalid: usize,
    /// How many of all these an earlier run left in the results file.
    #[serde(skip)]
    pub resumed: usize,
}

impl Tally {
    pub fn new(total: usize) -> Self {
        Self { total, ..Self::default() }
    }

    pub fn add(&mut self, answer: &Answer) {
        self.optimal += usize::from(answer.optimal);
        match answer.status {
            Verdict::Solved => self.solved += 1,
            Verdict::Unsolvable => self.unsolvable += 1,
            Verdict::Stopped => self.stopped += 1,
            Verdict::Unsolved => self.unsolved += 1,
            Verdict::Invalid => self.invalid += 1,
        }
    }

    /// The exit status of a run that has ended, in which an untried puzzle is an unsolved one.
    pub fn exit(&self) -> Exit {
        if self.untried() > 0 { self.exit_so_far().max(Exit::Unsolved) } else { self.exit_so_far() }
    }

    /// The exit status by the verdicts alone, for when the reader has asked for no more.
    pub fn exit_so_far(&self) -> Exit {
        if self.invalid > 0 {
            Exit::Error
        } else if self.unsolvable + self.stopped + self.unsolved > 0 {
            Exit::Unsolved
        } else {
            Exit::Solved
        }
    }

    /// As in "solved 9 of 10, 8 optimal, 1 stopped". `optimal` is the word for a shortest solution.
    pub fn describe(&self, optimal: &str) -> String {
        let others = [
            (self.optimal, optimal),
            (self.unsolvable, "unsolvable"),
            (self.stopped, "stopped"),
            (self.unsolved, "unsolved"),
            (self.invalid, "invalid"),
            (self.untried(), "not tried"),
            (self.resumed, "from the results file"),
        ];
        describe_counts(self.solved, self.total, &others)
    }

    fn untried(&self) -> usize {
        self.total - (self.solved + self.unsolvable + self.stopped + self.unsolved + self.invalid)
    }
}

/// "solved 9 of 10", and those of the `others` that are not zero.
pub fn describe_counts(solved: usize, total: usize, others: &[(usize, &str)]) -> String {
    let mut line = format!("solved {solved} of {total}");
    for (count, label) in others.iter().filter(|&&(count, _)| count > 0) {
        let _ = write!(line, ", {count} {label}");
    }
    line
}
