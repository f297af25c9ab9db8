//! Finds the boards in plain text. The .xsb and Boxoban formats are subsets of .sok.

use std::ops::Range;

use statewise_support::text::{Line, Lines};

use super::board::{self, Board};
use super::entry::{Contents, Entry, Place};
use super::games::Games;
use super::note::{Kind, Note};
use super::{Quota, labels, legend};
use crate::error::Cause;
use crate::maxima::{MAX_HELD_LINES, MAX_LEVELS, MAX_LINES};
use crate::tile::MAX_SIDE;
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
pub(super) fn read(lines: Lines<'_>) -> Result<Contents, Error> {
    let lines = legend::redrawn(lines);
    let roles = roles(lines.clone())?;
    let mut finder = Finder::default();
    finder.find_all(lines, &roles)?;
    let Finder { mut entries, mut places, around, mut cuts, mut quota, .. } = finder;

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
        let games = Games::take(&mut notes[gap], entry.puzzle.as_ref().ok(), later > 0, &mut quota);
        (entry.solutions, entry.saved_games) = (games.solutions, games.saved_games);
        quota.check()?;
    }
    let labels = labels::assign(&gaps().map(|gap| &notes[gap]).collect::<Vec<_>>());
    let labelled = entries.into_iter().zip(&mut places).zip(labels);
    let entries = labelled.map(|((entry, place), (labels, end))| {
        place.end = end.unwrap_or(place.rows.end - 1);
        entry.labelled(labels)
    });
    Ok(Contents { entries: entries.collect(), places, ..Contents::default() })
}

fn roles<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Role>, Cause> {
    let mut roles = Vec::new();
    let (mut comment, mut others) = (None, 0);
    let mut is_between = false;
    for (index, line) in lines.enumerate() {
        let text = line.text.trim_start();
        let is_row = board::is_row(text);
        others += usize::from(!is_row);
        if index == MAX_LINES || others > MAX_HELD_LINES {
            return Err(Cause::TooManyLines);
        }
        // A line that begins or ends with a wall, between two rows, is no mere prose.
        if std::mem::take(&mut is_between) && is_row {
            roles[index - 1] = Role::DamagedRow;
        }
        if is_row {
            roles.push(Role::Row);
            continue;
        }
        let is_damaged = !text.starts_with([';', ':']) && board::is_damaged_row(text);
        let has_wall = text.starts_with('#') || text.ends_with('#');
        is_between = has_wall && roles.last() == Some(&Role::Row);
        roles.push(if is_damaged { Role::DamagedRow } else { Role::Prose });
        // A comment that is never closed hides nothing.
        match Note::new(&line).kind {
            Kind::CommentStart => comment = Some(index),
            Kind::CommentEnd => roles[comment.take().unwrap_or(index)..].fill(Role::Comment),
            _ if text.get(..8).is_some_and(|key| key.eq_ignore_ascii_case("comment:")) => {
                comment = None
            }
            _ => {}
        }
    }
    Ok(roles)
}

#[derive(Default)]
struct Finder<'a> {
    entries: Vec<Entry>,
    places: Vec<Place>,
    /// The lines that belong to no board, and how many of them come before each board.
    around: Vec<Line<'a>>,
    cuts: Vec<usize>,
    quota: Quota,
    /// The rows of the latest blocks that hold no valid level, and lie one line apart.
    fragments: Vec<Line<'a>>,
}

impl<'a> Finder<'a> {
    fn find_all(
        &mut self,
        mut lines: impl Iterator<Item = Line<'a>>,
        roles: &[Role],
    ) -> Result<(), Cause> {
        let is_drawn = |role: &Role| matches!(role, Role::Row | Role::DamagedRow);
        for roles in roles.chunk_by(|a, b| is_drawn(a) == is_drawn(b)) {
            if self.around.len() + roles.len() > MAX_HELD_LINES {
                return Err(Cause::TooManyLines);
            }
            let block: Vec<_> = lines.by_ref().take(roles.len()).collect();
            let boards = if is_drawn(&roles[0]) { self.find(&block, roles)? } else { Vec::new() };
            let is_fragment = is_drawn(&roles[0]) && boards.iter().all(|it| it.puzzle.is_err());
            self.keep(&block, boards);
            if is_fragment {
                self.join(block);
            }
            self.quota.check()?;
            if self.entries.len() > MAX_LEVELS {
                return Err(Cause::TooManyLevels);
            }
        }
        Ok(())
    }

    fn keep(&mut self, block: &[Line<'a>], boards: Vec<Found>) {
        let mut end = 0;
        for Found { lines, puzzle } in boards {
            self.around.extend_from_slice(&block[end..lines.start]);
            end = lines.end;
            self.push(&block[lines], puzzle);
        }
        self.around.extend_from_slice(&block[end..]);
    }

    fn push(&mut self, rows: &[Line<'_>], puzzle: Result<Puzzle, Error>) {
        let rows = rows[0].number..rows[rows.len() - 1].number + 1;
        self.cuts.push(self.around.len());
        self.entries.push(Entry::new(puzzle));
        self.places.push(Place { rows, ..Place::default() });
    }

    /// Makes one broken level of fragments that would be a valid one without the lines between them.
    fn join(&mut self, block: Vec<Line<'a>>) {
        let has_player = |rows: &[Line<'_>]| rows.iter().any(|row| row.text.contains(['@', '+']));
        let mut rows = std::mem::take(&mut self.fragments);
        if rows.last().is_none_or(|last| last.number + 2 != block[0].number)
            || rows.len() + block.len() > MAX_SIDE
            || has_player(&block) && has_player(&rows)
        {
            self.fragments = block;
            return;
        }
        rows.extend(block);
        let quota = &mut self.quota;
        if Board::new(&rows, quota).and_then(|board| board.to_puzzle(quota)).is_err() {
            self.fragments = rows;
            return;
        }
        let first = rows[0].number;
        let kept = self.places.partition_point(|place| place.rows.start < first);
        self.entries.truncate(kept);
        self.places.truncate(kept);
        self.cuts.truncate(kept);
        self.around.truncate(self.around.partition_point(|line| line.number < first));
        let number =
            first + rows.iter().zip(first..).take_while(|(row, n)| row.number == *n).count();
        self.push(
            &rows,
            Err(Cause::SplitBoard.at(&Line { number, offset: 0, text: "".into() }, 0)),
        );
    }

    /// Takes damaged rows for prose if that leaves a level, and else for part of one broken board.
    /// A typing mistake then neither hides a board, nor splits it in two.
    fn find(&mut self, block: &[Line<'_>], roles: &[Role]) -> Result<Vec<Found>, Cause> {
        let (mut found, mut start, mut has_board) = (Vec::new(), 0, false);
        for lines in stretches_of_rows(roles).chain(std::iter::once(block.len()..block.len())) {
            let puzzle = match Board::new(&block[lines.clone()], &mut self.quota) {
                Ok(board) if board.is_ornament() => None,
                board => Some(board.and_then(|board| board.to_puzzle(&mut self.quota))),
            };
            self.quota.check()?;
            if !lines.is_empty() && !matches!(puzzle, Some(Ok(_))) {
                has_board |= puzzle.is_some();
                continue;
            }
            let rest = &block[start..lines.start];
            if std::mem::take(&mut has_board) || board::is_meant_as_board(rest) {
                let puzzle = Board::new(rest, &mut self.quota)
                    .and_then(|board| board.to_puzzle(&mut self.quota));
                found.push(Found { lines: start..lines.start, puzzle });
            }
            start = lines.end;
            found.extend(puzzle.map(|puzzle| Found { lines, puzzle }));
        }
        Ok(found)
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
