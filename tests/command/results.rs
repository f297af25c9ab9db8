//! `--results`: recording, resuming, and what can go wrong with the file.

use std::fs::{self, File};

use serde_json::{Value, json};

use crate::harness::{
    BROKEN, EASY_ID, HARD_ID, Run, STRAIGHT, UNSOLVABLE, collection, column, read, records, run,
    run_in, run_on, scratch,
};

const FIXTURE: &str = "tests/fixtures/results-1.jsonl";

fn solve(input: &str, file: &str, options: &[&str]) -> Run {
    run_on(input, &[&["solve", "-", "--json", "--results", file], options].concat())
}

#[test]
fn puzzles_are_matched_by_content_and_not_by_name_or_position() {
    let file = scratch("content.jsonl");
    let first = [("a", STRAIGHT), ("b", UNSOLVABLE), ("c", BROKEN)];
    solve(&collection(&first), &file, &[]).exits(2);

    let second =
        [("new", EASY_ID), ("x", UNSOLVABLE), ("c", BROKEN), ("y", STRAIGHT), ("twin", STRAIGHT)];
    let run = solve(&collection(&second), &file, &[]);
    assert_eq!(run.exits(2).column("resumed"), json!([null, true, null, true, null]));
    assert_eq!(run.column("name"), json!(["new", "x", "c", "y", "twin"]));
    assert_eq!(run.rows()[3]["solution"], "R-right");
    assert_eq!(records(&file).len(), 5);
}

#[test]
fn options_that_change_the_answer_have_results_of_their_own() {
    let file = scratch("options.jsonl");
    let same = ["--algorithm", "astar", "--threads", "2", "--time", "9", "--seed", "5"];
    let turning = ["--must-ricochet"];
    for (options, length) in [(&[][..], 1), (&turning, 3), (&same, 1), (&turning, 3)] {
        assert_eq!(solve(STRAIGHT, &file, options).exits(0).row()["length"], length);
    }
    assert_eq!(records(&file).len(), 2);
}

#[test]
fn a_stopped_puzzle_is_retried_only_under_a_larger_limit_or_another_seed() {
    let file = scratch("retries.jsonl");
    let is_tried =
        |options: &[&str]| solve(HARD_ID, &file, options).exits(1).row()["resumed"].is_null();
    assert!(is_tried(&["--nodes", "100"]));
    assert!(!is_tried(&["--nodes", "100"]));
    assert!(!is_tried(&["--nodes", "50", "--time", "99"]));
    assert!(is_tried(&["--nodes", "200"]));
    assert!(is_tried(&["--nodes", "100", "--seed", "1"]));
    assert!(!is_tried(&["--nodes", "200"]));
    assert_eq!(records(&file).len(), 3);
}

#[test]
fn each_target_is_recorded_and_resumed() {
    let file = scratch("targets.jsonl");
    // Without a limit, a target that outlasts the first round would be printed out of order.
    let first = solve(EASY_ID, &file, &["--every-target", "--time", "600"]);
    let second = solve(EASY_ID, &file, &["--every-target"]);
    assert_eq!(second.column("resumed"), json!(vec![true; 17]));
    assert_eq!(second.column("target"), first.column("target"));
}

#[test]
fn a_resumed_run_writes_the_whole_output() {
    let (file, output) = (scratch("output.jsonl"), scratch("resumed.sok"));
    let sokoban = |args: &[&str]| run_in("sokoban", "", args);
    let solve = ["solve", "sokoban/samples/collection.xsb", "--results", &file];
    sokoban(&[&solve[..], &["--only", "2-3"]].concat()).exits(0);
    let rest = [&solve[..], &["--only", "1-4", "--jobs", "3", "--output", &output]].concat();
    sokoban(&rest).exits(0).prints("solved 4 of 4").prints("2 from the results file");
    sokoban(&["verify", &output]).exits(0).prints("correct solutions: 4 of 4");
    sokoban(&[&solve[..], &["--output", &file]].concat()).refuses("a file of its own");
    assert_eq!(records(&file).len(), 4);
}

#[test]
fn a_last_line_that_is_cut_anywhere_is_recovered() {
    let (file, input) = (scratch("torn.jsonl"), collection(&[("a", STRAIGHT), ("é", EASY_ID)]));
    solve(&input, &file, &["--threads", "1"]).exits(0);
    let whole = fs::read(&file).unwrap();
    let cuts = (1..whole.len()).step_by(23).chain([whole.len() - 2, whole.len() - 1]);
    for (cut, zeros) in cuts.zip([0, 0, 30].into_iter().cycle()) {
        fs::write(&file, [&whole[..cut], &vec![0; zeros]].concat()).unwrap();
        solve(&input, &file, &["--threads", "1"]).exits(0);
        assert_eq!(column(&records(&file), "name"), json!(["a", "é"]), "cut at {cut}");
    }
}

