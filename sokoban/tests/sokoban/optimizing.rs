//! The optimiser on solutions that are padded at random, against the solver's optima.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};
use statewise_sokoban::{
    Algorithm, Cancel, Cell, Direction, Limits, Objective, Optimizer, Outcome, Position, Push,
    Puzzle, Solution, Solver, Status, Stop, read_collection, verify,
};

fn samples() -> impl Iterator<Item = Puzzle> {
    let entries = read_collection(include_bytes!("../../samples/collection.xsb")).unwrap();
    entries.into_iter().map(|entry| entry.puzzle.unwrap())
}

/// A solution that begins with pushes drawn at random from those that do not lose.
fn padded(puzzle: &Puzzle, tries: usize, seed: u8) -> Solution {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let (mut position, solver) = (Position::new(puzzle), Solver::new().algorithm(Algorithm::AStar));
    for _ in 0..tries {
        let (pushes, mut next) = (position.legal_pushes(), position.clone());
        let Some(index) = (random.next_u32() as usize).checked_rem(pushes.len()) else { break };
        next.push(pushes[index]).unwrap();
        if solver.solve_from(&next).solution.is_some() {
            position = next;
        }
    }
    position.play(&solver.solve_from(&position).solution.unwrap()).unwrap();
    position.history()
}

/// Rows of `across` bays, each with a box beside its goal, and a solution that pushes every box
/// a square too far and then back.
fn bays(across: usize, down: usize) -> (Puzzle, Solution) {
    const WIDTH: usize = 5;
    let (wall, aisle) = ("#".repeat(WIDTH * across + 3), " ".repeat(WIDTH * across));
    let rows = format!("# {}#\n# {aisle}#\n", " $.  ".repeat(across)).repeat(down);
    let puzzle: Puzzle = format!("{wall}\n#@{aisle}#\n{rows}{wall}").parse().unwrap();
    let mut position = Position::new(&puzzle);
    for cell in puzzle.boxes() {
        for (offset, direction) in
            [(0, Direction::Right), (1, Direction::Right), (2, Direction::Left)]
        {
            let cell = Cell::new(cell.x() + offset, cell.y());
            position.push(Push { cell, direction }).unwrap();
        }
    }
    (puzzle, position.history())
}

fn lengths(solution: &Solution, objective: Objective) -> (usize, usize) {
    let (pushes, moves) = (solution.pushes(), solution.moves());
    if objective == Objective::Pushes { (pushes, moves) } else { (moves, pushes) }
}

/// Optimises, and checks what holds of every outcome.
#[track_caller]
fn check(
    optimizer: Optimizer,
    objective: Objective,
    (puzzle, given): &(Puzzle, Solution),
) -> (Outcome<Solution>, usize) {
    let outcome = optimizer.objective(objective).optimize(puzzle, given).unwrap();
    let solution = outcome.solution.as_ref().unwrap();
    let (length, _) = lengths(solution, objective);
    assert_eq!(verify(puzzle, solution).as_ref(), Ok(solution));
    assert!(lengths(solution, objective) <= lengths(given, objective));
    assert!(outcome.lower_bound <= Some(length));
    (outcome, length)
}

fn within(limits: Limits) -> Optimizer {
    Optimizer::new().limits(limits)
}

#[test]
fn padded_solutions_of_small_levels_become_optimal() {
    for (puzzle, seed) in samples().flat_map(|puzzle| [(puzzle.clone(), 1), (puzzle, 2)]) {
        let case = (puzzle.clone(), padded(&puzzle, 30, seed));
        for objective in [Objective::Pushes, Objective::Moves] {
            let best = Solver::new()
                .algorithm(Algorithm::AStar)
                .objective(objective)
                .solve(&puzzle)
                .solution
                .unwrap();
            let (outcome, length) = check(Optimizer::new(), objective, &case);
            assert_eq!(length, lengths(&best, objective).0, "{objective:?}\n{puzzle}");
            assert!(lengths(&outcome.solution.unwrap(), objective) <= lengths(&best, objective));
            assert_eq!(outcome.status, Status::Optimal, "{objective:?}\n{puzzle}");
        }
    }
}

