//! Reports for a person.

use std::fmt::Write;
use std::time::Duration;

use indicatif::HumanCount;

use super::{Reason, Remarks, Report, Tally, Title, Verdict};
use crate::console::{self, Pipe};
use crate::exit::Failure;
use crate::game::Metric;

pub fn print_rules(rules: Option<String>) -> Result<Pipe, Failure> {
    rules.map_or(Ok(Pipe::Open), |rules| console::print(format!("rules: {rules}\n")))
}

pub fn print(report: &Report, remarks: &Remarks, metric: Metric) -> Result<Pipe, Failure> {
    let title = Title { index: report.index, name: report.name.as_deref() };
    if let Some(error) = &report.error {
        console::error(format_args!("{title}: {error}"));
        return Ok(Pipe::Open);
    }
    let finding = finding(report, remarks, metric);
    let (seconds, nodes) = (report.seconds, HumanCount(report.nodes));
    let mut text = format!("{title}: {finding} [{seconds:.3} s, {nodes} nodes]\n");
    for line in report.solution.iter().chain(&remarks.notes).filter(|line| !line.is_empty()) {
        let _ = writeln!(text, "  {line}");
    }
    console::print(text)
}

fn finding(report: &Report, remarks: &Remarks, metric: Metric) -> String {
    if report.status == Verdict::Unsolvable {
        return remarks.unsolvable.clone().unwrap_or_else(|| "unsolvable".to_owned());
    }
    let lengths = report.length.map(|length| {
        let other = remarks.other_length.as_ref().map(|other| format!(", {other}"));
        let doubt = if report.optimal { "" } else { "not proved " };
        format!("{}{}, {doubt}{}", metric.count(length), other.unwrap_or_default(), metric.optimal)
    });
    let bound = report.lower_bound.filter(|&bound| bound > 0 && !report.optimal);
    let bound = bound.map(|bound| format!("any solution takes at least {}", metric.count(bound)));
    let parts: Vec<_> =
        lengths.into_iter().chain(report.reason.map(explain)).chain(bound).collect();
    parts.join("; ")
}

pub fn print_summary(tally: &Tally, metric: Metric, elapsed: Duration) -> Result<Pipe, Failure> {
    let (counts, seconds) = (counts(tally, metric.optimal), elapsed.as_secs_f64());
    console::print(format!("{counts} [{seconds:.3} s]\n"))
}

/// As in "solved 9 of 10, 8 optimal, 1 stopped". `optimal` is the word for a shortest solution.
pub fn counts(tally: &Tally, optimal: &str) -> String {
    let mut line = format!("solved {} of {}", tally.solved, tally.total);
    let counts = [
        (tally.optimal, optimal),
        (tally.unsolvable, "unsolvable"),
        (tally.stopped, "stopped"),
        (tally.invalid, "invalid"),
        (tally.untried(), "not tried"),
        (tally.resumed, "from the results file"),
    ];
    for (count, label) in counts.into_iter().filter(|&(count, _)| count > 0) {
        let _ = write!(line, ", {count} {label}");
    }
    line
}

pub fn explain(reason: impl Into<Reason>) -> String {
    match reason.into() {
        Reason::Cancelled => "stopped by Ctrl-C".to_owned(),
        Reason::Exhausted => {
            "stopped, as this incomplete search has nothing left to try".to_owned()
        }
        limit => format!("stopped by the --{limit} limit"),
    }
}
