//! Drawings and game IDs: what is read, and what each fault is called.

use statewise_ricochet::{Cell, Colour, Error, Puzzle, Target, read_collection};

const SMALL: &str = "\
+-----+
|R|  /|
| +-+ |
|r   G|
+-----+
mirror B 2 0
";

const ID: &str = "B524+42+EE10D7BB+15";
const COLLECTION: &str = include_str!("../../samples/collection.txt");

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Puzzle, Error>> {
    read_collection(bytes).unwrap().into_iter().map(|entry| entry.puzzle).collect()
}

fn soundness(text: &str) -> Vec<bool> {
    read(text).iter().map(Result::is_ok).collect()
}

fn each_line(text: &str, before: &str, after: &str) -> String {
    text.lines().flat_map(|line| [before, line, after]).collect()
}

#[track_caller]
fn check_error(text: &str, (line, column): (usize, usize), cause: &str) {
    let error = text.parse::<Puzzle>().unwrap_err();
    assert_eq!(error.to_string(), format!("line {line}, column {column}: {cause}"));
}

#[test]
fn a_drawing_is_read_and_written_back() {
    let puzzle: Puzzle = SMALL.parse().unwrap();
    let cell = |x, y| Cell::new(x, y).unwrap();
    assert!(puzzle.robots().eq([(Colour::Red, cell(0, 0)), (Colour::Green, cell(2, 1))]));
    assert_eq!(puzzle.target(), Target { cell: cell(0, 1), colour: Some(Colour::Red) });
    assert_eq!(puzzle.to_string(), SMALL.replacen("+-----+", "+-+---+", 1));
}

#[test]
fn saved_files_read_like_clean_ones() {
    let text = format!("{COLLECTION}\n; café\n{SMALL}\n{ID}\n");
    let clean = read(&text);
    assert!(clean.iter().all(Result::is_ok));

    let forms = [
        format!("\u{feff}{text}"),
        each_line(&text, "", "\r\n"),
        each_line(&text, "", "\r"),
        each_line(&text, "", " \t\n"),
        each_line(&text, "", "\n\n"),
        each_line(&text, "    ", "\n"),
        each_line(&text, "\t", "\n"),
        each_line(&text, "> > ", "\n"),
        text.replace(' ', "\u{a0}"),
        text.replace(ID, &format!("`{}`  # easy", ID.to_lowercase())),
        format!("Try these:\n```text\n{text}```\n+1\n\n| name | moves |\n|---|---|\n| a | 3 |\n"),
        format!("+---+\nMirror images are common.\n+ a bullet\n{text}"),
    ];
    for form in forms {
        assert_eq!(read(&form), clean, "{form}");
    }
    let latin1: Vec<_> = text.chars().map(|c| c as u8).collect();
    assert_eq!(read(latin1), read(text.replace('é', "\u{fffd}")));
    let utf16: Vec<_> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(read(utf16), clean);
}

#[test]
fn drawings_need_no_title_or_gap() {
    assert_eq!(soundness(&"+---+\n|R r|\n+---+\n".repeat(3)), [true; 3]);
    assert_eq!(soundness("+-+\n|R|\n+-+\n|r|\n+-+\n"), [true]);
}

#[test]
fn a_title_names_the_next_puzzle_and_is_never_one_itself() {
    let entries =
        read_collection(format!("; {ID}\n{SMALL}{SMALL}; a\x1b[2Jb\n{ID}\n{ID}")).unwrap();
    let names: Vec<_> = entries.iter().map(|entry| entry.title.as_deref()).collect();
    assert_eq!(names, [Some(ID), None, Some("a [2Jb"), Some(ID)]);
}

#[test]
fn a_broken_puzzle_keeps_its_place() {
    let rows: Vec<_> = SMALL.lines().collect();
    let without = |lost| [&rows[..lost], &rows[lost + 1..]].concat().join("\n");
    for broken in (0..rows.len()).map(without).chain([ID.replace("EE", "E")]) {
        assert_eq!(soundness(&format!("{SMALL}\n{broken}\n\n{SMALL}")), [true, false, true]);
    }
    assert_eq!(soundness(&format!("; lost\n\n; kept\n{SMALL}")), [false, true]);
}

