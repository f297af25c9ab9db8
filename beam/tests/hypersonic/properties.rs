//! The engine's shortcuts against plain play, on seeded random positions.

use std::collections::HashSet;

use statewise_beam::{Action, Cell, Cells, FUSE, Game, Reply};
use statewise_core::Random;

use crate::positions::{input, random_game};

const GAMES: u32 = 30;
const CROWDS: u64 = 3000;

/// Two players in a corner that is far fuller of boxes, items and bombs than play would make it.
fn crowded_corner(seed: u64) -> Game {
    const SIDE: u8 = 5;
    let mut random = Random::new(seed);
    let mut free: Vec<_> = Cells::ALL.iter().filter(|at| at.x().max(at.y()) < SIDE).collect();
    let mut take = |random: &mut Random| free.swap_remove(random.below(free.len()));
    let boxes: Cells = (0..random.below(5)).map(|_| take(&mut random)).collect();
    let mut entities = Vec::new();
    for seat in 0..2 {
        entities.push(format!("0 {seat} {} 0 3", take(&mut random)));
        for timer in 1..=FUSE {
            if random.below(4) == 0 && entities.len() < 8 {
                let range = 2 + random.below(6);
                entities.push(format!("1 {seat} {} {timer} {range}", take(&mut random)));
            }
        }
    }
    entities.extend((0..random.below(7)).map(|_| format!("2 0 {} 1 1", take(&mut random))));
    let symbol = |at: Cell| {
        let is_fence = at.x().max(at.y()) == SIDE;
        if is_fence || boxes.contains(at) { ['0', '1', '2'][at.index() % 3] } else { '.' }
    };
    let row = |y| (0..Cell::WIDTH).map(|x| Cell::new(x, y).map_or('X', symbol)).collect();
    let rows: Vec<String> = (0..=SIDE).map(row).collect();
    input(&rows.iter().map(String::as_str).collect::<Vec<_>>(), &entities).parse().unwrap()
}

fn played_positions() -> impl Iterator<Item = Game> {
    (0..GAMES).flat_map(random_game)
}

fn all_positions() -> impl Iterator<Item = Game> {
    played_positions().chain((0..CROWDS).map(crowded_corner))
}

/// Tries every walk of seat 0.
fn some_walk_survives(game: Game, tried: &mut HashSet<Game>) -> bool {
    if game.bombs().next().is_none() {
        return game.players()[0].is_alive();
    }
    let mut walks = game.actions(0).filter(|action| !action.drops);
    tried.insert(game)
        && walks.any(|walk| {
            let mut next = game;
            next.play([walk]);
            some_walk_survives(next, tried)
        })
}

#[test]
fn survival_agrees_with_trying_every_walk() {
    let mut verdicts = HashSet::new();
    for game in all_positions() {
        assert_eq!(game.can_survive(0), some_walk_survives(game, &mut HashSet::new()), "\n{game}");
        verdicts.insert(game.can_survive(0));
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn a_forecast_agrees_with_waiting() {
    for game in all_positions() {
        let (forecast, mut later) = (game.forecast(), game);
        for delay in 0..FUSE {
            let before = later;
            later.play([None::<Action>]);
            for (seat, (old, new)) in before.players().iter().zip(later.players()).enumerate() {
                assert_eq!(forecast.doomed_boxes(seat)[delay], new.boxes - old.boxes, "\n{game}");
            }
        }
        assert_eq!(forecast.standing_boxes(), later.boxes(), "\n{game}");
    }
}

#[test]
fn a_position_reads_back_as_it_was_written() {
    for text in all_positions().map(|game| game.to_string()) {
        assert_eq!(text.parse::<Game>().unwrap().to_string(), text);
    }
}

#[test]
fn following_the_protocol_recovers_the_whole_game() {
    let seen = |game: &Game| game.to_string().parse::<Game>().unwrap();
    for positions in (0..GAMES).map(random_game) {
        let mut followed = seen(&positions[0]);
        for played in &positions[1..] {
            followed.follow(&seen(played));
            assert_eq!(&followed, played);
        }
    }
}

#[test]
fn the_referee_takes_each_action_as_it_is_meant() {
    for game in played_positions() {
        for action in game.actions(0) {
            let reply: Reply = action.to_string().parse().unwrap();
            assert_eq!(reply.action(&game, 0), Some(action), "\n{game}");
        }
    }
}

#[test]
fn neighbours_are_the_cells_at_distance_one() {
    for cell in Cells::ALL.iter() {
        let near: Cells = Cells::ALL.iter().filter(|other| other.distance(cell) == 1).collect();
        assert_eq!(Cells::from(cell).neighbours(), near);
    }
}
