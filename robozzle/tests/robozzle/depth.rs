//! The call depth at which the site's clients stop.

use statewise_robozzle::{Limits, Program, Puzzle, Rules, Run, Solver, Status, winning_run};

/// Langton's ant, which makes five calls for each move. The last call is left open.
const ANT: &str = "bRgLbrgbrg_F_2|_3|_4|_5|??";

/// The ant gets to column 6 of row 2 with move 200, and to column 4 with move 208.
fn field(column: usize) -> Puzzle {
    let mut rows = vec!["b".repeat(16); 12];
    rows[2].replace_range(column..=column, "B");
    format!("robot: 6 8 east\nslots: 7 1 1 1 1\npaint: red green blue\n{}", rows.join("\n"))
        .parse()
        .unwrap()
}

fn depth(puzzle: &Puzzle, program: &Program) -> usize {
    winning_run(puzzle, program, Rules::new()).unwrap().deepest()
}

#[test]
fn the_solver_keeps_within_it() {
    let (near, far, whole) = (field(6), field(4), ANT.replace("??", "_1").parse().unwrap());
    assert_eq!([&near, &far].map(|puzzle| depth(puzzle, &whole)), [996, 1036]);

    let finish = |puzzle| Solver::new().finish(puzzle, &ANT.parse().unwrap()).unwrap();
    assert_eq!(finish(&near).solution, Some(whole));
    assert_eq!(finish(&far).status, Status::Unsolvable);

    let solver = Solver::new().limits(Limits::new().nodes(200_000));
    let found = solver.solve_near(&far, &whole).unwrap().solution.unwrap();
    assert!(depth(&far, &found) <= Run::PORTABLE_DEPTH);
}
