//! Ricochet Robots.

use serde_json::{Value, json};
use statewise_core::Metric;
use statewise_ricochet::{Interplay, Optima, Puzzle, Solution, Solver, Survey, verify};
use statewise_support::picture::Picture;

use crate::answer::{Answer, Reason, Verdict};
use crate::entry::{Entry, Unsearched};
use crate::error::Error;
use crate::options::{Named, Options, Resources, RicochetOptions};
use crate::puzzle::{self, parse_or_empty};

/// The hexadecimal digits in a game ID with one robot.
const SHORTEST_GAME_ID: usize = 10;

impl Unsearched for Puzzle {
    fn unsearched(options: &Options) -> Answer {
        Answer::new(Metric::MOVES).with(rules(&options.ricochet))
    }
}

impl puzzle::Puzzle for Puzzle {
    fn title(&self) -> Option<&str> {
        self.title()
    }

    fn content(&self) -> String {
        self.clone().with_title("").to_string()
    }

    fn solve(&self, all: &Options, resources: Resources) -> Result<Answer, Error> {
        let options = &all.ricochet;
        if let Some(opening) = options.from.as_ref().filter(|opening| !opening.is_empty()) {
            let rest = solver(options, resources).solve_from(self, opening)?;
            let whole = rest.clone().map(|rest| [opening.steps(), rest.steps()].concat().into());
            let answer = Answer::of(&whole, Solution::len).with(rules(options)).continued_by(&rest);
            let is_lost = answer.status == Verdict::Unsolvable;
            return Ok(if is_lost {
                answer.with(json!({"unsolvable": "position"}))
            } else {
                answer
            });
        }
        if let Some(table) = &options.table {
            let blank = Self::unsearched(all);
            return Ok(match table.solve(self)? {
                Some(solution) => blank.solved_by(&solution, solution.len()).proved(),
                None => Answer { status: Verdict::Unsolvable, ..blank },
            });
        }
        let (solver, mut optima) = (solver(options, resources), Value::Null);
        let outcome = if options.list.is_none() && options.prefer.is_none() {
            solver.solve(self)
        } else {
            let survey = Survey::new(solver).list(options.list.unwrap_or(0));
            options.prefer.into_iter().fold(survey, Survey::prefer).run(self).map(|found| {
                optima = describe(&found, options);
                found.preferred.map_or(found.example, |preferred| preferred.order)
            })
        };
        let printed = printed_target(self).filter(|_| options.name_target);
        let target = printed.map_or(Value::Null, |(colour, shape, x, y)| {
            json!({"target": {"colour": colour, "shape": shape, "x": x, "y": y}})
        });
        Ok(Answer::of(&outcome, Solution::len).with(rules(options)).with(target).with(optima))
    }

    fn verify(&self, solution: &str, options: &Options) -> Result<Answer, Error> {
        let solution = solution.parse()?;
        verify(self, &solution, options.ricochet.rules)?;
        Ok(Self::unsearched(options).solved_by(&solution, solution.len()))
    }

    fn picture(&self, solution: Option<&str>, _: &Options) -> Result<Picture, Error> {
        Ok(self.picture(&parse_or_empty(solution)?))
    }
}

/// The Ricochet Robots puzzle that `text` spells out, if it is a link to Cox's solver or a game dump, or looks more like a game ID than
/// a file's name.
///
/// An ID with a typing error, or one whose `+` signs were lost in a URL, counts too.
pub fn read_game_id(text: &str, options: &Options) -> Option<Entry> {
    if ["#s=", "://", "!DriftingDroids"].iter().any(|mark| text.contains(mark)) {
        return Some(Entry::new(1, None, text.parse::<Puzzle>()));
    }
    let is_path = text.contains(['/', '\\']) || text.trim_end_matches('.').contains('.');
    let digits = text.chars().filter(char::is_ascii_hexdigit).count();
    let only_digits = text.chars().all(|c| c.is_ascii_hexdigit() || c == ' ');
    let is_id = !is_path && (text.contains('+') || only_digits && digits >= SHORTEST_GAME_ID);
    let id = is_id.then_some(text.trim())?;
    let puzzle = match options.ricochet.mirrors {
        None => Puzzle::from_game_id(id),
        Some(true) => Puzzle::from_game_id_with_mirrors(id),
        Some(false) => Puzzle::from_game_id_without_mirrors(id),
    };
    let name = puzzle.as_ref().ok().and_then(Puzzle::title).unwrap_or(id).to_owned();
    Some(Entry::new(1, Some(name), puzzle))
}

