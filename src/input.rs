//! From the INPUT argument to puzzles.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::Args;
use statewise_core::text::MAX_INPUT_BYTES;

use crate::exit::Failure;
use crate::game::{Entry, Game};

const MAX_BYTES: u64 = MAX_INPUT_BYTES as u64;

#[derive(Args)]
pub struct Input {
    /// A file, or `-` for standard input
    #[arg(id = "input", value_name = "INPUT")]
    path: PathBuf,
}

/// The puzzles of one input. There is at least one.
pub struct Collection<G: Game> {
    pub entries: Vec<Entry<G>>,
    /// An estimate of the bytes that they occupy.
    pub memory: usize,
}

impl<G: Game> Collection<G> {
    /// The size of the text stands in for whatever the entries keep on the heap.
    fn new(entries: Vec<Entry<G>>, text_bytes: usize) -> Self {
        Self { memory: size_of_val(entries.as_slice()) + text_bytes, entries }
    }
}

impl Input {
    pub fn load<G: Game>(&self) -> Result<Collection<G>, Failure> {
        if let Some(entry) = self.spelled_out() {
            return Ok(Collection::new(vec![entry], 0));
        }
        let input = self.to_string();
        let bytes = match self.read() {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Err(Failure::TooLarge { input }),
            Err(cause) => return Err(Failure::Read { input, cause }),
        };
        match G::read(&bytes) {
            Ok(entries) if entries.is_empty() => Err(Failure::Empty { input }),
            Ok(entries) => Ok(Collection::new(entries, bytes.len())),
            Err(cause) => Err(Failure::malformed(input, cause)),
        }
    }

    /// The puzzle that the argument itself describes, unless a file has that name.
    fn spelled_out<G: Game>(&self) -> Option<Entry<G>> {
        G::read_argument(self.path.to_str()?).filter(|_| !self.path.exists())
    }

    /// The whole input, or `None` if it is too large.
    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        if self.is_stdin() {
            return read_within_limit(io::stdin().lock(), 0);
        }
        let file = File::open(&self.path)?;
        match file.metadata()?.len() {
            size @ ..=MAX_BYTES => read_within_limit(file, size as usize),
            _ => Ok(None),
        }
    }

    fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdin() { f.write_str("standard input") } else { self.path.display().fmt(f) }
    }
}

/// Gives up one byte past the limit, since a pipe or a device may never end.
fn read_within_limit(source: impl Read, size_hint: usize) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::with_capacity(size_hint);
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MAX_INPUT_BYTES).then_some(bytes))
}
