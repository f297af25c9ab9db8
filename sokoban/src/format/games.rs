//! The solutions and saved games in the notes under a board.

use super::Quota;
use super::note::{Kind, Note};
use crate::error::Cause;
use crate::maxima::MAX_STEPS;
use crate::run_length::{Runs, is_run_syntax};
use crate::solution::CURRENT_POSITION;
use crate::{Error, Puzzle, Solution, Step, verify};

/// The heading of the empty solution, which has no line of steps to show that it is there.
pub(super) const EMPTY_SOLUTION: &str = "Solution 0/0";

/// What the heading of a game says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Claim {
    Solution,
    SavedGame,
}

impl Claim {
    fn of(heading: &Note<'_>) -> Option<Self> {
        if !matches!(heading.kind, Kind::Prose | Kind::Remark) {
            return None;
        }
        let text = heading.text.to_ascii_lowercase();
        if ["savegame", "saved game", "snapshot"].iter().any(|word| text.contains(word)) {
            Some(Self::SavedGame)
        } else {
            text.contains("solution").then_some(Self::Solution)
        }
    }
}

#[derive(Default)]
pub(super) struct Games {
    pub(super) solutions: Vec<Result<Solution, Error>>,
    pub(super) saved_games: Vec<Result<Solution, Error>>,
}

impl Games {
    /// Reads the games among `notes`, and marks their lines and headings as [`Kind::Game`].
    pub(super) fn take(
        notes: &mut [Note<'_>],
        puzzle: Option<&Puzzle>,
        precedes_board: bool,
        quota: &mut Quota,
    ) -> Self {
        let mut games = Self::default();
        let mut heading = None;
        let mut start = 0;
        while start < notes.len() && quota.check().is_ok() {
            let mut claim = heading.and_then(|index| Claim::of(&notes[index]));
            let is_expected = claim.is_some() && heading == start.checked_sub(1);
            let inline = inline_solution(&notes[start]);
            if let Some(steps) = inline {
                (notes[start].text, claim) = (steps, Some(Claim::Solution));
            } else if !starts_game(&notes[start], is_expected) {
                heading = Some(start);
                start += 1 + notes[start + 1..].iter().take_while(|note| note.is_blank()).count();
                continue;
            }
            let end = start + 1 + notes[start + 1..].iter().take_while(|n| continues(n)).count();
            let game = &notes[start..end];
            let claim = claim.or_else(|| solves(game, puzzle, quota).then_some(Claim::Solution));
            // "Lulu" and "Dull" are spelt with steps.
            let is_title =
                precedes_board && game.len() == 1 && notes[end..].iter().all(Note::is_blank);
            if claim.is_some() || !is_title {
                games.add(game, claim.unwrap_or(Claim::SavedGame), puzzle, quota);
                // `Solution: STEPS` is one of the level's keys, and takes none of the others for its own.
                let kind = if inline.is_some_and(|steps| !steps.is_empty()) {
                    Kind::Other
                } else {
                    Kind::Game
                };
                for index in (start..end).chain(heading.take()) {
                    if notes[index].kind == Kind::Prose {
                        notes[index].kind = kind;
                    }
                }
            }
            start = end;
        }
        games
    }

    fn add(&mut self, game: &[Note<'_>], claim: Claim, puzzle: Option<&Puzzle>, quota: &mut Quota) {
        match claim {
            Claim::Solution => self.solutions.push(read(game, claim, puzzle, quota)),
            Claim::SavedGame => self.saved_games.push(read(game, claim, puzzle, quota)),
        }
    }
}

/// The steps of a line such as `Solution: rrUl`.
fn inline_solution<'a>(note: &Note<'a>) -> Option<&'a str> {
    if note.kind == Kind::Prose && note.text == EMPTY_SOLUTION {
        return Some("");
    }
    let (key, steps) = note.text.split_once(':')?;
    let is_text = matches!(note.kind, Kind::Prose | Kind::Remark);
    (is_text && key.trim_end().eq_ignore_ascii_case("solution") && is_steps(steps)).then_some(steps)
}

fn starts_game(note: &Note<'_>, is_expected: bool) -> bool {
    let is_start = is_steps(note.text) || note.text == "[]";
    note.kind == Kind::Prose
        && (is_start || is_expected && (is_mostly_steps(note.text) || is_punctuation(note.text)))
}

fn continues(note: &Note<'_>) -> bool {
    note.kind == Kind::Prose && (is_punctuation(note.text) || is_mostly_steps(note.text))
        || note.text == "*"
}

/// What a wrapped line may be left with.
fn is_punctuation(text: &str) -> bool {
    text.contains(['(', ')', '[', ']']) && text.chars().all(is_notation)
}

fn is_letter(c: char) -> bool {
    Step::from_letter(c).is_some()
}

/// Changes of player `{}` count, so that such a game is refused and not skipped.
fn is_notation(c: char) -> bool {
    is_letter(c) || is_run_syntax(c) || c == CURRENT_POSITION || "[]{} \t".contains(c)
}

fn is_steps(text: &str) -> bool {
    text.chars().all(is_notation) && text.contains(is_letter)
}

/// Allows one mistake in four letters, so that a damaged game is refused and not cut short.
fn is_mostly_steps(text: &str) -> bool {
    let letters = text.chars().filter(|&c| is_letter(c)).count();
    letters > 0 && letters >= 3 * text.chars().filter(|&c| !is_notation(c)).count()
}

fn solves(game: &[Note<'_>], puzzle: Option<&Puzzle>, quota: &mut Quota) -> bool {
    puzzle.is_some_and(|puzzle| {
        quota.spend(usize::from(puzzle.width()) * usize::from(puzzle.height())).is_ok()
            && read(game, Claim::Solution, Some(puzzle), quota)
                .is_ok_and(|steps| verify(puzzle, &steps).is_ok())
    })
}

fn read(
    game: &[Note<'_>],
    claim: Claim,
    puzzle: Option<&Puzzle>,
    quota: &mut Quota,
) -> Result<Solution, Error> {
    let mut text = String::new();
    for note in game {
        let is_allowed =
            |c| is_letter(c) || is_run_syntax(c) || c == CURRENT_POSITION || "[]".contains(c);
        match note.text.char_indices().find(|&(_, c)| !is_allowed(c) && !c.is_whitespace()) {
            Some((byte, c)) => return Err(Cause::NotAStep(c).at(note.line, index(note, byte))),
            None => text.extend(note.text.split_whitespace()),
        }
    }
    if claim == Claim::SavedGame {
        text.truncate(text.find(CURRENT_POSITION).unwrap_or(text.len()));
    }
    text.retain(|c| c != CURRENT_POSITION);
    if let Some(puzzle) = puzzle.filter(|_| text.starts_with('[')) {
        quota.spend(usize::from(puzzle.width()) * usize::from(puzzle.height()))?;
    }
    if let Some(runs) = Runs::new(&text).ok().filter(|runs| runs.len() <= MAX_STEPS) {
        quota.spend(runs.len())?;
    }
    let steps = puzzle.map_or_else(|| text.parse(), |puzzle| puzzle.read_solution(&text));
    steps.map_err(|error| error.at(game[0].line, index(&game[0], 0)))
}

/// How many characters of its line come before byte `byte` of a note, which ends that line.
fn index(note: &Note<'_>, byte: usize) -> usize {
    note.line.text.chars().count() - note.text[byte..].chars().count()
}
