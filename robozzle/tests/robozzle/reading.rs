//! Every format, as people save it, and broken.

use statewise_robozzle::{Entry, Puzzle, read_collection};

const PLAIN: &str =
    "; Q & A\nid: 7\nrobot: 1 2 south\nslots: 4 0 2\npaint: red blue\n....\n..rg\n...B\n";

/// Twelve rows of sixteen cells, of which the second and third begin as given.
fn rows(second: &str, third: &str, filler: char) -> Vec<String> {
    let pad = |row: &str| row.chars().chain([filler; 16]).take(16).collect();
    ["", second, third].into_iter().chain([""; 9]).map(pad).collect()
}

fn json() -> String {
    format!(
        concat!(
            r#"{{"About":{{}},"Id":"7","Title":"Q \u0026 A","SubmittedBy":null,"#,
            r#""Colors":{:?},"Items":{:?},"RobotRow":"1","RobotCol":2.0,"RobotDir":1,"#,
            r#""SubLengths":["4",0,2,0,0],"AllowedCommands":5}}"#,
        ),
        rows("RRRG", "RRRB", 'R'),
        rows("##..", "###*", '#'),
    )
}

fn xml() -> String {
    let list = |items: &[String]| format!("<b:s>{}</b:s>", items.join("</b:s>\n<b:s>"));
    format!(
        "<LevelInfo2><About/><a:Id>7</a:Id><Title>Q &amp; A</Title><SubmittedBy i:nil=\"true\"/>
         <Colors>{}</Colors><Items>{}</Items><SubLengths>{}</SubLengths>
         <RobotRow>1</RobotRow><RobotCol>2</RobotCol><RobotDir>1</RobotDir>
         <AllowedCommands>5</AllowedCommands></LevelInfo2>",
        list(&rows("RRRG", "RRRB", 'R')),
        list(&rows("##..", "###*", '#')),
        list(&["4", "0", "2", "0", "0"].map(String::from)),
    )
}

fn page() -> String {
    format!(
        "var puzzles = [{{\n id:7,\n title:\"Q & A\",\n about:\"it\\'s \\\"}}\",\n robotCol:2,\n robotRow:1,\n \
         robotDir:1,\n subs:[4,0,2,0,0],\n allowedCommands:5,\n board:\"{}\"\n}}];",
        rows("  rg", "   B", ' ').concat(),
    )
}

fn robuzzle() -> String {
    format!("7\nQ &amp; A\n-\n\n{}\n1, 2\n1\n4,0,2,0,0\n5\n-\n", rows("  RG", "   b", ' ').concat())
}

fn formats() -> [String; 5] {
    [PLAIN.to_owned(), json(), xml(), page(), robuzzle()]
}

#[track_caller]
fn refuses(text: &str, cause: &str) {
    crate::refuses::<Puzzle>(text, cause);
}

fn validity(text: &str) -> Vec<bool> {
    read_collection(text).unwrap().iter().map(|entry| entry.puzzle.is_ok()).collect()
}

