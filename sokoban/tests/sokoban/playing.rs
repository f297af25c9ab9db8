//! Stepping, pushing, undoing and verifying.

use statewise_sokoban::{Cell, Direction, Position, Push, Puzzle, Solution, verify};

fn puzzle() -> Puzzle {
    "######\n#    #\n#@$ .#\n#    #\n######\n".parse().unwrap()
}

#[track_caller]
fn check(steps: &str, expected: &str) {
    let verdict = steps.parse().and_then(|solution| verify(&puzzle(), &solution));
    assert_eq!(verdict.map_or_else(|e| e.to_string(), |s| s.to_string()), expected);
}

#[test]
fn verifying_marks_pushes() {
    check("rr", "RR");
    check("2(u d)\n2R", "ududRR");
    check("99999999999999999999()RR", "RR");
}

#[test]
fn the_first_bad_step_is_named() {
    check("uu", "step 2 (u): the player at (1, 1) walks into a wall");
    check("RRR", "step 3 (R): the box at (4, 2) is blocked that way");
    check("Rr", "step 2 (r): this step pushes a box, but is not a capital");
    check("U", "step 1 (U): this step is a capital, but pushes nothing");
    check("R", "the level is not solved: the box at (3, 2) ends off the goals (1 in all)");
    check("2Rx", "step 3: 'x' is not a step: write l, u, r or d, in capitals for a push");
    check("R2", "a run length is zero, or has nothing after it to repeat");
    check("2(R", "the brackets do not match");
    check(&"(".repeat(65), "the brackets are nested more than 64 deep");
    check("9999(9999(ud))", "the solution has more than 10000000 steps");
}

#[test]
fn a_level_that_starts_solved_has_the_empty_solution() {
    let puzzle = "4#|#@*#|4#".parse().unwrap();
    assert_eq!(verify(&puzzle, &Solution::default()), Ok(Solution::default()));
}

#[test]
fn a_push_walks_by_a_shortest_way() {
    let mut position = Position::new(&puzzle());
    assert_eq!(position.legal_pushes().len(), 4);
    position.push(Push { cell: Cell::new(2, 2), direction: Direction::Left }).unwrap();
    assert_eq!(position.history().to_string(), "urrdL");
    assert_eq!(position.to_string(), "######\n#    #\n#$@ .#\n#    #\n######\n");
}

#[test]
fn a_refusal_changes_nothing() {
    let mut position = Position::new(&puzzle());
    position.play(&"RR".parse().unwrap()).unwrap();
    let before = (position.to_puzzle(), position.history());
    assert_eq!(position.play(&"urDD".parse().unwrap()).unwrap_err().step(), Some(4));
    for (x, expected) in
        [(4, "the player cannot walk to (5, 2)"), (999, "there is no box at (999, 2)")]
    {
        let push = Push { cell: Cell::new(x, 2), direction: Direction::Left };
        assert_eq!(position.push(push).unwrap_err().to_string(), expected);
    }
    assert_eq!((position.to_puzzle(), position.history()), before);
}
