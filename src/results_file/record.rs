//! One line of a results file: a heading, and then the fields of `--json`.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use statewise_puzzles::{Answer, Reason};
use xxhash_rust::xxh3::xxh3_128;

pub const VERSION: u64 = 1;

/// How every line begins.
pub const OPENING: &str = r#"{"version":"#;

/// The default memory drifts with the machine's load, so it is larger only from this factor on.
const MEMORY_DRIFT: u64 = 2;

#[derive(Serialize)]
pub struct Record<'a> {
    pub version: u64,
    #[serde(flatten)]
    pub subject: Subject,
    pub limits: RunLimits,
    #[serde(flatten)]
    pub answer: &'a Answer,
}

impl Record<'_> {
    /// The fields that are no part of the answer.
    pub const HEADING: [&'static str; 6] =
        ["version", "game", "puzzle", "copy", "options", "limits"];
}

/// What a line is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Subject {
    pub game: String,
    #[serde(flatten)]
    pub key: Key,
    /// Those that change the answer.
    pub options: String,
}

/// The subjects of a run's tasks.
pub struct Subjects {
    pub game: &'static str,
    pub options: String,
    pub keys: Vec<Key>,
}

impl Subjects {
    pub fn get(&self, task: usize) -> Subject {
        Subject { game: self.game.to_owned(), key: self.keys[task], options: self.options.clone() }
    }
}

/// A puzzle, whatever its name and position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key {
    pub puzzle: Fingerprint,
    /// Which of the input's equal puzzles it is, from 1.
    pub copy: u32,
}

/// The XXH3-128 hash of a text, written as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Fingerprint([u8; 16]);

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        Self(xxh3_128(text.as_bytes()).to_be_bytes())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for Fingerprint {
    type Error = &'static str;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let hash = u128::from_str_radix(&digits, 16).map(|hash| Self(hash.to_be_bytes()));
        let is_whole = digits.len() == 2 * size_of::<Self>();
        hash.ok().filter(|_| is_whole).ok_or("`puzzle` is not 32 hexadecimal digits")
    }
}

/// What a search was allowed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunLimits {
    /// Seconds, or `None` for no limit.
    pub time: Option<f64>,
    pub nodes: Option<u64>,
    /// Bytes, or `None` for a default that is not recorded.
    pub memory: Option<u64>,
    #[serde(skip)]
    pub is_memory_given: bool,
    pub seed: u64,
}

/// As in "10 s, 512 MiB, seed 0".
impl fmt::Display for RunLimits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.time, self.nodes) {
            (Some(time), Some(nodes)) => write!(f, "{time} s, {nodes} nodes"),
            (Some(time), None) => write!(f, "{time} s"),
            (None, Some(nodes)) => write!(f, "{nodes} nodes"),
            (None, None) => write!(f, "no time limit"),
        }?;
        self.memory.map_or(Ok(()), |bytes| write!(f, ", {} MiB", bytes.div_ceil(1 << 20)))?;
        write!(f, ", seed {}", self.seed)
    }
}

impl RunLimits {
    /// Whether this may get further than `past`, which ended for `reason`.
    pub fn goes_beyond(&self, past: &Self, reason: Reason) -> bool {
        let (time, nodes) = (is_larger(self.time, past.time), is_larger(self.nodes, past.nodes));
        let memory = match (self.memory, past.memory) {
            (Some(now), Some(then)) if self.is_memory_given => now > then,
            (Some(now), Some(then)) => now / MEMORY_DRIFT >= then,
            _ => self.is_memory_given,
        };
        let is_raised = match reason {
            Reason::Time => time,
            Reason::Nodes => nodes,
            Reason::Memory => memory,
            Reason::Exhausted => time || nodes || memory,
            Reason::Cancelled => true,
        };
        is_raised || self.seed != past.seed
    }
}

fn is_larger<T: PartialOrd>(limit: Option<T>, past: Option<T>) -> bool {
    past.is_some_and(|past| limit.is_none_or(|limit| limit > past))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAST: RunLimits = RunLimits {
        time: Some(1.0),
        nodes: Some(100),
        memory: Some(1000),
        is_memory_given: true,
        seed: 0,
    };

    #[test]
    fn only_the_limit_that_stopped_a_search_counts() {
        let longer = RunLimits { time: Some(1.5), nodes: Some(50), ..PAST };
        assert!(longer.goes_beyond(&PAST, Reason::Time));
        assert!(!longer.goes_beyond(&PAST, Reason::Nodes));
        assert!(!longer.goes_beyond(&PAST, Reason::Memory));
        assert!(RunLimits { nodes: None, ..PAST }.goes_beyond(&PAST, Reason::Nodes));
        assert!(RunLimits { seed: 1, ..PAST }.goes_beyond(&PAST, Reason::Nodes));
        assert!(!PAST.goes_beyond(&PAST, Reason::Exhausted));
    }

    #[test]
    fn a_drifting_default_is_not_more_memory() {
        let default = |bytes| RunLimits { memory: Some(bytes), is_memory_given: false, ..PAST };
        assert!(!default(1999).goes_beyond(&PAST, Reason::Memory));
        assert!(default(2000).goes_beyond(&PAST, Reason::Memory));
        assert!(RunLimits { memory: Some(1001), ..PAST }.goes_beyond(&PAST, Reason::Memory));
    }
}
