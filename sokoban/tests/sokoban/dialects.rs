//! Other programs' characters and layouts.

use statewise_sokoban::{Document, Puzzle, Solver, read_collection, verify};

use crate::reading::{check_error, check_labels};

/// It has every kind of square but the player on bare floor.
const USUAL: &str = "######\n#+$  #\n# * ##\n#####\n";

fn boards(text: &str) -> Vec<String> {
    let entries = read_collection(text).unwrap();
    entries.into_iter().map(|entry| entry.puzzle.unwrap().to_string()).collect()
}

#[test]
fn a_separator_line_is_no_part_of_a_title() {
    for ruler in ["~", "~~~~", "=====", "-----", "* * *", "——"] {
        check_labels(&format!("1\n%{ruler}\n2\n%{ruler}\n3\n%{ruler}\n"), &["1/", "2/", "3/"]);
        check_labels(&format!("{ruler}\nHall\n%\n{ruler}\nYard\n\n%"), &["Hall/", "Yard/"]);
    }
}

#[test]
fn a_name_in_quotes_joins_the_number_above_it() {
    check_labels("; 1\n\n%\n; 2\n'Back room'\n\n%\n; 3\n\n%", &["1/", "2 'Back room'/", "3/"]);
    check_labels("Level 1\n\"Attic\"\n%\n'Cellar'\n%", &["Level 1 \"Attic\"/", "'Cellar'/"]);
}

#[test]
fn each_board_is_read_by_its_own_legend() {
    let ampersand = "######\n#%B  #\n# X ##\n#####\n";
    let first_pc_game = "XXXXXX\nX+*  X\nX & XX\nXXXXX\n";
    let x_walls = USUAL.replace('#', "X");
    assert_eq!(boards(&[ampersand, USUAL, first_pc_game, &x_walls].join("\n")), [USUAL; 4]);
    assert_eq!(boards("#####\n#&B.#\n#####\n\nXXXXX\nX@*.X\nXXXXX"), ["#####\n#@$.#\n#####\n"; 2]);
    check_error(
        "######\n#&Bq.#\n######",
        "line 2, column 4: 'q' is not one of # @ + $ * . or a space",
    );
}

#[test]
fn a_broken_board_in_another_legend_keeps_its_place() {
    let split = "this line splits a board in two";
    for (board, cause) in [
        ("######\n\n#&B.X#\n######", split),
        ("######\n#&B.X#\n\n######", split),
        ("XXXXX\n\nX@*.X\nXXXXX", split),
        ("#######\n#&Bqq.#\n#######", "'q' is not one of"),
        ("#####\n#&B #\n#####", "goal"),
    ] {
        let entries = read_collection(format!("# Set one\n\n{board}\n\n{USUAL}")).unwrap();
        let [broken, whole] = &entries[..] else { panic!("{board} gives {entries:?}") };
        assert!(broken.puzzle.as_ref().unwrap_err().to_string().contains(cause), "{broken:?}");
        assert_eq!(whole.puzzle.as_ref().unwrap().to_string(), USUAL);
    }
}

#[test]
fn a_file_in_another_legend_keeps_it_when_it_gains_a_solution() {
    let text = "; Hall\n#####\n#&B.#\n#####\n";
    let mut file = Document::read(text).unwrap();
    assert!(file.add_solution(0, &"R".parse().unwrap()));
    assert!(file.to_bytes().starts_with(text.as_bytes()));
    assert_eq!(read_collection(file.to_bytes()).unwrap()[0].solutions.len(), 1);
}

#[test]
fn a_library_of_sokosolve_is_read() {
    let library = "<?xml version='1.0'?><SokobanLibrary><Description><Name>Set</Name></Description><Puzzles>
        <Puzzle><PuzzleDescription><Name>Q &amp; A</Name><Author><Name>Ann</Name></Author></PuzzleDescription>
        <Maps><Map><Row>######</Row><Row>#*X..#</Row><Row>#.$.##</Row><Row>#####~</Row></Map></Maps></Puzzle>
        <Puzzle><Maps><Map><Row>#####</Row><Row>#PXO#</Row><Row>#####</Row></Map></Maps></Puzzle>
        </Puzzles></SokobanLibrary>";
    assert_eq!(boards(library), [&format!("{USUAL}Title: Q & A\n"), "#####\n#@$.#\n#####\n"]);
}

#[test]
fn a_player_may_start_in_a_gap_of_the_outer_wall() {
    for board in [
        "#####\n#.$ #\n#   #\n###@#",
        "#@###\n#   #\n# $.#\n#####",
        "#####\n@ $.#\n#####",
        "#####\n#.$ @\n#####",
        "#######\n#.$   #\n###@# #\n    ###",
    ] {
        let puzzle: Puzzle = board.parse().unwrap();
        let solution = Solver::new().solve(&puzzle).solution.unwrap();
        assert_eq!(verify(&puzzle, &solution).unwrap().pushes(), 1, "{board}");
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
    let open = "the wall is open: the player can walk out here";
    for board in ["#####\n#.$ #\n#   #\n# #@#", "#####\n#.$ #\n#   #\n## @#"] {
        assert!(board.parse::<Puzzle>().unwrap_err().to_string().ends_with(open), "{board}");
    }
}
