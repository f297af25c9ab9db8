//! Levels in XML. In .slc each `<Level>` holds `<L>` rows, and in .ssx each `<Map>` holds `<Row>`s.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use statewise_support::text::{Line, Lines, clip};
use statewise_support::xml;

use super::Quota;
use super::board::{self, Board};
use super::entry::{Contents, Entry, Place};
use super::labels::Labels;
use super::legend::Legend;
use crate::error::Cause;
use crate::maxima::{MAX_HELD_LINES, MAX_LEVELS};
use crate::puzzle::Label;
use crate::{Error, Solution};

/// How a document, or a part cut from one, begins.
const OPENINGS: [&str; 7] = [
    "<?xml",
    "<!DOCTYPE Sokoban",
    "<SokobanLevels",
    "<SokobanLibrary",
    "<LevelCollection",
    "<Level ",
    "<Level>",
];

/// Begins the comment that holds a solution. The format has no element for one, and other programs
/// may take an unknown element for a row.
pub(super) const SOLUTION: &str = "Solution:";

/// The line on which the XML begins, unless the text is a collection of plain boards.
pub(super) fn start(lines: Lines<'_>) -> Option<usize> {
    let is_board_row = |text: &str| board::is_row(text) && text.contains(['#', 'W']);
    let is_opening = |text: &str| OPENINGS.iter().any(|opening| text.starts_with(opening));
    lines
        .take(MAX_HELD_LINES)
        .take_while(|line| !is_board_row(line.text.trim_start()))
        .position(|line| is_opening(line.text.trim_start()))
}

pub(super) fn read(mut lines: Lines<'_>, start: usize) -> Result<Contents, Error> {
    let mut parser = Parser::default();
    parser.contents.is_slc = true;
    for line in lines.by_ref().take(start) {
        parser.tags += line.text.matches('<').count();
        _ = writeln!(parser.notes, "{}", line.text);
    }
    let lines = &lines.take(MAX_HELD_LINES + 1).collect::<Vec<_>>();
    if lines.len() > MAX_HELD_LINES {
        return Err(Cause::TooManyLines.into());
    }
    let text: String = lines.iter().flat_map(|line| [&*line.text, "\n"]).collect();
    let mut reader = xml::reader(&text);
    let mut cursor = Cursor { lines, rest: &text, consumed: 0, index: 0 };
    loop {
        let (before, rest) = (cursor.advance(reader.buffer_position()), cursor.rest);
        let event = reader.read_event();
        let after = cursor.advance(reader.buffer_position());
        match event {
            Ok(Event::Eof) if parser.depth == 0 => return Ok(parser.finish()),
            Ok(Event::Eof) => {
                return parser.abandon(broken(&"it is cut short").at(&before, 0), rest);
            }
            Err(error) => return parser.abandon(broken(&error).at(&before, 0), rest),
            Ok(event) => {
                parser.tags += rest[..rest.len() - cursor.rest.len()].matches('<').count();
                parser.handle(&event, before..after)?;
            }
        }
    }
}

fn broken(why: &dyn ToString) -> Cause {
    /// The reader quotes the input, at any length.
    const MAX_CHARS: usize = 100;
    Cause::Xml(clip(&why.to_string(), MAX_CHARS).escape_debug().to_string())
}

/// Turns the XML reader's rising byte offsets into lines and columns.
struct Cursor<'a> {
    /// The lines from the current one on.
    lines: &'a [Line<'a>],
    rest: &'a str,
    consumed: usize,
    /// The characters of the current line that are consumed.
    index: usize,
}

impl Cursor<'_> {
    /// An empty line that starts at byte `offset`.
    fn advance(&mut self, offset: u64) -> Line<'static> {
        let bytes = (offset as usize).saturating_sub(self.consumed);
        let (passed, rest) = self.rest.split_at_checked(bytes).unwrap_or(("", self.rest));
        (self.rest, self.consumed) = (rest, self.consumed + passed.len());
        for c in passed.chars() {
            match self.lines {
                [_, later @ ..] if c == '\n' && !later.is_empty() => {
                    (self.lines, self.index) = (later, 0);
                }
                _ => self.index += 1,
            }
        }
        let Line { number, offset, .. } = self.lines[0];
        Line { number, offset: offset + self.index, text: Cow::Borrowed("") }
    }
}