#[test]
fn it_stops_at_the_lower_bound_with_more_boxes_than_it_can_free() {
    let (outcome, pushes) = check(Optimizer::new(), Objective::Pushes, &bays(4, 3));
    assert_eq!((outcome.status, outcome.lower_bound, pushes), (Status::Optimal, Some(12), 12));
}

#[test]
fn it_ends_by_itself_without_a_proof() {
    let (outcome, _) = check(Optimizer::new(), Objective::Moves, &bays(3, 3));
    assert_eq!(outcome.status, Status::Solved);
}

#[test]
fn a_node_limit_holds_and_repeats_exactly() {
    let case = bays(6, 6);
    for nodes in [0, 1, 50, 400] {
        let run = || check(within(Limits::new().nodes(nodes)), Objective::Moves, &case).0;
        let (first, second) = (run(), run());
        assert_eq!((first.status, first.stats.nodes), (Status::Stopped(Stop::Nodes), nodes));
        assert_eq!(first.solution, second.solution);
    }
}

#[cfg(feature = "threads")]
#[test]
fn threads_share_the_work_and_the_limits() {
    let case = bays(4, 3);
    assert_eq!(check(Optimizer::new().threads(3), Objective::Pushes, &case).1, 12);
    let (outcome, _) = check(within(Limits::new().nodes(5000)).threads(3), Objective::Moves, &case);
    assert_eq!((outcome.status, outcome.stats.nodes), (Status::Stopped(Stop::Nodes), 5000));
}

#[test]
fn the_largest_levels_keep_to_time_and_memory() {
    let case = bays(25, 62);
    let (started, time) = (Instant::now(), Duration::from_millis(200));
    let (outcome, _) = check(within(Limits::new().time(time)), Objective::Pushes, &case);
    assert_eq!(outcome.status, Status::Stopped(Stop::Time));
    assert!(started.elapsed() < 10 * time);

    let limits = Limits::new().memory(16 << 20).nodes(300);
    let (outcome, pushes) = check(within(limits), Objective::Pushes, &case);
    assert!(outcome.stats.peak_memory <= 16 << 20 && pushes < case.1.pushes());
    let (outcome, _) = check(within(Limits::new().memory(1 << 10)), Objective::Pushes, &case);
    assert_eq!(outcome.status, Status::Stopped(Stop::Memory));
}

#[test]
fn a_cancelled_run_returns_what_it_was_given() {
    let (cancel, case) = (Cancel::new(), bays(2, 2));
    cancel.cancel();
    let (outcome, _) = check(within(Limits::new().cancel(&cancel)), Objective::Pushes, &case);
    assert_eq!(outcome.status, Status::Stopped(Stop::Cancelled));
    assert_eq!(outcome.solution, Some(case.1));
}

#[test]
fn a_level_that_starts_solved_needs_no_step() {
    for lurd in ["", "ud", "RurrdL"] {
        let case = ("7#|#5-#|#@*3-#|7#".parse().unwrap(), lurd.parse().unwrap());
        let (outcome, moves) = check(Optimizer::new(), Objective::Moves, &case);
        assert_eq!((outcome.status, moves), (Status::Optimal, 0));
    }
}

#[test]
fn a_wrong_solution_is_an_error() {
    let puzzle = "6#|#@$-.#|6#".parse().unwrap();
    let error =
        |lurd: &str| Optimizer::new().optimize(&puzzle, &lurd.parse().unwrap()).unwrap_err();
    assert_eq!((error("Ru").step(), error("R").step()), (Some(2), None));
}

#[test]
fn the_solver_shortens_what_it_has_not_proved() {
    let solver = Solver::new().algorithm(Algorithm::AStar).objective(Objective::Moves);
    for puzzle in samples() {
        let outcome = solver.clone().algorithm(Algorithm::Bfs).optimize(true).solve(&puzzle);
        let best = solver.solve(&puzzle).solution.unwrap();
        assert_eq!(
            (outcome.status, outcome.solution.unwrap().moves()),
            (Status::Optimal, best.moves())
        );
    }
}
