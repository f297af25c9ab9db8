//! Finds the puzzles in a text, however many there are and whatever surrounds them.

use std::str::FromStr;

use statewise_support::text::{self, Line, MAX_PUZZLES, one_line};

use super::drawing::Drawing;
use super::token::{self, Token};
use super::{cox, dump, game_id};
use crate::error::Cause;
use crate::{Error, Puzzle};

/// One puzzle of a collection, or the reason why it could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its title, or else its game ID. A broken puzzle keeps it.
    pub title: Option<String>,
    /// The puzzle, or its first fault.
    pub puzzle: Result<Puzzle, Error>,
}

/// Reads every drawing, game ID, game dump, and link or text of Cox's solver in a file, in order.
///
/// Prose, comments, indents, code fences and `>` quoting are passed over.
/// A broken puzzle keeps its place in the list and does not affect the others.
///
/// ```
/// let entries = statewise_ricochet::read_collection(
///     "; corridor
///      +-----+
///      |R   r|
///      +-----+
///
///      0765+42+2E21BD0F+93",
/// )?;
/// assert_eq!(entries.len(), 2);
/// assert_eq!(entries[0].title.as_deref(), Some("corridor"));
/// # Ok::<(), statewise_ricochet::Error>(())
/// ```
///
/// # Errors
/// If there is no puzzle at all, or the input is not text or is above 256 MiB or 250,000 puzzles.
pub fn read_collection(bytes: impl AsRef<[u8]>) -> Result<Vec<Entry>, Error> {
    read_collection_with(bytes, None)
}

/// [`read_collection`], told whether D faces have `mirrors` in the game IDs that do not say.
///
/// # Errors
/// As for [`read_collection`].
pub fn read_collection_with(
    bytes: impl AsRef<[u8]>,
    mirrors: Option<bool>,
) -> Result<Vec<Entry>, Error> {
    text::check(bytes.as_ref()).map_err(Cause::from)?;
    read(&text::decode(bytes.as_ref()), mirrors)
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a text that holds exactly one puzzle, as [`read_collection`] would.
    fn from_str(text: &str) -> Result<Self, Error> {
        match <[Entry; 1]>::try_from(read_collection(text)?) {
            Ok([entry]) => entry.puzzle,
            Err(entries) => Err(Cause::SeveralPuzzles(entries.len()).into()),
        }
    }
}

fn read(text: &str, mirrors: Option<bool>) -> Result<Vec<Entry>, Error> {
    // Every row begins with the border, so no indent carries meaning.
    let lines = text::lines(text).map(|line| line.dedent(usize::MAX));
    let mut lines = lines.map(|line| (Token::of(&line), line)).peekable();

    let mut reader = Reader::default();
    while let Some((token, line)) = lines.next() {
        match token {
            Token::Blank => {}
            Token::Prose => reader.drawing.interrupt(line),
            Token::Note => reader.note(line),
            Token::Title => reader.title(line)?,
            Token::GameId => reader.game_ids(&line, mirrors)?,
            Token::Dump => {
                let mut text = line.text.into_owned();
                while let Some((_, more)) =
                    lines.next_if(|next| dump::continues(&text, &next.1.text))
                {
                    // A blank line counts towards the limit too.
                    text.extend([" ", &more.text]);
                }
                reader.short_forms(dump::read_all(&text), line.number)?;
            }
            Token::CoxLink => reader
                .short_forms(cox::link::values(&line.text).map(cox::link::read), line.number)?,
            Token::CoxBoard => {
                let mut form = vec![line];
                while !cox::text::is_last_line(&form[form.len() - 1].text)
                    && let Some((token, line)) = lines
                        .next_if(|next| matches!(next.0, Token::Blank | Token::Prose | Token::Note))
                {
                    form.extend((token != Token::Blank).then_some(line));
                }
                reader.close_drawing()?;
                reader.push(None, cox::text::read(&form))?;
            }
            Token::Border | Token::Row => {
                let next = lines.peek().map(|&(token, _)| token);
                reader.row(token, line, next)?;
            }
        }
    }
    reader.finish()
}

