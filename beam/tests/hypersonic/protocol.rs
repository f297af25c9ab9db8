//! Replies, turn inputs, and a bot's loop between them.

use std::io::{self, BufRead, BufReader};

use proptest::prelude::*;
use statewise_beam::{Action, Error, Game, Limits, Reply, serve};

use crate::positions::{cell, input};

const PLAYER: &str = "0 1 12 10 1 3";

fn serve_waiter(input: impl BufRead) -> Result<String, Error> {
    let mut wait = |game: &Game, seat: usize, _: &Limits| Action::walk(game.players()[seat].cell);
    let mut output = Vec::new();
    serve(&mut wait, &Limits::new(), input, &mut output)?;
    Ok(String::from_utf8(output).unwrap())
}

#[test]
fn replies_are_read_as_the_referee_reads_them() {
    let game = Game::new(1, 2).unwrap();
    for line in ["BOMB 1 0", "bomb\t01  -0", "Bomb 1 0 ", "BOMB 1 0 é 5", "BOMB 1 -2147483648"] {
        let action = line.parse::<Reply>().unwrap().action(&game, 0);
        assert_eq!(action, Some(Action::bomb(cell(1, 0))), "{line:?}");
    }
    let invalid =
        ["", " MOVE 1 0", "MOVE 1", "MOVE +1 0", "MOVE 1 0x", "MOVE 2147483648 0", "GO 1 0"];
    for line in invalid {
        let error = line.parse::<Reply>().unwrap_err();
        assert_eq!(error.to_string(), format!("{line:?} is not MOVE x y or BOMB x y"));
    }
}

#[test]
fn a_malformed_turn_is_refused_with_its_line_and_cause() {
    let grid = |rows| input(rows, &[PLAYER]);
    let entities = |entities: &[&str]| input(&["..0.........."], entities);
    let cases = [
        (String::new(), 1, "ends before the grid"),
        (grid(&["...."]), 1, "13 cells"),
        (grid(&["......?......"]), 1, "cell 6 0 is one of"),
        (grid(&["............."; 2]), 2, "must be a wall"),
        (entities(&[]).replace("\n0\n", "\n-1\n"), 12, "the count of entities"),
        (entities(&[]).replace("\n0\n", "\n1\n"), 12, "ends before the last entity"),
        (entities(&[]) + "more", 13, "follows the last entity"),
        (entities(&["0 0 0 0 1"]), 13, "six numbers"),
        (entities(&["3 0 0 0 1 3"]), 13, "type is 0 to 2"),
        (entities(&["0 4 0 0 1 3"]), 13, "id is 0 to 3"),
        (entities(&["0 0 13 0 1 3"]), 13, "x is 0 to 12"),
        (entities(&["0 0 2 0 1 3"]), 13, "a wall or a box"),
        (entities(&["1 0 0 0 9 3"]), 13, "timer is 1 to 8"),
        (entities(&[PLAYER, PLAYER]), 14, "listed twice"),
        (entities(&["1 0 0 0 5 3", "1 0 1 0 5 3"]), 14, "two bombs with timer 5"),
        (entities(&["2 0 0 0 1 1", "2 0 0 0 2 2"]), 14, "two items"),
    ];
    for (text, line, cause) in cases {
        let error = text.parse::<Game>().unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.to_string().contains(cause), "no {cause:?} in {error}");
    }
}

#[test]
fn a_bot_replies_once_a_turn_however_the_input_was_saved() {
    let text = format!("13 11 1\n{}", input(&[], &[PLAYER]).repeat(2));
    for saved in [format!("\u{feff}{}", text.replace('\n', " \r\n\r\n")), text] {
        assert_eq!(serve_waiter(saved.as_bytes()).unwrap(), "MOVE 12 10\n".repeat(2));
    }
    assert_eq!(serve_waiter(io::empty()).unwrap(), "");
}

#[test]
fn a_bot_refuses_another_board_and_an_endless_line() {
    let refusal = serve_waiter(&b"15 11 0\n"[..]).unwrap_err().to_string();
    assert!(refusal.starts_with("line 1: the first line is"), "{refusal}");
    let refusal = serve_waiter(BufReader::new(io::repeat(b'.'))).unwrap_err().to_string();
    assert!(refusal.starts_with("line 1: a line must be shorter"), "{refusal}");
}

proptest! {
    #[test]
    fn any_entities_are_refused_or_playable(
        entities in prop::collection::vec("[0-2] [0-3] [0-4] [024] [12] (1|3|255)", 0..6),
    ) {
        match input(&["...1........."], &entities).parse::<Game>() {
            Err(error) => prop_assert!(error.line() > Some(12)),
            Ok(mut game) => {
                prop_assert_eq!(game.to_string().parse(), Ok(game));
                for _ in 0..2 {
                    game.play([None::<Action>]);
                }
                prop_assert_eq!(game.bombs().count(), 0);
            }
        }
    }
}
