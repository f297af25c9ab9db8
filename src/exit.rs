//! The ways in which the command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::{ExitCode, Termination};

use statewise_support::text::MAX_INPUT_BYTES;

use crate::units::Bytes;

/// The exit status, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Solved = 0,
    Unsolved = 1,
    /// Bad usage, invalid input, or output that could not be written.
    Error = 2,
}

impl Termination for Exit {
    fn report(self) -> ExitCode {
        ExitCode::from(self as u8)
    }
}

/// What ends a whole run. An invalid puzzle in a collection does not: it gets a report.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("cannot read {input}: {cause}")]
    Read { input: String, cause: io::Error },
    #[error("{input} is larger than the limit of {}", Bytes(MAX_INPUT_BYTES))]
    TooLarge { input: String },
    #[error("{input}: {cause}")]
    Malformed { input: String, cause: String },
    #[error("{input} holds no puzzle")]
    Empty { input: String },
    #[error("{0}")]
    Selection(String),
    #[error("there are {count} puzzles; choose one with --only")]
    Ambiguous { count: usize },
    #[error(
        "{input} holds no solution{scope}; puzzles without one: {count} of {count}; give one with --solution"
    )]
    NoSolutions { input: String, scope: &'static str, count: usize },
    #[error("{what} needs {needed} of memory, but the limit is {limit}; see --memory")]
    Memory { what: &'static str, needed: Bytes, limit: Bytes },
    #[error("{0}")]
    Usage(&'static str),
    #[error("{option} needs the name of an ordinary file")]
    NotAFile { option: &'static str },
    #[error("{option} would overwrite the input; name another file")]
    Overwrite { option: &'static str },
    #[error("{option} works only on one machine, not on a cluster")]
    Local { option: &'static str },
    #[error("another run is writing to {output}; wait for it, or name another file")]
    Busy { output: String },
    #[error("cannot write {output}: {cause}")]
    Save { output: String, cause: io::Error },
    #[error("cannot write the output: {0}")]
    Write(#[source] io::Error),
    #[error(transparent)]
    Hypersonic(#[from] statewise_beam::Error),
    #[cfg(feature = "site")]
    #[error(transparent)]
    Site(#[from] statewise_robozzle::site::SiteError),
}

impl Failure {
    pub fn check_memory(what: &'static str, needed: u64, limit: Bytes) -> Result<(), Self> {
        let needed = Bytes(usize::try_from(needed).unwrap_or(usize::MAX));
        if needed.0 > limit.0 { Err(Self::Memory { what, needed, limit }) } else { Ok(()) }
    }

    pub fn malformed(input: impl Display, cause: impl Display) -> Self {
        Self::Malformed { input: input.to_string(), cause: cause.to_string() }
    }

    pub fn read(input: impl Display, cause: io::Error) -> Self {
        Self::Read { input: input.to_string(), cause }
    }

    pub fn save(path: &Path, cause: io::Error) -> Self {
        Self::Save { output: path.display().to_string(), cause }
    }
}
