//! The traits, a packed state and an incremental estimate: the 15-puzzle, by A* and by IDA*.
//!
//! `cargo run --release --example fifteen -- "<16 tiles, row by row, with 0 for the blank>"`

mod puzzle;

use std::error::Error;

use puzzle::{Board, Fifteen};
use statewise_core::{AStar, Checker, IdaStar, Limits};

const SAMPLE: &str = "5 9 3 14 8 1 2 7 13 0 15 6 12 11 4 10";

fn main() -> Result<(), Box<dyn Error>> {
    let start: Board = std::env::args().nth(1).as_deref().unwrap_or(SAMPLE).parse()?;
    // This belongs in a test: an estimate that is too high would cost the optimum, unnoticed.
    Checker::new(Fifteen, start).estimates()?;

    let limits = Limits::new().memory(2 << 30);
    let a_star = AStar::new(Fifteen, start).partial_expansion().run(&limits);
    let ida_star = IdaStar::new(Fifteen, start).without_cycle_check().run(&limits);
    for (name, outcome) in [("A*", &a_star), ("IDA*", &ida_star)] {
        let work = outcome.stats;
        println!(
            "{name}: {:?}, {} nodes, {} bytes, {:.2?}",
            outcome.status, work.nodes, work.peak_memory, work.elapsed
        );
    }

    let path = ida_star.solution.ok_or("IDA* needs next to no memory")?;
    assert!(a_star.solution.is_none_or(|other| other.cost == path.cost), "both are optimal");
    println!("{} slides: {:?}", path.cost, path.moves);
    Ok(())
}
