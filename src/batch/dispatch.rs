//! This end of the cluster runner in `cluster/`, which only carries tasks and reports.
//!
//! The first pipe gets lines of JSON: a [`Commission`], and then the text of each task, titled with
//! its number. The second returns what `solve --json` printed for them, in any order. The two ends
//! change together, so this is no stable interface.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use serde::Serialize;
use statewise_core::Limits;

use super::Batch;
use super::desk::Desk;
use crate::exit::Failure;
use crate::game::{Game, Resources};
use crate::report::json;
use crate::results::Reader;
use crate::terms::Terms;

const SOURCE: &str = "the cluster's results";

/// How a worker is to run `statewise GAME solve`.
#[derive(Serialize)]
struct Commission {
    game: &'static str,
    arguments: Vec<String>,
    /// An option that names a file, and the file's text.
    file: Option<(&'static str, String)>,
    tasks: usize,
}

pub fn run<G: Game>(
    batch: &Batch<'_, G>,
    is_due: &[bool],
    desk: &Desk<'_, G>,
    tasks: &Path,
    results: &Path,
) {
    let is_valid = |task| batch.agenda.task(task).puzzle.is_ok();
    let is_sent: Vec<_> = (0..is_due.len()).map(|task| is_due[task] && is_valid(task)).collect();
    let exchange = || {
        let commission = commission(batch, is_sent.iter().filter(|&&is_sent| is_sent).count())?;
        let results = File::open(results).map_err(|cause| Failure::read(SOURCE, cause))?;
        send(batch, &commission, &is_sent, tasks).map_err(|cause| Failure::save(tasks, cause))?;
        for task in (0..is_due.len()).filter(|&task| !is_sent[task]) {
            settle_here(batch, task, is_due[task], desk);
        }
        receive(batch, is_sent.clone(), results, desk)
    };
    exchange().unwrap_or_else(|failure| desk.fail(failure));
}

fn commission<G: Game>(batch: &Batch<'_, G>, tasks: usize) -> Result<Commission, Failure> {
    let (options, search) = (batch.options, &batch.options.search);
    let Terms { arguments, file, local } = (batch.plan.terms())
        .values("--time", search.time.map(|time| time.as_secs_f64()))
        .values("--nodes", search.nodes)
        .values("--memory", search.memory.map(|memory| memory.0))
        .values("--threads", search.threads)
        .values("--jobs", options.jobs)
        .values("--seed", [options.seed]);
    match local {
        Some(option) => Err(Failure::Local { option }),
        None => Ok(Commission { game: G::NAME, arguments, file, tasks }),
    }
}

fn send<G: Game>(
    batch: &Batch<'_, G>,
    commission: &Commission,
    is_sent: &[bool],
    pipe: &Path,
) -> io::Result<()> {
    let mut pipe = BufWriter::new(File::options().write(true).open(pipe)?);
    pipe.write_all(&json::line(commission)?)?;
    for task in (0..is_sent.len()).filter(|&task| is_sent[task]) {
        if let Ok(puzzle) = &batch.agenda.task(task).puzzle {
            pipe.write_all(&json::line(&format!("; {task}\n{}\n", G::content(puzzle)))?)?;
        }
    }
    pipe.flush()
}

/// A task that is settled or invalid needs no search.
fn settle_here<G: Game>(batch: &Batch<'_, G>, task: usize, is_due: bool, desk: &Desk<'_, G>) {
    if is_due {
        let resources = Resources { limits: Limits::new(), threads: 1, seed: 0 };
        desk.accept(task, batch.attempt(&batch.agenda.task(task), resources));
    } else {
        desk.resume(task);
    }
}

fn receive<G: Game>(
    batch: &Batch<'_, G>,
    mut is_awaited: Vec<bool>,
    pipe: File,
    desk: &Desk<'_, G>,
) -> Result<(), Failure> {
    let malformed = |cause: &dyn ToString| Failure::malformed(SOURCE, cause.to_string());
    let mut reader = Reader::new(BufReader::new(pipe));
    while !batch.cancel.is_cancelled()
        && let Some(row) = reader.next()
    {
        let report = row.map_err(|fault| malformed(&fault))?.report;
        let task = report.name.as_deref().and_then(|name| name.parse().ok());
        let task = task.filter(|&task: &usize| task < is_awaited.len());
        let task = task.ok_or_else(|| malformed(&"a report belongs to no task"))?;
        if std::mem::take(&mut is_awaited[task]) {
            let finding = batch.adopt(&batch.agenda.task(task), report);
            desk.accept(task, finding.map_err(|cause| malformed(&cause))?);
        }
    }
    Ok(())
}
