//! `verify`.

use super::{NUMBERED, run_on};
use crate::harness::Run;

fn verify(id: &str, program: &str, options: &[&str]) -> Run {
    run_on(NUMBERED, &[&["verify", "-", "--id", id, "--solution", program], options].concat())
}

#[test]
fn a_solution_is_measured() {
    verify("30", "F1: forward, F1", &[]).exits(0).prints("solved by 2 instructions in 3 steps");
}

#[test]
fn a_failure_says_where_and_why() {
    verify("30", "_F_L_F", &[]).exits(1).prints("step 3, F1 slot 3 (forward): the robot falls");
    verify("30", "_F_1", &["--max-steps", "2"]).exits(1).prints("the step limit is reached");
    verify("30", "_r", &[]).exits(1).prints("the puzzle has no red paint");
}

#[test]
fn bad_input_is_refused() {
    verify("30", "_X", &[]).refuses("--solution: line 1, column 2");
    verify("10", "_F", &[]).refuses("puzzle 2 (Starless): line 7, column 1: there is no star");
    verify("20,30", "_F", &[]).refuses("there are 2 puzzles");
}