/// A Ricochet Robots position once for each target that is printed on its tiles, named after that.
/// It is `None` for a broken entry or another game's.
pub fn every_target(entry: &Entry) -> Option<Vec<Entry>> {
    let variant = |puzzle: Result<Puzzle, _>| {
        let target = puzzle.as_ref().ok().and_then(printed_target);
        let target = target.map(|(colour, shape, x, y)| format!("{colour} {shape} at ({x}, {y})"));
        let name = entry.name.iter().cloned().chain(target).reduce(|name, it| name + ", " + &it);
        Entry { origin: entry.origin.clone(), ..Entry::new(entry.index, name, puzzle) }
    };
    Some(match entry.puzzle.as_ref().ok()?.downcast_ref::<Puzzle>()?.every_target() {
        Ok(puzzles) => puzzles.into_iter().map(Ok).map(variant).collect(),
        Err(error) => vec![variant(Err(error))],
    })
}

pub(crate) fn solver(options: &RicochetOptions, resources: Resources) -> Solver {
    let solver = Solver::new().rules(options.rules).algorithm(options.algorithm);
    #[cfg(feature = "threads")]
    let solver = solver.threads(resources.threads);
    solver.limits(resources.limits)
}

fn rules(options: &RicochetOptions) -> Value {
    json!({"rules": options.rules.names().collect::<Vec<_>>()})
}

/// The target as players call it out, if it is a printed one.
fn printed_target(puzzle: &Puzzle) -> Option<(String, String, u8, u8)> {
    let (target, shape) = (puzzle.target(), puzzle.target_shape()?.to_string());
    let colour = target.colour.map_or_else(|| "wild".to_owned(), |colour| colour.to_string());
    Some((colour, shape, target.cell.x(), target.cell.y()))
}

fn describe(optima: &Optima, options: &RicochetOptions) -> Value {
    let rate = |mut fields: Value, interplay: &Interplay| {
        fields["complexity"] = interplay.complexity.into();
        fields["causality"] = interplay.causality.into();
        fields
    };
    let Optima { example, count, listed, preferred, .. } = optima;
    let listed_example = listed.first().filter(|(first, _)| first == example);
    let own = preferred.as_ref().or(listed_example.map(|(_, interplay)| interplay));
    let mut fields = own.into_iter().fold(json!({}), rate);
    // In digits, since many readers of JSON round a number above 2^53.
    fields["count"] = count.map(|count| count.to_string()).into();
    if options.list.is_some() {
        let row =
            |(it, interplay): &(Solution, _)| rate(json!({"solution": it.to_string()}), interplay);
        fields["solutions"] = listed.iter().map(row).collect();
    }
    if let Some(preference) = preferred.as_ref().and(options.prefer) {
        fields["preferred"] = preference.name().into();
    }
    if let Some(stop) = optima.stopped {
        let is_short = |most| (listed.len() as u128) < count.unwrap_or(u128::MAX).min(most as u128);
        let parts = [
            count.is_none().then_some("count"),
            options.list.is_some_and(is_short).then_some("list"),
            options.prefer.map(|_| "choice"),
        ];
        let missing: Vec<_> = parts.into_iter().flatten().collect();
        fields["unfinished"] = json!({"reason": Reason::from(stop), "missing": missing});
    }
    fields
}
