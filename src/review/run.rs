//! The results in a file, grouped into runs, with the best one kept for each puzzle.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{BufRead, BufReader, Cursor};

use statewise_core::internal::text;

use crate::console;
use crate::exit::Failure;
use crate::input::{Input, read_within_limit};
use crate::report::{Report, Verdict};
use crate::results::{Heading, Key, Reader, Row, is_utf16};

/// What one file says about one game under one set of options.
pub struct Run {
    pub file: String,
    /// The output of `--json` names neither.
    pub game: Option<String>,
    pub options: Option<String>,
    pub metric: String,
    pub puzzles: Vec<Puzzle>,
    places: HashMap<Identity, usize>,
}

pub struct Puzzle {
    key: Option<Key>,
    /// Without its solution and details.
    pub report: Report,
}

/// What tells a puzzle from the others of its run.
#[derive(PartialEq, Eq, Hash)]
pub enum Identity {
    Content(Key),
    Position(usize, Option<String>),
}

impl Puzzle {
    pub fn identity(&self, by_content: bool) -> Identity {
        match self.key.filter(|_| by_content) {
            Some(key) => Identity::Content(key),
            None => Identity::Position(self.report.index, self.report.name.clone()),
        }
    }
}

impl Run {
    /// As in `old.jsonl (sokoban --optimal=pushes)`.
    pub fn label(&self) -> String {
        let terms: Vec<_> = self.game.iter().chain(&self.options).map(String::as_str).collect();
        match terms.join(" ").trim_end() {
            "" => self.file.clone(),
            terms => format!("{} ({terms})", self.file),
        }
    }

    /// Whether the two may have puzzles in common.
    pub fn is_same_game(&self, other: &Self) -> bool {
        self.game.is_none() || other.game.is_none() || self.game == other.game
    }

    pub fn solved(&self) -> impl Iterator<Item = &Report> {
        let reports = self.puzzles.iter().map(|puzzle| &puzzle.report);
        reports.filter(|report| report.status == Verdict::Solved)
    }

    fn add(&mut self, key: Option<Key>, report: Report) {
        let report = Report { solution: None, details: serde_json::Map::new(), ..report };
        let puzzle = Puzzle { key, report };
        match self.places.entry(puzzle.identity(true)) {
            Entry::Vacant(place) => {
                place.insert(self.puzzles.len());
                self.puzzles.push(puzzle);
            }
            Entry::Occupied(place) => {
                let known = &mut self.puzzles[*place.get()];
                if puzzle.report.merit() >= known.report.merit() {
                    *known = puzzle;
                }
            }
        }
    }
}

/// The runs of a file, in the order of their first lines. There is at least one.
pub fn read(file: &Input) -> Result<Vec<Run>, Failure> {
    let (mut runs, mut places) = (Vec::new(), HashMap::new());
    let mut reader = Reader::new(open(file)?);
    for row in &mut reader {
        let Row { heading, report, .. } = row.map_err(|fault| Failure::malformed(file, fault))?;
        let (key, terms) =
            heading.map(|Heading { key, game, options, .. }| (key, (game, options))).unzip();
        let place = *places.entry((terms.clone(), report.metric.clone())).or_insert_with(|| {
            let ((game, options), metric) = (terms.unzip(), report.metric.clone());
            let (file, puzzles, places) = (file.to_string(), Vec::new(), HashMap::new());
            runs.push(Run { file, game, options, metric, puzzles, places });
            runs.len() - 1
        });
        runs[place].add(key, report);
    }
    if let Some(place) = reader.torn() {
        console::note(format_args!("{file}: skipped line {}, which is torn", place.line));
    }
    if runs.is_empty() { Err(Failure::malformed(file, "it holds no result")) } else { Ok(runs) }
}

/// Streams the file, unless it has to be converted from UTF-16.
fn open(file: &Input) -> Result<Box<dyn BufRead>, Failure> {
    let unreadable = |cause| Failure::read(file, cause);
    let mut source = BufReader::new(file.open().map_err(unreadable)?);
    if !is_utf16(source.fill_buf().map_err(unreadable)?) {
        return Ok(Box::new(source));
    }
    let bytes = read_within_limit(source, 0).map_err(unreadable)?;
    let bytes = bytes.ok_or_else(|| Failure::TooLarge { input: file.to_string() })?;
    Ok(Box::new(Cursor::new(text::decode(&bytes).into_owned())))
}
