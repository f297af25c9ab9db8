//! Decides to which board each title and author belongs.
//!
//! A *gap* is the notes between two boards. The first gap is the file's header, and the last one
//! follows the last board. Keys belong to the board above and title lines to the board below,
//! unless the layout says otherwise.

use super::note::{Kind, Note};
use crate::puzzle::Label;

#[derive(Default)]
pub(super) struct Labels {
    pub(super) title: Option<Label>,
    pub(super) author: Option<Label>,
}

/// The labels of each board, given the gaps around them all, and the last line of the notes that
/// are its own. A game that is put after that line changes no label.
pub(super) fn assign(gaps: &[&[Note<'_>]]) -> Vec<(Labels, Option<usize>)> {
    let [header, .., footer] = gaps else { return Vec::new() };
    let leading = &gaps[..gaps.len() - 1];
    let keys_lead = has_title(header)
        && !has_title(footer)
        && !leading
            .iter()
            .any(|gap| gap.rsplit(Note::is_blank).any(|it| has_game(it) && has_title(it)))
        && leading[1..].iter().all(|gap| may_title_below(gap));
    let is_remark = |note: Option<&Note<'_>>| note.is_some_and(|note| note.kind == Kind::Remark);
    let remarks_trail = !is_remark(header.last()) && gaps[1..].iter().all(|g| is_remark(g.first()));

    let mut parts: Vec<_> = leading.iter().map(|gap| divide(gap, keys_lead)).collect();
    parts.push((footer, &[]));
    // A header's keys are the collection's, unless they give the first level its only title.
    if !has_title(parts[0].1) || has_title(parts[1].0) {
        parts[0] = (header, &[]);
    }
    let collection_author = author(parts[0].0).or_else(|| copyright_holder(parts[0].0));

    let labels = |index: usize| {
        // What stands under a game belongs to that.
        let below =
            parts[index + 1].0.split(|note| note.kind == Kind::Game).next().unwrap_or_default();
        let above = parts[index].1;
        let title = value(above, Kind::Title).or_else(|| value(below, Kind::Title)).or_else(|| {
            if remarks_trail {
                Label::new(gaps[index + 1].first()?.text)
            } else {
                title_above(gaps[index])
            }
        });
        let author = author(above).or_else(|| author(below)).or_else(|| collection_author.clone());
        let gap = gaps[index + 1];
        let next_title = title_line(gap)
            .map(|line| line.0)
            .filter(|_| !remarks_trail && index + 1 < leading.len());
        (Labels { title, author }, last_own_line(gap, parts[index + 1].0.len(), next_title))
    };
    (0..leading.len()).map(labels).collect()
}

/// The last line with text among the first `own` notes and before `next_title`, or of a later game.
fn last_own_line(gap: &[Note<'_>], own: usize, next_title: Option<&Note<'_>>) -> Option<usize> {
    let title = next_title.map_or(own, |title| {
        let at = title.line.number - gap[0].line.number;
        gap[..at].iter().rposition(Note::is_blank).unwrap_or(at)
    });
    let games = gap.iter().rposition(|note| note.kind == Kind::Game).map_or(0, |last| last + 1);
    gap[..own.min(title).max(games)].iter().rfind(|it| !it.is_blank()).map(|it| it.line.number)
}

/// Whether a gap has a `Title:` that does not cling to the board above alone.
fn may_title_below(gap: &[Note<'_>]) -> bool {
    has_title(&gap[gap.iter().position(Note::is_blank).unwrap_or(0)..])
}

/// Splits a gap into the notes of the board above and those of the board below.
fn divide<'g, 'a>(gap: &'g [Note<'a>], keys_lead: bool) -> (&'g [Note<'a>], &'g [Note<'a>]) {
    let paragraph_start = |end| gap[..end].iter().rposition(Note::is_blank).map(|blank| blank + 1);
    let cut = match gap.iter().rposition(|note| note.kind == Kind::Title) {
        Some(title) if keys_lead => paragraph_start(title).unwrap_or(0),
        // A paragraph that touches only the board below is that board's.
        _ => paragraph_start(gap.len())
            .filter(|&start| !has_game(&gap[start..]))
            .unwrap_or(gap.len()),
    };
    gap.split_at(cut)
}

fn title_above(gap: &[Note<'_>]) -> Option<Label> {
    let (line, nickname) = title_line(gap)?;
    Label::new(
        &nickname.map_or_else(|| line.text.to_owned(), |it| format!("{} {}", line.text, it.text)),
    )
}

/// The line of a gap's last paragraph that names the board below, and the name in quotes that follows it.
fn title_line<'g, 'a>(gap: &'g [Note<'a>]) -> Option<(&'g Note<'a>, Option<&'g Note<'a>>)> {
    let paragraph = gap.rsplit(Note::is_blank).find(|paragraph| !paragraph.is_empty())?;
    let part = paragraph.rsplit(|note| note.kind == Kind::Ruler).find(|part| !part.is_empty())?;
    let (nickname, part) = match part {
        [rest @ .., _, last] if is_quoted(last) => (Some(last), &part[..=rest.len()]),
        _ => (None, part),
    };
    let touches_below = gap.last().is_some_and(|last| !last.is_blank());
    let is_header = gap[0].line.number == 1;
    // Several lines that hang from the board above, or from a game, are notes on that.
    let hangs = !is_header && part[0].line.number == gap[0].line.number || has_game(part);
    if part.len() > 1 && hangs && !touches_below {
        return None;
    }
    let remarks = || {
        paragraph.iter().rev().filter(|note| {
            note.kind == Kind::Remark && !nickname.is_some_and(|it| std::ptr::eq(it, *note))
        })
    };
    let number = remarks().find(|note| note.text.bytes().all(|byte| byte.is_ascii_digit()));
    let line = number.or_else(|| remarks().next()).or_else(|| match part {
        [only] if only.kind == Kind::Prose => Some(only),
        [only] if only.kind == Kind::Key && touches_below && !hangs => Some(only),
        [first, keys @ ..]
            if first.kind == Kind::Prose && keys.iter().all(|it| it.kind != Kind::Prose) =>
        {
            Some(first).filter(|_| is_header || touches_below && !hangs)
        }
        _ => None,
    });
    Some((line?, nickname))
}

fn is_quoted(note: &Note<'_>) -> bool {
    let quotes = [('\'', '\''), ('"', '"'), ('‘', '’'), ('“', '”')];
    matches!(note.kind, Kind::Prose | Kind::Remark)
        && quotes
            .into_iter()
            .any(|(open, close)| note.text.strip_prefix(open).is_some_and(|it| it.ends_with(close)))
}

fn has_game(notes: &[Note<'_>]) -> bool {
    notes.iter().any(|note| note.kind == Kind::Game)
}

fn has_title(notes: &[Note<'_>]) -> bool {
    notes.iter().any(|note| note.kind == Kind::Title)
}

fn value(notes: &[Note<'_>], key: Kind) -> Option<Label> {
    notes.iter().filter(|note| note.kind == key).find_map(|note| Label::new(note.text))
}

fn author(notes: &[Note<'_>]) -> Option<Label> {
    value(notes, Kind::Author)
}

fn copyright_holder(notes: &[Note<'_>]) -> Option<Label> {
    Label::new(value(notes, Kind::Copyright)?.as_str().trim_start_matches('©'))
}
