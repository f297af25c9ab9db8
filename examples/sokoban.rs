//! Embeds a game of Sokoban: a player blunders, is told why, takes it back and asks for the rest.
//!
//! `cargo run --release --example sokoban`

use std::error::Error;
use std::time::Duration;

use statewise_sokoban::{Direction, Limits, Position, Puzzle, Solver};

const LEVEL: &str = "\
#######
#     #
# $ $ #
# .@. #
#     #
#######";

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Puzzle = LEVEL.parse()?;
    let mut position = Position::new(&puzzle);
    println!("{position}{} pushes are possible\n", position.legal_pushes().len());

    for direction in [Direction::Up, Direction::Left] {
        position.step(direction)?;
        if let Some(deadlock) = position.deadlock() {
            println!("{position}Taking back the step {direction}: {deadlock}\n");
            position.undo();
        }
    }

    let solver = Solver::new().limits(Limits::new().time(Duration::from_secs(5)));
    let outcome = solver.solve_from(&position);
    let rest = outcome.solution.ok_or_else(|| format!("no way on: {:?}", outcome.status))?;
    println!("After {}, {rest} finishes in {} pushes", position.history(), rest.pushes());

    position.play(&rest)?;
    print!("{position}");
    Ok(())
}
