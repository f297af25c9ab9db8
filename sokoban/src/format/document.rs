//! A file of levels that gains solutions and keeps every byte that it had.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, WINDOWS_1252};
use statewise_support::text;

use super::collection::{decode, read};
use super::entry::Contents;
use super::write::{Drawing, Game};
use super::{Entry, write_slc};
use crate::{Error, Solution, verify};

/// A file of levels, to which solutions can be added. Nothing else in it changes.
///
/// ```
/// let mut file = statewise_sokoban::Document::read("; by Ann\n5#|#@$.#|5#\n")?;
/// file.add_solution(0, &"R".parse()?);
/// assert_eq!(file.to_bytes(), b"; by Ann\n5#|#@$.#|5#\n\nSolution 1/1\nR\n");
/// # Ok::<(), statewise_sokoban::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    /// The file, in which ASCII stands for itself: UTF-16 is held as UTF-8.
    bytes: Vec<u8>,
    utf16: Option<&'static Encoding>,
    contents: Contents,
    /// The byte before which each level's new solutions go.
    ends: Vec<usize>,
    /// Those solutions, by level.
    added: BTreeMap<usize, Vec<Solution>>,
}

impl Document {
    /// Reads a file as [`read_collection`](crate::read_collection) does.
    ///
    /// # Errors
    /// The same.
    pub fn read(bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = decode(bytes.as_ref())?;
        let contents = read(&text)?;
        let utf16 = Encoding::for_bom(bytes.as_ref()).map(|bom| bom.0).filter(|&it| it != UTF_8);
        let bytes = if utf16.is_some() { text.as_bytes() } else { bytes.as_ref() }.to_vec();
        let mut marks = (0..bytes.len()).filter_map(|at| match bytes[at..] {
            [b'<', ..] if contents.is_slc => Some(at),
            [b'\r', b'\n', ..] => None,
            [b'\r' | b'\n', ..] if !contents.is_slc => Some(at + 1),
            _ => None,
        });
        let (mut passed, mut end) = (0, 0);
        let ends = contents.places.iter().map(|place| {
            for _ in std::mem::replace(&mut passed, place.end)..place.end {
                end = marks.next().unwrap_or(bytes.len());
            }
            end
        });
        let ends = ends.collect();
        Ok(Self { bytes, utf16, contents, ends, added: BTreeMap::new() })
    }

    /// The levels, with the solutions that they had and those added.
    pub fn entries(&self) -> &[Entry] {
        &self.contents.entries
    }

    /// Whether it is XML, and not plain text.
    pub const fn is_slc(&self) -> bool {
        self.contents.is_slc
    }

    /// Adds `solution` to the level at `index`, from 0, and says whether it did. It does not if
    /// the solution is wrong, or the level has one with no more pushes and no more moves. It takes
    /// the place of those that it beats among the ones added here.
    pub fn add_solution(&mut self, index: usize, solution: &Solution) -> bool {
        self.add(index, solution, |old, new| {
            old.pushes() <= new.pushes() && old.moves() <= new.moves()
        })
    }

    fn add(
        &mut self,
        index: usize,
        new: &Solution,
        beats: fn(&Solution, &Solution) -> bool,
    ) -> bool {
        let Some(Entry { puzzle: Ok(puzzle), solutions, .. }) =
            self.contents.entries.get_mut(index)
        else {
            return false;
        };
        let Ok(new) = verify(puzzle, new) else { return false };
        if solutions
            .iter()
            .flatten()
            .flat_map(|old| verify(puzzle, old))
            .any(|old| beats(&old, &new))
        {
            return false;
        }
        let added = self.added.entry(index).or_default();
        solutions.truncate(solutions.len() - added.len());
        added.retain(|old| !beats(&new, old));
        added.push(new);
        solutions.extend(added.iter().cloned().map(Ok));
        true
    }

    /// For each valid level, the index of the same board in `other`. Copies pair up in order.
    pub fn find_in(&self, other: &Self) -> Vec<Option<usize>> {
        let board = |entry: &Entry| Some(Drawing(entry.puzzle.as_ref().ok()?).to_string());
        let mut copies = HashMap::<_, Vec<_>>::new();
        for (index, entry) in other.entries().iter().enumerate().rev() {
            copies.entry(board(entry)).or_default().push(index);
        }
        self.entries().iter().map(|entry| copies.get_mut(&Some(board(entry)?))?.pop()).collect()
    }

