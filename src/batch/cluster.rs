//! This end of the cluster runner in `cluster/`, which only carries tasks and their results.
//!
//! For each round, the first pipe gets lines of JSON: a [`Request`], and then the text of each
//! task, titled with its number. The second returns what `solve --json` printed for them, in any
//! order, and then an empty line. The line `interrupted` tells of a Ctrl-C at the runner. The two
//! ends change together, so this is no stable interface.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Split, Write};
use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use statewise_puzzles::{Reason, Resources};

use super::recorder::Recorder;
use super::schedule;
use crate::answer::json;
use crate::configuration::Configuration;
use crate::exit::Failure;
use crate::interrupt;
use crate::results_file::Reader;

const SOURCE: &str = "the cluster's results";

/// How the workers are to run `statewise GAME solve`, and on how many tasks.
#[derive(Serialize)]
struct Request {
    game: &'static str,
    arguments: Vec<String>,
    /// An option that names a file, and the file's text.
    file: Option<(&'static str, String)>,
    tasks: usize,
}

struct Connection<'a, 'b> {
    recorder: &'a Recorder<'b>,
    requests: BufWriter<File>,
    replies: Split<BufReader<File>>,
}

/// Brings the `due` tasks to the recorder, by way of the runner at the other end of two pipes.
pub fn run(
    recorder: &Recorder<'_>,
    due: Vec<usize>,
    requests: &Path,
    replies: &Path,
) -> Result<(), Failure> {
    let batch = recorder.batch;
    if let Some(option) = batch.plan.configuration.local {
        return Err(Failure::Local { option });
    }
    let replies = File::open(replies).map_err(|cause| Failure::read(SOURCE, cause))?;
    let pipe = File::options().write(true).open(requests);
    let requests = BufWriter::new(pipe.map_err(|cause| Failure::save(requests, cause))?);
    let mut connection =
        Connection { recorder, requests, replies: BufReader::new(replies).split(b'\n') };

    let (valid, invalid): (Vec<_>, Vec<_>) =
        due.into_iter().partition(|&task| batch.tasks.get(task).puzzle.is_ok());
    for task in invalid {
        recorder.accept(task, batch.attempt(task, Resources::default()), &|_| false);
    }
    let mut round = |tasks: &[usize], time| {
        // It fails only if the runner has ended, and that says why itself.
        let Ok(()) = connection.send(tasks, time) else { return Vec::new() };
        connection.receive(tasks).map_err(|failure| recorder.fail(failure)).unwrap_or_default()
    };
    if batch.is_in_rounds() {
        schedule::in_rounds(recorder, valid, &mut round);
    } else if !valid.is_empty() {
        round(&valid, batch.options.search.time);
    }
    Ok(())
}

impl Connection<'_, '_> {
    fn send(&mut self, tasks: &[usize], time: Option<Duration>) -> io::Result<()> {
        let (batch, options) = (self.recorder.batch, self.recorder.batch.options);
        let Configuration { arguments, file, .. } = (batch.plan.configuration.clone())
            .values("--time", time.map(|time| time.as_secs_f64()))
            .values("--nodes", options.search.nodes)
            .values("--memory", options.search.memory.map(|memory| memory.0))
            .values("--threads", options.search.threads)
            .values("--jobs", options.jobs)
            .values("--seed", [batch.limits.seed]);
        let request = Request { game: batch.subjects.game, arguments, file, tasks: tasks.len() };
        self.requests.write_all(&json::line(&request)?)?;
        for &task in tasks {
            if let Ok(puzzle) = &batch.tasks.get(task).puzzle {
                let text = format!("; {task}\n{}\n", puzzle.content());
                self.requests.write_all(&json::line(&text)?)?;
            }
        }
        self.requests.flush()
    }

    /// Returns the tasks for another round. It reads on after Ctrl-C, since the runner then
    /// collects what the running searches know.
    fn receive(&mut self, tasks: &[usize]) -> Result<Vec<usize>, Failure> {
        let malformed = |cause: &dyn ToString| Failure::malformed(SOURCE, cause.to_string());
        let (batch, mut unfinished) = (self.recorder.batch, Vec::new());
        let mut awaited: BTreeSet<_> = tasks.iter().copied().collect();
        while self.recorder.is_running()
            && let Some(line) = self.replies.next()
        {
            let line = line.map_err(|it| malformed(&it))?;
            if line == b"interrupted" {
                interrupt::note();
                continue;
            }
            let Some(row) = Reader::new(line.as_slice()).next() else { break };
            let answer = row.map_err(|fault| malformed(&fault))?.answer;
            let task = answer.name.as_deref().and_then(|name| name.parse().ok());
            let task = task.filter(|task| awaited.remove(task));
            let task = task.ok_or_else(|| malformed(&"a result belongs to no task"))?;
            let answer = batch.adopt(task, answer).map_err(|cause| malformed(&cause))?;
            let retry = |why| why == Reason::Time && batch.is_in_rounds();
            if !self.recorder.accept(task, answer, &retry) {
                unfinished.push(task);
            }
        }
        unfinished.sort_unstable();
        Ok(unfinished)
    }
}
