//! The rules, the readers and the solver, through the public API.

mod corpus;
mod cox;
mod dump;
mod playing;
mod properties;
mod reading;
mod solving;
mod spelling;
mod state_space;

use proptest::test_runner::{Config, RngSeed};
use statewise_ricochet::{Direction, Move, Puzzle};

fn seeded(cases: u32, seed: u64) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}

/// Each legal move by the plain rules, and the position after it.
fn successors(puzzle: &Puzzle) -> impl Iterator<Item = (Move, Puzzle)> {
    let moves = |(robot, _)| Direction::ALL.map(|direction| Move { robot, direction });
    puzzle.robots().flat_map(moves).filter_map(|step| {
        let mut next = puzzle.clone();
        next.play(step).ok().map(|_| (step, next))
    })
}
