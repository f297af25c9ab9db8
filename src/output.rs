//! `--output`: the puzzles and their solutions, written to a file as each one ends.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::console;
use crate::exit::Failure;
use crate::game::{Entry, Game};
use crate::input::{Input, Selected};
use crate::report::Title;

/// Writes one puzzle and its solutions. A file is these texts, one after another.
pub type Format<G> = fn(&<G as Game>::Puzzle, &[<G as Game>::Solution]) -> String;

/// A file to write, and its format.
pub struct Destination<G: Game> {
    pub path: PathBuf,
    pub format: Format<G>,
}

/// An open destination. Nothing is buffered, so it is whole however the process ends.
pub struct Output<G: Game> {
    file: File,
    destination: Destination<G>,
}

impl<G: Game> Destination<G> {
    /// Creates or empties the file, unless it is the input.
    pub fn open(self, input: &Input) -> Result<Output<G>, Failure> {
        if self.path.as_os_str() == "-" {
            return Err(Failure::Usage("--output needs a file: standard output has the reports"));
        }
        if input.is_file(&self.path) {
            return Err(Failure::Overwrite { option: "--output" });
        }
        let file = File::create(&self.path).map_err(|cause| self.failure(cause))?;
        Ok(Output { file, destination: self })
    }

    fn failure(&self, cause: io::Error) -> Failure {
        Failure::save(&self.path, cause)
    }
}

impl<G: Game> Output<G> {
    /// Appends a valid puzzle with the solutions that it came with, and with the one just `found`.
    pub fn append(&mut self, entry: &Entry<G>, found: Option<G::Solution>) -> Result<(), Failure> {
        let Ok(puzzle) = &entry.puzzle else { return Ok(()) };
        let mut solutions: Vec<_> = entry.solutions.iter().flatten().cloned().collect();
        solutions.extend(found.filter(|found| !solutions.contains(found)));
        let text = (self.destination.format)(puzzle, &solutions);
        self.file.write_all(text.as_bytes()).map_err(|cause| self.destination.failure(cause))
    }

    /// Says what the input has and the file will lack.
    pub fn report_omissions(&self, puzzles: &Selected<'_, G>) {
        let path = self.destination.path.display();
        for omission in omissions(puzzles) {
            console::note(format_args!("left out of {path}: {omission}"));
        }
    }
}

fn omissions<G: Game>(puzzles: &Selected<'_, G>) -> impl Iterator<Item = String> {
    let unselected = match puzzles.unselected() {
        0 => None,
        1 => Some("1 puzzle that --only does not select".to_owned()),
        count => Some(format!("{count} puzzles that --only does not select")),
    };
    unselected.into_iter().chain(puzzles.iter().filter_map(|(title, entry)| omission(title, entry)))
}

fn omission<G: Game>(title: Title<'_>, entry: &Entry<G>) -> Option<String> {
    if entry.puzzle.is_err() {
        return Some(format!("{title}, which is invalid"));
    }
    let unreadable = entry.solutions.iter().filter(|solution| solution.is_err()).count();
    (unreadable > 0).then(|| format!("{unreadable} of the solutions of {title}, as unreadable"))
}
