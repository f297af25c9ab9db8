//! Reads a results file, or the output of `--json`, a line at a time.

use std::io::{self, BufRead};
use std::time::Duration;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use statewise_puzzles::{Answer, Verdict};
use statewise_support::text;

use super::record::{OPENING, Record, RunLimits, Subject, VERSION};

/// Far above the longest solution that any game allows.
pub const MAX_LINE_BYTES: usize = 64 << 20;

/// A line that holds a result.
#[derive(Debug)]
pub struct Row {
    /// `None` for a line of `--json` that does not identify its puzzle.
    pub subject: Option<Subject>,
    /// A line of `--json` may have none.
    pub limits: Option<RunLimits>,
    /// Whether it is a line of a results file, and not of `--json`.
    pub is_recorded: bool,
    pub answer: Answer,
    pub place: Place,
}

/// Where a line begins.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// From 1.
    pub line: u64,
    pub byte: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("line {0} is longer than {limit} MiB", limit = MAX_LINE_BYTES >> 20)]
    TooLong(u64),
    #[error("line {line} has format version {version}, but this Statewise reads only {VERSION}")]
    Version { line: u64, version: u64 },
    #[error("line {line} is not a result: {cause}")]
    Malformed { line: u64, cause: String },
}

/// Whether a file that begins with `start` is in UTF-16, as some shells write.
pub fn is_utf16(start: &[u8]) -> bool {
    matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, 1..=255, ..] | [1..=255, 0, ..])
}

/// An iterator over the rows. It passes over blank lines and a torn last line.
pub struct Reader<R> {
    source: R,
    line: Vec<u8>,
    next: Place,
    torn: Option<Place>,
    is_after_return: bool,
    has_records: bool,
}

impl<R: BufRead> Reader<R> {
    pub fn new(source: R) -> Self {
        Self::at(source, Place { line: 1, byte: 0 })
    }

    /// A reader whose `source` stands at `place` of its file.
    pub fn at(source: R, place: Place) -> Self {
        Self {
            source,
            line: Vec::new(),
            next: place,
            torn: None,
            is_after_return: false,
            has_records: false,
        }
    }

    /// The last line, if its writer stopped in the middle of it.
    pub fn torn(&self) -> Option<Place> {
        self.torn
    }

    /// Whether any line so far has begun as those of a results file do, whole or not.
    pub fn has_records(&self) -> bool {
        self.has_records
    }

    /// Reads up to the next LF or CR. Returns that byte, or `None` at the end of the input.
    fn read_line(&mut self) -> Result<Option<u8>, Fault> {
        self.line.clear();
        loop {
            let buffer = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            let (ending, used) = (end.map(|end| buffer[end]), end.map_or(buffer.len(), |n| n + 1));
            self.source.consume(used);
            self.next.byte += used as u64;
            if self.line.len() > MAX_LINE_BYTES {
                return Err(Fault::TooLong(self.next.line));
            }
            if ending.is_some() || used == 0 {
                return Ok(ending);
            }
        }
    }

    fn read_row(&mut self) -> Result<Option<Row>, Fault> {
        loop {
            let place = self.next;
            let ending = self.read_line()?;
            let is_crlf = self.is_after_return && ending == Some(b'\n') && self.line.is_empty();
            self.is_after_return = ending == Some(b'\r');
            self.next.line += u64::from(!is_crlf);
            let row = parse(&self.line, place);
            self.has_records |= self.line.starts_with(OPENING.as_bytes())
                || matches!(&row, Ok(Some(row)) if row.is_recorded);
            match row {
                Ok(None) if ending.is_some() => {}
                Err(Fault::Malformed { .. }) if ending.is_none() && is_beginning(&self.line) => {
                    self.torn = Some(place);
                    return Ok(None);
                }
                row => return row,
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_row().transpose()
    }
}

/// Whether `bytes` may be the start of a row. After a power cut, zeros can stand for the rest.
fn is_beginning(bytes: &[u8]) -> bool {
    let written = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let agrees = |opening: &str| written.iter().zip(opening.as_bytes()).all(|(a, b)| a == b);
    agrees(OPENING) || agrees(r#"{"index":"#)
}

fn parse(bytes: &[u8], place: Place) -> Result<Option<Row>, Fault> {
    #[derive(Deserialize)]
    struct Kind {
        version: Option<u64>,
        puzzle: Option<IgnoredAny>,
        limits: Option<IgnoredAny>,
    }
    #[derive(Deserialize)]
    struct Limited {
        limits: RunLimits,
    }

    let (line, decoded) = (place.line, text::decode(bytes));
    let Some(clean) = text::lines(&decoded).next().filter(|clean| !clean.text.is_empty()) else {
        return Ok(None);
    };
    let Kind { version, puzzle, limits } = from_json(&clean.text, line)?;
    if let Some(version) = version.filter(|&version| version != VERSION) {
        return Err(Fault::Version { line, version });
    }
    let is_recorded = version.is_some();
    let limits = (is_recorded || limits.is_some()).then(|| from_json::<Limited>(&clean.text, line));
    let (limits, has_subject) =
        (limits.transpose()?.map(|it| it.limits), is_recorded || puzzle.is_some());
    let subject = has_subject.then(|| from_json(&clean.text, line)).transpose()?;
    let mut answer: Answer = from_json(&clean.text, line)?;
    answer.details.retain(|field, _| !Record::HEADING.contains(&field.as_str()));
    check(&answer).map_err(|cause| Fault::Malformed { line, cause: cause.to_owned() })?;
    Ok(Some(Row { subject, limits, is_recorded, answer, place }))
}

/// Checks that the fields fit together.
fn check(answer: &Answer) -> Result<(), &'static str> {
    let is_solved = answer.status == Verdict::Solved;
    if answer.solution.is_some() != is_solved || answer.length.is_some() != is_solved {
        Err("`solution` and `length` do not fit `status`")
    } else if answer.status == Verdict::Stopped && answer.reason.is_none() {
        Err("a stopped puzzle has no `reason`")
    } else {
        Duration::try_from_secs_f64(answer.seconds).map(drop).or(Err("`seconds` is not a time"))
    }
}

fn from_json<T: DeserializeOwned>(json: &str, line: u64) -> Result<T, Fault> {
    serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string().replace(" at line 1 column ", ", at column ");
        Fault::Malformed { line, cause }
    })
}

#[cfg(test)]
mod tests {
    use statewise_core::Random;

    use super::*;

    #[test]
    fn whatever_is_read_from_a_damaged_file_is_found_again_at_its_place() {
        let (mut random, mut rows) = (Random::new(1), 0);
        for _ in 0..300 {
            let mut bytes = include_bytes!("../../tests/fixtures/results-1.jsonl").to_vec();
            for _ in 0..3 {
                let at = random.below(bytes.len());
                bytes[at] = random.pick(b"\0\n\r\"\\{}[]-09e\xff");
            }
            bytes.truncate(random.below(bytes.len()));
            for row in Reader::new(bytes.as_slice()).map_while(Result::ok) {
                let again = Reader::at(&bytes[row.place.byte as usize..], row.place).next();
                assert_eq!(again.unwrap().unwrap().answer, row.answer);
                rows += 1;
            }
        }
        assert!(rows > 100, "the damage left too little to check");
    }
}
