//! Help with a Robozzle program, as plain values.

use serde::Serialize;
use statewise_robozzle::{Change, Hint, Outcome, Program, Puzzle, Sketch, Status};

use crate::answer::{Reason, Verdict};
use crate::error::Error;
use crate::options::{Named, Options, Resources};
use crate::robozzle::{foreign_link, solver};

/// The help that a player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// The blanks filled.
    Finish,
    /// The fewest changes.
    Fix,
    /// Just one of those.
    Hint,
}

impl Named for Help {
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Finish, "finish", "Fill the blanks"),
        (Self::Fix, "fix", "Make the fewest changes"),
        (Self::Hint, "hint", "Make one change"),
    ];
}

/// What to do with a program.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// `Unsolvable` says of [`Help::Finish`] that no filling wins, and else that no program does.
    pub status: Verdict,
    /// The program after the changes. That of a hint may still have blanks.
    pub program: Option<String>,
    /// Each in words, by the slots of the program that was given.
    pub changes: Vec<String>,
    /// How many more it takes to win, which is 0 but for a hint.
    pub remaining: Option<usize>,
    /// Whether it is proved that no fewer changes will do. Filling a blank does not count.
    pub fewest: bool,
    /// The limit that has ended the search.
    pub reason: Option<Reason>,
    /// All this in sentences, but for the program.
    pub text: String,
}

/// Help with `program`, which may have blanks.
///
/// # Errors
/// If the program cannot be read, or entered for the puzzle.
pub fn advise(
    puzzle: &Puzzle,
    program: &str,
    help: Help,
    options: &Options,
    resources: Resources,
) -> Result<Advice, Error> {
    let (sketch, solver) = (program.parse::<Sketch>()?, solver(&options.robozzle, resources));
    let whole = |solution: Program| (solution.to_string(), sketch.changes_to(&solution), 0);
    let part = |hint: Hint| (hint.sketch.to_string(), Vec::from_iter(hint.change), hint.remaining);
    let outcome = match help {
        Help::Finish => solver.finish(puzzle, &sketch)?.map(whole),
        Help::Fix => solver.fix(puzzle, &sketch)?.map(whole),
        Help::Hint => solver.hint(puzzle, &sketch)?.map(part),
    };
    let found = outcome.solution.as_ref();
    Ok(Advice {
        status: match outcome.status {
            _ if found.is_some() => Verdict::Solved,
            Status::Unsolvable => Verdict::Unsolvable,
            _ => Verdict::Stopped,
        },
        program: found.map(|it| it.0.clone()),
        changes: found.iter().flat_map(|it| &it.1).map(Change::to_string).collect(),
        remaining: found.map(|it| it.2),
        fewest: outcome.is_optimal(),
        reason: outcome.stop.map(Reason::from),
        text: foreign_link(puzzle, program)
            .map(|link| format!("Mind that {link}.\n"))
            .unwrap_or_default()
            + &describe(&outcome, help),
    })
}

fn describe(outcome: &Outcome<(String, Vec<Change>, usize)>, help: Help) -> String {
    let Some((_, changes, remaining)) = &outcome.solution else {
        return match (outcome.status == Status::Unsolvable, help) {
            (true, Help::Finish) => "No filling of the blanks solves the puzzle.",
            (true, _) => "No program solves the puzzle.",
            (false, _) => "No way to a solution is known yet.",
        }
        .into();
    };
    let ending = match (help, remaining) {
        _ if changes.is_empty() => "The program solves the puzzle as it is.".into(),
        (Help::Fix, _) if outcome.is_optimal() => "No fewer changes solve the puzzle.".into(),
        (Help::Fix, _) => "That solves the puzzle, though fewer changes might.".into(),
        (_, 0) => "That solves the puzzle.".into(),
        (_, 1) => "One more step is needed.".into(),
        _ => format!("{remaining} more steps are needed."),
    };
    let sentence = |change: &Change| {
        let mut words = format!("{change}.");
        words[..1].make_ascii_uppercase();
        words
    };
    changes.iter().map(sentence).chain([ending]).collect::<Vec<_>>().join("\n")
}
