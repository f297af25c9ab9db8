//! `statewise sokoban review`: what levels could do without.

use std::fmt::Write;

use clap::Args;
use serde_json::{Value, json};
use statewise_core::{Outcome, Status};
use statewise_sokoban::{Cell, Solver};

use super::Sokoban;
use crate::action::GameArgs;
use crate::answer::{Title, json, remarks};
use crate::console::{self, Pipe};
use crate::exit::{Exit, Failure};
use crate::input::own_type;
use crate::interrupt;
use crate::progress::ProgressDisplay;
use crate::search_options::SearchOptions;
use crate::units::count;

pub const EXIT_STATUS: &str = "Exit status: 0 every level is reviewed, 1 some have no solution or are stopped, \
    2 bad usage or some invalid.";

type Reviewed = Outcome<statewise_sokoban::Review>;

#[derive(Args)]
#[command(mut_arg("time", |time| time.help("Wall time per level [default: none]")))]
pub struct Review {
    #[command(flatten)]
    search: SearchOptions,

    #[command(flatten)]
    game: Sokoban,
}

impl Review {
    pub fn run(&self) -> Result<Exit, Failure> {
        let levels = self.search.input.load(&self.game.setup(), self.search.only.as_ref())?;
        let (resources, progress) =
            (self.search.resources(), ProgressDisplay::new(levels.len(), self.search.json));
        let mut exit = Exit::Solved;
        for entry in levels.iter().take_while(|_| !interrupt::has_come()) {
            let title = Title::of(entry);
            let limits = progress.observe(resources.limits.clone(), title, "pushes");
            let solver = Solver::new().threads(resources.threads).limits(limits);
            let outcome = entry.puzzle.as_deref().map(|level| solver.review(own_type(level)));
            exit = exit.max(match &outcome {
                Ok(outcome) if outcome.solution.is_some() && outcome.stop.is_none() => Exit::Solved,
                Ok(_) => Exit::Unsolved,
                Err(_) => Exit::Error,
            });
            let pipe = progress.advance(|| match &outcome {
                Ok(outcome) if self.search.json => json::print_line(&to_json(title, outcome)),
                Ok(outcome) => console::print(format!("{title}: {}", describe(outcome))),
                Err(fault) if self.search.json => {
                    let error = fault.to_string();
                    json::print_line(&json!({"index": title.index, "name": title.name, "status": "invalid", "error": error}))
                }
                Err(fault) => {
                    console::error(format_args!("{title}: {fault}"));
                    Ok(Pipe::Open)
                }
            });
            if pipe? == Pipe::Closed {
                break;
            }
        }
        progress.clear();
        Ok(exit)
    }
}

/// Each list of squares, with its field and its heading.
fn lists(review: &statewise_sokoban::Review) -> [(&str, &str, &[Cell]); 5] {
    [
        ("walls", "unneeded walls", &review.walls),
        ("floor", "unneeded floor", &review.floor),
        ("idle_boxes", "boxes that could be walls", &review.idle_boxes),
        ("independent_boxes", "boxes that meet no other", &review.independent_boxes),
        ("undecided", "undecided", &review.undecided),
    ]
}

fn describe(outcome: &Reviewed) -> String {
    let limit = outcome.stop.map(remarks::explain);
    let Some(review) = &outcome.solution else {
        return limit.unwrap_or("unsolvable".into()) + "\n";
    };
    let (doubt, limit) =
        (if outcome.is_optimal() { "" } else { "not proved " }, limit.map(|it| format!("; {it}")));
    let mut text = format!(
        "{}, {doubt}push-optimal{}\n",
        count(review.pushes, "pushes"),
        limit.unwrap_or_default()
    );
    for (_, heading, cells) in lists(review).into_iter().filter(|list| !list.2.is_empty()) {
        let cells: Vec<_> = cells.iter().map(Cell::to_string).collect();
        let _ = writeln!(text, "  {heading}: {}", cells.join(", "));
    }
    text
}

fn to_json(title: Title<'_>, outcome: &Reviewed) -> Value {
    let status = match (&outcome.solution, outcome.status) {
        (Some(_), _) => "reviewed",
        (None, Status::Unsolvable) => "unsolvable",
        (None, _) => "stopped",
    };
    let mut line = json!({
        "index": title.index, "name": title.name, "status": status, "reason": outcome.stop.map(|it| it.to_string()),
        "pushes": outcome.solution.as_ref().map(|review| review.pushes), "optimal": outcome.is_optimal(),
    });
    for (field, _, cells) in outcome.solution.iter().flat_map(lists) {
        line[field] = cells.iter().map(|cell| json!([cell.x(), cell.y()])).collect();
    }
    line
}
