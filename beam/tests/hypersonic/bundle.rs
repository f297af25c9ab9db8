//! The bot's one file, built as the site would build it.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use statewise_beam::{Limits, SearchBot, bundle, serve};

use crate::positions::random_game;

const SITE_LIMIT: usize = 100_000;
const NODES: u64 = 3000;

#[test]
fn the_bundle_fits_the_site() {
    let length = bundle().chars().count();
    assert!(length < SITE_LIMIT, "{length}");
}

#[test]
fn the_bundle_compiles_alone_and_plays_as_the_crate_does() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let [source, input] = ["contest.rs", "contest.txt"].map(|name| folder.join(name));
    let binary = folder.join("contest").with_extension(std::env::consts::EXE_EXTENSION);
    fs::write(&source, bundle()).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    let build =
        rustc.args(["--edition", "2021", "-O", "-o"]).args([&binary, &source]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&build.stderr), "");
    assert!(build.status.success());

    for seed in 0..3 {
        let turns: Vec<_> = random_game(seed).iter().map(ToString::to_string).collect();
        let text = format!("13 11 1\n{}", turns.concat());
        fs::write(&input, &text).unwrap();
        let played = Command::new(&binary)
            .arg(NODES.to_string())
            .stdin(File::open(&input).unwrap())
            .output();

        let mut expected = Vec::new();
        serve(&mut SearchBot::new(), &Limits::new().nodes(NODES), text.as_bytes(), &mut expected)
            .unwrap();
        let expected = String::from_utf8(expected).unwrap();
        assert_eq!(expected.lines().count(), turns.len());
        assert!(expected.contains("BOMB"));
        assert_eq!(String::from_utf8_lossy(&played.unwrap().stdout), expected, "seed {seed}");
    }
}
