//! The ways to be disqualified.

use std::fmt;

/// Why a bot was put out of a game, other than by a blast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// It did not reply within its limit.
    Timeout,
    /// It exited, closed its input or output, or panicked.
    Crash,
    /// Its line was not `MOVE x y` or `BOMB x y`.
    InvalidReply,
    /// It wrote more than one line in a turn, or a line of more than 4,096 bytes.
    Flood,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::InvalidReply => "invalid reply",
            Self::Flood => "too much output",
        })
    }
}
