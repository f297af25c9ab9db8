//! The benchmark corpora, which are not in the repository:
//! `STATEWISE_DATA=FOLDER cargo test --release --test command -- --ignored`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;
use statewise_ricochet::{Rules, read_collection, verify};

use crate::harness::run;

#[test]
#[ignore = "needs the corpora in STATEWISE_DATA, and a release build"]
fn ricochet_corpora_are_solved_at_their_known_lengths() {
    let data = env::var_os("STATEWISE_DATA").expect("STATEWISE_DATA names the corpora's folder");
    for set in ["random-4", "random-5", "mirrors", "hard"] {
        check(&PathBuf::from(&data).join("ricochet").join(set).with_extension("txt"));
    }
}

fn check(path: &Path) {
    let rows = run(&["solve", path.to_str().unwrap(), "--json"]).exits(0).rows();
    let entries = read_collection(fs::read(path).unwrap()).unwrap();
    let lengths = known_lengths(&path.with_extension("tsv"));
    assert_eq!((rows.len(), entries.len()), (lengths.len(), lengths.len()), "{}", path.display());

    for ((row, entry), length) in rows.iter().zip(entries).zip(lengths) {
        let solution = row["solution"].as_str().unwrap().parse().unwrap();
        assert_eq!(verify(&entry.puzzle.unwrap(), &solution, Rules::new()), Ok(()), "{row}");
        assert_eq!(solution.len(), length, "{row}");
        assert_eq!(
            (&row["length"], &row["optimal"]),
            (&length.into(), &Value::Bool(true)),
            "{row}"
        );
    }
}

/// The `optimal` column, whose rows are in the puzzles' order.
fn known_lengths(path: &Path) -> Vec<usize> {
    let table = fs::read_to_string(path).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t'));
    let column = rows.next().unwrap().position(|heading| heading == "optimal").unwrap();
    rows.map(|mut row| row.nth(column).unwrap().parse().unwrap()).collect()
}
