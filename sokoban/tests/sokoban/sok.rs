//! What the .sok specification says of titles, rows and games.

use statewise_sokoban::{Puzzle, read_collection, verify};

use crate::reading::{check_labels, read, spell};

/// Solved by `rRR`.
const HALL: &str = "#######\n#@ $ .#\n#######\n";

#[test]
fn keys_under_a_game_belong_to_the_game() {
    let game = "Solution\nR\nTitle: Quickest\nAuthor: Bo\n";
    check_labels(&format!("A\n\n%Author: Ann\n\n{game}\nB\n\n%\n{game}"), &["A/Ann", "B/"]);
    check_labels(&format!("%Title: A\nAuthor: Ann\n\n{game}\n%"), &["A/Ann", "/"]);
    check_labels("%Solution: R\nTitle: A\n\n%Solution: R\nTitle: B\n", &["A/", "B/"]);
}

#[test]
fn notes_between_boards_are_no_title() {
    check_labels("A\n\n%A warm-up,\nmade on a train.\n\n%", &["A/", "/"]);
    check_labels("A\n\n%Author: Ann\nMade on a train.\n\n%", &["A/Ann", "/"]);
    check_labels("A\n\n%\nSolution\nR\nFound by hand.\n\n%", &["A/", "/"]);
    check_labels("A\n\n%Author: Ann\nMade on a train.\n\nB\n\n%", &["A/Ann", "B/"]);
}

#[test]
fn a_written_label_is_never_the_only_line_between_two_boards() {
    for labels in ["Title: A\n", "Author: Ann\n"] {
        let first = read(&format!("%{labels}")).remove(0).puzzle.unwrap();
        let written = first.to_xsb();
        assert_eq!(written.lines().filter(|line| line.contains(':')).count(), 2, "{written}");
        let both = read(&(written + HALL));
        assert_eq!((both[0].puzzle.as_ref(), &both[1].title), (Ok(&first), &None));
    }
}

#[test]
fn a_row_may_be_bounded_by_boxes_on_goals() {
    let puzzle: Puzzle = "B   B\n#####\n#pb.#\n#####\nB   B".parse().unwrap();
    assert_eq!((puzzle.height(), puzzle.boxes().count()), (5, 5));
}

#[test]
fn titles_may_look_like_rows_or_keys() {
    for title in ["#2b", "#1.", "#12", "B", "Time: the first", "Date: a blind one"] {
        let expected = format!("{title}/");
        check_labels(&format!("{title}\n%\n{title}\n%\n{title}\n\n%"), &[expected.as_str(); 3]);
    }
    check_labels("%Time: 00:01:02\n\n%", &["/", "/"]);
}

#[test]
fn a_solution_may_be_wrapped_marked_grouped_or_reversed() {
    let puzzle: Puzzle = HALL.parse().unwrap();
    for game in [
        "r\nR\nR",
        "rR*R",
        "rR\n*\nR",
        "r2(R)",
        "r2\n(R\n)",
        "2(rl)r2R",
        "[rrr]LL",
        "[3r]\n2Ll",
        "[]rrrLL",
    ] {
        let entry = read_collection(format!("{HALL}\nSolution\n{game}\n")).unwrap().remove(0);
        let [Ok(solution)] = &entry.solutions[..] else { panic!("{game}: {entry:?}") };
        assert_eq!(verify(&puzzle, solution).unwrap().pushes(), 2, "{game}");
        assert_eq!(puzzle.read_solution(game).as_ref(), Ok(solution), "{game}");
    }
}

#[test]
fn a_wrong_game_in_reverse_is_named() {
    for (game, fault) in [
        ("[rrr]L", "leaves a box at (4, 1), where none starts"),
        ("[rrrr]L", "the jump ends at (5, 1), which is not free floor"),
        ("[rr]L", "no box at (4, 1)"),
        ("[rrr]L[l]", "a jump comes after a pull"),
        ("[rrr]u", "is blocked that way"),
    ] {
        let entry = read_collection(format!("{HALL}\nSolution\n{game}\n")).unwrap().remove(0);
        assert!(spell(&entry.solutions)[0].contains(fault), "{game}: {entry:?}");
    }
}
