//! The solver and the deadlock analysis against a blind search that walks step by step.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use statewise_sokoban::{
    Algorithm, Cell, Direction, Limits, Objective, Optimizer, Position, Puzzle, Solution, Solver,
    Status, Stop, read_collection, verify,
};

fn exact() -> Solver {
    Solver::new().algorithm(Algorithm::AStar)
}

/// The least cost of a solution, where a step costs `walk`, or `push` if it moves a box.
fn blind_cost(puzzle: &Puzzle, walk: usize, push: usize) -> Option<usize> {
    let start = (puzzle.player(), puzzle.boxes().collect::<BTreeSet<Cell>>());
    let (mut queue, mut seen) = (BTreeMap::from([(0, vec![start])]), HashSet::new());
    while let Some((cost, positions)) = queue.pop_first() {
        for (player, boxes) in positions.into_iter().filter(|it| seen.insert(it.clone())) {
            if boxes.iter().all(|&cell| puzzle.is_goal(cell)) {
                return Some(cost);
            }
            for direction in Direction::ALL {
                let Some(next) = puzzle.neighbour(player, direction) else { continue };
                let mut moved = boxes.clone();
                let pushes = moved.remove(&next);
                if !pushes || puzzle.neighbour(next, direction).is_some_and(|it| moved.insert(it)) {
                    let cost = cost + if pushes { push } else { walk };
                    queue.entry(cost).or_default().push((next, moved));
                }
            }
        }
    }
    None
}

/// The fewest pushes and then moves, or if `walking_counts` the fewest moves and then pushes.
fn blind_lengths(puzzle: &Puzzle, walking_counts: bool) -> Option<(usize, usize)> {
    const FIRST: usize = 1 << 16;
    let cost = blind_cost(puzzle, if walking_counts { FIRST } else { 1 }, FIRST + 1)?;
    Some((cost / FIRST, cost % FIRST))
}

pub fn blind(puzzle: &Puzzle, walking_counts: bool) -> Option<usize> {
    blind_cost(puzzle, walking_counts.into(), 1)
}

