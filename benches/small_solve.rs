//! The Rust side of `python/benches/overhead.py`: the median microseconds to solve a puzzle that is already read.

use std::env;
use std::hint::black_box;
use std::time::Instant;

use statewise_puzzles::{Error, Game};

const ROUNDS: usize = 5001;

fn median<T>(solve: impl Fn() -> T) -> f64 {
    let time = |_| {
        let started = Instant::now();
        black_box(solve());
        started.elapsed()
    };
    let mut times: Vec<_> = (0..ROUNDS).map(time).collect();
    times.sort_unstable();
    times[ROUNDS / 2].as_secs_f64() * 1e6
}

fn main() -> Result<(), Error> {
    let [_, game, text, ..] = &env::args().collect::<Vec<_>>()[..] else {
        return Err(Error::new("usage: small_solve GAME PUZZLE"));
    };
    let microseconds = match game.parse()? {
        Game::Ricochet => {
            let puzzle = text.parse()?;
            median(|| statewise_ricochet::Solver::new().solve(&puzzle))
        }
        Game::Robozzle => {
            let puzzle = text.parse()?;
            median(|| statewise_robozzle::Solver::new().solve(&puzzle))
        }
        Game::Sokoban => {
            let puzzle = text.parse()?;
            median(|| statewise_sokoban::Solver::new().solve(&puzzle))
        }
    };
    println!("{microseconds}");
    Ok(())
}
