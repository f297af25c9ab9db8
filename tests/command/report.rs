//! `statewise report`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Run, STRAIGHT, run_on, scratch, statewise};

fn report(args: &[&str]) -> Run {
    Run::start_to_finish(statewise("report", args), "")
}

/// A results file with a line for each puzzle's number, length if solved, and time.
fn file(name: &str, results: &[(u32, Option<u32>, f64)]) -> String {
    let line = |(index, &(puzzle, length, seconds)): (usize, &(u32, Option<u32>, f64))| {
        let record = json!({
            "version": 1, "game": "sokoban", "puzzle": format!("{puzzle:032x}"), "copy": 1,
            "options": "<b>", "limits": {"seed": 0}, "index": index + 1, "name": null,
            "status": if length.is_some() { "solved" } else { "stopped" },
            "solution": length.map(|_| "R"), "length": length, "metric": "pushes", "optimal": false,
            "seconds": seconds, "nodes": 1, "reason": length.is_none().then_some("time"),
        });
        format!("{record}\n")
    };
    let path = scratch(name);
    fs::write(&path, results.iter().enumerate().map(line).collect::<String>()).unwrap();
    path
}

#[test]
fn two_runs_are_summed_up_compared_and_drawn() {
    let old = file(
        "old.jsonl",
        &[(1, Some(10), 4.0), (2, None, 9.0), (3, Some(30), 8.0), (4, Some(5), 1.0)],
    );
    let retried = [
        (3, Some(28), 2.0),
        (2, None, 1.0),
        (1, Some(10), 2.0),
        (4, None, 9.0),
        (2, Some(20), 3.0),
    ];
    let (new, svg) = (file("new.jsonl", &retried), scratch("runs.svg"));

    let [_, new_run, comparison]: [Value; 3] =
        report(&[&old, &new, "--json", "--svg", &svg]).exits(0).rows().try_into().unwrap();
    assert_eq!([&new_run["puzzles"], &new_run["solved"], &new_run["reasons"]["time"]], [4, 3, 1]);
    assert_eq!([&new_run["seconds"]["median"], &new_run["length"]["total"]], [2.0, 58.0]);
    let counts = ["common", "solved_by_both", "only_run", "only_base"].map(|it| &comparison[it]);
    assert_eq!(counts, [4, 2, 1, 1]);
    assert_eq!(comparison["speed"], json!({"total": 3.0, "median": 2.0}));
    assert_eq!(comparison["lengths"], json!({"shorter": 1, "equal": 1, "longer": 0}));

    let svg = fs::read_to_string(svg).unwrap();
    assert_eq!(svg.matches("stroke-dasharray").count(), 2);
    assert!(!svg.contains("<b>"));
    report(&[&old, &new]).prints("solved 3 of 4, 1 stopped").prints("3.00x in total");
}

#[test]
fn the_output_of_json_is_read_as_people_save_it() {
    let line = run_on(STRAIGHT, &["solve", "-", "--json"]).stdout;
    let saved = format!("\u{feff}```json\r\n> {}\r\n\r```", line.trim_end());
    let utf16: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [line.as_bytes(), saved.as_bytes(), &utf16] {
        Run::start_to_finish(statewise("report", &["-"]), bytes).exits(0).prints("solved 1 of 1");
    }
}

#[test]
fn what_holds_no_results_is_refused() {
    report(&["-"]).refuses("holds no result");
    report(&["Cargo.toml"]).refuses("Cargo.toml: line 1 is not a result");
    report(&["missing.jsonl"]).refuses("cannot read missing.jsonl");
}
