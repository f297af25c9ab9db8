//! The lines of a results file that are passed over.

use std::fmt::Display;

use super::reader::{Fault, Row};
use crate::console;
use crate::exit::Failure;

/// So many are named, and the rest counted.
const MAX_NAMED: usize = 5;
/// A file that begins with more damaged lines is of another kind, and may have no end.
const MAX_LEADING: usize = 100;

#[derive(Default)]
pub struct Damage {
    named: Vec<String>,
    count: usize,
    has_rows: bool,
}

impl Damage {
    /// The row, unless its line is damaged. Any other fault is the whole `file`'s.
    pub fn sift(
        &mut self,
        file: &dyn Display,
        row: Result<Row, Fault>,
    ) -> Result<Option<Row>, Failure> {
        self.has_rows |= row.is_ok();
        match row {
            Err(Fault::Malformed { .. }) if !self.has_rows && self.count == MAX_LEADING => {
                Err(Failure::malformed(file, &self.named[0]))
            }
            Err(fault @ Fault::Malformed { .. }) => {
                self.add(fault);
                Ok(None)
            }
            row => row.map(Some).map_err(|fault| Failure::malformed(file, fault)),
        }
    }

    pub fn add(&mut self, cause: impl Display) {
        self.count += 1;
        self.named.extend((self.count <= MAX_NAMED).then(|| cause.to_string()));
    }

    /// Says what was skipped. Unless the file `has_results`, it is of another kind, and is refused.
    pub fn tell(self, file: &dyn Display, has_results: bool) -> Result<(), Failure> {
        if let Some(first) = self.named.first().filter(|_| !has_results) {
            return Err(Failure::malformed(file, first));
        }
        for cause in &self.named {
            console::note(format_args!("{file}: skipped, as {cause}"));
        }
        if self.count > MAX_NAMED {
            console::note(format_args!("{file}: skipped {} damaged lines in all", self.count));
        }
        Ok(())
    }
}