/// The entries so far, and the parts of the next one.
#[derive(Default)]
struct Reader<'a> {
    entries: Vec<Entry>,
    title: Option<Line<'a>>,
    drawing: Drawing<'a>,
    /// Whether the last entry is a game ID, with no title or row after it.
    after_id: bool,
}

impl<'a> Reader<'a> {
    fn title(&mut self, line: Line<'a>) -> Result<(), Error> {
        self.close_title()?;
        self.title = Some(line);
        self.after_id = false;
        Ok(())
    }

    fn game_ids(&mut self, line: &Line<'_>, mirrors: Option<bool>) -> Result<(), Error> {
        self.close_drawing()?;
        self.after_id = true;
        let (mut passed, mut index) = (0, 0);
        for id in token::game_ids(&line.text) {
            let start = token::offset(id, &line.text);
            index += line.text[std::mem::replace(&mut passed, start)..start].chars().count();
            let puzzle = game_id::read(id, mirrors).map_err(|error| error.at(line, index));
            let title = puzzle.as_ref().ok().and_then(Puzzle::title).unwrap_or(id);
            self.push(one_line(title), puzzle)?;
        }
        Ok(())
    }

    /// Adds the links or dumps that begin on a `line`.
    fn short_forms(
        &mut self,
        mut puzzles: impl Iterator<Item = Result<Puzzle, Error>>,
        line: usize,
    ) -> Result<(), Error> {
        self.close_drawing()?;
        self.after_id = true;
        puzzles.try_for_each(|puzzle| {
            self.push(None, puzzle.map_err(|error| error.in_text(line, None)))
        })
    }

    fn row(&mut self, token: Token, line: Line<'a>, next: Option<Token>) -> Result<(), Error> {
        if self.drawing.ends_before(token, &line, next) {
            self.close_drawing()?;
        }
        self.drawing.push_row(token, line);
        self.after_id = false;
        Ok(())
    }

    fn note(&mut self, line: Line<'a>) {
        match self.entries.last_mut().filter(|_| self.after_id) {
            Some(Entry { puzzle: Err(_), .. }) => {}
            Some(entry) => entry.puzzle = Err(Cause::NoteAfterId.at(&line, 0)),
            None => self.drawing.push_note(line),
        }
    }

    fn finish(mut self) -> Result<Vec<Entry>, Error> {
        self.close_title()?;
        if self.entries.is_empty() { Err(Cause::NoPuzzle.into()) } else { Ok(self.entries) }
    }

    fn close_drawing(&mut self) -> Result<(), Error> {
        let drawing = std::mem::take(&mut self.drawing);
        if drawing.is_plausible() { self.push(None, drawing.read()) } else { Ok(()) }
    }

    /// A title always makes an entry, so that a lost drawing does not renumber the rest.
    fn close_title(&mut self) -> Result<(), Error> {
        self.close_drawing()?;
        match &self.title {
            Some(title) => self.push(None, Err(Cause::EmptyTitle.at(title, 0))),
            None => Ok(()),
        }
    }

    /// Adds an entry under the waiting title, or else under `default_title`.
    fn push(
        &mut self,
        default_title: Option<String>,
        puzzle: Result<Puzzle, Error>,
    ) -> Result<(), Error> {
        if self.entries.len() == MAX_PUZZLES {
            return Err(Cause::TooManyPuzzles.into());
        }
        let title = self.title.take().and_then(|line| one_line(line.text.strip_prefix(';')?));
        let title = title.or(default_title);
        let puzzle = puzzle.map(|puzzle| puzzle.with_title(title.as_deref().unwrap_or_default()));
        self.entries.push(Entry { title, puzzle });
        Ok(())
    }
}