#[test]
fn damaged_rows_are_not_skipped_as_prose() {
    let cause = "this row is 1 characters wide, but the top border is 5";
    check_error("+---+\n|R r|\n    |\n  G |\n+---+", (3, 6), cause);
    let cause = "\"!   |\" is inside a drawing, but does not start with | or +";
    check_error("+---+\n|R r|\n!   |\n!G  |\n+---+", (3, 1), cause);
}

#[test]
fn collapsed_spaces_are_named() {
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    let pasted: String = include_str!("../../samples/easy.txt").lines().map(words).collect();
    let error = pasted.parse::<Puzzle>().unwrap_err();
    assert!(error.to_string().contains("runs of spaces were collapsed"), "{error}");
    assert_eq!(error.line(), Some(4));
}

#[test]
fn positions_count_the_quoting() {
    let error = each_line(&SMALL.replace('G', "X"), ">  ", "\r\n").parse::<Puzzle>().unwrap_err();
    assert_eq!((error.line(), error.column(), error.step()), (Some(4), Some(9), None));
}

/// Makes one slip in `SMALL`.
fn check(from: &str, to: &str, place: (usize, usize), cause: &str) {
    check_error(&SMALL.replacen(from, to, 1), place, cause);
}

#[test]
fn faults_in_a_drawing() {
    check("G", "R", (4, 6), "there is a second red robot");
    check("G", "g", (4, 6), "there is already a target, at (0, 1)");
    check("R", "Y", (4, 2), "the target is red, but there is no red robot");
    check("G|", "G", (4, 7), "this row is 6 characters wide, but the top border is 7");
    check("r   ", "r\t", (4, 3), "a tab inside a drawing has no fixed width: use spaces");
    check("+--", "+- ", (1, 3), "the drawing's top border is missing or broken");
    check("+--", "+-", (1, 6), "the top border is 6 characters wide, but W cells take 2W+1");
    check("| +-+ |\n", "", (4, 1), "the drawing has 4 rows, but H cells take 2H+1");
    check(" G", "G ", (4, 5), "found 'G' in place of the edge between two columns: | or a space");
}

#[test]
fn faults_in_mirrors() {
    check("B 2 0", "B 1 0", (6, 1), "no mirror is drawn at (1, 0)");
    check("B 2 0", "B 3 0", (6, 1), "cell (3, 0) is off the 3x2 board");
    check("0\n", "0\nmirror R 2 0", (7, 1), "the mirror at (2, 0) already has a colour");
    let cause = "this mirror has no colour: add `mirror COLOUR 2 0` below the drawing";
    check("mirror B 2 0", "", (2, 6), cause);
}

#[test]
fn faults_in_a_game_id() {
    let check = |from, to, expected: &str| {
        assert_eq!(Puzzle::from_game_id(&ID.replace(from, to)).unwrap_err().to_string(), expected);
    };
    check(
        "+15",
        "",
        "\"B524+42+EE10D7BB\" is not a game ID, which has four parts like 0765+42+2E21BD0F+93",
    );
    check("B5", "G5", "the game ID needs 4 hexadecimal digits for its tiles, not \"G524\"");
    check("+42", "+62", "the game ID has 6 robots, but a puzzle has 1 to 5");
    check("+42", "+44", "the game ID's target colour is 4, but must be 0, 1, 2, 3 or F");
    check("+42", "+4F", "the game ID's tiles have no wild target at (5, 1)");
    check("EE", "78", "the game ID puts the red robot in the blocked centre, at (8, 7)");
    check("EE", "10", "the red and green robots are both at (0, 1)");
    let cause = "a game ID or a link takes no `target` or `mirror` line";
    check_error(&format!("{ID}\ntarget r 1 1"), (2, 1), cause);
}

