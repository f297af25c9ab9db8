//! Checks against a corpus that is kept outside the repository; `docs/ricochet.md` has its layout.
//!
//! Run with `STATEWISE_DATA=FOLDER cargo test -p statewise-ricochet --test corpus -- --ignored`.

use std::collections::HashMap;
use std::path::Path;
use std::{env, fs};

use statewise_ricochet::{Puzzle, Rules, read_collection, verify};

const SETS: [&str; 4] = ["hard", "mirrors", "random-4", "random-5"];

fn load(set: &str, extension: &str) -> String {
    let data = env::var_os("STATEWISE_DATA").expect("STATEWISE_DATA names the corpus folder");
    let path = Path::new(&data).join("ricochet").join(set).with_extension(extension);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn puzzles(set: &str) -> HashMap<String, Puzzle> {
    let entries = read_collection(load(set, "txt")).unwrap();
    entries.into_iter().map(|entry| (entry.name.unwrap(), entry.puzzle.unwrap())).collect()
}

#[test]
#[ignore = "needs STATEWISE_DATA"]
fn every_solution_replays() {
    for set in SETS {
        let mut puzzles = puzzles(set);
        for line in load(set, "solutions").lines() {
            let (name, moves) = line.split_once('\t').unwrap();
            let puzzle = puzzles.remove(name).unwrap();
            assert_eq!(verify(&puzzle, &moves.parse().unwrap(), Rules::new()), Ok(()), "{name}");
        }
        assert!(puzzles.is_empty(), "{set} has puzzles without a solution");
    }
}

#[test]
#[ignore = "needs STATEWISE_DATA"]
fn every_game_id_gives_its_drawing() {
    for set in SETS {
        let (puzzles, table) = (puzzles(set), load(set, "tsv"));
        let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let id = rows.next().unwrap().iter().position(|&heading| heading == "game_id").unwrap();
        for row in rows.filter(|row| row[id] != "-") {
            assert_eq!(Puzzle::from_game_id(row[id]).unwrap().with_name(row[0]), puzzles[row[0]]);
        }
    }
}