/// The entries so far, and the parts of the next one.
#[derive(Default)]
struct Parser {
    contents: Contents,
    /// The `<` so far.
    tags: usize,
    /// The text since the last level that is no row, label or solution.
    notes: String,
    quota: Quota,
    depth: usize,
    author: Option<Label>,
    /// Of .ssx: the name of the latest `<Puzzle>`.
    name: Name,
    puzzle: Option<Draft>,
}

#[derive(Default)]
enum Name {
    #[default]
    Unknown,
    /// Its `<PuzzleDescription>` is open, at this depth.
    Awaited(usize),
    Open(String),
    Known(Option<Label>),
}

/// A `<Level>` that is not yet closed.
struct Draft {
    start: Line<'static>,
    labels: Labels,
    rows: Vec<Line<'static>>,
    is_in_row: bool,
    legend: Option<Legend>,
    solutions: Vec<Result<Solution, Error>>,
    /// How many elements are open around its rows.
    depth: usize,
}

impl Parser {
    fn handle(&mut self, event: &Event<'_>, span: Range<Line<'static>>) -> Result<(), Cause> {
        match event {
            Event::Start(tag) => self.open(tag, span)?,
            Event::End(tag) => self.close(tag.local_name().as_ref())?,
            Event::Comment(text) => {
                let text = String::from_utf8_lossy(text);
                match (text.trim_start().strip_prefix(SOLUTION), &mut self.puzzle) {
                    (Some(steps), Some(puzzle)) => {
                        let solution = steps.parse::<Solution>();
                        self.quota.spend(solution.as_ref().map_or(0, Solution::moves))?;
                        if solution.is_err() {
                            _ = writeln!(self.notes, "\n{text}");
                        }
                        puzzle.solutions.push(solution.map_err(|error| error.at(&span.start, 0)));
                    }
                    _ => _ = writeln!(self.notes, "\n{text}"),
                }
            }
            // An unknown entity stays as it is, and its `&` is refused as a symbol.
            _ => self.append(&xml::content(event)),
        }
        Ok(())
    }

