#![no_main]

use std::sync::LazyLock;

use statewise_robozzle::{Program, Puzzle, Rules, verify};

const ROOMY: &str =
    "robot: 1 1 east\nslots: 10 10 10 10 10\npaint: red green blue\nbrgB\ngbrb\nRgbG";
static PUZZLE: LazyLock<Puzzle> = LazyLock::new(|| ROOMY.parse().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(program) = statewise_fuzz::read::<Program>(text) {
        assert_eq!(program.link(1).parse(), Ok(program));
        let _ = verify(&PUZZLE, &program, Rules::new());
    }
});