#[test]
fn a_file_that_is_not_understood_is_refused_and_left_alone() {
    let file = scratch("foreign.jsonl");
    let plain = solve(STRAIGHT, &file, &[]).stdout;
    let line = read(&file);
    let cases = [
        ("my notes".to_owned(), "line 1 is not a result"),
        (plain, "not a results file"),
        (line.replace("\"version\":1", "\"version\":2"), "format version 2"),
        (line.chars().flat_map(|c| [c, '\0']).collect(), "UTF-16"),
    ];
    for (text, cause) in cases {
        fs::write(&file, &text).unwrap();
        solve(STRAIGHT, &file, &[]).refuses(cause);
        assert_eq!(read(&file), text);
    }
    solve(STRAIGHT, "-", &[]).refuses("ordinary file");
    fs::write(&file, STRAIGHT).unwrap();
    run(&["solve", &file, "--results", &file]).refuses("would overwrite the input");
}

#[test]
fn a_damaged_line_is_skipped_and_kept_and_its_puzzle_solved_again() {
    let (file, input) = (scratch("damaged.jsonl"), collection(&[("a", STRAIGHT), ("b", EASY_ID)]));
    solve(&input, &file, &["--threads", "1"]).exits(0);
    let whole = read(&file);
    let (first, second) = whole.split_once('\n').unwrap();
    let wrong = first.replace("R-right", "R-down");
    for damaged in [&first.as_bytes()[..60], b"my notes", b"\xff\xfe\x01", b"{}", wrong.as_bytes()]
    {
        let text = [second.as_bytes(), damaged, b"\n"].concat();
        fs::write(&file, &text).unwrap();
        if damaged != wrong.as_bytes() {
            run_in("report", "", &[&file])
                .exits(0)
                .prints("solved 1 of 1")
                .complains("skipped, as line 2 ");
        }
        let resumed = || {
            solve(&input, &file, &["--threads", "1"])
                .exits(0)
                .complains("skipped, as line 2 ")
                .column("resumed")
        };
        assert_eq!([resumed(), resumed()], [json!([null, true]), json!([true, true])]);
        assert!(fs::read(&file).unwrap().starts_with(&text));
    }
}

#[test]
fn a_second_writer_is_refused() {
    let file = scratch("locked.jsonl");
    let first = File::create(&file).unwrap();
    first.lock().unwrap();
    solve(STRAIGHT, &file, &[]).refuses("another run is writing");
}

#[test]
fn version_1_resumes_every_game() {
    let runs: [(_, &[_]); 4] = [
        ("ricochet", &["solve", "tests/fixtures/ricochet.txt", "--no-rebound", "--nodes", "500"]),
        ("sokoban", &["solve", "tests/fixtures/sokoban.xsb", "--optimal", "moves"]),
        ("sokoban", &["optimize", "tests/fixtures/sokoban.xsb"]),
        ("robozzle", &["solve", "tests/fixtures/robozzle.txt", "--shortest", "--max-steps", "99"]),
    ];
    let (file, mut resumed) = (scratch("version-1.jsonl"), 0);
    fs::copy(FIXTURE, &file).unwrap();
    for (game, args) in runs {
        let args = [args, &["--json", "--results", &file]].concat();
        let rows = run_in(game, "", &args).rows();
        resumed += rows.iter().filter(|row| row["resumed"] == true).count();
    }
    assert_eq!(resumed, records(FIXTURE).len());
    assert_eq!(records(&file), records(FIXTURE));
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};

    use statewise_core::Random;

    use super::*;
    use crate::harness::{command, fields, in_shell};

    /// Sorted by position.
    fn answers(file: &str) -> Vec<Value> {
        let mut records = records(file);
        records.sort_by_key(|record| record["index"].as_u64());
        records.iter().map(|record| fields(record, "index status length optimal")).collect()
    }

    #[test]
    fn twenty_kills_lose_and_double_nothing() {
        let [input, unbroken, broken] =
            ["kills.txt", "unbroken.jsonl", "broken.jsonl"].map(scratch);
        fs::write(&input, run(&["generate", "--count", "1000", "--length", "2-7"]).stdout).unwrap();
        run(&["solve", &input, "--results", &unbroken]).exits(0);

        let (args, mut random) = (["solve", &input, "--results", &broken], Random::new(1));
        for _ in 0..20 {
            let mut child = command(&args).spawn().unwrap();
            // Held open, so that only the kill ends the run.
            let mut output = BufReader::new(child.stdout.take().unwrap());
            (&mut output).lines().take(random.below(40)).for_each(drop);
            child.kill().unwrap();
            child.wait().unwrap();
        }
        run(&args).exits(0).prints("from the results file");
        assert_eq!(answers(&broken).len(), 1000);
        assert_eq!(answers(&broken), answers(&unbroken));
    }

    #[test]
    fn a_full_disk_is_an_error_that_leaves_whole_lines() {
        let (file, input) = (scratch("full.jsonl"), collection(&[("one", STRAIGHT); 9]));
        let shell = in_shell(r#"trap "" XFSZ; ulimit -f 2"#, &["solve", "-", "--results", &file]);
        Run::of(shell, &input).exits(2).complains("cannot write");
        assert!((1..9).contains(&records(&file).len()));
        solve(&input, &file, &[]).exits(0);
        assert_eq!(records(&file).len(), 9);
    }
}
