//! Generated levels, and reviews of them, against a blind search.

use std::collections::HashSet;

use statewise_sokoban::{Cell, Difficulty, Generator, Puzzle, Solver, Stop, verify};

use crate::solving::blind;

fn rows(puzzle: &Puzzle) -> Vec<Vec<char>> {
    puzzle.to_string().lines().map(|row| row.chars().collect()).collect()
}

/// The board turned and mirrored in all eight ways, without the player.
fn images(puzzle: &Puzzle) -> HashSet<Vec<Vec<char>>> {
    let bare = |row: Vec<char>| {
        row.into_iter()
            .map(|it| match it {
                '@' => ' ',
                '+' => '.',
                it => it,
            })
            .collect()
    };
    let mut board: Vec<Vec<char>> = rows(puzzle).into_iter().map(bare).collect();
    let image = |step: u8| {
        match step % 2 {
            0 => board.reverse(),
            _ => {
                board =
                    (0..board[0].len()).map(|x| board.iter().map(|row| row[x]).collect()).collect()
            }
        }
        board.clone()
    };
    (0..8).map(image).collect()
}

#[test]
fn a_thousand_levels_are_distinct_solvable_and_as_asked() {
    let (mut generator, mut seen) = (Generator::new(7, 6, 2).unwrap(), HashSet::new());
    for number in 0..1000 {
        let level = generator.generate().unwrap();
        let puzzle = &level.puzzle;
        assert_eq!((puzzle.width(), puzzle.height(), puzzle.boxes().count()), (7, 6, 2));
        assert!(verify(puzzle, &level.solution).unwrap().pushes() > 0);
        assert!(number % 20 > 0 || blind(puzzle, false) == Some(level.solution.pushes()));
        assert!(images(puzzle).into_iter().all(|image| seen.insert(image)), "\n{puzzle}");
    }
}

#[test]
fn a_seed_repeats_and_a_grade_is_kept_to() {
    let first = |seed, grade| {
        Generator::new(9, 8, 4).unwrap().seed(seed).difficulty(grade).generate().unwrap()
    };
    assert_eq!(first(1, None), first(1, None));
    assert_ne!(first(1, None), first(2, None));
    for (grade, efforts) in [(Difficulty::Easy, 0..100), (Difficulty::Medium, 100..1000)] {
        assert!(efforts.contains(&first(1, Some(grade)).effort));
    }
}

#[test]
fn the_largest_size_works_and_what_cannot_be_made_is_refused() {
    let level = Generator::new(28, 28, 12).unwrap().generate().unwrap();
    assert!(verify(&level.puzzle, &level.solution).is_ok());
    let refusal = |width, boxes| Generator::new(width, 6, boxes).unwrap_err().to_string();
    assert!([refusal(4, 1), refusal(29, 1)].iter().all(|it| it.contains("5 to 28")));
    assert!([refusal(6, 0), refusal(6, 5)].iter().all(|it| it.contains("1 to 4 boxes")));
    let mut hopeless = Generator::new(5, 5, 1).unwrap().difficulty(Some(Difficulty::Expert));
    assert_eq!(hopeless.generate(), Err(Stop::Exhausted));
}

/// The fewest pushes with `symbol` on all the `cells`, if that is a level with a solution.
fn pushes_with(puzzle: &Puzzle, cells: &[Cell], symbol: char) -> Option<usize> {
    let mut rows = rows(puzzle);
    for cell in cells {
        rows[usize::from(cell.y())][usize::from(cell.x())] = symbol;
    }
    let text: Vec<String> = rows.iter().map(String::from_iter).collect();
    blind(&text.join("\n").parse().ok()?, false)
}

#[test]
fn what_a_review_lists_can_go_and_no_more_floor() {
    let mut generator = Generator::new(7, 7, 2).unwrap();
    for puzzle in (0..25).map(|_| generator.generate().unwrap().puzzle) {
        let (review, fewest) =
            (Solver::new().review(&puzzle).solution.unwrap(), blind(&puzzle, false));
        assert_eq!((Some(review.pushes), &review.undecided[..]), (fewest, &[][..]));
        let touches_floor = |it: &&Cell| {
            (0..9).any(|n| {
                puzzle.is_floor(Cell::new(
                    (it.x() + n % 3).wrapping_sub(1),
                    (it.y() + n / 3).wrapping_sub(1),
                ))
            })
        };
        let inner: Vec<_> = review.walls.iter().filter(touches_floor).copied().collect();
        assert_eq!(
            [pushes_with(&puzzle, &review.floor, '#'), pushes_with(&puzzle, &inner, ' ')],
            [fewest; 2]
        );
        for cell in (1..6).flat_map(|y| (1..6).map(move |x| Cell::new(x, y))) {
            let is_empty = rows(&puzzle)[usize::from(cell.y())][usize::from(cell.x())] == ' ';
            if is_empty && !review.floor.contains(&cell) {
                assert_ne!(
                    pushes_with(&puzzle, &[&review.floor[..], &[cell]].concat(), '#'),
                    fewest
                );
            }
        }
    }
}

#[test]
fn idle_boxes_are_told_from_those_that_meet_no_other_and_from_those_that_do() {
    let review = |level: &str| Solver::new().review(&level.parse().unwrap()).solution.unwrap();
    let apart = review("7#|#@$-.*#|#-$-.-#|7#");
    assert_eq!(
        (apart.idle_boxes, apart.independent_boxes),
        (vec![Cell::new(5, 1)], vec![Cell::new(2, 1), Cell::new(2, 2)])
    );
    let entangled = review("8#|#------#|#------#|#@$$..-#|#------#|8#");
    assert_eq!((entangled.pushes, entangled.independent_boxes), (6, vec![]));
}

#[test]
fn a_shape_is_the_same_in_all_eight_orientations_and_tells_other_levels_apart() {
    let mut rows: Vec<Vec<char>> =
        ["######", "#@$ .#", "#  ###", "######"].map(|row| row.chars().collect()).into();
    let shape = |rows: &[Vec<char>]| {
        let text: Vec<_> = rows.iter().map(String::from_iter).collect();
        text.join("\n").parse::<Puzzle>().unwrap().shape()
    };
    let first = shape(&rows);
    for turn in 0..8 {
        rows = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect();
        if turn == 4 {
            rows.reverse();
        }
        assert_eq!(shape(&rows), first);
    }
    let of = |text: &str| text.parse::<Puzzle>().unwrap().shape();
    assert_eq!(of("6#|#-$-.#|#-@3#|4#"), first);
    for other in ["6#|#-$@.#|#--3#|6#", "6#|#@-$.#|#--3#|6#", "6#|#@$-.#|#-4#|6#"] {
        assert_ne!(of(other), first, "{other}");
    }
}
