//! One rule at a time, on positions made by hand.
//!
//! Entities are written as in the protocol: `0 seat x y bombs range` is a player, `1 owner x y timer
//! range` a bomb, and `2 0 x y kind kind` an item.

use statewise_beam::{Action, Cells, Ending, Game, Item, Player};

use crate::positions::{cell, input, referee_turn};

const BARE: &str = ".............";
/// Players who are far from the top row.
const BYSTANDERS: [&str; 2] = ["0 0 0 10 0 3", "0 1 12 10 0 3"];

fn position(top_row: &str, entities: &[&str]) -> Game {
    input(&[top_row], entities).parse().unwrap()
}

fn watched(top_row: &str, entities: &[&str]) -> Game {
    position(top_row, &[&BYSTANDERS, entities].concat())
}

fn cells(places: &[(u8, u8)]) -> Cells {
    places.iter().map(|&(x, y)| cell(x, y)).collect()
}

fn wait(game: &mut Game) -> Cells {
    game.play([None::<Action>])
}

fn play(game: &mut Game, replies: [&str; 2]) {
    referee_turn(game, replies.map(Some));
}

fn of_both<T>(game: &Game, field: impl Fn(&Player) -> T) -> [T; 2] {
    [0, 1].map(|seat| field(&game.players()[seat]))
}

#[test]
fn a_bomb_goes_off_eight_turns_after_it_is_dropped() {
    let mut game = position(BARE, &["0 0 0 0 1 3", BYSTANDERS[1]]);
    game.play([Action::bomb(cell(0, 0))]);
    for timer in (1..=8).rev() {
        assert_eq!(game.bombs().next().unwrap().timer, timer);
        assert_eq!(wait(&mut game).is_empty(), timer > 1);
    }
    assert_eq!(of_both(&game, |player| player.died), [Some(9), None]);
    assert_eq!(of_both(&game, Player::score), [900, 1_000_000]);
    assert_eq!(game.ending(), Some(Ending::Elimination));
}

#[test]
fn a_blast_reaches_one_less_than_its_range_and_stops_before_walls() {
    let blasted = wait(&mut watched(BARE, &["1 0 3 0 1 3"]));
    assert_eq!(blasted, cells(&[(1, 0), (2, 0), (3, 0), (4, 0), (5, 0)]));
}

#[test]
fn a_blast_ends_on_a_box_or_an_item_and_spares_what_the_box_held() {
    let mut game = watched(".01..........", &["1 0 3 0 1 9", "2 0 5 0 2 2"]);
    assert_eq!(wait(&mut game), cells(&[(2, 0), (3, 0), (4, 0), (5, 0)]));
    assert_eq!((game.boxes(), game.items()), (cells(&[(1, 0)]), cells(&[(2, 0)])));
    assert_eq!(game.item(cell(2, 0)), Some(Item::Range));
}

#[test]
fn a_chained_bomb_has_its_own_range_and_owner() {
    let mut game = watched("....0.0......", &["1 0 1 0 1 9", "1 1 3 0 8 2"]);
    assert_eq!(wait(&mut game), cells(&[(0, 0), (1, 0), (2, 0), (3, 0), (4, 0)]));
    assert_eq!(of_both(&game, |player| (player.boxes, player.bombs)), [(0, 1), (1, 1)]);
}

#[test]
fn a_box_scores_once_for_each_player_who_hits_it() {
    let mut game = watched("..0..........", &["1 0 1 0 1 2", "1 0 1 0 5 2", "1 1 3 0 1 2"]);
    wait(&mut game);
    assert_eq!(of_both(&game, |player| player.boxes), [1, 1]);
}

#[test]
fn a_blast_kills_before_the_move_and_the_dead_still_score() {
    let mut game = position("0............", &["0 0 2 0 1 3", "0 1 3 0 0 3", "1 0 1 0 1 2"]);
    play(&mut game, ["BOMB 2 1", "MOVE 2 0"]);
    assert_eq!(of_both(&game, |player| player.cell), [cell(2, 0); 2]);
    assert_eq!(of_both(&game, Player::score), [101, 1_000_000]);
    assert_eq!(game.bombs().count(), 0);
}

