//! Levels as text: boards, the notes and games around them, and files that hold many.

mod board;
mod collection;
mod document;
mod doorway;
mod entry;
mod games;
mod labels;
mod legend;
mod note;
mod slc;
mod sok;
mod symbol;
mod write;
mod write_slc;

pub use collection::read_collection;
pub use document::Document;
pub use entry::Entry;

use crate::error::Cause;
use crate::maxima::MAX_CONTENT;

/// How much of [`MAX_CONTENT`] an input has used.
#[derive(Default)]
struct Quota {
    spent: usize,
}

impl Quota {
    fn spend(&mut self, amount: usize) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(amount);
        self.check()
    }

    const fn check(&self) -> Result<(), Cause> {
        if self.spent > MAX_CONTENT { Err(Cause::TooMuchContent) } else { Ok(()) }
    }
}
