//! `verify`, of a given solution and of those in a file.

use super::{BROKEN, CORRIDOR, ROOM, run_on, sok};

#[test]
fn a_given_solution_is_for_one_level() {
    let input = sok(&[("a", CORRIDOR, &[]), ("b", ROOM, &["u"])]);
    let verify = |only| run_on(&input, &["verify", "-", "--solution", "R", "--only", only]);
    verify("2").exits(0);
    verify("1-2").refuses("choose one with --only");
}

#[test]
fn every_solution_in_a_file_is_checked() {
    let input = sok(&[("a", CORRIDOR, &["rRu", "rRR"]), ("b", ROOM, &[]), ("c", ROOM, &["R"])]);
    run_on(&input, &["verify", "-"])
        .exits(1)
        .prints("puzzle 1 (a), solution 1: not solved: step 3 (u)")
        .prints("puzzle 1 (a), solution 2: solved in 2 pushes, 3 moves\n")
        .prints("puzzle 3 (c), solution 1: solved in 1 push, 1 move\n")
        .prints("correct solutions: 2 of 3; puzzles without one: 1 of 3\n  without one: 2\n");
    run_on(&input, &["verify", "-", "--only", "2-3"]).exits(0);
    run_on(&input, &["verify", "-", "--only", "2"]).refuses("no solution for that selection");
}

#[test]
fn a_file_without_solutions_is_an_error() {
    run_on(CORRIDOR, &["verify", "-"]).refuses("holds no solution; puzzles without one: 1 of 1");
}

#[test]
fn a_level_whose_solutions_are_all_wrong_has_none() {
    let input =
        sok(&[("a", ROOM, &[]), ("b", ROOM, &["u"]), ("c", ROOM, &["R"]), ("d", ROOM, &[])]);
    run_on(input, &["verify", "-"]).exits(1).prints("without one: 3 of 4\n  without one: 1-2,4\n");
}

#[test]
fn a_solution_in_reverse_is_checked_and_shortened() {
    run_on(CORRIDOR, &["verify", "-", "--solution", "[rrr]LL"])
        .exits(0)
        .prints("2 pushes, 3 moves");
    run_on(CORRIDOR, &["verify", "-", "--solution", "[rrr]L"]).exits(1).prints("where none starts");
    run_on(CORRIDOR, &["optimize", "-", "--solution", "[rrr]LL"]).exits(0).prints("rRR");
}

#[test]
fn what_cannot_be_read_does_not_stop_the_rest() {
    run_on(sok(&[("a", BROKEN, &["R"]), ("b", ROOM, &["udud?R", "R"])]), &["verify", "-"])
        .exits(2)
        .complains("puzzle 1 (a): ")
        .complains("puzzle 2 (b), solution 1: ")
        .prints("puzzle 2 (b), solution 2: solved");
}
