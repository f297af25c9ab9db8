//! A game of Hypersonic between two turns.

use pyo3::prelude::*;
use statewise_beam::{Bot, Player, Replay, Reply, SearchBot};
use statewise_puzzles::Error;

use crate::errors::{bad_puzzle, bad_solution};
use crate::picture::Picture;
use crate::resources::Allowance;

/// A player's cell, bombs, range, boxes destroyed, whether it lives, and score.
type Standing = ((u8, u8), u8, u8, u8, bool, u32);

#[pyclass(frozen, module = "statewise._native")]
pub struct Game(statewise_beam::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(seed: i64, players: usize) -> PyResult<Self> {
        statewise_beam::Game::new(seed, players).map(Self).map_err(|it| bad_puzzle(placed(it)))
    }

    #[staticmethod]
    fn parse(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(|it| bad_puzzle(placed(it)))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn turn(&self) -> u8 {
        self.0.turn()
    }

    fn ending(&self) -> Option<String> {
        self.0.ending().map(|ending| ending.to_string())
    }

    fn players(&self) -> Vec<Standing> {
        let standing = |it: &Player| {
            ((it.cell.x(), it.cell.y()), it.bombs, it.range, it.boxes, it.is_alive(), it.score())
        };
        self.0.players().iter().map(standing).collect()
    }

    fn actions(&self, seat: usize) -> Vec<String> {
        self.0.actions(seat).map(|action| action.to_string()).collect()
    }

    fn step(&self, replies: Vec<Option<String>>) -> PyResult<Self> {
        let action = |(seat, line): (usize, Option<String>)| {
            let reply = line.map(|line| line.parse::<Reply>()).transpose();
            Ok(reply
                .map_err(|it| bad_solution(placed(it)))?
                .and_then(|it| it.action(&self.0, seat)))
        };
        let mut game = self.0;
        game.play(replies.into_iter().enumerate().map(action).collect::<PyResult<Vec<_>>>()?);
        Ok(Self(game))
    }

    fn hint(&self, py: Python<'_>, seat: usize, allowance: Allowance) -> PyResult<String> {
        allowance.spend(py, |it| SearchBot::new().act(&self.0, seat, &it.limits).to_string())
    }

    fn picture(&self) -> Picture {
        Picture(self.0.picture())
    }
}

/// Checks a replay against the rules, and draws it.
#[pyfunction]
pub fn replay_picture(bytes: &[u8]) -> PyResult<Picture> {
    Ok(Picture(Replay::from_bytes(bytes).map_err(|it| bad_solution(placed(it)))?.picture()))
}

fn placed(cause: statewise_beam::Error) -> Error {
    let mut error = Error::new(&cause);
    error.line = cause.line();
    error
}
