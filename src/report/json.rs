//! Reports for a program: one line of JSON each.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use super::{Answer, Report, Verdict};
use crate::console::{self, Pipe};
use crate::exit::Failure;

const MICROS_PER_SECOND: f64 = 1e6;

pub fn print<D: Serialize>(report: &Report<'_, D>) -> Result<Pipe, Failure> {
    print_line(&Line::new(report))
}

pub fn print_line(value: &impl Serialize) -> Result<Pipe, Failure> {
    let mut line = Vec::new();
    value
        .serialize(&mut Serializer::with_formatter(&mut line, TerminalSafe))
        .map_err(|error| Failure::Write(error.into()))?;
    line.push(b'\n');
    console::print(line)
}

/// The fields' names and order are a promise to scripts.
#[derive(Serialize)]
struct Line<'a, D> {
    index: usize,
    name: Option<&'a str>,
    status: &'static str,
    solution: Option<&'a str>,
    length: Option<usize>,
    metric: &'static str,
    optimal: bool,
    seconds: f64,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(flatten)]
    details: &'a D,
}

impl<'a, D> Line<'a, D> {
    fn new(report: &'a Report<'_, D>) -> Self {
        let bare = |status| Self::bare(report, status);
        let solved = |answer: &'a Answer| Self {
            solution: Some(&answer.text),
            length: Some(answer.length),
            ..bare("solved")
        };
        match &report.verdict {
            Verdict::Optimal(answer) => {
                Self { optimal: true, lower_bound: Some(answer.length), ..solved(answer) }
            }
            Verdict::Solved { answer, lower_bound, reason } => {
                let reason = reason.map(|reason| reason.to_string());
                Self { lower_bound: *lower_bound, reason, ..solved(answer) }
            }
            Verdict::Unsolvable => bare("unsolvable"),
            Verdict::Stopped { reason, lower_bound } => {
                let reason = Some(reason.to_string());
                Self { lower_bound: *lower_bound, reason, ..bare("stopped") }
            }
            Verdict::Invalid { error } => Self { error: Some(error), ..bare("invalid") },
        }
    }

    fn bare(report: &'a Report<'_, D>, status: &'static str) -> Self {
        Self {
            index: report.title.index,
            name: report.title.name,
            status,
            solution: None,
            length: None,
            metric: report.metric.plural,
            optimal: false,
            seconds: to_the_microsecond(report.effort.elapsed),
            nodes: report.effort.nodes,
            lower_bound: None,
            reason: None,
            error: None,
            details: &report.details,
        }
    }
}

fn to_the_microsecond(time: Duration) -> f64 {
    time.as_micros() as f64 / MICROS_PER_SECOND
}

/// Compact JSON that also escapes the characters which JSON allows but a terminal would obey.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: Write + ?Sized,
    {
        fragment.chars().try_for_each(|c| {
            if console::is_command(c) {
                write!(writer, "\\u{:04x}", u32::from(c))
            } else {
                write!(writer, "{c}")
            }
        })
    }
}
