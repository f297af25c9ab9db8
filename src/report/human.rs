//! Reports for a person.

use std::fmt::Write;
use std::time::Duration;

use indicatif::HumanCount;
use statewise_core::Stop;

use super::{Answer, Effort, Report, Tally, Verdict};
use crate::console::{self, Pipe};
use crate::exit::Failure;
use crate::game::{Details, Metric};

pub fn print_rules(rules: Option<String>) -> Result<Pipe, Failure> {
    rules.map_or(Ok(Pipe::Open), |rules| console::print(format!("rules: {rules}\n")))
}

pub fn print<D: Details>(report: &Report<'_, D>) -> Result<Pipe, Failure> {
    let Report { title, metric, effort: Effort { elapsed, nodes }, ref details, .. } = *report;
    let (finding, answer) = match &report.verdict {
        Verdict::Optimal(answer) => {
            (format!("{}, {}", lengths(answer, report), metric.optimal), Some(answer))
        }
        Verdict::Solved { answer, lower_bound, reason } => {
            let lengths = lengths(answer, report);
            let reason = reason.map(|reason| format!("; {}", explain(reason))).unwrap_or_default();
            let bound = at_least(*lower_bound, metric);
            (format!("{lengths}, not proved {}{reason}{bound}", metric.optimal), Some(answer))
        }
        Verdict::Unsolvable => (details.unsolvable().unwrap_or_else(|| "unsolvable".into()), None),
        Verdict::Stopped { reason, lower_bound } => {
            (explain(*reason) + &at_least(*lower_bound, metric), None)
        }
        Verdict::Invalid { error } => {
            console::error(format_args!("{title}: {error}"));
            return Ok(Pipe::Open);
        }
    };
    let (seconds, nodes) = (elapsed.as_secs_f64(), HumanCount(nodes));
    let notes = details.notes();
    let lines = answer.map(|answer| &answer.text).into_iter().chain(&notes);
    let body: String = lines.map(|line| indented(line)).collect();
    console::print(format!("{title}: {finding} [{seconds:.3} s, {nodes} nodes]\n{body}"))
}

pub fn print_summary(tally: &Tally, metric: Metric, elapsed: Duration) -> Result<Pipe, Failure> {
    let mut line = format!("solved {} of {}", tally.solved, tally.total);
    let counts = [
        (tally.optimal, metric.optimal),
        (tally.unsolvable, "unsolvable"),
        (tally.stopped, "stopped"),
        (tally.invalid, "invalid"),
        (tally.untried(), "not tried"),
    ];
    for (count, label) in counts.into_iter().filter(|&(count, _)| count > 0) {
        let _ = write!(line, ", {count} {label}");
    }
    console::print(format!("{line} [{:.3} s]\n", elapsed.as_secs_f64()))
}

fn lengths<D: Details>(answer: &Answer, report: &Report<'_, D>) -> String {
    let other = report.details.other_length().map(|other| format!(", {other}"));
    report.metric.count(answer.length) + &other.unwrap_or_default()
}

fn indented(line: &str) -> String {
    if line.is_empty() { String::new() } else { format!("  {line}\n") }
}

pub fn explain(reason: Stop) -> String {
    match reason {
        Stop::Time | Stop::Nodes | Stop::Memory => format!("stopped by the --{reason} limit"),
        Stop::Cancelled => "stopped by Ctrl-C".to_owned(),
        Stop::Exhausted => "stopped, as this incomplete search has nothing left to try".to_owned(),
        _ => format!("stopped: {reason}"),
    }
}

fn at_least(lower_bound: Option<usize>, metric: Metric) -> String {
    match lower_bound {
        None | Some(0) => String::new(),
        Some(bound) => format!("; any solution takes at least {}", metric.count(bound)),
    }
}