    fn open(&mut self, tag: &BytesStart<'_>, span: Range<Line<'static>>) -> Result<(), Cause> {
        // Rows make a level, even if the element around them is misspelt.
        if tag.local_name().as_ref() == b"L" && self.puzzle.is_none() {
            self.begin_level(
                span.start.clone(),
                Labels { title: None, author: self.author.clone() },
            );
        }
        self.depth += 1;
        match (tag.local_name().as_ref(), &mut self.puzzle) {
            (b"LevelCollection", _) => {
                self.author = attribute(tag, "Copyright");
                self.notes
                    .extend(self.author.iter().flat_map(|it| ["\nCopyright: ", it.as_str(), "\n"]));
            }
            (b"Level", _) => {
                self.finish_level()?;
                let author = attribute(tag, "Copyright").or_else(|| self.author.clone());
                self.begin_level(span.start, Labels { title: attribute(tag, "Id"), author });
            }
            (b"Puzzle", _) => self.name = Name::Unknown,
            (b"PuzzleDescription", _) => self.name = Name::Awaited(self.depth),
            (b"Name", _) if matches!(self.name, Name::Awaited(depth) if depth + 1 == self.depth) => {
                self.name = Name::Open(String::new());
            }
            (b"Map", None) => {
                let title = if let Name::Known(name) = &self.name { name.clone() } else { None };
                self.begin_level(span.start, Labels { title, author: None }).legend =
                    Some(Legend::SSX);
            }
            (b"L" | b"Row", Some(puzzle)) if puzzle.rows.len() == MAX_HELD_LINES => {
                return Err(Cause::TooManyLines);
            }
            (b"L" | b"Row", Some(puzzle)) => {
                puzzle.rows.push(span.end);
                puzzle.is_in_row = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<(), Cause> {
        self.depth = self.depth.saturating_sub(1);
        if let Name::Open(text) = &self.name {
            self.name = Name::Known(Label::new(text));
        }
        match (name, &mut self.puzzle) {
            (b"L" | b"Row", Some(puzzle)) => puzzle.is_in_row = false,
            (_, Some(puzzle)) if self.depth < puzzle.depth => self.finish_level()?,
            _ => self.notes.push('\n'),
        }
        Ok(())
    }

    fn append(&mut self, text: &str) {
        if let Some(Draft { rows, is_in_row: true, legend, .. }) = &mut self.puzzle
            && let Some(row) = rows.last_mut()
        {
            row.text
                .to_mut()
                .push_str(&legend.map_or_else(|| text.to_owned(), |it| it.redraw(text)));
        } else if let Name::Open(name) = &mut self.name {
            *name += text;
        } else {
            self.notes += text;
        }
    }

    fn begin_level(&mut self, start: Line<'static>, labels: Labels) -> &mut Draft {
        let (rows, solutions, depth) = (Vec::new(), Vec::new(), self.depth);
        self.puzzle.insert(Draft {
            start,
            labels,
            rows,
            is_in_row: false,
            legend: None,
            solutions,
            depth,
        })
    }

    fn finish_level(&mut self) -> Result<(), Cause> {
        let Some(draft) = self.puzzle.take() else { return Ok(()) };
        let puzzle = Board::new(&draft.rows, &mut self.quota)
            .and_then(|board| board.to_puzzle(&mut self.quota))
            .map_err(
                |error| if error.line().is_some() { error } else { error.at(&draft.start, 0) },
            );
        self.push(Entry::new(puzzle), Some(draft));
        if self.contents.entries.len() > MAX_LEVELS {
            Err(Cause::TooManyLevels)
        } else {
            self.quota.check()
        }
    }

    fn push(&mut self, mut entry: Entry, draft: Option<Draft>) {
        let mut text = self.take_notes();
        if let Some(Draft { labels, rows, solutions, .. }) = draft {
            if entry.puzzle.is_err() {
                text.extend(rows.iter().flat_map(|row| [&row.text, "\n"]));
                for (key, label) in [("Title: ", &labels.title), ("Author: ", &labels.author)] {
                    text.extend(label.iter().flat_map(|label| [key, label.as_str(), "\n"]));
                }
            }
            entry = Entry { solutions, ..entry.labelled(labels) };
        }
        self.contents.entries.push(entry);
        self.contents.places.push(Place { end: self.tags, rows: 0..0, text });
    }

    fn take_notes(&mut self) -> String {
        let notes = std::mem::take(&mut self.notes);
        let lines = notes.lines().map(str::trim).filter(|line| !line.is_empty());
        let text: String = lines.flat_map(|line| [":: ", line, "\n"]).collect();
        if text.is_empty() { text } else { text + "\n" }
    }

    fn finish(mut self) -> Contents {
        Contents { footer: self.take_notes(), ..self.contents }
    }

    /// Keeps the levels before a fault in the XML, and ends them with an entry that reports it.
    fn abandon(mut self, error: Error, rest: &str) -> Result<Contents, Error> {
        if self.contents.entries.is_empty() {
            return Err(error);
        }
        let draft = self.puzzle.take();
        self.push(Entry::new(Err(error)), draft);
        self.notes += rest;
        Ok(self.finish())
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<Label> {
    // The check for repeated attributes takes quadratic time.
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found =
        attributes.find(|found| found.key.as_ref().eq_ignore_ascii_case(name.as_bytes()))?;
    Label::new(&xml::resolve(&String::from_utf8_lossy(&found.value)))
}
