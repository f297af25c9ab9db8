//! Positions for the tests: made by hand, or reached by random play.

use statewise_beam::{Action, Cell, Game, Reply};
use statewise_core::Random;

pub fn cell(x: u8, y: u8) -> Cell {
    Cell::new(x, y).unwrap()
}

/// A turn's input whose grid begins with `rows` and is bare below them.
pub fn input(rows: &[&str], entities: &[impl AsRef<str>]) -> String {
    let bare = [".............", ".X.X.X.X.X.X."].into_iter().cycle();
    let grid = rows.iter().copied().chain(bare.take(Cell::HEIGHT.into()).skip(rows.len()));
    let count = entities.len().to_string();
    let lines = grid.chain([&*count]).chain(entities.iter().map(AsRef::as_ref));
    lines.flat_map(|line| [line, "\n"]).collect()
}

/// Plays a turn as the referee does. A missing or invalid reply disqualifies.
pub fn referee_turn<'a>(game: &mut Game, replies: impl IntoIterator<Item = Option<&'a str>>) {
    let mut actions = Vec::new();
    for (seat, line) in replies.into_iter().enumerate() {
        let action = line.and_then(|line| line.parse::<Reply>().ok()?.action(game, seat));
        if action.is_none() {
            game.disqualify(seat);
        }
        actions.push(action);
    }
    game.play(actions);
}

pub fn survives(game: &Game, seat: usize, action: Action) -> bool {
    let mut next = *game;
    next.play((0..=seat).map(|other| (other == seat).then_some(action)));
    next.can_survive(seat)
}

/// A random action, and a safe one if there is any, so that games last.
pub fn careful_action(game: &Game, seat: usize, random: &mut Random) -> Option<Action> {
    let safe: Vec<_> = game.actions(seat).filter(|&action| survives(game, seat, action)).collect();
    if safe.is_empty() { game.actions(seat).next() } else { Some(random.pick(&safe)) }
}

/// Every position of a game of two to four careful players.
pub fn random_game(seed: u32) -> Vec<Game> {
    let mut random = Random::new(seed.into());
    let players = 2 + random.below(3);
    let next = |&(mut game): &Game| {
        game.ending().is_none().then(|| {
            let before = game;
            game.play((0..players).map(|seat| careful_action(&before, seat, &mut random)));
            game
        })
    };
    std::iter::successors(Game::new(seed.into(), players).ok(), next).collect()
}
