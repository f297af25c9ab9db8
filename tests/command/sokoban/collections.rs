//! `solve --unsolved` and `duplicates`.

use serde_json::json;

use super::{BROKEN, CORRIDOR, ROOM, run, run_on, sok};
use crate::harness::saved;

#[test]
fn only_the_levels_without_a_correct_solution_are_solved() {
    let levels = sok(&[("a", ROOM, &["R"]), ("b", CORRIDOR, &[]), ("c", ROOM, &["u"])]);
    let file = saved("half-solved.sok", levels);
    let solve =
        || run(&["solve", &file, "--unsolved", "--json", "--time", "60", "--output", &file]);
    assert_eq!(
        solve().exits(0).complains("skipped as solved: 1 of 3").column("index"),
        json!([2, 3])
    );
    assert_eq!(solve().exits(0).complains("skipped as solved: 3 of 3").stdout, "");
    run(&["verify", &file]).prints("puzzles without one: 0 of 3");
}

#[test]
fn duplicates_are_found_within_and_across_files() {
    let (mirrored, upright) = ("7#|#.-$-@#|7#\n", "3#|#-#|#@#|#$#|#-#|#.#|3#\n");
    let first =
        saved("first.xsb", sok(&[("a", CORRIDOR, &[]), ("b", ROOM, &[]), ("c", mirrored, &[])]));
    run(&["duplicates", &first])
        .exits(1)
        .prints("puzzle 1 (a) = puzzle 3 (c)\nlevels that repeat an earlier one: 1 of 3\n");

    let set = run_on(upright, &["duplicates", &first, "-", "--json"]).exits(1).row();
    assert_eq!(
        set["levels"][2],
        json!({"index": 4, "name": null, "input": "standard input", "position": 1})
    );
    run_on(ROOM, &["duplicates", "-"]).exits(0).prints("0 of 1");
    run_on(BROKEN, &["duplicates", "-"]).exits(2).complains("there is no player");
}
