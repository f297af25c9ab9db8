//! From the INPUT argument to puzzles.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use same_file::Handle;
use statewise_puzzles::{Entry, Game, Options, Puzzle, read_game_id};
use statewise_support::text::{self, MAX_INPUT_BYTES, SAMPLE_BYTES};

use crate::answer::Title;
use crate::exit::Failure;
use crate::selection::Selection;

const MAX_BYTES: u64 = MAX_INPUT_BYTES as u64;

#[derive(Args, Clone)]
pub struct Input {
    /// A file, or `-` for standard input
    #[arg(id = "input", value_name = "INPUT")]
    path: PathBuf,
}

/// Several are read as one collection, whose puzzles are numbered through.
#[derive(Args)]
pub struct Inputs {
    /// Files, or `-` for standard input
    #[arg(id = "input", value_name = "INPUT", required = true)]
    pub all: Vec<Input>,
}

/// A game, under the options that say how to read and play its puzzles.
pub struct Setup {
    pub game: Game,
    pub options: Options,
    /// The rules in force, for a person, in a game that offers a choice.
    pub rules: Option<String>,
    /// The puzzles asked for by their own numbers.
    pub ids: Option<Selection>,
}

impl Setup {
    pub fn new(game: Game) -> Self {
        Self { game, options: Options::default(), rules: None, ids: None }
    }
}

/// The puzzles of the inputs, of which there is at least one, and those that are selected.
pub struct Collection {
    /// Selected or not.
    pub all: Vec<Entry>,
    /// Each input, as it was read.
    pub sources: Vec<Vec<u8>>,
    selection: Selection,
}

impl Collection {
    fn load(inputs: &[Input], setup: &Setup, only: Option<&Selection>) -> Result<Self, Failure> {
        let (mut all, mut sources) = (Vec::new(), Vec::new());
        for input in inputs {
            let (mut entries, source) = input.entries(setup)?;
            let name = (inputs.len() > 1).then(|| Arc::<str>::from(input.to_string()));
            for entry in &mut entries {
                entry.origin = name.clone().map(|name| (name, entry.index));
                entry.index += all.len();
            }
            all.append(&mut entries);
            sources.push(source);
        }
        let selection = match &setup.ids {
            Some(ids) => ids.positions_of(all.iter().map(|entry| entry.id)),
            None => Selection::resolve(only, all.len()),
        };
        Ok(Self { all, sources, selection: selection.map_err(Failure::Selection)? })
    }

    /// Narrows the selection, perhaps to nothing.
    pub fn retain(&mut self, keeps: impl Fn(&Entry) -> bool) {
        self.selection =
            self.iter().filter(|entry| keeps(entry)).map(|entry| entry.index).collect();
    }

    pub fn len(&self) -> usize {
        self.selection.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.selection.positions().map(|index| &self.all[index - 1])
    }

    /// An estimate, in which twice the size of the text stands in for what the puzzles keep on the heap.
    pub fn memory(&self) -> usize {
        let size =
            |entry: &Entry| size_of::<Entry>() + entry.puzzle.as_deref().map_or(0, size_of_val);
        self.all.iter().map(size).sum::<usize>()
            + 3 * self.sources.iter().map(Vec::len).sum::<usize>()
    }

    /// The puzzle, for what makes sense only if there is just one and it is valid.
    pub fn single(&self) -> Result<(Title<'_>, &dyn Puzzle), Failure> {
        let count = self.len();
        let entry =
            self.iter().next().filter(|_| count == 1).ok_or(Failure::Ambiguous { count })?;
        let title = Title::of(entry);
        Ok((title, entry.puzzle.as_deref().map_err(|cause| Failure::malformed(title, cause))?))
    }

    pub fn single_as<P: Puzzle>(&self) -> Result<(Title<'_>, &P), Failure> {
        self.single().map(|(title, puzzle)| (title, own_type(puzzle)))
    }
}

/// A puzzle in its game's own type, for a subcommand of that game.
pub fn own_type<P: Puzzle>(puzzle: &dyn Puzzle) -> &P {
    puzzle.downcast_ref().expect("it was read as this game's")
}

impl Inputs {
    pub fn load(&self, setup: &Setup, only: Option<&Selection>) -> Result<Collection, Failure> {
        Collection::load(&self.all, setup, only)
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.all[..] {
            [only] => only.fmt(f),
            _ => f.write_str("the input"),
        }
    }
}

impl Input {
    pub fn load(&self, setup: &Setup, only: Option<&Selection>) -> Result<Collection, Failure> {
        Collection::load(std::slice::from_ref(self), setup, only)
    }

    fn entries(&self, setup: &Setup) -> Result<(Vec<Entry>, Vec<u8>), Failure> {
        if let Some(entry) = self.spelled_out(setup) {
            return Ok((vec![entry], Vec::new()));
        }
        let source = self.bytes()?;
        match setup.game.read(&source, &setup.options) {
            Ok(entries) if entries.is_empty() => Err(Failure::Empty { input: self.to_string() }),
            Ok(entries) => Ok((entries, source)),
            Err(cause) => Err(Failure::malformed(self, cause)),
        }
    }

    pub fn bytes(&self) -> Result<Vec<u8>, Failure> {
        match self.read() {
            Ok(Some(bytes)) => Ok(bytes),
            Ok(None) => Err(Failure::TooLarge { input: self.to_string() }),
            Err(cause) => Err(Failure::read(self, cause)),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Read>> {
        Ok(if self.is_stdin() { Box::new(io::stdin()) } else { Box::new(File::open(&self.path)?) })
    }

    /// Whether `path` is the file being read, by any name or link, or as redirected input.
    pub fn is_file(&self, path: &Path) -> bool {
        let own = if self.is_stdin() { Handle::stdin().ok() } else { regular_file(&self.path) };
        own.is_some() && own == regular_file(path)
    }

    /// The puzzle that the argument itself describes, unless a file has that name.
    fn spelled_out(&self, setup: &Setup) -> Option<Entry> {
        let may_be_id = setup.game == Game::Ricochet && !self.path.exists();
        read_game_id(self.path.to_str().filter(|_| may_be_id)?, &setup.options)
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

/// Lets an option name a further input.
impl From<OsString> for Input {
    fn from(path: OsString) -> Self {
        Self { path: path.into() }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdin() { f.write_str("standard input") } else { self.path.display().fmt(f) }
    }
}

/// Opens nothing else, since opening a named pipe waits for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Gives up on binary data at its start, and else one byte past the limit, since a pipe or a device may never end.
pub fn read_within_limit(source: impl Read, size_hint: usize) -> io::Result<Option<Vec<u8>>> {
    let (mut source, mut bytes) = (source.take(MAX_BYTES + 1), Vec::new());
    source.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut bytes)?;
    text::check(&bytes).map_err(io::Error::other)?;
    bytes.try_reserve_exact(size_hint.saturating_sub(bytes.len()))?;
    source.read_to_end(&mut bytes)?;
    Ok((bytes.len() <= MAX_INPUT_BYTES).then_some(bytes))
}
