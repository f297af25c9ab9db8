//! Embeds the Ricochet Robots solver: lays out a real board and plays a round for each target.
//!
//! `cargo run --release --example ricochet`

use std::error::Error;
use std::time::Duration;

use statewise_ricochet::{Board, Cell, Colour, Limits, Puzzle, Solver, Tile};

fn main() -> Result<(), Box<dyn Error>> {
    let tiles: [Tile; 4] = ["1A".parse()?, "2B".parse()?, "3A".parse()?, "4C".parse()?];
    let corners =
        [(0, 0), (15, 0), (15, 15), (0, 15)].into_iter().filter_map(|(x, y)| Cell::new(x, y));
    let targets: Vec<_> = Tile::printed_targets(tiles).collect();
    let mut puzzle =
        Puzzle::new(Board::from_tiles(tiles), Colour::ALL.into_iter().zip(corners), targets[0].0)?;
    let solver = Solver::new().limits(Limits::new().time(Duration::from_secs(5)));

    for (target, shape) in targets {
        puzzle.set_target(target)?;
        let outcome = solver.solve(&puzzle);
        let Some(solution) = outcome.solution else {
            println!("{shape:?} at {}: {:?}", target.cell, outcome.status);
            continue;
        };
        println!("{shape:?} at {}: {solution}", target.cell);
        // As at the table, the next round starts where this one ended.
        for &step in solution.steps() {
            puzzle.play(step)?;
        }
    }
    Ok(())
}
