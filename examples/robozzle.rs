//! Embeds the `robozzle` solver: finds a shortest program, and then shows it at work.
//!
//! `cargo run --release --example robozzle`

use std::error::Error;
use std::time::Duration;

use statewise_robozzle::{Limits, Puzzle, Rules, Run, Solver};

/// The second leg is as long as the first, and only the stack can count it.
const PUZZLE: &str = "
    robot: 0 0 east
    slots: 3 4
    bbbbbr.
    .....b.
    .....b.
    .....b.
    .....b.
    .....bB";

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = PUZZLE.parse()?;
    let solver = Solver::new().shortest(true).limits(Limits::new().time(Duration::from_secs(5)));
    let outcome = solver.solve(&puzzle);
    let program = outcome.solution.ok_or("no program was found")?;
    println!("{:?}: {program}\n{}", outcome.status, program.listing());

    let mut run = Run::new(&puzzle, &program, Rules::new())?;
    while let Some(event) = run.next() {
        if !event.is_skipped {
            let (indent, action) = (run.stack().len(), event.instruction.action);
            println!("{} {:5} {:indent$}{action}", run.robot(), run.heading(), "");
        }
    }
    Ok(())
}
