//! Tells from a line alone what it is meant to be.
//!
//! The tests are loose on purpose. A damaged line has to reach the reader that can say what is
//! wrong with it, instead of being skipped as prose.

use statewise_support::text::Line;

use super::glyph::{CORNER, Glyph, HORIZONTAL, VERTICAL, is_wall};
use super::{cox, dump};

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
    /// One game ID or more, with any label or remark.
    GameId,
    /// The first line of a game dump.
    Dump,
    /// One link to Cox's solver or more, likewise.
    CoxLink,
    /// The first line of its text form.
    CoxBoard,
    Prose,
}

impl Token {
    /// `line` has no indent.
    pub(super) fn of(line: &Line<'_>) -> Self {
        let text = &*line.text;
        match text.chars().next() {
            None => Self::Blank,
            Some(';') if text.len() == 1 => Self::Blank,
            Some(';') => Self::Title,
            Some(CORNER | VERTICAL) if is_border(text) => Self::Border,
            Some(CORNER | VERTICAL) if !has_word(text) => Self::Row,
            _ if words(text).any(|word| word.contains(dump::NAME)) => Self::Dump,
            _ if cox::link::values(text).next().is_some() => Self::CoxLink,
            _ if cox::text::is_first_line(text) => Self::CoxBoard,
            _ if game_ids(text).next().is_some() => Self::GameId,
            Some('#') => Self::Blank,
            _ if is_note(text) => Self::Note,
            _ if pieces(text).next().is_some() => Self::Row,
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

/// The robots and targets between the outer walls of what is a row, even a mistyped or prefixed one.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = Glyph> {
    const WALLS: [char; 4] = [VERTICAL, '│', '║', '¦'];

    let inside =
        text.split_once(WALLS).and_then(|(_, rest)| rest.rsplit_once(WALLS)).unwrap_or_default().0;
    let letters = inside.chars().filter(|c| c.is_alphanumeric());
    let pieces = letters.clone().filter_map(Glyph::from_char);
    let is_row = 3 * pieces.clone().count() >= 2 * letters.count();
    pieces.filter(move |_| is_row)
}

/// What is meant as a game ID on a line, outside any comment. A mistyped one counts.
pub(super) fn game_ids(line: &str) -> impl Iterator<Item = &str> {
    // "#3" is a label.
    let is_label =
        |word: &str| word[1..].trim_end_matches([':', '.', ')', ',']).parse::<u16>().is_ok();
    let comment = line.split_whitespace().find(|word| word.starts_with('#') && !is_label(word));
    let text = line[..comment.map_or(line.len(), |word| offset(word, line))].trim_end();
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '+' && c != '-');
    let mut ids = words
        .map(|word| word.trim_matches(['+', '-']))
        .filter(move |word| {
            // The shortest ID has 13 characters. Amid prose, what is much shorter is a sum.
            let shortest = if word.len() + 2 >= text.len() { 10 } else { 12 };
            let start = &word[..word.len().min(16)];
            word.len() >= shortest
                && word.matches('+').count() >= 2
                && 2 * hex_digits(start) > start.len()
        })
        .peekable();
    let other = if ids.peek().is_none() { without_signs(text) } else { None };
    ids.chain(other)
}

/// An ID whose `+` signs are lost or replaced.
fn without_signs(text: &str) -> Option<&str> {
    let mut parts = [""; 4];
    for part in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()) {
        parts = [parts[1], parts[2], parts[3], part];
        // With fewer than three robots, it could be a date and an hour.
        if matches!(parts.map(str::len), [4, 2, 6..=10, 2])
            && parts.iter().all(|it| hex_digits(it) == it.len())
        {
            return Some(&text[offset(parts[0], text)..offset(part, text) + part.len()]);
        }
    }
    let is_bare = (14..=28).contains(&text.len())
        && 5 * hex_digits(text) >= 4 * text.len()
        && text.contains(char::is_alphabetic);
    is_bare.then_some(text)
}

fn hex_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_hexdigit).count()
}

/// Where `part`, a slice of `whole`, begins in it.
pub(super) fn offset(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The words before any `#` comment.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_whitespace().take_while(|word| !word.starts_with('#'))
}
