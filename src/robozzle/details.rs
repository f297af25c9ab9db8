//! What this game adds to a report.

use serde::Serialize;
use statewise_robozzle::{Program, Puzzle, Rules, verify};

use crate::game::{Details, Metric};

pub const STEPS: Metric = Metric { singular: "step", plural: "steps", ..Metric::MOVES };

#[derive(Default, Serialize)]
pub struct Findings {
    id: Option<u32>,
    url: Option<String>,
    steps: Option<u32>,
    #[serde(skip)]
    listing: String,
}

impl Findings {
    pub fn unsolved(id: Option<u32>) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn solved(puzzle: &Puzzle, program: &Program, rules: Rules) -> Self {
        Self {
            id: puzzle.id(),
            url: puzzle.id().map(|id| program.link(id)),
            steps: verify(puzzle, program, rules).ok(),
            listing: program.listing(),
        }
    }
}

impl Details for Findings {
    fn other_length(&self) -> Option<String> {
        self.steps.map(|steps| STEPS.count(steps as usize))
    }

    fn notes(&self) -> Vec<String> {
        self.listing.lines().map(str::to_owned).chain(self.url.clone()).collect()
    }
}
