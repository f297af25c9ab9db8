//! The Hypersonic engine and bots, on positions from the bot's own play.

use std::hint::black_box;

use criterion::Criterion;
use statewise_beam::{Algorithm, Bot, Game, Limits, SearchBot};

/// By now the players have several bombs on the board.
const MIDGAME_TURN: u8 = 40;

fn midgame(players: usize) -> Game {
    let mut game = Game::new(1, players).unwrap();
    let (mut bot, limits) = (SearchBot::new(), Limits::new().nodes(2000));
    while game.turn() < MIDGAME_TURN {
        let before = game;
        game.play((0..players).map(|seat| bot.act(&before, seat, &limits)));
    }
    game
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for players in [2, 4] {
        let game = midgame(players);
        criterion.bench_function(&format!("{players} players/ten turns"), |bench| {
            bench.iter(|| {
                let mut game = black_box(game);
                for _ in 0..10 {
                    game.play([game.actions(0).last()]);
                }
                game
            })
        });
        criterion.bench_function(&format!("{players} players/forecast"), |bench| {
            bench.iter(|| black_box(&game).forecast())
        });
        for algorithm in [Algorithm::Beam, Algorithm::Bfs, Algorithm::Dfs] {
            let (mut bot, limits) =
                (SearchBot::new().algorithm(algorithm), Limits::new().nodes(10_000));
            criterion.bench_function(&format!("{players} players/{algorithm:?}"), |bench| {
                bench.iter(|| bot.act(&game, 0, &limits))
            });
        }
    }
    criterion.final_summary();
}
