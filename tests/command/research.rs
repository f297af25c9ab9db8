//! Several inputs, repeats by seed, and the tables that `report` makes of them.

use serde_json::json;

use crate::harness::{
    EASY_ID, HARD_ID, STRAIGHT, UNSOLVABLE, collection, column, fields, records, run, run_in,
    run_on, saved, scratch,
};

#[test]
fn several_inputs_are_one_collection() {
    let first = saved("pair.txt", collection(&[("a", STRAIGHT), ("b", UNSOLVABLE)]));
    let (results, args) =
        (scratch("several.jsonl"), ["solve", &first, "-", EASY_ID, "--time", "60"]);
    let with = |options: &[&str]| run_on(STRAIGHT, &[&args, options].concat());
    let rows = with(&["--json", "--results", &results]).exits(1).rows();
    assert_eq!(column(&rows, "index"), json!([1, 2, 3, 4]));
    assert_eq!(fields(&rows[2], "input position copy"), json!(["standard input", 1, 2]));
    with(&["--only", "2"]).prints(&format!("puzzle 2 ({first} #2, b): unsolvable"));

    let alone = run(&["solve", EASY_ID, "--json", "--results", &results]);
    assert_eq!(alone.fields("resumed input"), json!([true, null]));
    run(&["solve", &first, "missing.txt"]).refuses("cannot read missing.txt");
    run(&["solve", EASY_ID, &first, "--results", &first]).refuses("would overwrite the input");
    let level = "sokoban/samples/easy.xsb";
    run_in("sokoban", "", &["solve", level, level, "--output", &scratch("two.sok")])
        .refuses("takes one input");
}

#[test]
fn each_repeat_has_results_of_its_own_and_is_resumed() {
    let file = scratch("repeats.jsonl");
    let solve = |repeats| {
        let args = [
            "solve",
            "robozzle/samples/easy.txt",
            "--seed",
            "5",
            "--repeats",
            repeats,
            "--results",
            &file,
        ];
        run_in("robozzle", "", &args)
    };
    solve("2").exits(0).prints("seed 6: solved 1 of 1");
    assert_eq!(solve("3").stdout.matches("from the results file").count(), 2);
    let seeds: Vec<_> = records(&file).iter().map(|it| it["limits"]["seed"].clone()).collect();
    assert_eq!(seeds, [5, 6, 7]);

    let rows = run_in("report", "", &[&file, "--json"]).exits(0).rows();
    assert_eq!(fields(rows.last().unwrap(), "type seeds solved_by_all"), json!(["repeats", 3, 1]));
    run_in("report", "", &[&file]).prints("over 3 seeds\n  solved: 1 to 1, median 1");
}

/// A results file of an easy and a hard puzzle.
fn results(name: &str, title: &str, nodes: &str) -> String {
    let (file, input) = (scratch(name), collection(&[(title, STRAIGHT), ("hard", HARD_ID)]));
    run_on(input, &["solve", "-", "--nodes", nodes, "--memory", "64M", "--results", &file])
        .exits(1);
    file
}

#[test]
fn the_limits_of_each_run_stand_beside_its_figures() {
    let (brief, long) = (results("brief.jsonl", "a", "10"), results("long.jsonl", "a", "99"));
    run_in("report", "", &[&brief, &long])
        .prints("1 stopped\n  limits: 10 nodes, 64 MiB, seed 0\n")
        .prints("their limits differ");
    assert_eq!(run_in("report", "", &[&brief, &brief, "--json"]).rows()[2]["limits_differ"], false);
    let printed = run(&["solve", EASY_ID, "--time", "30", "--json"]).stdout;
    run_in("report", printed, &["-"]).prints("limits: 30 s, seed 0");
}

#[test]
fn a_table_has_a_row_for_each_puzzle() {
    let (both, other) = (results("both.jsonl", "easy", "10"), scratch("other.jsonl"));
    run(&["solve", EASY_ID, HARD_ID, "--nodes", "2000", "--results", &other]);
    let table = run_in("report", "", &[&both, &other, "--by-puzzle"]);
    let cells = |row: &str| -> Vec<String> {
        let cells = row.split("   ").map(str::trim).filter(|cell| !cell.is_empty()).skip(1);
        cells.map(|cell| cell.split(',').next().unwrap().to_owned()).collect()
    };
    let rows: Vec<_> =
        table.stdout.lines().filter(|row| row.starts_with("puzzle")).map(cells).collect();
    assert_eq!(rows, [["1 move*", "-"], ["stopped (nodes)"; 2], ["-", "5 moves*"]]);
    table.exits(0).prints("; limits: 2000 nodes, ");
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    for (title, cell) in [
        ("Hall, \"long\"", "Hall, \"long\""),
        ("=1+1", "'=1+1"),
        ("-2", "'-2"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("007", "'007"),
        ("3-4", "'3-4"),
        ("a;=1+1", "a;'=1+1"),
    ] {
        let text = run_in("report", "", &[&results("sheet.jsonl", title, "10"), "--csv"]).stdout;
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let rows: Vec<std::collections::HashMap<String, String>> =
            reader.deserialize().map(Result::unwrap).collect();
        assert_eq!(["name", "length", "node_limit"].map(|it| &rows[0][it]), [cell, "1", "10"]);
        assert_eq!(["status", "length", "reason"].map(|it| &rows[1][it]), ["stopped", "", "nodes"]);
    }
}
