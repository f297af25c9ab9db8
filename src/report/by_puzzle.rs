//! A table with a row for each puzzle and a column for each run.

use std::collections::HashMap;
use std::fmt::Write;

use statewise_puzzles::{Answer, Verdict};

use super::run::{self, Run};
use crate::answer::Title;
use crate::console::Escaped;
use crate::units::count;

/// A longer title pushes its own row aside, and not all the others.
const MAX_TITLE_WIDTH: usize = 60;

pub fn table(runs: &[Run]) -> String {
    let mut text = String::new();
    let mut rows = vec![vec![String::new()]];
    let mut places = HashMap::new();
    for (run, column) in runs.iter().zip(1..) {
        let _ = writeln!(
            text,
            "run {column}: {}; limits: {}",
            Escaped(&run.label()),
            run::describe(&run.limits())
        );
        rows[0].push(format!("run {column}"));
        for line in &run.lines {
            let end = rows.len();
            let place = line.key.map_or(end, |key| *places.entry((&run.game, key)).or_insert(end));
            if place == end {
                rows.push(vec!["-".to_owned(); 1 + runs.len()]);
                rows[end][0] = Title::of_answer(&line.answer).to_string();
            }
            rows[place][column] = cell(&line.answer);
        }
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> =
        (0..=runs.len()).map(|column| width(column).min(MAX_TITLE_WIDTH)).collect();
    text += "* proved optimal\n\n";
    for row in &rows {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        let _ = writeln!(text, "{}", cells.join("   ").trim_end());
    }
    text
}

fn cell(answer: &Answer) -> String {
    let verdict = match (answer.length, answer.reason) {
        (Some(length), _) => count(length, &answer.metric) + if answer.optimal { "*" } else { "" },
        (None, Some(reason)) => format!("stopped ({reason})"),
        (None, None) => answer.status.to_string(),
    };
    if answer.status < Verdict::Stopped {
        verdict
    } else {
        format!("{}, {:.3} s", Escaped(&verdict), answer.seconds)
    }
}
