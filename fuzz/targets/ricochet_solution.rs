#![no_main]

use std::sync::LazyLock;

use statewise_ricochet::{Puzzle, Rules, verify};

static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| "0361+52+2A21631CAF+D6".parse().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(solution) = statewise_fuzz::read(text) {
        let _ = verify(&PUZZLE, &solution, Rules::new().must_ricochet(true).no_rebound(true));
    }
});
