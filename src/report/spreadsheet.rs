//! CSV, with a row for each puzzle of each run.

use serde::Serialize;
use statewise_puzzles::{Reason, Verdict};

use super::run::{Line, Run};
use crate::console::Escaped;
use crate::results_file::RunLimits;

/// The columns' names are a promise to scripts.
#[derive(Serialize)]
struct Row {
    file: String,
    game: Option<String>,
    options: Option<String>,
    index: usize,
    input: Option<String>,
    position: Option<usize>,
    name: Option<String>,
    status: Verdict,
    length: Option<usize>,
    metric: String,
    optimal: bool,
    lower_bound: Option<usize>,
    reason: Option<Reason>,
    seconds: f64,
    nodes: u64,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    memory_limit: Option<u64>,
    seed: Option<u64>,
    puzzle: Option<String>,
    copy: Option<u32>,
}

pub fn csv(runs: &[Run]) -> csv::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for run in runs {
        run.lines.iter().try_for_each(|line| writer.serialize(Row::new(run, line)))?;
    }
    Ok(writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

impl Row {
    fn new(run: &Run, Line { key, limits, answer }: &Line) -> Self {
        let (RunLimits { time, nodes, memory, .. }, (input, position)) =
            (limits.unwrap_or_default(), answer.origin().unzip());
        Self {
            file: text(&run.file),
            game: run.game.as_deref().map(text),
            options: run.options.as_deref().map(text),
            index: answer.index,
            input: input.map(text),
            position,
            name: answer.name.as_deref().map(text),
            status: answer.status,
            length: answer.length,
            metric: text(&answer.metric),
            optimal: answer.optimal,
            lower_bound: answer.lower_bound,
            reason: answer.reason,
            seconds: answer.seconds,
            nodes: answer.nodes,
            time_limit: time,
            node_limit: nodes,
            memory_limit: memory,
            seed: limits.map(|limits| limits.seed),
            puzzle: key.map(|key| text(&key.puzzle.to_string())),
            copy: key.map(|key| key.copy),
        }
    }
}

/// With an apostrophe wherever a spreadsheet might see a formula, a number or a date begin. It may be splitting the
/// line at semicolons, so a text begins after each of those too.
fn text(text: &str) -> String {
    let guard = |part: &str| {
        let is_plain =
            part.trim_start().chars().next().is_none_or(|c| c.is_alphabetic() || c == '/');
        if is_plain { part.to_owned() } else { format!("'{part}") }
    };
    Escaped(text).to_string().split(';').map(guard).collect::<Vec<_>>().join(";")
}
