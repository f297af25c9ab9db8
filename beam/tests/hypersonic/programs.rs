//! Matches with other programs, most of which misbehave.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use statewise_beam::{Arena, Cancel, Entrant, Fault, Replay};

use crate::arena::{play, waiter};
use crate::replay::FIXTURE;

/// For bots that must not be late, however busy the machine is.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Defines `turn`, which reads a turn's input and copies it to descriptor 4, and reads the greeting.
pub const PRELUDE: &str = r#"
    line() { read -r line || exit; echo "$line" >&4; }
    lines() { left=$1; while [ "$left" -gt 0 ]; do line; left=$((left - 1)); done; }
    turn() { lines 12; lines "$line"; }
    line
"#;

pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("hypersonic").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn shell(name: &str, script: &str, args: &[&str]) -> Entrant {
    let script = format!("exec 4>/dev/null; {PRELUDE} {script}");
    Entrant::program(name, "sh", ["-c", &script, "sh"].iter().chain(args)).turn_limit(PATIENCE)
}

fn against_a_waiter(entrant: Entrant) -> Arena {
    Arena::new([entrant, waiter()]).games(1).first_turn_limit(PATIENCE)
}

#[test]
fn programs_that_repeat_the_fixtures_replies_make_the_fixture() {
    let fixture: Replay = FIXTURE.parse().unwrap();
    let entrants = fixture.bots().iter().enumerate().map(|(seat, name)| {
        let replies = fixture.turns().filter_map(|(_, replies)| replies[seat].as_deref());
        let script = r#"for reply; do turn; printf '%s\r\n' "$reply"; done"#;
        shell(name, script, &replies.collect::<Vec<_>>())
    });
    let arena = Arena::new(entrants).games(1).seed(fixture.seed()).first_turn_limit(PATIENCE);
    assert_eq!(play(&arena).0[0].replay(), &fixture);
}

#[test]
fn a_program_that_misbehaves_loses() {
    let cases = [
        ("exit 3", Fault::Crash),
        ("turn; kill -s KILL $$", Fault::Crash),
        ("turn; printf 'MOVE 0 0'", Fault::Crash),
        ("exec >&-; sleep 600", Fault::Crash),
        ("turn; exec <&-; while echo MOVE 0 0; do sleep 1; done", Fault::Crash),
        ("turn; echo hello; sleep 600", Fault::InvalidReply),
        (r"turn; printf '\377\n'; sleep 600", Fault::InvalidReply),
        ("turn; cat /dev/zero", Fault::Flood),
        ("turn; yes MOVE 0 0", Fault::Flood),
    ];
    for (script, fault) in cases {
        let (bouts, _) = play(&against_a_waiter(shell("bad", script, &[])));
        assert_eq!((bouts[0].fault(0), bouts[0].leaders()), (Some(fault), vec![1]), "{script}");
    }
}

#[test]
fn a_program_that_hangs_loses() {
    for hang in ["sleep 600", "yes >&2", "kill -s STOP 0"] {
        let late = shell("late", &format!("turn; echo MOVE 0 0; {hang}"), &[]);
        let (_, standings) = play(&against_a_waiter(late.turn_limit(Duration::from_millis(20))));
        assert_eq!((standings[0].timeouts, standings[0].losses), (1, 1), "{hang}");
    }
}

#[test]
fn a_noisy_standard_error_blocks_nothing() {
    let script = "while turn; do head -c 100000 /dev/zero >&2; echo MOVE 0 0; done";
    assert_eq!(play(&against_a_waiter(shell("noisy", script, &[]))).1[0].draws, 1);
}

#[test]
fn a_program_that_cannot_start_is_named() {
    let missing = Entrant::program("missing", "/no/such/bot", [""; 0]);
    let arena = Arena::new([shell("idle", "sleep 600", &[]), missing]).games(8).jobs(2);
    let error = arena.run().unwrap_err().to_string();
    assert!(error.starts_with("cannot start /no/such/bot: "), "{error}");
}

/// Runs a bot whose child holds a named pipe open, calls `meanwhile`, and returns the games played.
/// It returns only once that child is dead, since until then the pipe does not end.
fn outlast_a_grandchild(name: &str, then: &str, meanwhile: impl FnOnce(&Cancel)) -> usize {
    let pipe = scratch(name).join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let script = format!(r#"exec 5>"$1"; sleep 600 & {then}"#);
    let cancel = Cancel::new();
    let arena = against_a_waiter(shell(name, &script, &[pipe.to_str().unwrap()])).cancel(&cancel);
    let standings = thread::spawn(move || arena.run().unwrap());
    let pipe = fs::File::open(pipe).unwrap();
    meanwhile(&cancel);
    let (ended, end) = mpsc::channel();
    thread::spawn(move || ended.send(io::read_to_string(pipe).is_ok()));
    assert_eq!(end.recv_timeout(PATIENCE / 2), Ok(true), "the bot's child lives on");
    standings.join().unwrap()[0].games()
}

#[test]
fn a_programs_children_end_with_the_game_or_the_match() {
    assert_eq!(outlast_a_grandchild("ended", "while turn; do echo MOVE 0 0; done", |_| ()), 1);
    assert_eq!(outlast_a_grandchild("cancelled", "wait", Cancel::cancel), 0);
}
