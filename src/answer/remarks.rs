//! What the games add to an answer, as lines for a person.

use std::fmt::Display;

use indicatif::HumanCount;
use serde_json::Value;
use statewise_puzzles::{Answer, Game, Reason};
use statewise_robozzle::Program;
use statewise_sokoban::Solution;

use crate::interrupt;
use crate::units::{count, singular};

/// The lines to print below the solution.
pub fn of(game: Game, answer: &Answer, with_statistics: bool) -> Vec<String> {
    let details = &Value::Object(answer.details.clone());
    match game {
        Game::Ricochet => match details["continuation"].as_str() {
            Some(rest) => {
                continuation(details, &count(rest.split_whitespace().count(), "moves"), "optimal")
            }
            None => optima(details, answer.cut_short_by()),
        },
        Game::Robozzle => {
            let program = answer.solution.as_ref().and_then(|it| it.parse::<Program>().ok());
            let listing = program.map(|program| program.listing()).unwrap_or_default();
            listing.lines().chain(details["url"].as_str()).map(str::to_owned).collect()
        }
        Game::Sokoban => {
            let statistics = with_statistics.then(|| statistics(details)).into_iter().flatten();
            other_solutions(details, &answer.metric).into_iter().chain(statistics).collect()
        }
    }
}

/// What a shortest solution is called.
pub fn optimal(game: Game, metric: &str) -> String {
    match game {
        Game::Ricochet => "optimal".to_owned(),
        Game::Robozzle => "shortest".to_owned(),
        Game::Sokoban => format!("{}-optimal", singular(metric)),
    }
}

/// What follows [`optimal`] if the other count was to break ties.
pub fn tie_break(answer: &Answer) -> Option<String> {
    let (is_proved, unit) =
        (answer.details.get("tie_break_optimal")?.as_bool()?, answer.other_length()?.1);
    Some(if is_proved {
        format!(", and then in {unit}")
    } else {
        format!(", but the {unit} are not proved fewest")
    })
}

pub fn explain(reason: impl Into<Reason>) -> String {
    match reason.into() {
        Reason::Cancelled if interrupt::has_come() => "stopped by Ctrl-C".to_owned(),
        Reason::Cancelled => "stopped, as the run ended early".to_owned(),
        Reason::Exhausted => {
            "stopped, as this incomplete search has nothing left to try".to_owned()
        }
        limit => format!("stopped by the --{limit} limit"),
    }
}

pub fn rating(complexity: &dyn Display, causality: &dyn Display) -> String {
    format!("complexity {complexity}, causality {causality}")
}

/// The answer to `--all` and `--prefer`.
fn optima(details: &Value, reason: Option<Reason>) -> Vec<String> {
    let rate = |of: &Value| Some(rating(of.get("complexity")?, of.get("causality")?));
    let choice = details["preferred"].as_str();
    let choice = choice.map(|it| format!(": as {it} as an optimal solution can be"));
    let mut lines = Vec::from_iter(rate(details).map(|it| it + &choice.unwrap_or_default()));
    let rows = details["solutions"].as_array().map_or(&[][..], Vec::as_slice);
    let missing = details["unfinished"]["missing"].as_array();
    let count = match details.get("count") {
        Some(Value::String(count)) if rows.is_empty() => Some(count.clone()),
        Some(Value::String(count)) => Some(format!("{count}, {} listed", rows.len())),
        Some(_) if missing.is_none() => Some("too many to count in 128 bits".to_owned()),
        _ => None,
    };
    lines.extend(count.map(|count| format!("optimal solutions: {count}")));
    let row = |row: &Value| Some(format!("  {} ({})", row["solution"].as_str()?, rate(row)?));
    lines.extend(rows.iter().filter_map(row));
    if let Some((reason, missing)) = reason.zip(missing) {
        let missing: Vec<_> = missing.iter().filter_map(Value::as_str).collect();
        lines.push(format!("{}; unfinished: {}", explain(reason), missing.join(", ")));
    }
    lines
}

/// The solution that `optimize` was given, and the solver's part of one that `--from` began.
fn other_solutions(details: &Value, metric: &str) -> Vec<String> {
    let both = |pushes, moves| {
        let mut counts = [count(pushes, "pushes"), count(moves, "moves")];
        counts.rotate_left(usize::from(metric == "moves"));
        counts.join(", ")
    };
    let number = |field: &str| Some(details[field].as_u64()? as usize);
    if let Some((pushes, moves)) = number("pushes_before").zip(number("moves_before")) {
        return vec![format!("before: {}", both(pushes, moves))];
    }
    let Some(Ok(rest)) = details["continuation"].as_str().map(str::parse::<Solution>) else {
        return Vec::new();
    };
    continuation(details, &both(rest.pushes(), rest.moves()), &optimal(Game::Sokoban, metric))
}

fn continuation(details: &Value, lengths: &str, optimal: &str) -> Vec<String> {
    let doubt = if details["continuation_optimal"] == true { "" } else { "not proved " };
    let rest = details["continuation"].as_str().unwrap_or_default();
    vec![format!("continuation: {lengths}, {doubt}{optimal}"), rest.to_owned()]
}

fn statistics(details: &Value) -> [String; 2] {
    let number = |value: &Value| HumanCount(value.as_u64().unwrap_or(0));
    let (generated, repeated) = (number(&details["generated"]), number(&details["repeated"]));
    let kinds =
        ["dead square", "freeze", "matching", "corral", "pattern", "PI-corral"].map(|kind| {
            let field = kind.to_lowercase().replace([' ', '-'], "_");
            format!("{} {kind}", number(&details["pruned"][field]))
        });
    [
        format!("positions: {generated} generated, {repeated} repeated"),
        format!("pruned: {}", kinds.join(", ")),
    ]
}
