//! The solver against a naive breadth-first search that plays by `Puzzle::play`.

mod optima;
mod printed;

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use statewise_ricochet::{
    Algorithm, Board, Cell, Colour, Direction, Limits, Mirror, Move, Puzzle, Rules, Slant, Solver,
    Status, Stop, Target, read_collection,
};

use crate::successors;

/// What a robot has done: its last direction, and the axes it has used.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Past {
    last: Option<Direction>,
    axes: [bool; 2],
}

/// The fewest moves, or `Err` if more than `most` positions are needed.
fn naive(
    puzzle: &Puzzle,
    must_ricochet: bool,
    no_rebound: bool,
    most: usize,
) -> Result<Option<usize>, ()> {
    let mut seen = HashSet::new();
    let mut layer = vec![(puzzle.clone(), [Past::default(); 5])];
    let mut depth = 0;
    while !layer.is_empty() {
        let mut next = Vec::new();
        for (position, pasts) in &layer {
            let has_turned = |robot| !must_ricochet || pasts[robot as usize].axes == [true; 2];
            if position.finisher().is_some_and(has_turned) {
                return Ok(Some(depth));
            }
            for (Move { robot, direction }, position) in successors(position) {
                let mut pasts = *pasts;
                let past = &mut pasts[robot as usize];
                if past.last == Some(direction.opposite()) {
                    continue;
                }
                past.last = no_rebound.then_some(direction);
                past.axes[direction as usize % 2] = must_ricochet;
                if seen.insert((Colour::ALL.map(|robot| position.robot(robot)), pasts)) {
                    next.push((position, pasts));
                }
            }
            if seen.len() > most {
                return Err(());
            }
        }
        (layer, depth) = (next, depth + 1);
    }
    Ok(None)
}

prop_compose! {
    fn walled_board()(
        (width, height) in prop_oneof![8 => (1..7_u8, 1..7_u8), 1 => (Just(16), 1..4_u8), 1 => (1..4_u8, Just(16))],
        walls in vec((any::<Index>(), select(&Direction::ALL[..])), 16),
        wall_count: Index,
    ) -> Board {
        let mut board = Board::new(width, height).unwrap();
        let cells: Vec<Cell> = board.cells().collect();
        for (place, side) in &walls[..wall_count.index(cells.len() / 3 + 1)] {
            board.add_wall(*place.get(&cells), *side).unwrap();
        }
        board
    }
}

fn puzzles() -> impl Strategy<Value = Puzzle> {
    let shuffled =
        |board: Board| (Just(board.cells().collect::<Vec<_>>()).prop_shuffle(), Just(board));
    let mirror = (select(&[Slant::Slash, Slant::Backslash][..]), select(&Colour::ALL[..]));
    let mirrors = prop_oneof![Just(Vec::new()), vec(mirror, 1..7)];
    let robots = (Just(Colour::ALL).prop_shuffle(), 1..=5_usize);
    let target = (any::<Index>(), prop::bool::weighted(0.3));
    let parts = (walled_board().prop_flat_map(shuffled), mirrors, robots, target);
    parts.prop_filter_map("a valid position", |parts| {
        let ((cells, mut board), mirrors, (colours, robots), (place, is_wild)) = parts;
        for (&cell, (slant, colour)) in cells.iter().skip(robots).zip(mirrors) {
            board.add_mirror(cell, Mirror { slant, colour }).ok()?;
        }
        let target = Target { cell: *place.get(&cells), colour: (!is_wild).then_some(colours[0]) };
        Puzzle::new(board, colours.into_iter().take(robots).zip(cells), target).ok()
    })
}

