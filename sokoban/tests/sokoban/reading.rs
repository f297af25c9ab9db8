//! Files as people save them read alike, and faults are named exactly.

use statewise_sokoban::{Cell, Entry, Error, Puzzle, Solution, read_collection};

const COLLECTION: &str = include_str!("../../samples/collection.xsb");
const BOARD: &str = "#####\n#@$.#\n#####\n";

/// Reads `text` with a small board in place of each `%`.
pub fn read(text: &str) -> Vec<Entry> {
    read_collection(text.replace('%', BOARD)).unwrap()
}

#[track_caller]
pub fn check_error(text: &str, expected: &str) {
    assert_eq!(text.parse::<Puzzle>().unwrap_err().to_string(), expected);
}

/// Compares each level's `title/author`.
#[track_caller]
pub fn check_labels(text: &str, expected: &[&str]) {
    let labels = |entry: Entry| {
        let puzzle = entry.puzzle.unwrap();
        format!("{}/{}", puzzle.title().unwrap_or(""), puzzle.author().unwrap_or(""))
    };
    assert_eq!(read(text).into_iter().map(labels).collect::<Vec<_>>(), expected);
}

pub fn spell(games: &[Result<Solution, Error>]) -> Vec<String> {
    games
        .iter()
        .map(|game| game.as_ref().map_or_else(Error::to_string, Solution::to_string))
        .collect()
}

#[test]
fn the_samples_are_written_as_they_are_read() {
    for text in [COLLECTION, include_str!("../../samples/easy.xsb")] {
        let written: String = read(text).into_iter().map(|e| e.puzzle.unwrap().to_xsb()).collect();
        assert_eq!(written.trim_end(), text.trim_end());
    }
}

