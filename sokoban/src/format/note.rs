//! What a line between two boards says.

use statewise_support::text::Line;

/// Keys that are common in collections but not kept. Any other line with a colon can be a title.
const OTHER_KEYS: [&str; 24] = [
    "author comment",
    "authormail",
    "authorpage",
    "boxorder",
    "collection",
    "comment",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "goalorder",
    "homepage",
    "id",
    "optimality",
    "optimizer",
    "set",
    "solver",
    "time",
    "url",
    "web site",
    "website",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    Title,
    Author,
    Copyright,
    CommentStart,
    CommentEnd,
    /// Text after a `;`.
    Remark,
    Prose,
    /// The steps of a game, or their heading.
    Game,
    /// A line of dashes or the like.
    Ruler,
    /// A key that is not kept.
    Key,
    /// Something else that is never a title, such as a comment.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Note<'a> {
    pub(super) kind: Kind,
    /// What is left without the `;` and the key.
    pub(super) text: &'a str,
    pub(super) line: &'a Line<'a>,
}

impl<'a> Note<'a> {
    pub(super) fn new(line: &'a Line<'a>) -> Self {
        let whole = line.text.trim_start();
        let text = whole.trim_start_matches(';').trim_start();
        let is_remark = text.len() < whole.len();
        let (kind, text) = match keyed(text) {
            _ if whole.is_empty() => (Kind::Blank, text),
            Some((Kind::CommentStart | Kind::CommentEnd, _)) if is_remark => (Kind::Other, text),
            Some(keyed) => keyed,
            None if text.starts_with("::") => (Kind::Other, text),
            None if is_ruler(text) => (Kind::Ruler, text),
            None if is_remark => (Kind::Remark, text),
            None => (Kind::Prose, text),
        };
        Self { kind, text, line }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.kind == Kind::Blank
    }
}

fn is_ruler(text: &str) -> bool {
    text.chars().all(|c| "-_=#*~+—─═ \t".contains(c))
}

fn keyed(text: &str) -> Option<(Kind, &str)> {
    let is_comment_end = |key: &str| text.trim_end_matches([':', ' ']).eq_ignore_ascii_case(key);
    if ["comment-end", "comment_end", "comment end"].into_iter().any(is_comment_end) {
        return Some((Kind::CommentEnd, ""));
    }
    let (key, value) = text.split_once(':')?;
    let kind = match key.trim_end().to_ascii_lowercase().as_str() {
        "title" => Kind::Title,
        "author" => Kind::Author,
        "copyright" => Kind::Copyright,
        "comment" if value.is_empty() => Kind::CommentStart,
        "time" | "date" if !value.contains(|c: char| c.is_ascii_digit()) => return None,
        key if OTHER_KEYS.contains(&key) => return Some((Kind::Key, text)),
        _ => return None,
    };
    Some((kind, value.trim_start()))
}