proptest! {
    #![proptest_config(crate::seeded(600, 1))]

    #[test]
    fn lengths_equal_a_naive_search(puzzle in puzzles()) {
        for (must_ricochet, no_rebound) in [(false, false), (true, false), (false, true), (true, true)] {
            let Ok(fewest) = naive(&puzzle, must_ricochet, no_rebound, 6000) else { continue };
            let rules = Rules::new().must_ricochet(must_ricochet).no_rebound(no_rebound);
            for algorithm in [Algorithm::AStar, Algorithm::Bfs, Algorithm::IdaStar, Algorithm::Beam] {
                // Proving that there is no solution takes IDA* an iteration for each depth.
                let limits = Limits::new().nodes(200_000);
                let outcome = Solver::new().rules(rules).algorithm(algorithm).limits(limits).solve(&puzzle);
                let length = outcome.solution.as_ref().map(statewise_ricochet::Solution::len);
                let context = format!("{algorithm:?}, {rules:?}\n{puzzle}");
                match outcome.status {
                    Status::Optimal | Status::Unsolvable => prop_assert_eq!(length, fewest, "{}", context),
                    Status::Solved => prop_assert!(algorithm == Algorithm::Beam && length >= fewest, "{}", context),
                    Status::Stopped(_) => prop_assert!(algorithm == Algorithm::IdaStar && fewest.is_none(), "{}", context),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300, 2))]

    /// Every part of a shortest solution is the shortest way on, but only if the rules remember the moves before it.
    #[test]
    fn the_rest_of_a_shortest_solution_is_found_again(puzzle in puzzles(), must_ricochet: bool, no_rebound: bool) {
        let rules = Rules::new().must_ricochet(must_ricochet).no_rebound(no_rebound);
        let solver = Solver::new().rules(rules);
        let whole = solver.solve(&puzzle).solution.unwrap_or_default();
        for made in 1..=whole.len() {
            let rest = solver.solve_from(&puzzle, &whole.steps()[..made].to_vec().into()).unwrap();
            prop_assert_eq!(rest.solution.map(|rest| made + rest.len()), Some(whole.len()), "{:?}\n{}", rules, puzzle);
        }
    }
}

fn hard() -> Puzzle {
    include_str!("../../../samples/hard.txt").parse().unwrap()
}

#[test]
fn the_samples_have_their_known_lengths() {
    let entries = read_collection(include_bytes!("../../../samples/collection.txt")).unwrap();
    let puzzles = entries.into_iter().map(|entry| entry.puzzle.unwrap()).chain([hard()]);
    let lengths: Vec<_> =
        puzzles.map(|puzzle| Solver::new().solve(&puzzle).solution.unwrap().len()).collect();
    assert_eq!(lengths, [9, 6, 7, 8, 4, 20]);
}

#[cfg(feature = "threads")]
#[test]
fn threads_find_the_same_length() {
    let outcome = Solver::new().threads(3).solve(&hard());
    assert_eq!((outcome.status, outcome.solution.unwrap().len()), (Status::Optimal, 20));
}

#[test]
fn a_stopped_search_gives_its_reason_and_a_true_bound() {
    for (limits, stop) in
        [(Limits::new().nodes(20_000), Stop::Nodes), (Limits::new().memory(1 << 20), Stop::Memory)]
    {
        let outcome = Solver::new().limits(limits).solve(&hard());
        assert_eq!((outcome.status, outcome.solution), (Status::Stopped(stop), None));
        assert!((9..=20).contains(&outcome.lower_bound.unwrap()));
    }
}

#[test]
fn a_stopped_solve_goes_on_where_it_left_off() {
    let puzzle: Puzzle = "0361+52+2A21631CAF+D6".parse().unwrap();
    let easy = read_collection(include_bytes!("../../../samples/collection.txt")).unwrap();
    let easy = easy[1].puzzle.as_ref().unwrap();
    for (algorithm, puzzle) in [
        (Algorithm::AStar, &hard()),
        (Algorithm::IdaStar, &puzzle),
        (Algorithm::Beam, &puzzle),
        (Algorithm::Bfs, easy),
    ] {
        let whole = Solver::new().algorithm(algorithm).solve(puzzle);
        let slice = whole.stats.nodes / 5;
        let solver = Solver::new().algorithm(algorithm).limits(Limits::new().nodes(slice));
        let mut outcome = solver.solve(puzzle);
        let mut calls = 1;
        while outcome.status == Status::Stopped(Stop::Nodes) && calls < 10 {
            outcome = solver.solve(puzzle);
            calls += 1;
        }
        assert!(calls > 2 && outcome.stats.nodes > 2 * slice, "{algorithm:?}");
        assert_eq!(outcome.status, whole.status, "{algorithm:?}");
        assert_eq!(outcome.solution.unwrap().len(), whole.solution.unwrap().len());
    }
}

#[test]
fn only_the_same_task_is_resumed() {
    let other: Puzzle = "0361+52+2A21631CAF+D6".parse().unwrap();
    let nodes = |solver: &Solver, puzzle: &Puzzle| solver.solve(puzzle).stats.nodes;
    let solver = Solver::new().limits(Limits::new().nodes(100));
    assert_eq!(nodes(&solver, &hard()), 100);
    let solver = solver.limits(Limits::new().nodes(50));
    assert_eq!(nodes(&solver, &hard()), 150);
    assert_eq!(nodes(&solver.clone(), &hard()), 50);
    assert_eq!(nodes(&solver, &other), 50);
    assert_eq!(nodes(&solver.rules(Rules::new().must_ricochet(true)), &other), 50);
}
