//! What a puzzle of any game can do.

use std::any::Any;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use statewise_support::picture::Picture;

use crate::answer::Answer;
use crate::error::Error;
use crate::options::{Options, Resources};

/// A puzzle of any game. Solutions are text, in the notation of the game's community.
pub trait Puzzle: Any + Debug + Display + Send + Sync {
    /// Its title, if it has one.
    fn title(&self) -> Option<&str>;

    /// The puzzle as it stands in a collection.
    fn text(&self) -> String {
        self.to_string()
    }

    /// The puzzle without its title, author or number, as a text that reads back. Results files
    /// store its hash, so it does not change.
    fn content(&self) -> String;

    /// Searches until it has an answer, or meets a limit.
    ///
    /// # Errors
    /// If an option, such as a table or the moves to play first, does not fit this puzzle.
    fn solve(&self, options: &Options, resources: Resources) -> Result<Answer, Error>;

    /// Replays `solution`. The answer has the lengths that this shows, and claims no proof.
    ///
    /// # Errors
    /// If it cannot be read, or does not solve the puzzle.
    fn verify(&self, solution: &str, options: &Options) -> Result<Answer, Error>;

    /// The puzzle, and `solution` being played up to its end or its first fault.
    ///
    /// # Errors
    /// If the solution cannot be read.
    fn picture(&self, solution: Option<&str>, options: &Options) -> Result<Picture, Error>;
}

impl dyn Puzzle {
    /// The game's own type, for what only that game offers.
    pub fn downcast_ref<P: Puzzle>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }
}

pub(crate) fn boxed(read: Result<impl Puzzle, impl Into<Error>>) -> Result<Box<dyn Puzzle>, Error> {
    Ok(Box::new(read.map_err(Into::into)?))
}

pub(crate) fn parse_or_empty<S: FromStr + Default>(solution: Option<&str>) -> Result<S, S::Err> {
    solution.map_or_else(|| Ok(S::default()), str::parse)
}
