//! `--results`: a file of JSON Lines that outlives a run, and from which the next one resumes.

mod journal;
mod ledger;
mod reader;
mod record;

pub use self::ledger::Ledger;
pub use self::reader::{Reader, Row, is_utf16};
pub use self::record::{Allowance, Fingerprint, Heading, Key};
