//! Finds the boards in plain text. The .xsb and Boxoban formats are subsets of .sok.

use std::ops::Range;

use statewise_core::text::Line;

use super::board::{self, Board, MIN_ROWS};
use super::games::Games;
use super::note::{Kind, Note};
use super::{Budget, Entry, MAX_LEVELS, labels};
use crate::error::Cause;
use crate::{Error, Level};

/// What a line may be to a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Row,
    DamagedRow,
    Prose,
    /// Inside `Comment:` ... `Comment-End:`, where nothing means anything.
    Comment,
}

/// A board and the lines that draw it.
struct Found {
    lines: Range<usize>,
    level: Result<Level, Error>,
}

pub(super) fn read(lines: &[Line<'_>]) -> Result<Vec<Entry>, Error> {
    let roles = roles(lines);
    let mut finder = Finder { lines, roles: &roles, found: Vec::new(), budget: Budget::default() };
    finder.find_all()?;
    let Finder { found, mut budget, .. } = finder;

    // The notes before each board, and then those after the last.
    let starts = [0].into_iter().chain(found.iter().map(|board| board.lines.end));
    let ends = found.iter().map(|board| board.lines.start).chain([lines.len()]);
    let note = |index: usize| match roles[index] {
        Role::Comment => Note { kind: Kind::Other, text: "", line: &lines[index] },
        _ => Note::new(&lines[index]),
    };
    let mut gaps: Vec<Vec<_>> = starts.zip(ends).map(|(a, b)| (a..b).map(note).collect()).collect();

    // Games go first, since their headings would pass for titles.
    let mut games = Vec::with_capacity(found.len());
    for (board, notes) in found.iter().zip(&mut gaps[1..]) {
        let precedes_board = games.len() + 1 < found.len();
        games.push(Games::take(notes, board.level.as_ref().ok(), precedes_board, &mut budget));
        budget.check()?;
    }
    let entries = found.into_iter().zip(labels::assign(&gaps)).zip(games);
    Ok(entries
        .map(|((board, labels), Games { solutions, saved_games })| Entry {
            solutions,
            saved_games,
            ..Entry::new(board.level, labels)
        })
        .collect())
}

fn roles(lines: &[Line<'_>]) -> Vec<Role> {
    let mut roles = Vec::with_capacity(lines.len());
    let mut comment = None;
    for (index, line) in lines.iter().enumerate() {
        let text = line.text.trim_start();
        if board::is_row(text) {
            roles.push(Role::Row);
            continue;
        }
        let is_damaged = !text.starts_with([';', ':']) && board::is_damaged_row(text);
        roles.push(if is_damaged { Role::DamagedRow } else { Role::Prose });
        // A comment that is never closed hides nothing.
        match Note::new(line).kind {
            Kind::CommentStart => comment = Some(index),
            Kind::CommentEnd => roles[comment.take().unwrap_or(index)..].fill(Role::Comment),
            _ => {}
        }
    }
    roles
}

struct Finder<'a> {
    lines: &'a [Line<'a>],
    roles: &'a [Role],
    found: Vec<Found>,
    budget: Budget,
}

impl Finder<'_> {
    fn find_all(&mut self) -> Result<(), Cause> {
        let is_drawn = |role| matches!(role, Role::Row | Role::DamagedRow);
        stretches(self.roles, 0..self.roles.len(), is_drawn).try_for_each(|block| self.find(block))
    }

    /// Takes damaged rows for prose if that leaves a level, and else for part of one broken board.
    /// A typing mistake then neither splits a board in two nor renumbers the rest.
    fn find(&mut self, block: Range<usize>) -> Result<(), Cause> {
        let before = self.found.len();
        let mut rows = 0;
        for piece in stretches(self.roles, block.clone(), |role| role == Role::Row) {
            rows += piece.len();
            self.add(piece)?;
        }
        let is_broken_board = match &self.found[before..] {
            // A banner framed in `#` has no box.
            [] => {
                rows >= MIN_ROWS - 1
                    && self.lines[block.clone()].iter().any(|line| line.text.contains('$'))
            }
            pieces => pieces.iter().all(|piece| piece.level.is_err()),
        };
        if rows < block.len() && is_broken_board {
            self.found.truncate(before);
            self.add(block)?;
        }
        Ok(())
    }

    fn add(&mut self, lines: Range<usize>) -> Result<(), Cause> {
        let level = match Board::new(&self.lines[lines.clone()], &mut self.budget) {
            Ok(board) if board.is_ornament() => return Ok(()),
            board => board.and_then(|board| board.to_level(&mut self.budget)),
        };
        self.found.push(Found { lines, level });
        if self.found.len() > MAX_LEVELS { Err(Cause::TooManyLevels) } else { self.budget.check() }
    }
}

/// The longest ranges inside `within` whose roles all pass `test`.
fn stretches(
    roles: &[Role],
    mut within: Range<usize>,
    test: fn(Role) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = within.find(|&index| test(roles[index]))?;
        Some(start..within.find(|&index| !test(roles[index])).unwrap_or(within.end))
    })
}
