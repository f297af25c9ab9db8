//! `--results`: a file of JSON Lines that outlives a run, and from which the next one resumes.

mod damage;
mod journal;
mod reader;
mod record;

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};

use statewise_puzzles::{Answer, Error, Merit, Reason, Verdict};

pub use self::damage::Damage;
use self::journal::Journal;
use self::reader::{MAX_LINE_BYTES, Place};
pub use self::reader::{Reader, Row, is_utf16};
pub use self::record::{Fingerprint, Key, RunLimits, Subject, Subjects};
use self::record::{Record, VERSION};
use crate::answer::json;
use crate::console;
use crate::exit::Failure;

/// What the file already says about each task of a run, and what the run adds to it.
pub struct ResultsFile<'a> {
    path: PathBuf,
    journal: Journal,
    subjects: &'a Subjects,
    limits: RunLimits,
    /// By task.
    past: Vec<Option<Past>>,
}

/// Replays the answer to a task.
type Check<'a> = &'a dyn Fn(usize, Answer) -> Result<(), Error>;

/// The lines about one task.
#[derive(Clone, Copy)]
struct Past {
    best: Place,
    merit: Merit,
    /// Whether this run could add nothing to them.
    is_settled: bool,
}

impl<'a> ResultsFile<'a> {
    /// Opens the file for the tasks with these `subjects`. Lines about other puzzles, games or options
    /// are left alone. So are damaged ones, and those whose answers fail the `check`.
    pub fn open(
        path: &Path,
        subjects: &'a Subjects,
        limits: RunLimits,
        check: Check<'_>,
    ) -> Result<Self, Failure> {
        let mut results = Self {
            path: path.to_owned(),
            journal: Journal::open(path)?,
            subjects,
            limits,
            past: vec![None; subjects.keys.len()],
        };
        let torn = results.load(check)?;
        if let Some(Place { line, .. }) = torn {
            console::note(format_args!("{}: dropped line {line}, which is torn", path.display()));
        }
        let mended = results.journal.mend(torn.map(|place| place.byte));
        mended.map_err(|cause| Failure::save(path, cause))?;
        Ok(results)
    }

    /// Reads every line, and returns the place of a torn one.
    fn load(&mut self, check: Check<'_>) -> Result<Option<Place>, Failure> {
        let name = self.path.display();
        let mut source = self.journal.read_from(0).map_err(|cause| Failure::read(&name, cause))?;
        if is_utf16(source.fill_buf().map_err(|cause| Failure::read(&name, cause))?) {
            return Err(Failure::malformed(name, "it is in UTF-16; save it as UTF-8 to add to it"));
        }
        let tasks: HashMap<_, _> = self.subjects.keys.iter().zip(0_usize..).collect();
        let (mut reader, mut damage) = (Reader::new(source), Damage::default());
        for row in &mut reader {
            let Some(Row { subject, limits, is_recorded, answer, place }) =
                damage.sift(&name, row)?
            else {
                continue;
            };
            let Some((subject, limits)) = subject.zip(limits).filter(|_| is_recorded) else {
                damage.add(format_args!(
                    "line {} has no version: it is not a results file's",
                    place.line
                ));
                continue;
            };
            let is_alike =
                subject.game == self.subjects.game && subject.options == self.subjects.options;
            if let Some(&task) = tasks.get(&subject.key).filter(|_| is_alike) {
                let new = Past::new(place, &answer, &limits, &self.limits);
                match check(task, answer) {
                    Ok(()) => {
                        self.past[task] = Some(self.past[task].map_or(new, |old| old.and(new)))
                    }
                    Err(cause) => {
                        damage.add(format_args!("line {} is damaged: {cause}", place.line))
                    }
                }
            }
        }
        damage.tell(&name, reader.has_records())?;
        Ok(reader.torn())
    }

    /// The bytes that this takes.
    pub fn memory(&self) -> usize {
        size_of_val(self.past.as_slice())
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.journal.is_at(path)
    }

    pub fn is_settled(&self, task: usize) -> bool {
        self.past[task].is_some_and(|past| past.is_settled)
    }

    /// Whether an earlier run found a shorter solution than `answer` has, or the only one.
    pub fn has_better(&self, task: usize, answer: &Answer) -> bool {
        let is_better = |merit: Merit| merit.verdict == Verdict::Solved && merit > answer.merit();
        self.past[task].is_some_and(|past| is_better(past.merit))
    }

    /// Reads the task's best line again, and lets `adopt` check it.
    pub fn recall<T>(
        &self,
        task: usize,
        adopt: impl FnOnce(Answer) -> Result<T, String>,
    ) -> Result<T, Failure> {
        let (name, place) = (self.path.display(), self.past[task].expect("it has a line").best);
        let source = self.journal.read_from(place.byte).map_err(|it| Failure::read(&name, it))?;
        let row = Reader::at(source, place).next().and_then(Result::ok);
        row.ok_or_else(|| "it has changed during the run".to_owned())
            .and_then(|row| adopt(row.answer))
            .map_err(|cause| Failure::malformed(format_args!("{name}, line {}", place.line), cause))
    }

    /// Appends a line, unless it is about an error or a cancelled search and says nothing new.
    pub fn record(&mut self, task: usize, answer: &Answer) -> Result<(), Failure> {
        let (merit, known) = (answer.merit(), self.past[task].map(|past| past.merit));
        let is_news = match (answer.status, answer.cut_short_by()) {
            (Verdict::Unsolved, _) => false,
            (Verdict::Invalid, _) => known.is_none(),
            (_, Some(Reason::Cancelled)) => !merit.is_blank() && Some(merit) > known,
            _ => true,
        };
        if !is_news {
            return Ok(());
        }
        let (subject, limits) = (self.subjects.get(task), self.limits);
        let unwritable = |cause| Failure::save(&self.path, cause);
        let line = json::line(&Record { version: VERSION, subject, limits, answer })
            .map_err(unwritable)?;
        if line.len() > MAX_LINE_BYTES {
            let cause = format!("the result of puzzle {} is too long to read back", answer.index);
            return Err(unwritable(io::Error::other(cause)));
        }
        self.journal.append(&line).map_err(unwritable)
    }

    pub fn close(self) -> Result<(), Failure> {
        self.journal.close().map_err(|cause| Failure::save(&self.path, cause))
    }
}

impl Past {
    /// An invalid puzzle is never settled, so that its error names today's line.
    fn new(place: Place, answer: &Answer, then: &RunLimits, now: &RunLimits) -> Self {
        let is_worth_retry = answer.cut_short_by().is_some_and(|why| now.goes_beyond(then, why));
        let is_settled = answer.status != Verdict::Invalid && !is_worth_retry;
        Self { best: place, merit: answer.merit(), is_settled }
    }

    fn and(self, later: Self) -> Self {
        let best = if self.merit > later.merit { self } else { later };
        Self { is_settled: self.is_settled || later.is_settled, ..best }
    }
}
