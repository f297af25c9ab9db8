//! `optimize`, and `solve --optimize`.

use serde_json::json;

use super::{BROKEN, CORRIDOR, ROOM, TRADE_OFF, run, run_on, sok};
use crate::harness::fields;

/// Solved by `R`, with room to go wrong and recover.
const YARD: &str = "\
########
#      #
#@$.   #
#      #
########
";
/// Solves `YARD` by pushing past the goal, and back.
const OVERSHOOT: &str = "RRurrdL";

#[test]
fn the_report_has_the_lengths_before_and_after() {
    let args = ["optimize", "-", "--solution", OVERSHOOT];
    run_on(YARD, &args)
        .exits(0)
        .prints("puzzle 1: 1 push, 1 move, push-optimal [")
        .prints("\n  R\n  before: 3 pushes, 7 moves\nsolved 1 of 1, 1 push-optimal [");
    run_on(YARD, &[&args[..], &["--json", "--by", "moves"]].concat())
        .exits(0)
        .prints(r#""status":"solved","solution":"R","length":1,"metric":"moves","optimal":true,"#)
        .prints(r#","pushes_before":3,"moves_before":7,"#);
}

#[test]
fn each_unit_is_shortened_at_the_others_expense() {
    let solve = |unit| run_on(TRADE_OFF, &["solve", "-", "--json", "--optimal", unit]).row();
    for (unit, other) in [("pushes", "moves"), ("moves", "pushes")] {
        let start = solve(other);
        let lurd = start["solution"].as_str().unwrap();
        let args = ["optimize", "-", "--json", "--by", unit, "--solution", lurd];
        assert_eq!(run_on(TRADE_OFF, &args).exits(0).row()["length"], solve(unit)["length"]);
    }
}

#[test]
fn a_limit_leaves_the_level_solved() {
    let args = ["optimize", "-", "--json", "--solution", "rrurrdl", "--nodes", "0"];
    let row = run_on(YARD, &args).exits(0).row();
    assert_eq!(fields(&row, "status reason"), json!(["solved", "nodes"]));
    assert_eq!(fields(&row, "solution optimal"), json!([OVERSHOOT, false]));
}

#[test]
fn each_level_starts_from_its_shortest_correct_solution() {
    let input = sok(&[
        ("a", YARD, &["RR", "RRRurrdLL", OVERSHOOT]),
        ("b", CORRIDOR, &[]),
        ("c", ROOM, &["uR"]),
        ("d", BROKEN, &[]),
        ("e", ROOM, &["udR"]),
    ]);
    let run = run_on(&input, &["optimize", "-", "--json"]);
    assert_eq!(run.exits(2).column("solution"), json!(["R", null, null, null, "R"]));
    assert_eq!(run.column("moves_before"), json!([7, null, null, null, 3]));
    run_on(&input, &["optimize", "-"])
        .prints("puzzle 2 (b): unsolved, so there is nothing to shorten")
        .complains("puzzle 3 (c): solution 1: step 2 (R): ")
        .prints("solved 2 of 5, 2 push-optimal, 1 unsolved, 2 invalid");
}

#[test]
fn a_level_with_no_solution_is_unsolved_and_not_invalid() {
    assert_eq!(run_on(ROOM, &["optimize", "-", "--json"]).exits(1).row()["status"], "unsolved");
}

#[test]
fn a_wrong_solution_is_refused() {
    let given = |input: &str, lurd| run_on(input, &["optimize", "-", "--solution", lurd]);
    given(ROOM, "uR").refuses("--solution: step 2 (R): ");
    given(ROOM, "u").refuses("--solution: the level is not solved");
    given(ROOM, "x").refuses("'x' is not a step");
    given(&sok(&[("a", ROOM, &[]), ("b", ROOM, &[])]), "R").refuses("choose one with --only");
}

#[test]
fn the_output_has_the_old_solution_and_the_new() {
    let path = crate::harness::scratch("shortened.sok");
    run_on(sok(&[("a", YARD, &[OVERSHOOT])]), &["optimize", "-", "--output", &path]).exits(0);
    run(&["verify", &path]).exits(0).prints("solution 2: solved in 1 push, 1 move");
}

#[test]
fn solve_shortens_what_it_has_not_proved() {
    let solve =
        |options: &[&str]| run_on(TRADE_OFF, &[&["solve", "-", "--json"], options].concat());
    let row = solve(&["--algorithm", "bfs", "--optimize=moves"]).exits(0).row();
    assert_eq!(fields(&row, "metric optimal"), json!(["moves", true]));
    assert_eq!(row["length"], solve(&["--optimal", "moves"]).row()["length"]);
    assert_eq!(solve(&["--optimize"]).exits(0).row()["metric"], "pushes");
    solve(&["--optimize", "--optimal", "moves"]).refuses("cannot be used with");
}
