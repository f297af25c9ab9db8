//! The arena against an independent referee, which is kept with the corpus.
//!
//! Both run the same bots: shell scripts that repeat prepared replies and log what they are told.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use statewise_beam::{Arena, Entrant, Game, Reply};
use statewise_core::Random;

use crate::arena::play;
use crate::corpus::{check_written_as, data};
use crate::positions::{careful_action, referee_turn, survives};
use crate::programs::{PATIENCE, PRELUDE, scratch};

const FIRST_SEED: i64 = -10;
/// One reply in this many is invalid or missing, which spares most games.
const BLUNDER_ODDS: usize = 600;
const INVALID: [&str; 5] = ["", " MOVE 1 1", "MOVE 1", "WAIT 0 0", "BOMB 0 2147483648"];

/// Uses up the first file of replies in the folder `$1`, so each game gets the next.
fn bot_script() -> String {
    let repeat =
        r#"exec 3<"$1"; rm "$1"; while turn; IFS= read -r reply <&3; do echo "$reply"; done"#;
    format!(r#"exec 4>>"$1/log"; {PRELUDE} set -- "$1"/*.replies; {repeat}"#)
}

fn random_reply(game: &Game, seat: usize, random: &mut Random) -> Option<String> {
    let careful = careful_action(game, seat, random)?;
    if random.below(BLUNDER_ODDS) == 0 {
        return INVALID.get(random.below(INVALID.len() + 1)).map(ToString::to_string);
    }
    let verb = random.pick(&["MOVE", "move", "Bomb"]);
    let [x, y] =
        [(); 2].map(|()| random.pick(&[i32::MIN, -3, 0, 1, 4, 5, 7, 10, 12, 40, i32::MAX]));
    let wild = format!("{verb}  {x}\t{y}{}", random.pick(&["", " ", " été \"7\""]));
    let action = wild.parse::<Reply>().unwrap().action(game, seat)?;
    let goes_wild = random.below(3) == 0 && survives(game, seat, action);
    Some(if goes_wild { wild } else { careful.to_string() })
}

/// Makes a folder for each entrant, with its replies for each game.
fn prepare(folder: &Path, players: usize, games: usize) {
    fs::create_dir(folder).unwrap();
    fs::write(folder.join("bot.sh"), bot_script()).unwrap();
    let mut random = Random::new(players as u64);
    for index in 0..games {
        let seed = FIRST_SEED + i64::try_from(index / players).unwrap();
        let mut game = Game::new(seed, players).unwrap();
        let mut scripts = vec![String::new(); players];
        while game.ending().is_none() {
            let replies: Vec<_> =
                (0..players).map(|seat| random_reply(&game, seat, &mut random)).collect();
            for (script, reply) in scripts.iter_mut().zip(&replies) {
                script.extend(reply.iter().flat_map(|reply| [reply, "\n"]));
            }
            referee_turn(&mut game, replies.iter().map(Option::as_deref));
        }
        for (seat, script) in scripts.iter().enumerate() {
            let entrant = folder.join(((index + seat) % players).to_string());
            fs::create_dir_all(&entrant).unwrap();
            fs::write(entrant.join(format!("{index:03}.replies")), script).unwrap();
        }
    }
}

fn compare(players: usize, games: usize) {
    let root = scratch(&format!("referee-{players}"));
    let [ours, theirs] = ["ours", "theirs"].map(|name| root.join(name));
    prepare(&ours, players, games);
    prepare(&theirs, players, games);
    let name = |entrant| format!("sh bot.sh {entrant}");

    let (limit, mut referee) = (PATIENCE.as_millis(), Command::new("python3"));
    referee.current_dir(&theirs).arg(data("tools/hypersonic_referee.py").canonicalize().unwrap());
    referee.args([format!("--games={games}"), format!("--seed={FIRST_SEED}")]);
    referee.args([format!("--turn-ms={limit}"), format!("--first-ms={limit}")]);
    let output = referee.arg("--trace-dir=.").args((0..players).map(name)).output().unwrap();
    assert!(output.status.success(), "{output:?}");

    let entrants = (0..players).map(|entrant| {
        let args = [ours.join("bot.sh"), ours.join(entrant.to_string())];
        Entrant::program(name(entrant), "sh", args).turn_limit(PATIENCE)
    });
    let arena = Arena::new(entrants).games(games).seed(FIRST_SEED).first_turn_limit(PATIENCE);
    let (bouts, _) = play(&arena);
    let mut turns = 0;
    for bout in &bouts {
        let trace =
            theirs.join(format!("seed{}-rot{}.jsonl", bout.replay().seed(), bout.rotation()));
        check_written_as(bout.replay(), &fs::read_to_string(trace).unwrap());
        turns += bout.replay().turns().len();
    }
    assert!(turns > 50 * games, "games as short as these prove little");
    for log in (0..players).map(|entrant| format!("{entrant}/log")) {
        let [ours, theirs] = [&ours, &theirs].map(|side| fs::read(side.join(&log)).unwrap());
        assert!(ours == theirs, "the inputs differ: compare {log} under {}", root.display());
    }
}

#[test]
#[ignore = "needs STATEWISE_DATA and python3"]
fn random_games_agree_with_the_referee_in_every_state_and_input() {
    let stride = if cfg!(debug_assertions) { 5 } else { 1 };
    thread::scope(|scope| {
        for (players, maps) in [(2, 35), (3, 22), (4, 16)] {
            scope.spawn(move || compare(players, maps / stride * players));
        }
    });
}
