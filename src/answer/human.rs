//! Answers for a person.

use std::fmt::Write;

use indicatif::HumanCount;
use statewise_puzzles::{Answer, Game, Verdict};

use super::{Title, remarks};
use crate::console::{self, Escaped, Pipe};
use crate::exit::Failure;
use crate::units::count;

pub fn print_rules(rules: Option<&str>) -> Result<Pipe, Failure> {
    rules.map_or(Ok(Pipe::Open), |rules| console::print(format!("rules: {rules}\n")))
}

/// Escapes every line, since the answer may come from a file.
pub fn print(game: Game, answer: &Answer, with_statistics: bool) -> Result<Pipe, Failure> {
    let title = Title::of_answer(answer);
    if let Some(error) = &answer.error {
        console::error(format_args!("{title}: {error}"));
        return Ok(Pipe::Open);
    }
    let (description, remarks) =
        (describe(game, answer), remarks::of(game, answer, with_statistics));
    let (description, nodes) = (Escaped(&description), HumanCount(answer.nodes));
    let mut text = format!("{title}: {description} [{:.3} s, {nodes} nodes]\n", answer.seconds);
    for line in answer.solution.iter().chain(&remarks).filter(|line| !line.is_empty()) {
        let _ = writeln!(text, "  {}", Escaped(line));
    }
    console::print(text)
}

fn describe(game: Game, answer: &Answer) -> String {
    let (metric, detail) = (&answer.metric, |field| answer.details.get(field)?.as_str());
    if answer.status == Verdict::Unsolved {
        return "unsolved, so there is nothing to shorten".into();
    }
    if answer.status == Verdict::Unsolvable {
        let is_position = detail("unsolvable") == Some("position");
        let subject = if is_position { "the position after --from is " } else { "" };
        let why = detail("deadlock").map(|why| format!(": {why}"));
        return format!("{subject}unsolvable{}", why.unwrap_or_default());
    }
    let lengths = answer.length.map(|length| {
        let other =
            answer.other_length().map(|(length, unit)| format!(", {}", count(length, unit)));
        let doubt = if answer.optimal { "" } else { "not proved " };
        let optimal = remarks::optimal(game, metric);
        let tie_break = remarks::tie_break(answer).unwrap_or_default();
        format!(
            "{}{}, {doubt}{optimal}{tie_break}",
            count(length, metric),
            other.unwrap_or_default()
        )
    });
    let bound = answer.lower_bound.filter(|&bound| bound > 0 && !answer.optimal);
    let bound = bound.map(|bound| format!("any solution takes at least {}", count(bound, metric)));
    let parts = [lengths, answer.reason.map(remarks::explain), bound];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}
