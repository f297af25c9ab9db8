//! Checks against recorded games that are kept outside the repository.
//!
//! Run with `STATEWISE_DATA=FOLDER cargo test -p statewise-beam --test hypersonic -- --ignored`.

use std::path::PathBuf;
use std::{env, fs};

use serde::Deserialize;
use statewise_beam::{Game, Replay};

use crate::positions::referee_turn;

pub fn data(path: &str) -> PathBuf {
    let data = env::var_os("STATEWISE_DATA").expect("STATEWISE_DATA names the corpus folder");
    PathBuf::from(data).join(path)
}

/// Checks that `replay` is written as `trace`, which has no version.
#[track_caller]
pub fn check_written_as(replay: &Replay, trace: &str) {
    let written = replay.to_string().replacen(r#""version":1,"#, "", 1);
    for (ours, theirs) in written.lines().zip(trace.lines()) {
        assert_eq!(ours, theirs, "seed {}", replay.seed());
    }
    assert_eq!(written.len(), trace.len());
}

#[test]
#[ignore = "needs STATEWISE_DATA"]
fn every_trace_replays_and_is_written_back() {
    let traces: Vec<_> = fs::read_dir(data("hypersonic/traces")).unwrap().collect();
    assert_eq!(traces.len(), 12);
    for path in traces.into_iter().map(|entry| entry.unwrap().path()) {
        let trace = fs::read_to_string(&path).unwrap();
        let replay = trace.parse().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        check_written_as(&replay, &trace);
    }
}

#[test]
#[ignore = "needs STATEWISE_DATA"]
fn every_transition_from_the_site_is_reproduced() {
    #[derive(Deserialize)]
    struct Transition {
        before: Vec<String>,
        commands: Vec<Option<String>>,
        after: Vec<String>,
    }

    let read = |lines: &[String]| lines.join("\n").parse::<Game>().unwrap();
    let text = fs::read_to_string(data("hypersonic/site-transitions.jsonl")).unwrap();
    assert_eq!(text.lines().count(), 21);
    for line in text.lines() {
        let Transition { before, commands, after } = serde_json::from_str(line).unwrap();
        let mut game = read(&before);
        referee_turn(&mut game, commands.iter().map(Option::as_deref));
        assert_eq!(game.to_string(), read(&after).to_string());
    }
}
