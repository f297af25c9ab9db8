//! Tells from a line alone what it is meant to be.
//!
//! The tests are loose on purpose. A damaged line has to reach the reader that can say what is
//! wrong with it, instead of being skipped as prose.

use statewise_core::internal::text::Line;

use super::game_id::resembles_game_id;
use super::glyph::{CORNER, HORIZONTAL, VERTICAL, is_wall};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    /// Nothing, or a comment.
    Blank,
    /// `; NAME`.
    Title,
    /// A row that is wall from end to end, as the top and bottom of a drawing are.
    Border,
    /// Any other row of a drawing.
    Row,
    /// A `target` or `mirror` line.
    Note,
    GameId,
    Prose,
}

impl Token {
    /// `line` has no indent.
    pub(super) fn of(line: &Line<'_>) -> Self {
        let text = &*line.text;
        match text.chars().next() {
            None | Some('#') => Self::Blank,
            Some(';') if text.len() == 1 => Self::Blank,
            Some(';') => Self::Title,
            Some(CORNER | VERTICAL) if is_border(text) => Self::Border,
            Some(CORNER | VERTICAL) if !has_word(text) => Self::Row,
            _ if is_note(text) => Self::Note,
            _ if game_id(text).is_some() => Self::GameId,
            _ => Self::Prose,
        }
    }
}

fn is_border(text: &str) -> bool {
    text.chars().all(is_wall) && text.contains(HORIZONTAL)
}

/// An edge lies between any two cells, so letters side by side are a bullet point or a table.
fn has_word(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphanumeric))
}

/// A keyword, a number and little else; "mirror images are common" is prose.
fn is_note(text: &str) -> bool {
    /// One more than a sound note has after its keyword.
    const MAX_ARGUMENTS: usize = 4;

    let mut words = words(text);
    let keyword = words.next().unwrap_or_default();
    ["target", "mirror"].iter().any(|known| keyword.eq_ignore_ascii_case(known))
        && text.contains(|c: char| c.is_ascii_digit())
        && words.nth(MAX_ARGUMENTS).is_none()
}

/// The game ID that stands alone on a line, perhaps in quotes or backticks.
pub(super) fn game_id(text: &str) -> Option<&str> {
    let mut words = words(text);
    let word = words.next()?.trim_matches(['`', '"', '\'']);
    (words.next().is_none() && resembles_game_id(word)).then_some(word)
}

/// The words before any `#` comment.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().take_while(|word| !word.starts_with('#'))
}
