//! Matches between in-process bots.

use std::ops::ControlFlow;
use std::thread;
use std::time::Duration;

use statewise_beam::{Action, Arena, Bout, Cancel, Entrant, Fault, Game, Limits, Standing};
use statewise_core::Random;

use crate::positions::careful_action;

fn wait(game: &Game, seat: usize, _: &Limits) -> Action {
    Action::walk(game.players()[seat].cell)
}

pub fn waiter() -> Entrant {
    Entrant::in_process("waiter", Limits::new(), || wait)
}

fn wanderer(seed: u64) -> Entrant {
    Entrant::in_process(format!("wanderer {seed}"), Limits::new(), move || {
        let mut random = Random::new(seed);
        move |game: &Game, seat, _: &Limits| careful_action(game, seat, &mut random).unwrap()
    })
}

pub fn play(arena: &Arena) -> (Vec<Bout>, Vec<Standing>) {
    let mut bouts = Vec::new();
    let standings = arena.run_with(|bout| {
        bouts.push(bout.clone());
        ControlFlow::Continue(())
    });
    (bouts, standings.unwrap())
}

#[test]
fn each_map_is_played_from_each_rotation() {
    let (bouts, _) = play(&Arena::new([1, 2, 3].map(wanderer)).games(5).seed(-1));
    let schedule: Vec<_> =
        bouts.iter().map(|bout| (bout.replay().seed(), bout.rotation())).collect();
    assert_eq!(schedule, [(-1, 0), (-1, 1), (-1, 2), (0, 0), (0, 1)]);
    assert_eq!(bouts[1].replay().bots(), ["wanderer 2", "wanderer 3", "wanderer 1"]);
    assert_eq!([0, 1, 2].map(|seat| bouts[1].entrant(seat)), [1, 2, 0]);
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    let results = |jobs| {
        let (bouts, mut standings) =
            play(&Arena::new([1, 2, 3].map(wanderer)).games(12).jobs(jobs));
        for standing in &mut standings {
            standing.slowest_turn = Duration::ZERO;
        }
        (bouts.iter().map(|bout| bout.replay().clone()).collect::<Vec<_>>(), standings)
    };
    let (replays, standings) = results(1);
    assert!(replays.iter().all(|replay| replay.to_string().parse().as_ref() == Ok(replay)));
    assert_eq!(results(4), (replays, standings));
}

#[test]
fn leaders_share_the_point() {
    let bomb = |game: &Game, seat: usize, _: &Limits| Action::bomb(game.players()[seat].cell);
    let rash = Entrant::in_process("rash", Limits::new(), move || bomb);
    let standings = Arena::new([waiter(), rash, waiter()]).games(10).run().unwrap();
    let summary = |standing: &Standing| {
        let (share, (low, high)) = (standing.share(), standing.interval());
        let Standing { wins, draws, losses, eliminations, .. } = standing;
        format!("{wins}/{draws}/{losses}, {eliminations} out, {share} in {low:.4}..{high:.4}")
    };
    assert_eq!(summary(&standings[0]), "0/10/0, 0 out, 0.5 in 0.2366..0.7634");
    assert_eq!(summary(&standings[1]), "0/0/10, 10 out, 0 in 0.0000..0.2775");
}

#[test]
fn a_bot_that_panics_loses_that_game() {
    let in_a_turn = Entrant::in_process("turn", Limits::new(), || {
        |_: &Game, _: usize, _: &Limits| -> Action { panic!("on purpose") }
    });
    let when_made = Entrant::in_process("made", Limits::new(), || -> fn(&Game, _, &Limits) -> _ {
        panic!("on purpose")
    });
    let standings = Arena::new([waiter(), in_a_turn, when_made]).run().unwrap();
    let results: Vec<_> = standings.iter().map(|one| (one.wins, one.crashes)).collect();
    assert_eq!(results, [(3, 0), (0, 3), (0, 3)]);
}

#[test]
fn only_a_bot_with_a_turn_limit_can_be_late() {
    let slow = Entrant::in_process("slow", Limits::new(), || {
        |game: &Game, seat, limits: &Limits| {
            thread::sleep(Duration::from_millis(1));
            wait(game, seat, limits)
        }
    });
    let arena = Arena::new([slow.clone(), slow.turn_limit(Duration::ZERO)]);
    let (bouts, _) = play(&arena.first_turn_limit(Duration::MAX).games(1));
    assert_eq!([bouts[0].fault(0), bouts[0].fault(1)], [None, Some(Fault::Timeout)]);
    assert_eq!(bouts[0].replay().end().turn(), 2, "the first turn has a limit of its own");
}

#[test]
fn a_report_or_a_cancellation_ends_an_endless_match() {
    let cancel = Cancel::new();
    let arena = Arena::new([waiter(), waiter()]).games(usize::MAX).jobs(2).cancel(&cancel);
    assert_eq!(arena.run_with(|_| ControlFlow::Break(())).unwrap()[0].games(), 1);
    assert!(!cancel.is_cancelled());

    let mut reports = 0;
    let standings = arena.run_with(|_| {
        reports += 1;
        cancel.cancel();
        ControlFlow::Continue(())
    });
    assert_eq!(standings.unwrap()[0].games(), reports);
    assert_eq!(arena.run().unwrap()[0].interval(), (0.0, 1.0));
}

#[test]
fn a_match_needs_two_to_four_entrants() {
    for count in [0, 1, 5] {
        let error = Arena::new(vec![waiter(); count]).run().unwrap_err();
        assert_eq!(error.to_string(), format!("a game has 2 to 4 players, not {count}"));
    }
}
