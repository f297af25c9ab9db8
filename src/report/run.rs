//! The results in a file, grouped into runs, with the best one kept for each puzzle.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Cursor};

use statewise_puzzles::{Answer, Verdict};
use statewise_support::text;

use crate::console;
use crate::exit::Failure;
use crate::input::{Input, read_within_limit};
use crate::results_file::{Damage, Key, Reader, Row, RunLimits, Subject, is_utf16};

/// What one file says about one game under one set of options.
pub struct Run {
    pub file: String,
    /// `None` for lines that do not identify their puzzles.
    pub game: Option<String>,
    pub options: Option<String>,
    pub metric: String,
    /// The best of each puzzle.
    pub lines: Vec<Line>,
    /// Where those are, for the puzzles that are known by their content.
    places: HashMap<Key, usize>,
}

pub struct Line {
    pub key: Option<Key>,
    pub limits: Option<RunLimits>,
    /// Without its solution, and of its details with only its origin.
    pub answer: Answer,
}

impl Run {
    /// As in `old.jsonl (sokoban --optimal=pushes)`.
    pub fn label(&self) -> String {
        let configuration: Vec<_> =
            self.game.iter().chain(&self.options).map(String::as_str).collect();
        match configuration.join(" ").trim_end() {
            "" => self.file.clone(),
            configuration => format!("{} ({configuration})", self.file),
        }
    }

    pub fn is_same_game(&self, other: &Self) -> bool {
        self.game.is_some() && self.game == other.game
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.lines.iter().map(|line| &line.answer)
    }

    pub fn solved(&self) -> impl Iterator<Item = &Answer> {
        self.answers().filter(|answer| answer.status == Verdict::Solved)
    }

    pub fn get(&self, key: Option<Key>) -> Option<&Answer> {
        Some(&self.lines[*self.places.get(&key?)?].answer)
    }

    /// The limits of its lines, in their order. The default memory drifts, so of that only the most is given.
    pub fn limits(&self) -> Vec<RunLimits> {
        let (mut distinct, mut places) = (Vec::<RunLimits>::new(), HashMap::new());
        for limits in self.lines.iter().filter_map(|line| line.limits) {
            let place = *places
                .entry((limits.time.map(f64::to_bits), limits.nodes, limits.seed))
                .or_insert(distinct.len());
            match distinct.get_mut(place) {
                Some(known) => known.memory = known.memory.max(limits.memory),
                None => distinct.push(limits),
            }
        }
        distinct
    }

    /// Into the order of the input, since lines are written as their puzzles end.
    fn sort(&mut self) {
        self.lines.sort_by_key(|line| line.answer.index);
        self.places.extend(
            self.lines.iter().zip(0..).filter_map(|(line, place)| Some((line.key?, place))),
        );
    }

    /// Returns whether the puzzle is a new one, which it always is without a key.
    fn add(&mut self, mut line: Line) -> bool {
        let origin = line
            .answer
            .details
            .into_iter()
            .filter(|(field, _)| field == "input" || field == "position");
        (line.answer.solution, line.answer.details) = (None, origin.collect());
        let end = self.lines.len();
        let place = line.key.map_or(end, |key| *self.places.entry(key).or_insert(end));
        match self.lines.get_mut(place) {
            Some(known) if line.answer.merit() >= known.answer.merit() => *known = line,
            Some(_) => {}
            None => self.lines.push(line),
        }
        place == end
    }
}

/// The limits for a person.
pub fn describe(limits: &[RunLimits]) -> String {
    let each: Vec<_> = limits.iter().map(RunLimits::to_string).collect();
    if each.is_empty() { "not recorded".into() } else { each.join("; ") }
}

/// The runs of a file, in the order of their first lines. There is at least one.
pub fn read(file: &Input) -> Result<Vec<Run>, Failure> {
    let (mut runs, mut places, mut repeats) = (Vec::new(), HashMap::new(), 0);
    let (mut reader, mut damage) = (Reader::new(open(file)?), Damage::default());
    for row in &mut reader {
        let Some(Row { subject, limits, is_recorded, answer, .. }) = damage.sift(file, row)? else {
            continue;
        };
        let (key, configuration) =
            subject.map(|Subject { key, game, options, .. }| (key, (game, options))).unzip();
        let place =
            *places.entry((configuration.clone(), answer.metric.clone())).or_insert_with(|| {
                let ((game, options), metric) = (configuration.unzip(), answer.metric.clone());
                let (file, lines, places) = (file.to_string(), Vec::new(), HashMap::new());
                runs.push(Run { file, game, options, metric, lines, places });
                runs.len() - 1
            });
        // A broken puzzle has no content, and joined outputs may give two of them one key.
        let key = key.filter(|_| is_recorded || answer.status != Verdict::Invalid);
        repeats += usize::from(!runs[place].add(Line { key, limits, answer }) && !is_recorded);
    }
    damage.tell(file, !runs.is_empty())?;
    for run in &mut runs {
        run.sort();
    }
    if repeats > 0 {
        console::note(format_args!(
            "{file}: {repeats} of the lines repeat a puzzle; each puzzle counts once, by its best"
        ));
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
