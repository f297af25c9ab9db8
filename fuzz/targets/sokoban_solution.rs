#![no_main]

use std::sync::LazyLock;

use statewise_sokoban::{Puzzle, verify};

static PUZZLE: LazyLock<Puzzle> =
    LazyLock::new(|| include_str!("../../sokoban/samples/easy.xsb").parse().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(solution) = statewise_fuzz::read(text) {
        let _ = verify(&PUZZLE, &solution);
    }
});