#[test]
fn saved_files_read_like_clean_ones() {
    let each_line = |before: &str, after: &str| -> String {
        COLLECTION.lines().flat_map(|line| [before, line, after]).collect()
    };
    let variants = [
        format!("\u{feff}{COLLECTION}"),
        format!("Try these:\n\n```text\n{COLLECTION}```\nGood luck!\n"),
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("", " \t\n"),
        each_line("    ", "\n"),
        each_line("\t", "\n"),
        each_line("> > ", "\n"),
        COLLECTION.replace(' ', "\u{a0}"),
        COLLECTION.replace("\n\n", "\n"),
    ];
    let clean = read(COLLECTION);
    for variant in variants {
        assert_eq!(read(&variant), clean, "{variant}");
    }
    let utf16: Vec<u8> =
        [0xFEFF].into_iter().chain(COLLECTION.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    assert_eq!(read_collection(utf16).unwrap(), clean);
}

#[test]
fn every_spelling_gives_the_same_board() {
    let puzzle: Puzzle = " #####\n##+$ #\n# *  #\n######".parse().unwrap();
    for text in [
        "_WWWWW\nWWPb-W\nW-B--W\nWWWWWW",
        "-5#|2#+$-#|#-*2-#|2(3#)|",
        "--5#\n-##+$-#|-#-*--#-\n-6#\n--",
    ] {
        assert_eq!(text.parse(), Ok(puzzle.clone()), "{text}");
    }
}

#[test]
fn decoration_is_kept() {
    let text = "* #\n-\n#####\n#@$.#*\n#####\n";
    let puzzle: Puzzle = text.parse().unwrap();
    assert_eq!(puzzle.to_string(), text);
    assert_eq!((puzzle.boxes().count(), puzzle.width(), puzzle.height()), (3, 6, 5));
    assert!(puzzle.is_goal(Cell::new(0, 0)) && !puzzle.is_floor(Cell::new(0, 0)));
}

#[test]
fn faults_are_named() {
    check_error("#####\n# $.#\n#####", "line 1, column 1: there is no player");
    check_error("> ######\n> #@$.@#\n> ######", "line 2, column 7: there is a second player");
    check_error("###\n#@#\n###", "line 1, column 1: there are no boxes");
    check_error("5#|#@$$#|5#", "line 1, column 1: the numbers of boxes (2) and goals (0) differ");
    check_error(
        "#####\n#@$.#\n## ##",
        "line 3, column 3: the wall is open: the player can walk out here",
    );
    check_error(
        "######\n#@$x.#\n######",
        "line 2, column 4: 'x' is not one of # @ + $ * . or a space",
    );
    check_error(
        "######\n#@$\t.#\n######",
        "line 2, column 4: a tab inside a board has no fixed width: use spaces",
    );
    check_error("#####\n @$.\n#####", "line 2, column 2: this row has no wall");
    check_error(
        &BOARD.repeat(2).replace("#\n#####\n#####", "#\n#####\n\n#####"),
        "expected one level, found 2",
    );
    check_error(
        "words",
        "no level found: expected three or more adjacent rows of # @ + $ * . and spaces",
    );
}

#[test]
fn size_is_limited() {
    let largest: Puzzle = "128#|#@$.123-#|125(#126-#|)128#".parse().unwrap();
    assert_eq!((largest.width(), largest.height()), (128, 128));
    for text in ["129#|#@$.#|5#", "5#|#@$.#|127(5#|)", "99999999999(99999999999(#|))"] {
        check_error(text, "line 1, column 1: the level is larger than 128x128 squares");
    }
}

#[test]
fn a_broken_level_keeps_its_place_and_its_name() {
    let entries = read("; a\n%\n; b\n####\n#  #\n#  #\n#@x#\n#$ #\n#. #\n####\n\n; c\n%");
    let found: Vec<_> =
        entries.iter().map(|e| (e.title.as_deref().unwrap(), e.puzzle.is_ok())).collect();
    assert_eq!(found, [("a", true), ("b", false), ("c", true)]);
}

#[test]
fn a_mistyped_level_is_reported_and_renumbers_nothing() {
    for (board, line, column) in [
        ("######\n#    #\n#@S .#\n#    #\n######", 3, 3),
        ("#####\n#@S.#\n#####", 2, 3),
        ("##x##\n#@ox#\n#####", 1, 3),
        ("####\n#a*#\n####", 2, 2),
        ("WWWWW\nWpx.W\nWWWWW", 2, 3),
        ("#####\n#@$.#  the start is here\n#####", 2, 8),
        ("#####\n#@$.#", 2, 2),
        ("5#|#@x.#|5#", 1, 6),
        ("5#|#@$.#|5", 1, 1),
        ("#####\n#   #\n#@$.#\n\n#   #\n#   #\n#####", 4, 1),
        ("#####\n\n#@$.#\n\n#####", 2, 1),
        ("#####\n#@$.#\noops\n#####", 3, 1),
    ] {
        let entries = read(&format!("; a\n%\n; b\n{board}\n\n; c\n%"));
        let titles: Vec<_> = entries.iter().map(|entry| entry.title.as_deref()).collect();
        assert_eq!(titles, ["a", "b", "c"].map(Some), "{board}");
        let error = entries[1].puzzle.as_ref().unwrap_err();
        assert_eq!((error.line(), error.column()), (Some(6 + line), Some(column)), "{board}");
    }
    assert_eq!(read("%Comment:\n\n%Comment: more\nComment-End:\n").len(), 2);
    assert_eq!(read("<LevelCollection><Levl><L>#</L></Levl><Level/></LevelCollection>").len(), 2);
}

#[test]
fn any_one_wrong_character_keeps_the_count() {
    for board in [BOARD, "  ####\n###  #\n#@$ .#\n#    #\n######\n", "5#|#@$.#|5#\n"] {
        for (at, _) in board.match_indices(|c| c != '\n') {
            for typo in ["x", "S", "é", "\t", "3", "", ";", "@"] {
                if typo == ";" && at == 0 && board.contains('|') {
                    continue; // That comments the level out.
                }
                let mistyped = [&board[..at], typo, &board[at + 1..]].concat();
                assert_eq!(read(&format!("%\n{mistyped}\n%")).len(), 3, "{mistyped}");
            }
        }
    }
}

#[test]
fn prose_is_no_level() {
    let prose = "############\n# ann@x.org #\n############\n\n# wall\n@ player\n$ box\n\n\
                 *****\n* Hi *\n*****\n\n| # | wall |\n|---|---|\n| $ | box |\n\n%";
    assert_eq!(read(prose).len(), 1);
}

#[test]
fn labels_find_their_board() {
    check_labels(
        "; Set\n; Copyright: © Ann\n;\n; 1\n\n%\n; 2\n'Nickname'\n%",
        &["1/Ann", "2 'Nickname'/Ann"],
    );
    check_labels(
        "Title: Set\nAuthor: Ann\n\n1\n%Title: A #1\n\n2\n%author:Bo",
        &["A #1/Ann", "2/Bo"],
    );
    check_labels("Title: A\nAuthor: Ann\n\n%\nTitle: B\n\n%", &["A/Ann", "B/"]);
    check_labels("Title: A\n%Title: B\n%", &["A/", "B/"]);
    check_labels("A\nAuthor: Ann\n\n%\nB\nAuthor: Bo\n%", &["A/Ann", "B/Bo"]);
    check_labels("%; 1\n\n%; 2\n", &["1/", "2/"]);
    check_labels("two lines\nof prose\n%\nLulu\n\n%", &["/", "Lulu/"]);
    check_labels("%Comment:\nTitle: no\n%Comment-End:\nTitle: A\n\n%", &["A/", "/"]);
    check_labels("# A #\n%", &["# A #/"]);
    check_labels("#######\n# Set #\n#######\n\nA\n%", &["A/"]);
}

#[test]
fn solutions_and_saved_games_are_kept_apart() {
    let entries = read(
        "%\nBest Solution 1/1\n1\n\nSolution\n2(l\nr)R\n\nsavegame\nl*r\n\nAnn\nR\n\nBo\nlr\n\n\
         Solution: R\n\nSolution\nlrlrlr\nlrxR\n\n%",
    );
    let fault = "line 25, column 3: 'x' is not a step: write l, u, r or d, in capitals for a push";
    assert_eq!(spell(&entries[0].solutions), ["lrlrR", "R", "R", fault]);
    assert_eq!(spell(&entries[0].saved_games), ["l", "lr"]);
    assert_eq!(entries[1].title, None);
}

#[test]
fn xml_is_read_without_its_dtd() {
    let xml = b"<?xml version='1.0' encoding='ISO-8859-1'?>
<!DOCTYPE SokobanLevels SYSTEM 'absent.dtd' [<!ENTITY wall '#'>]>
<SokobanLevels><LevelCollection Copyright='Zo\xEB'>
<Level Id='A &amp; B'><L>#####</L><L>#&#64;$.#</L><L><![CDATA[#####]]></L></Level>
<Level Copyright='Bo'><L>#####</L><L>#@$.&wall;</L><L>#####</L></Level>
<Level/>
<Level Id='cut'><L>#####</L>";
    let puzzles = read_collection(xml).unwrap().into_iter().map(|entry| entry.puzzle);
    let found: Vec<_> =
        puzzles.map(|l| l.map_or_else(|e| e.to_string(), |l| l.to_string())).collect();
    let expected = [
        "#####\n#@$.#\n#####\nTitle: A & B\nAuthor: Zoë\n",
        "line 5, column 42: '&' is not one of # @ + $ * . or a space",
        "line 6, column 1: the level has no rows",
        "line 7, column 30: the XML is broken: it is cut short",
    ];
    assert_eq!(found, expected);
}
