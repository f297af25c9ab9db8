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

#[test]
fn a_run_that_some_clients_would_cut_off_is_pointed_out() {
    let ant = |column| {
        let mut rows = vec!["b".repeat(16); 12];
        rows[2].replace_range(column..=column, "B");
        let puzzle = format!(
            "robot: 6 8 east\nslots: 7 1 1 1 1\npaint: red green blue\n{}",
            rows.join("\n")
        );
        run_on(&puzzle, &["verify", "-", "--solution", "bRgLbrgbrg_F_2|_3|_4|_5|_1"])
    };
    ant(4).exits(0).prints(
        "; but it reaches a call depth of 1036, and some of the site's clients stop past 1024",
    );
    assert!(!ant(6).exits(0).stdout.contains("depth"));
}

#[test]
fn a_link_for_another_puzzle_is_pointed_out() {
    let link = |program: &str, id| program.parse::<statewise_robozzle::Program>().unwrap().link(id);
    let remark = "the link is for another puzzle, number 27 and not 30";
    verify("30", &link("_F_1", 27), &[]).exits(0).prints(remark);
    verify("30", &link("_L_F", 27), &[]).exits(1).prints(remark);
    run_on(NUMBERED, &["fix", "-", "--id", "30", "--from", &link("_L_F", 27)]).prints(remark);
    run_on(NUMBERED, &["solve", "-", "--id", "30", "--from", &link("_L_F", 27)]).complains(remark);
    assert!(!verify("30", &link("_F_1", 30), &[]).exits(0).stdout.contains("another"));
}

#[test]
fn a_failure_a_picture_and_a_trace_count_steps_alike() {
    let (puzzle, args) =
        ("robot: 0 0 east\nslots: 3\nbbb\nB", ["verify", "-", "--solution", "_FrR_1"]);
    let with = |options: &[&str]| run_on(puzzle, &[&args, options].concat());
    with(&["--show", "--step", "3"])
        .exits(1)
        .prints("not solved: step 3, F1 slot 1 (forward): the robot falls")
        .prints("Step 3, F1 slot 1: forward. ");
    assert!(!with(&["--show", "--step", "2"]).prints("Step 2, ").stdout.contains("Step 3"));
    with(&["--trace"])
        .prints("  Step 1, F1 slot 1: forward\n  Step 2, F1 slot 1: forward\n  Step 3, ");
    assert_eq!(with(&["--trace", "--show"]).stdout.matches("Step ").count(), 3);
}