#[test]
fn a_game_id_with_a_d_face_has_two_readings() {
    let mirrors = |puzzle: Result<Puzzle, Error>| puzzle.ok().map(|p| p.board().mirrors().count());
    assert_eq!(mirrors(Puzzle::from_game_id("C123+10+00+31")), None);
    assert_eq!(mirrors(Puzzle::from_game_id_with_mirrors("C123+10+00+31")), Some(2));
    assert_eq!(mirrors(Puzzle::from_game_id_without_mirrors("C123+10+00+31")), Some(0));
    assert_eq!(mirrors(Puzzle::from_game_id_without_mirrors("C123+10+00+31+Mirrors")), Some(2));
    assert_eq!(mirrors("C123+10+14+31+mirrors".parse()), None);
    assert_eq!(mirrors("Try C123+10+14+31+no-mirrors.".parse()), Some(0));
    let unclear = "C123+10+00+31\nC123+10+00+31+no mirrors\nC123+10+00+31+mirror";
    assert_eq!(soundness(unclear), [false; 3]);
}

#[test]
fn a_game_id_is_read_whatever_shares_its_line() {
    let forms = "game ID: @|@ (hard)|1. @.|Puzzle #3: **@**|#3 @|Mirror @|+ @|a,@,5|{\"id\":\"@\"}|“@”—5|@ # not 1+@";
    for form in forms.split('|').chain(["| a | @ | 5 |"]) {
        assert_eq!(read(form.replace('@', ID)), read(ID), "{form}");
    }
    assert_eq!(soundness(&format!("{ID} or {ID}\n# {ID}\n#{ID}")), [true; 2]);
    let prose = "2026-12-29 19:30:25\nIt is 10+20+30 with Ctrl+Alt+Delete.\n+-------+\n| Title |\n+-------+";
    assert_eq!(soundness(&format!("{prose}\n\n{ID}")), [true]);
    let error = format!("é {ID} é {}", ID.replace('E', "X"));
    assert_eq!(read(error)[1].as_ref().unwrap_err().column(), Some(25));
}

#[test]
fn whatever_looks_like_a_puzzle_is_reported() {
    let ids = [" ", "-", " + ", "", "%2B"].map(|sign| ID.replace('+', sign));
    let drawings = [
        "+---+\n|Rr |\n+---+",
        "+----+\n|R xr|\n+----+",
        "-----\n|R r|\n-----",
        "┌───┐\n│R r│\n└───┘",
        "|R r|",
        "+---+ |R r| +---+",
        &each_line(SMALL, "// ", "\n"),
        &format!("easy: {}", ID.replace("+EE", "=EE")),
        "!DriftingDroids_game!00000000!AAAA!",
    ];
    for broken in ids.iter().map(String::as_str).chain(drawings) {
        let text = format!("{SMALL}\n{broken}\n\n{SMALL}");
        assert_eq!(soundness(&text), [true, false, true], "{broken}");
    }
}

#[test]
fn limits() {
    let border = format!("+{}+", "-".repeat(33));
    check_error(&format!("{border}\n|R|"), (1, 34), "the board is more than 16 cells wide");
    let tall = format!("+-+\n{}+-+", "| |\n".repeat(1000));
    check_error(&tall, (34, 1), "the board is more than 16 cells high");
    let two = SMALL.repeat(2).parse::<Puzzle>();
    assert_eq!(two.unwrap_err().to_string(), "expected one puzzle, found 2");

    let refusal = |bytes: &[u8]| read_collection(bytes).unwrap_err().to_string();
    assert!(refusal(&[1; 99]).contains("binary data"));
    assert!(refusal(b"").starts_with("no puzzle found"));
    assert_eq!(refusal(&b";a\n".repeat(250_001)), "the input holds more than 250000 puzzles");
    assert_eq!(refusal(&vec![0; (256 << 20) + 1]), "the input is larger than 256 MiB");
}

#[test]
fn a_labelled_id_is_found_in_a_message() {
    for label in ["game ID: ", "Game ID = ", "ID:", "Today's board is "] {
        assert_eq!(read(format!("Hello all,\n\n{label}{ID}\n")), read(ID), "{label}");
    }
}
