//! The games, and reading their texts.

use std::str::FromStr;

use statewise_ricochet as ricochet;
use statewise_robozzle as robozzle;
use statewise_sokoban as sokoban;

use crate::entry::Entry;
use crate::error::Error;
use crate::options::{Named, Options};
use crate::puzzle::{Puzzle, boxed};

/// One of the puzzle games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "their names say it")]
pub enum Game {
    Ricochet,
    Robozzle,
    Sokoban,
}

impl Named for Game {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Ricochet, "ricochet", "Ricochet Robots"),
        (Self::Robozzle, "robozzle", "RoboZZle"),
        (Self::Sokoban, "sokoban", "Sokoban"),
    ];
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || Error::new(format_args!("{name:?} is not ricochet, robozzle or sokoban"));
        Self::named(name).ok_or_else(unknown)
    }
}

impl Game {
    /// The puzzles in a file of any of the game's formats. A broken one keeps its place.
    ///
    /// # Errors
    /// If the file as a whole cannot be read.
    pub fn read(self, bytes: &[u8], options: &Options) -> Result<Vec<Entry>, Error> {
        Ok(match self {
            Self::Ricochet => (1..)
                .zip(ricochet::read_collection_with(bytes, options.ricochet.mirrors)?)
                .map(|(index, it)| Entry::new(index, it.title, it.puzzle))
                .collect(),
            Self::Robozzle => (1..)
                .zip(robozzle::read_collection(bytes)?)
                .map(|(index, it)| Entry { id: it.id, ..Entry::new(index, it.title, it.puzzle) })
                .collect(),
            Self::Sokoban => (1..)
                .zip(sokoban::read_collection(bytes)?)
                .map(|(index, it)| {
                    let solutions = it.solutions.into_iter().map(|read| Ok(read?.to_string()));
                    Entry {
                        solutions: solutions.collect(),
                        ..Entry::new(index, it.title, it.puzzle)
                    }
                })
                .collect(),
        })
    }

    /// Reads one puzzle.
    ///
    /// # Errors
    /// Unless `text` is exactly one valid puzzle.
    pub fn parse(self, text: &str) -> Result<Box<dyn Puzzle>, Error> {
        match self {
            Self::Ricochet => boxed(text.parse::<ricochet::Puzzle>()),
            Self::Robozzle => boxed(text.parse::<robozzle::Puzzle>()),
            Self::Sokoban => boxed(text.parse::<sokoban::Puzzle>()),
        }
    }

    /// Tells a text that is no solution at all from a wrong one.
    ///
    /// # Errors
    /// If `solution` is in none of the game's notations.
    pub fn check_notation(self, solution: &str) -> Result<(), Error> {
        match self {
            Self::Ricochet => drop(solution.parse::<ricochet::Solution>()?),
            Self::Robozzle => _ = solution.parse::<robozzle::Program>()?,
            Self::Sokoban => drop(solution.replace(['[', ']'], "").parse::<sokoban::Solution>()?),
        }
        Ok(())
    }
}