#[test]
fn every_format_reads_alike_however_it_is_saved() {
    for text in formats() {
        let prefixed =
            |prefix| text.lines().flat_map(|line| [prefix, line, "\n"]).collect::<String>();
        for saved in [
            text.clone().into_bytes(),
            format!("\u{feff}{}", text.replace('\n', " \r\n")).into_bytes(),
            text.replace('\n', "\r").replace(' ', "\u{a0}").into_bytes(),
            [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
            prefixed("> ").into_bytes(),
            prefixed("    ").into_bytes(),
            format!("Hello,\ncan you do this one?\n\n```\n{text}\n```\n\nBob\n...\n").into_bytes(),
        ] {
            let [Entry { puzzle, .. }] = &read_collection(&saved).unwrap()[..] else {
                panic!("not one entry: {}", String::from_utf8_lossy(&saved))
            };
            assert_eq!(puzzle.as_ref().map(Puzzle::to_string).as_deref(), Ok(PLAIN), "{text}");
        }
    }
}

#[test]
fn a_broken_puzzle_keeps_its_place_and_its_labels() {
    for text in formats() {
        let all = format!("{text}\n{}\n{text}", text.replacen('4', "44", 1));
        assert_eq!(validity(&all), [true, false, true], "{text}");
        let entry = &read_collection(&all).unwrap()[1];
        assert_eq!((entry.id, entry.title.as_deref()), (Some(7), Some("Q & A")));

        let error = entry.puzzle.as_ref().unwrap_err();
        let line = all.lines().nth(error.line().unwrap() - 1).unwrap();
        assert!(line[error.column().unwrap() - 1..].starts_with("44"), "{error}");
    }
}

#[test]
fn a_record_that_is_cut_short_does_not_swallow_the_next() {
    for text in [json(), xml()] {
        for end in "<LevelInfo2>".len()..text.len() {
            let all = format!("{text}\n{}\n{text}", &text[..end]);
            assert_eq!(validity(&all), [true, false, true], "{}", &text[..end]);
        }
    }
}

#[test]
fn a_record_that_has_lost_its_opening_or_its_end_keeps_its_place() {
    for (text, from, to) in [
        (json(), "{\"About", "\"About"),
        (xml(), "<LevelInfo2", "<Level"),
        (page(), "id:", "di:"),
        (robuzzle(), "7\n", "7x\n"),
    ] {
        let broken = text.replacen(from, to, 1);
        let twice = format!("{broken}\n{text}\n{broken}\n{text}");
        assert_eq!(validity(&twice), [false, true, false, true], "{text}");
    }
    assert_eq!(validity(&robuzzle().replace("5\n-\n", "5\n").repeat(2)), [true; 2]);
}

#[test]
fn a_file_may_mix_formats() {
    for (first, second) in
        formats().iter().flat_map(|first| formats().map(|second| (first, second)))
    {
        let entries =
            read_collection(format!("{first}\n\n{}", second.replacen('7', "8", 1))).unwrap();
        let read: Vec<_> =
            entries.iter().filter(|entry| entry.puzzle.is_ok()).map(|entry| entry.id).collect();
        assert_eq!(read, [Some(7), Some(8)], "{first}\n{second}");
    }
    assert_eq!(validity(&format!("{}\n{}", json(), PLAIN.replace("south", "soth"))), [true, false]);
    let record = r#"{"id":1,"robotCol":0,"robotRow":0,"robotDir":0,"subs":[2,0,0,0,0],"allowedCommands":0,"board":"#;
    assert_eq!(validity(&format!("{PLAIN}{record}\"{:192}\"}}", "bB")), [true; 2]);
}

#[test]
fn xml_is_read_in_its_declared_encoding() {
    let text = xml();
    let (before, after) = text.split_once("Q &amp; A").unwrap();
    for (encoding, title) in
        [("windows-1251", &b"\xDF"[..]), ("KOI8-R", b"\xF1"), ("utf-16", "Я".as_bytes())]
    {
        let before = format!("<?xml version='1.0' encoding='{encoding}'?>{before}");
        let entries =
            read_collection([before.as_bytes(), title, after.as_bytes()].concat()).unwrap();
        assert_eq!(entries[0].title.as_deref(), Some("Я"), "{encoding}");
    }
}

#[test]
fn a_missing_level_keeps_its_place() {
    assert_eq!(validity(&format!("[null,{0},null,{0}]", json())), [false, true, false, true]);
    refuses("<s:Body><GetLevelResult i:nil=\"true\"/></s:Body>", "the record is empty");
}

#[test]
fn faults_in_records_are_named() {
    refuses(&json().replace("RobotDir", "Dir"), "line 1, column 1: the record has no RobotDir");
    refuses(&json().replace("###*", "###"), "expected 16 cells, found 15");
    refuses(&json().replace("RRRG", "RRRY"), "expected R, G or B, found \"Y\"");
    refuses(&json().replace('*', "."), "there is no star");
    refuses(&json().replace("null", &"[".repeat(1 << 20)), "the record is longer than 64 KiB");
    refuses(&page().replace("  ", " "), "expected 192 cells");
}

#[test]
fn untitled_puzzles_are_told_apart() {
    let (settings, board) = ("robot: (0, 0) right\nslots: 2\n", "bB\n");
    for text in [format!("{settings}{board}"), format!("{board}{settings}")] {
        assert_eq!(validity(&text.repeat(2)), [true; 2], "{text}");
        assert_eq!(validity(&format!("{text}\n{text}")), [true; 2], "{text}");
    }
}

#[test]
fn faults_in_the_plain_form_are_named() {
    let typed = |board: &str, cause| refuses(&format!("robot: 0 0 east\nslots: 2\n{board}"), cause);
    typed("bB\nbxb", "line 4, column 2: expected a tile");
    typed("bB\nbb <- the way home", "line 4, column 3: expected a tile");
    typed("----b\nbbbbB", "line 3, column 1: expected a tile");
    typed("bbbB\n\nbbxb", "line 5, column 1: the board goes on after a gap");
    typed("pant: red\nbB", "line 3, column 1: expected red, green or blue");
    typed("bB\npaint red", "line 4, column 1: expected red, green or blue");
    typed("b B", "line 3, column 2: expected a tile");
    typed("bB\n b", "line 4, column 2: this row is indented unlike the first");
    typed("bB\n\nbb", "line 5, column 1: the board goes on after a gap");
    typed(&"B".repeat(17), "line 3, column 17: the board is more than 16 cells wide");
    typed(&"B\n".repeat(13), "line 15, column 1: the board is more than 12 cells high");
    typed("slots: 3\nbB", "line 3, column 1: the puzzle already has this setting");
    typed("", "the puzzle has no board");
    refuses("slots: 2\nbB", "no line such as `robot: 0 0 east`");
    refuses("robot: 12 0 east\nslots: 2\nbB", "line 1, column 8: expected the robot's row");
    refuses("robot: 0 0 east\nslots: 0 2\nbB", "F1 has no slots");
    refuses("Nothing here.", "no puzzle found");
}

#[test]
fn too_many_puzzles_are_refused() {
    assert!(read_collection(";\n".repeat(250_001)).unwrap_err().to_string().contains("250000"));
}

#[test]
fn the_play_pages_record_is_read_as_json() {
    let record = format!(
        r#"{{"id":7,"title":"Q & A","robotCol":2,"robotRow":1,"robotDir":1,"subs":[4,0,2,0,0],"allowedCommands":5,"board":"{}"}}"#,
        rows("  rg", "   B", ' ').concat()
    );
    assert_eq!(record.parse::<Puzzle>().unwrap().to_string(), PLAIN);
}

#[test]
fn json_may_have_trailing_commas_and_its_texts_keep_theirs() {
    let text = json().replace(']', ",\n]").replace("5}", "5, }");
    assert_eq!(validity(&format!("[{text},{text},]")), [true, true]);
    assert_eq!(text.parse::<Puzzle>(), json().parse());
    assert_eq!(
        text.replace("\\u0026", r#"\",]"#).parse::<Puzzle>().unwrap().title(),
        Some("Q \",] A")
    );
}
