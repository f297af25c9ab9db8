//! `solve --from` and `hint` in Ricochet Robots.

use serde_json::json;

use crate::harness::{EASY_ID, HARD_ID, STRAIGHT, UNSOLVABLE, run, run_on};

#[test]
fn a_game_is_solved_on_from_the_moves_made() {
    let solve = |moves| run(&["solve", EASY_ID, "--json", "--from", moves]);
    assert_eq!(
        solve("green left, green up")
            .exits(0)
            .fields("length optimal continuation continuation_optimal"),
        json!([5, false, "R-left R-up R-right", true])
    );
    solve("gW gW").refuses("--from: step 2 (G-left): ");
    run_on(UNSOLVABLE, &["solve", "-", "--from", "R-right"])
        .exits(1)
        .prints("the position after --from is unsolvable");
}

#[test]
fn the_rules_remember_those_moves() {
    let hint = |rule| run_on(STRAIGHT, &["hint", "-", "--json", "--from", "R-down R-up", rule]);
    assert_eq!(hint("--must-ricochet").fields("move remaining"), json!(["R-right", 1]));
    hint("--no-rebound").refuses("--from: step 2 (R-up): ");
}

#[test]
fn a_hint_gives_away_only_the_next_move() {
    let hint = run(&["hint", EASY_ID, "--from", "G-left"]);
    assert_eq!(hint.exits(0).stdout, "Move green up. 3 more moves are needed.\n");
    run_on(STRAIGHT, &["hint", "-", "--from", "R-right"]).exits(0).prints("The puzzle is solved.");
    run_on(UNSOLVABLE, &["hint", "-"]).exits(1).prints("has no solution");
    let stopped = run(&["hint", HARD_ID, "--nodes", "10", "--json"]);
    assert_eq!(stopped.exits(1).fields("status move reason"), json!(["unknown", null, "nodes"]));
}