#[test]
fn a_box_blocks_on_the_turn_of_its_destruction() {
    let mut game = position("..0..........", &["0 0 3 0 0 3", BYSTANDERS[1], "1 0 1 0 1 2"]);
    game.play([Action::walk(cell(2, 0))]);
    assert_eq!((game.players()[0].cell, game.boxes()), (cell(3, 0), Cells::NONE));
}

#[test]
fn a_new_bomb_blocks_only_from_the_next_turn() {
    let mut game = position(BARE, &["0 0 1 0 1 3", "0 1 2 0 0 3"]);
    play(&mut game, ["BOMB 0 0", "MOVE 1 0"]);
    play(&mut game, ["MOVE 1 0", "MOVE 1 0"]);
    assert_eq!(of_both(&game, |player| player.cell), [cell(0, 0), cell(1, 0)]);
}

#[test]
fn players_on_one_cell_can_each_drop_but_not_on_an_older_bomb() {
    let mut game = position(BARE, &["0 0 0 0 2 3", "0 1 0 0 2 3"]);
    for _ in 0..2 {
        play(&mut game, ["BOMB 0 0", "BOMB 0 0"]);
        assert_eq!(of_both(&game, |player| player.bombs), [1, 1]);
    }
}

#[test]
fn a_bomb_returns_too_late_to_be_dropped_that_turn() {
    let mut game = watched(BARE, &["1 0 6 0 1 3"]);
    game.play([Action::bomb(cell(0, 10))]);
    assert_eq!((game.players()[0].bombs, game.bombs().count()), (1, 0));
}

#[test]
fn all_who_arrive_get_an_item_and_a_bomb_keeps_the_earlier_range() {
    let mut game = position(BARE, &["0 0 0 0 1 3", "0 1 2 0 1 3", "2 0 1 0 1 1"]);
    play(&mut game, ["BOMB 1 0", "MOVE 1 0"]);
    assert_eq!(of_both(&game, |player| player.range), [4, 4]);
    assert_eq!((game.bombs().next().unwrap().range, game.items()), (3, Cells::NONE));
}

#[test]
fn a_far_target_gives_the_first_step_of_the_referees_path() {
    let game = position("....0........", &["0 0 2 2 0 3", BYSTANDERS[1]]);
    let cases = [
        ((0, 0), (1, 2)),
        ((4, 4), (3, 2)),
        ((4, 0), (3, 2)),
        ((3, 3), (3, 2)),
        ((2, 2), (2, 2)),
        ((2, i32::MAX), (2, 3)),
        ((i32::MIN, i32::MIN), (1, 2)),
    ];
    for ((x, y), step) in cases {
        assert_eq!(game.step_towards(0, x, y), Some(cell(step.0, step.1)), "towards {x} {y}");
    }
}

#[test]
fn an_invalid_reply_ranks_below_a_blast_of_the_same_turn() {
    let mut game = position(BARE, &["0 0 0 0 0 3", BYSTANDERS[1], "1 0 0 0 1 3"]);
    play(&mut game, ["MOVE 0 0", "JUMP 0 0"]);
    assert_eq!(of_both(&game, Player::score), [100, 0]);
}

#[test]
fn a_game_ends_when_idle_out_of_boxes_or_out_of_turns() {
    let finish = |mut game: Game, paces: bool| {
        while game.ending().is_none() {
            game.play([paces.then(|| Action::walk(cell((game.turn() + 1) % 2, 10)))]);
        }
        (game.turn(), game.ending().unwrap())
    };
    let one_box = "0............";
    assert_eq!(finish(watched(one_box, &[]), false), (20, Ending::Idle));
    assert_eq!(finish(watched(one_box, &["1 0 6 0 5 3"]), false), (25, Ending::Idle));
    assert_eq!(finish(watched(one_box, &["1 0 1 0 5 3"]), true), (24, Ending::NoBoxes));
    assert_eq!(finish(watched(one_box, &[]), true), (200, Ending::TurnLimit));
}

#[test]
fn an_item_that_is_picked_up_no_longer_shields() {
    let can_survive = |range| {
        let bomb = format!("1 1 1 0 4 {range}");
        let text =
            input(&[".....0.......", ".X0X0X.X.X.X."], &["0 0 2 0 0 3", &bomb, "2 0 3 0 1 1"]);
        text.parse::<Game>().unwrap().can_survive(0)
    };
    assert!(can_survive(3));
    assert!(!can_survive(4), "the corridor ends one cell behind the item");
}