    /// One file with the levels and solutions of both, and every line of `old`. That is this one if
    /// it has those lines, and else `old`. It is `None` if `old` then lacks a level.
    pub fn merge(&self, old: &Self) -> Option<Self> {
        let updated = self.with_solutions_of(old).filter(|new| new.has_lines_of(old));
        Self::read(updated.or_else(|| old.with_solutions_of(self))?.to_bytes()).ok()
    }

    fn with_solutions_of(&self, other: &Self) -> Option<Self> {
        let mut merged = self.clone();
        for (entry, index) in other.entries().iter().zip(other.find_in(self)) {
            if entry.puzzle.is_ok() {
                let index = index?;
                entry
                    .solutions
                    .iter()
                    .flatten()
                    .for_each(|it| _ = merged.add(index, it, Solution::eq));
            }
        }
        Some(merged)
    }

    fn has_lines_of(&self, other: &Self) -> bool {
        let (own, wanted) = (self.spliced(), other.spliced());
        let mut surplus = HashMap::<_, isize>::new();
        for (bytes, count) in [(&own, 1), (&wanted, -1)] {
            for line in bytes.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii_end) {
                *surplus.entry(line).or_default() += count;
            }
        }
        surplus.iter().all(|(line, &count)| line.is_empty() || count >= 0)
    }

    /// The same collection as XML. Its notes become the description and comments.
    ///
    /// # Errors
    /// If that passes the limits on an input.
    pub fn into_slc(self) -> Result<Self, Error> {
        if self.is_slc() {
            return Ok(self);
        }
        // Plain text names no code page, but any byte survives the way through this one and back.
        let bytes = self.spliced();
        let encoding = if str::from_utf8(&bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (text, encoding, _) = encoding.decode(&bytes);
        let xml = write_slc::collection(text::lines(&text), &read(&text)?, encoding.name());
        Self::read(encoding.encode(&xml).0)
    }

    /// The same collection as plain text. Other text of the XML becomes `::` comments.
    ///
    /// # Errors
    /// If that passes the limits on an input, or no board has enough rows to be seen as one.
    pub fn into_sok(self) -> Result<Self, Error> {
        if !self.is_slc() {
            return Ok(self);
        }
        let mut text = String::new();
        for (entry, place) in self.entries().iter().zip(&self.contents.places) {
            text += &place.text;
            let solutions: Vec<_> = entry.solutions.iter().flatten().cloned().collect();
            let broken =
                |_| solutions.iter().fold("\n".into(), |text, it| format!("{text}{}\n", Game(it)));
            text += &entry.puzzle.as_ref().map_or_else(broken, |puzzle| puzzle.to_sok(&solutions));
        }
        Self::read(text + &self.contents.footer)
    }

    /// The file with its new solutions, in its own encoding and line endings.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(encoding) = self.utf16 else { return self.spliced() };
        let order = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        let text = format!("\u{feff}{}", String::from_utf8_lossy(&self.spliced()));
        text.encode_utf16().flat_map(order).collect()
    }

    fn spliced(&self) -> Vec<u8> {
        let is_break = |byte: &u8| b"\r\n".contains(byte);
        let newline = match self.bytes.iter().position(is_break).map(|at| &self.bytes[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let (mut bytes, mut start) = (Vec::with_capacity(self.bytes.len()), 0);
        for (&index, solutions) in &self.added {
            let (before, after) = self.bytes.split_at(self.ends[index]);
            let mut text = String::new();
            if self.is_slc() {
                let indent = before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
                let indent = String::from_utf8_lossy(&before[before.len() - indent..]);
                for solution in solutions {
                    _ = write!(text, "  {}\n{indent}", write_slc::comment(solution));
                }
            } else {
                text.extend(before.last().filter(|last| !is_break(last)).map(|_| '\n'));
                text.extend(solutions.iter().map(|solution| format!("\n{}", Game(solution))));
                text.extend(after.first().filter(|next| !is_break(next)).map(|_| '\n'));
            }
            bytes.extend(&before[std::mem::replace(&mut start, before.len())..]);
            bytes.extend(text.replace('\n', newline).bytes());
        }
        bytes.extend(&self.bytes[start..]);
        bytes
    }
}
