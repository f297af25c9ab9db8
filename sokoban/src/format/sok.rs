//! Finds the boards in plain text. The .xsb and Boxoban formats are subsets of .sok.

use std::ops::Range;

use statewise_core::internal::text::{Line, Lines};

use super::board::{self, Board, MIN_ROWS};
use super::games::Games;
use super::note::{Kind, Note};
use super::{Budget, Entry, MAX_HELD_LINES, MAX_LEVELS, MAX_LINES, labels};
use crate::error::Cause;
use crate::{Error, Puzzle};

/// What a line may be to a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Row,
    DamagedRow,
    Prose,
    /// Inside `Comment:` ... `Comment-End:`, where nothing means anything.
    Comment,
}

/// A board and the lines of its block that draw it.
struct Found {
    lines: Range<usize>,
    puzzle: Result<Puzzle, Error>,
}

/// Goes over the lines twice, so that the rows of only one board are held at a time.
pub(super) fn read(lines: Lines<'_>) -> Result<Vec<Entry>, Error> {
    let roles = roles(lines.clone())?;
    let mut finder = Finder::default();
    finder.find_all(lines, &roles)?;
    let Finder { mut entries, around, mut cuts, mut budget } = finder;

    let mut notes: Vec<_> = (around.iter())
        .map(|line| match roles[line.number - 1] {
            Role::Comment => Note { kind: Kind::Other, text: "", line },
            _ => Note::new(line),
        })
        .collect();
    cuts.insert(0, 0);
    cuts.push(notes.len());
    // The notes before each board, and then those after the last.
    let gaps = || cuts.windows(2).map(|ends| ends[0]..ends[1]);

    // Games go first, since their headings would pass for titles.
    for (later, (entry, gap)) in
        (0..entries.len()).rev().zip(entries.iter_mut().zip(gaps().skip(1)))
    {
        let games =
            Games::take(&mut notes[gap], entry.puzzle.as_ref().ok(), later > 0, &mut budget);
        (entry.solutions, entry.saved_games) = (games.solutions, games.saved_games);
        budget.check()?;
    }
    let labels = labels::assign(&gaps().map(|gap| &notes[gap]).collect::<Vec<_>>());
    Ok(entries.into_iter().zip(labels).map(|(entry, labels)| entry.labelled(labels)).collect())
}

fn roles(lines: Lines<'_>) -> Result<Vec<Role>, Cause> {
    let mut roles = Vec::new();
    let (mut comment, mut others) = (None, 0);
    for (index, line) in lines.enumerate() {
        let text = line.text.trim_start();
        let is_row = board::is_row(text);
        others += usize::from(!is_row);
        if index == MAX_LINES || others > MAX_HELD_LINES {
            return Err(Cause::TooManyLines);
        }
        if is_row {
            roles.push(Role::Row);
            continue;
        }
        let is_damaged = !text.starts_with([';', ':']) && board::is_damaged_row(text);
        roles.push(if is_damaged { Role::DamagedRow } else { Role::Prose });
        // A comment that is never closed hides nothing.
        match Note::new(&line).kind {
            Kind::CommentStart => comment = Some(index),
            Kind::CommentEnd => roles[comment.take().unwrap_or(index)..].fill(Role::Comment),
            _ => {}
        }
    }
    Ok(roles)
}

#[derive(Default)]
struct Finder<'a> {
    entries: Vec<Entry>,
    /// The lines that belong to no board, and how many of them come before each board.
    around: Vec<Line<'a>>,
    cuts: Vec<usize>,
    budget: Budget,
}

impl<'a> Finder<'a> {
    fn find_all(&mut self, mut lines: Lines<'a>, roles: &[Role]) -> Result<(), Cause> {
        let is_drawn = |role: &Role| matches!(role, Role::Row | Role::DamagedRow);
        for roles in roles.chunk_by(|a, b| is_drawn(a) == is_drawn(b)) {
            if self.around.len() + roles.len() > MAX_HELD_LINES {
                return Err(Cause::TooManyLines);
            }
            let block: Vec<_> = lines.by_ref().take(roles.len()).collect();
            let boards = if is_drawn(&roles[0]) { self.find(&block, roles)? } else { Vec::new() };
            self.keep(&block, boards);
        }
        Ok(())
    }

    fn keep(&mut self, block: &[Line<'a>], boards: Vec<Found>) {
        let mut end = 0;
        for Found { lines, puzzle } in boards {
            self.around.extend_from_slice(&block[end..lines.start]);
            self.cuts.push(self.around.len());
            self.entries.push(Entry::new(puzzle));
            end = lines.end;
        }
        self.around.extend_from_slice(&block[end..]);
    }

    /// Takes damaged rows for prose if that leaves a level, and else for part of one broken board.
    /// A typing mistake then neither splits a board in two nor renumbers the rest.
    fn find(&mut self, block: &[Line<'_>], roles: &[Role]) -> Result<Vec<Found>, Cause> {
        let (mut found, mut rows) = (Vec::new(), 0);
        for piece in stretches_of_rows(roles) {
            rows += piece.len();
            self.add(block, piece, &mut found)?;
        }
        let is_broken_board = match found.as_slice() {
            // A banner framed in `#` has no box.
            [] => rows >= MIN_ROWS - 1 && block.iter().any(|line| line.text.contains('$')),
            pieces => pieces.iter().all(|piece| piece.puzzle.is_err()),
        };
        if rows < block.len() && is_broken_board {
            found.clear();
            self.add(block, 0..block.len(), &mut found)?;
        }
        Ok(found)
    }

    fn add(
        &mut self,
        block: &[Line<'_>],
        lines: Range<usize>,
        found: &mut Vec<Found>,
    ) -> Result<(), Cause> {
        let puzzle = match Board::new(&block[lines.clone()], &mut self.budget) {
            Ok(board) if board.is_ornament() => return self.budget.check(),
            board => board.and_then(|board| board.to_puzzle(&mut self.budget)),
        };
        found.push(Found { lines, puzzle });
        let puzzles = self.entries.len() + found.len();
        if puzzles > MAX_LEVELS { Err(Cause::TooManyLevels) } else { self.budget.check() }
    }
}

/// The longest ranges of sound rows.
fn stretches_of_rows(roles: &[Role]) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0..roles.len();
    std::iter::from_fn(move || {
        let start = rest.find(|&index| roles[index] == Role::Row)?;
        Some(start..rest.find(|&index| roles[index] != Role::Row).unwrap_or(roles.len()))
    })
}