/// A walled room whose boxes are pulled off their goals, and then sometimes pushed about at random.
/// Some are stretched by a long dead end, so that rows span words.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let directions =
        |most| prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..most);
    let stretch = prop_oneof![12 => Just(0), 1 => Just(25), 1 => Just(45), 1 => Just(58), 1 => Just(90_usize)];
    let room = (3..7_usize, 3..6_usize).prop_flat_map(|(width, height)| {
        (
            Just(width),
            Just((0..width * height).collect::<Vec<_>>()).prop_shuffle(),
            0..=width * height / 4,
            1..5_usize,
        )
    });
    let parts = (room, directions(150), prop_oneof![Just(Vec::new()), directions(25)], stretch);
    parts.prop_map(|((width, cells, walls, boxes), pulls, pushes, stretch)| {
        let stride = width + stretch + 2;
        let index = |cell: &usize| (cell / width + 1) * stride + cell % width + 1;
        let mut map = vec![b'#'; stride * (cells.len() / width + 2)];
        cells[walls..].iter().for_each(|cell| map[index(cell)] = b' ');
        map[stride + width + 1..][..stretch].fill(b' ');
        let goals: Vec<_> = cells[walls..][..boxes].iter().map(index).collect();
        let (mut boxes, mut player) = (goals.clone(), index(&cells[cells.len() - 1]));
        for direction in pulls {
            let offset = [stride.wrapping_neg(), 1, stride, usize::MAX][direction as usize];
            let (ahead, behind) = (player.wrapping_add(offset), player.wrapping_sub(offset));
            if map[ahead] != b'#' && !boxes.contains(&ahead) {
                boxes.iter_mut().filter(|cell| **cell == behind).for_each(|cell| *cell = player);
                player = ahead;
            }
        }
        for cell in goals {
            map[cell] = b'.';
        }
        for cell in boxes {
            map[cell] = if map[cell] == b'.' { b'*' } else { b'$' };
        }
        map[player] = if map[player] == b'.' { b'+' } else { b'@' };
        let rows: Vec<_> = map.chunks(stride).map(String::from_utf8_lossy).collect();
        let mut position = Position::new(&rows.join("\n").parse().unwrap());
        for direction in pushes {
            position.step(direction).ok();
        }
        position.to_puzzle()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn solvability_and_both_optima_equal_a_blind_search(puzzle in puzzles()) {
        let pushes = blind(&puzzle, false);
        let status = if pushes.is_some() { Status::Optimal } else { Status::Unsolvable };
        for algorithm in [Algorithm::AStar, Algorithm::Bfs, Algorithm::Bidirectional] {
            let outcome = Solver::new().algorithm(algorithm).solve(&puzzle);
            let found = outcome.solution.map(|solution| solution.pushes());
            prop_assert_eq!((outcome.status, found), (status, pushes), "{:?}\n{}", algorithm, puzzle);
        }
        for algorithm in [Algorithm::Portfolio, Algorithm::Fess] {
            let outcome = Solver::new().algorithm(algorithm).solve(&puzzle);
            let found = outcome.solution.as_ref().map(Solution::pushes);
            prop_assert_eq!(outcome.status == Status::Unsolvable, pushes.is_none(), "{:?}\n{}", algorithm, puzzle);
            prop_assert!(found >= pushes && outcome.lower_bound <= pushes);
            prop_assert!(!outcome.is_optimal() || found == pushes, "{:?}\n{}", algorithm, puzzle);
        }
        check_both_counts(&puzzle);
        prop_assert!(pushes.is_none() || Position::new(&puzzle).deadlock().is_none(), "\n{}", puzzle);
    }
}

fn check_both_counts(puzzle: &Puzzle) {
    for (objective, walking_counts) in [(Objective::Pushes, false), (Objective::Moves, true)] {
        let (report, least) =
            (exact().objective(objective).report(puzzle), blind_lengths(puzzle, walking_counts));
        let found = report.outcome.solution.map(|it| (it.pushes(), it.moves()));
        let found = found
            .map(|(pushes, moves)| if walking_counts { (moves, pushes) } else { (pushes, moves) });
        assert_eq!((found, report.is_tie_break_optimal), (least, least.is_some()), "\n{puzzle}");
        assert_eq!(report.outcome.status, least.map_or(Status::Unsolvable, |_| Status::Optimal));
    }
}

#[test]
fn symmetric_levels_have_a_blind_searchs_lengths() {
    for level in [
        "7#|##-.-##|#--$--#|#.$@$.#|#--$--#|##-.-##|7#",
        "7#|#-.--##|#--$--#|#-#@#-#|#--$--#|##--.-#|7#",
        "9#|#---#---#|#-$-@-$-#|#--###--#|#---.---#|#---.---#|9#",
        "7#|#--#--#|#-$.$-#|#--.--#|#--*--#|#@----#|7#",
    ] {
        check_both_counts(&level.parse().unwrap());
    }
}

/// Too large for A* alone, with a goal room behind a tunnel.
const WAREHOUSE: &str = "16#|#----#-----#---#|#-$$---$-$---$-#|#--$---$$-##-$-#|#-$--#-$--#--$-#|\
    #----#-----#---#|##-####-####-###|#------@-------#|#--------------#|#######-########|\
    ###---------####|###---------####|###--......-####|###--......-####|16#";

#[test]
fn a_larger_level_is_proved_from_both_sides_and_a_stopped_run_has_both_bounds() {
    let (puzzle, solver) = (WAREHOUSE.parse().unwrap(), exact().break_ties(false));
    let whole = solver.report(&puzzle);
    assert!(whole.outcome.is_optimal() && !whole.is_tie_break_optimal);
    let cut = solver.limits(Limits::new().nodes(whole.outcome.stats.nodes - 500)).solve(&puzzle);
    assert_eq!(cut.status, Status::Stopped(Stop::Nodes));
    let (lower, upper) = (cut.lower_bound, cut.solution.map(|solution| solution.pushes()));
    assert!(
        lower > Some(0) && lower <= whole.outcome.lower_bound && whole.outcome.lower_bound <= upper
    );
}

#[test]
fn the_samples_have_a_blind_searchs_lengths() {
    for entry in read_collection(include_bytes!("../../samples/collection.xsb")).unwrap() {
        let puzzle = entry.puzzle.unwrap();
        assert_eq!(
            exact().solve(&puzzle).solution.map(|solution| solution.pushes()),
            blind(&puzzle, false)
        );
    }
}

/// A room of three boxes, with a dead end that runs right and then down, to make the floor `side` squares each way.
fn room_in_a_corner(side: usize) -> Puzzle {
    let mut rows = vec![vec![b'#'; side + 2]; side + 2];
    for (row, room) in rows[1..].iter_mut().zip([b"@    ", b" $$  ", b" .#$ ", b" . . "]) {
        row[1..6].copy_from_slice(room);
    }
    rows[1][5..=side].fill(b' ');
    rows[1..=side].iter_mut().for_each(|row| row[side] = b' ');
    rows.iter()
        .map(|row| String::from_utf8_lossy(row))
        .collect::<Vec<_>>()
        .join("\n")
        .parse()
        .unwrap()
}

#[test]
fn every_width_of_state_gives_a_blind_searchs_lengths() {
    let small = room_in_a_corner(7);
    let (pushes, moves) = (blind(&small, false).unwrap(), blind(&small, true).unwrap());
    // The largest squares that fit in 2, 4, 6, 12 and 32 words, and one that needs more.
    for puzzle in [10, 15, 18, 26, 44, 45].map(room_in_a_corner) {
        let solve = |solver: Solver| solver.solve(&puzzle).solution.unwrap();
        for algorithm in [Algorithm::AStar, Algorithm::Bfs, Algorithm::Bidirectional] {
            assert_eq!(solve(Solver::new().algorithm(algorithm)).pushes(), pushes, "{puzzle}");
        }
        assert_eq!(solve(exact().objective(Objective::Moves)).moves(), moves, "{puzzle}");
        for algorithm in [Algorithm::Portfolio, Algorithm::Fess] {
            let found = solve(Solver::new().algorithm(algorithm));
            let shortened = Optimizer::new().optimize(&puzzle, &found).unwrap();
            assert_eq!(shortened.solution.unwrap().pushes(), pushes, "{puzzle}");
        }
        assert_eq!(Position::new(&puzzle).deadlock(), None);
    }
}

#[test]
fn a_search_over_pushes_claims_nothing_about_moves() {
    let puzzle = include_str!("../../samples/easy.xsb").parse().unwrap();
    let outcome =
        Solver::new().objective(Objective::Moves).algorithm(Algorithm::Bfs).solve(&puzzle);
    assert_eq!(outcome.status, Status::Solved);
}

/// A hall of 100 by 100 squares with 1,089 boxes, of which `loose` stand beside their goals.
fn hall(loose: usize) -> Puzzle {
    let mut rows = vec![vec![b' '; 100]; 100];
    let places = (0..33).flat_map(|y| (0..33).map(move |x| (3 * x + 1, 3 * y + 1)));
    for (number, (x, y)) in places.enumerate() {
        rows[y][x..x + 2].copy_from_slice(if number < loose { b"$." } else { b" *" });
    }
    rows[99][0] = b'@';
    let (wall, rows) =
        ("#".repeat(102), rows.iter().map(|row| format!("#{}#", String::from_utf8_lossy(row))));
    format!("{wall}\n{}\n{wall}", rows.collect::<Vec<_>>().join("\n")).parse().unwrap()
}

#[test]
fn the_largest_levels_are_searched_within_their_limits() {
    assert_eq!(exact().solve(&hall(2)).solution.unwrap().pushes(), 2);
    let outcome = exact().limits(Limits::new().memory(100 << 20)).solve(&hall(1089));
    assert_eq!((outcome.status, outcome.lower_bound), (Status::Stopped(Stop::Memory), Some(1089)));
    assert!(outcome.stats.nodes > 0 && outcome.stats.peak_memory <= 100 << 20);
    let outcome = exact().limits(Limits::new().memory(1 << 20)).solve(&hall(2));
    assert_eq!(outcome.status, Status::Stopped(Stop::Memory));
}

#[test]
fn thousands_of_boxes_that_never_move_take_no_tables() {
    let block = format!("70(#--70*--#|){}", "#74-#|");
    let puzzle: Puzzle = format!("76#|#@73-#|#-$70-.-#|#74-#|{block}76#").parse().unwrap();
    // A table of distances for each box would take over 50 MB.
    let solver = Solver::new().limits(Limits::new().memory(32 << 20));
    for solver in [solver.clone(), solver.algorithm(Algorithm::AStar)] {
        let outcome = solver.solve(&puzzle);
        assert!(outcome.is_optimal(), "{:?}", outcome.status);
        assert_eq!(verify(&puzzle, &outcome.solution.unwrap()).unwrap().pushes(), 71);
    }
}

#[test]
fn boxes_on_goals_that_have_to_make_way_stay_boxes() {
    // The box on the goal along the wall must go on to the last one. The other 32 are parked.
    let puzzle: Puzzle = "20#|#-16*-#|#-16*-#|#18-#|#@$-*-.12-#|20#".parse().unwrap();
    let solution = Solver::new().solve(&puzzle).solution.unwrap();
    assert!(verify(&puzzle, &solution).is_ok());
}
