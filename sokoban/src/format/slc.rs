//! The .slc format: XML in which each `<Level>` holds `<L>` rows.
//!
//! No DTD is read, so the only entities are XML's own five and character references.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use statewise_core::internal::text::{Line, Lines, clip};

use super::board::{self, Board};
use super::labels::Labels;
use super::{Budget, Entry, MAX_HELD_LINES, MAX_LEVELS};
use crate::Error;
use crate::error::Cause;
use crate::puzzle::Label;

/// How a document, or a part cut from one, begins.
const OPENINGS: [&str; 6] =
    ["<?xml", "<!DOCTYPE Sokoban", "<SokobanLevels", "<LevelCollection", "<Level ", "<Level>"];

/// The line on which the XML begins, unless the text is a collection of plain boards.
pub(super) fn start(lines: Lines<'_>) -> Option<usize> {
    let is_board_row = |text: &str| board::is_row(text) && text.contains(['#', 'W']);
    let is_opening = |text: &str| OPENINGS.iter().any(|opening| text.starts_with(opening));
    lines
        .take(MAX_HELD_LINES)
        .take_while(|line| !is_board_row(line.text.trim_start()))
        .position(|line| is_opening(line.text.trim_start()))
}

pub(super) fn read<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Entry>, Error> {
    let lines = &lines.take(MAX_HELD_LINES + 1).collect::<Vec<_>>();
    if lines.len() > MAX_HELD_LINES {
        return Err(Cause::TooManyLines.into());
    }
    let xml: String = lines.iter().flat_map(|line| [&*line.text, "\n"]).collect();
    let mut reader = Reader::from_str(&xml);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    config.allow_dangling_amp = true;

    let mut cursor = Cursor { lines, rest: &xml, consumed: 0, index: 0 };
    let mut document = Document::default();
    loop {
        let before = cursor.advance(reader.buffer_position());
        let event = reader.read_event();
        let after = cursor.advance(reader.buffer_position());
        match event {
            Ok(Event::Eof) if document.depth == 0 => return Ok(document.entries),
            Ok(Event::Eof) => return document.abandon(broken(&"it is cut short").at(&before, 0)),
            Err(error) => return document.abandon(broken(&error).at(&before, 0)),
            Ok(event) => document.handle(&event, before, after)?,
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
struct Document {
    entries: Vec<Entry>,
    budget: Budget,
    depth: usize,
    author: Option<Label>,
    puzzle: Option<Draft>,
}

/// A `<Level>` that is not yet closed.
struct Draft {
    start: Line<'static>,
    labels: Labels,
    rows: Vec<Line<'static>>,
    is_in_row: bool,
}

impl Document {
    fn handle(
        &mut self,
        event: &Event<'_>,
        before: Line<'static>,
        after: Line<'static>,
    ) -> Result<(), Cause> {
        match event {
            Event::Start(tag) => self.open(tag, before, after)?,
            Event::End(tag) => self.close(tag.local_name().as_ref())?,
            Event::Text(text) => self.append(&String::from_utf8_lossy(text)),
            Event::CData(text) => self.append(&String::from_utf8_lossy(text)),
            Event::GeneralRef(name) => {
                // An unknown entity stays as it is, and its `&` is refused as a symbol.
                let reference = format!("&{};", String::from_utf8_lossy(name));
                self.append(&resolve(&reference));
            }
            _ => {}
        }
        Ok(())
    }

    fn open(
        &mut self,
        tag: &BytesStart<'_>,
        before: Line<'static>,
        after: Line<'static>,
    ) -> Result<(), Cause> {
        self.depth += 1;
        match (tag.local_name().as_ref(), &mut self.puzzle) {
            (b"LevelCollection", _) => self.author = attribute(tag, "Copyright"),
            (b"Level", _) => {
                self.finish_level()?;
                let author = attribute(tag, "Copyright").or_else(|| self.author.clone());
                let labels = Labels { title: attribute(tag, "Id"), author };
                let rows = Vec::new();
                self.puzzle = Some(Draft { start: before, labels, rows, is_in_row: false });
            }
            (b"L", Some(puzzle)) if puzzle.rows.len() == MAX_HELD_LINES => {
                return Err(Cause::TooManyLines);
            }
            (b"L", Some(puzzle)) => {
                puzzle.rows.push(after);
                puzzle.is_in_row = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &[u8]) -> Result<(), Cause> {
        self.depth = self.depth.saturating_sub(1);
        match (name, &mut self.puzzle) {
            (b"L", Some(puzzle)) => puzzle.is_in_row = false,
            (b"Level", _) => self.finish_level()?,
            _ => {}
        }
        Ok(())
    }

    fn append(&mut self, text: &str) {
        if let Some(Draft { rows, is_in_row: true, .. }) = &mut self.puzzle
            && let Some(row) = rows.last_mut()
        {
            row.text.to_mut().push_str(text);
        }
    }

    fn finish_level(&mut self) -> Result<(), Cause> {
        let Some(Draft { start, labels, rows, .. }) = self.puzzle.take() else { return Ok(()) };
        let puzzle = Board::new(&rows, &mut self.budget)
            .and_then(|board| board.to_puzzle(&mut self.budget))
            .map_err(|error| if error.line().is_some() { error } else { error.at(&start, 0) });
        self.entries.push(Entry::new(puzzle).labelled(labels));
        if self.entries.len() > MAX_LEVELS {
            Err(Cause::TooManyLevels)
        } else {
            self.budget.check()
        }
    }

    /// Keeps the levels before a fault in the XML, and ends them with an entry that reports it.
    fn abandon(mut self, error: Error) -> Result<Vec<Entry>, Error> {
        if self.entries.is_empty() {
            return Err(error);
        }
        let labels = self.puzzle.map(|puzzle| puzzle.labels).unwrap_or_default();
        self.entries.push(Entry::new(Err(error)).labelled(labels));
        Ok(self.entries)
    }
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<Label> {
    // The check for repeated attributes takes quadratic time.
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found =
        attributes.find(|found| found.key.as_ref().eq_ignore_ascii_case(name.as_bytes()))?;
    Label::new(&resolve(&String::from_utf8_lossy(&found.value)))
}

fn resolve(text: &str) -> Cow<'_, str> {
    unescape(text).unwrap_or(Cow::Borrowed(text))
}
