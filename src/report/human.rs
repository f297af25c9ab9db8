//! Reports for a person.

use std::fmt::Write;
use std::time::Duration;

use indicatif::HumanCount;
use statewise_core::Stop;

use super::{Answer, Effort, Report, Tally, Verdict};
use crate::console::{self, Pipe};
use crate::exit::Failure;
use crate::game::Metric;

pub fn print_rules(rules: &str) -> Result<Pipe, Failure> {
    console::print(format!("rules: {rules}\n"))
}

pub fn print<F>(report: &Report<'_, F>) -> Result<Pipe, Failure> {
    let Report { title, metric, effort: Effort { elapsed, nodes }, .. } = *report;
    let (finding, answer) = match &report.verdict {
        Verdict::Optimal(answer) => {
            (format!("{}, optimal", metric.count(answer.length)), Some(answer))
        }
        Verdict::Solved { answer, lower_bound, reason } => {
            let length = metric.count(answer.length);
            let reason = reason.map(|reason| format!("; {}", explain(reason))).unwrap_or_default();
            let bound = at_least(*lower_bound, metric);
            (format!("{length}, not proved optimal{reason}{bound}"), Some(answer))
        }
        Verdict::Unsolvable => ("unsolvable".to_owned(), None),
        Verdict::Stopped { reason, lower_bound } => {
            (explain(*reason) + &at_least(*lower_bound, metric), None)
        }
        Verdict::Invalid { error } => {
            console::error(format_args!("{title}: {error}"));
            return Ok(Pipe::Open);
        }
    };
    let (seconds, nodes) = (elapsed.as_secs_f64(), HumanCount(nodes));
    let solution = answer.map(solution_line).unwrap_or_default();
    console::print(format!("{title}: {finding} [{seconds:.3} s, {nodes} nodes]\n{solution}"))
}

pub fn print_summary(tally: &Tally, elapsed: Duration) -> Result<Pipe, Failure> {
    let mut line = format!("solved {} of {}", tally.solved, tally.total);
    let counts = [
        (tally.optimal, "optimal"),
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

fn solution_line(answer: &Answer) -> String {
    if answer.text.is_empty() { String::new() } else { format!("  {}\n", answer.text) }
}

fn explain(reason: Stop) -> String {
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
