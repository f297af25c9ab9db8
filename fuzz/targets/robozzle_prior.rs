#![no_main]

use std::sync::LazyLock;

use statewise_robozzle::{Algorithm, Limits, Prior, Puzzle, Solver};

static PUZZLE: LazyLock<Puzzle> =
    LazyLock::new(|| include_str!("../../robozzle/samples/easy.txt").parse().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(prior) = text.parse::<Prior>() {
        let solver = Solver::new().algorithm(Algorithm::Beam).prior(prior);
        let _ = solver.limits(Limits::new().nodes(20)).solve(&PUZZLE);
    }
});
