//! Hypersonic: a bot with an evaluation of your own, and one written from scratch, in the arena.

use statewise_beam::{Action, Arena, Entrant, Error, Forecast, Game, Limits, SearchBot};

/// Cares for nothing but its own boxes.
fn boxes_only(game: &Game, seat: usize, forecast: &Forecast) -> f32 {
    let doomed: u8 = forecast.doomed_boxes(seat).iter().sum();
    f32::from(game.players()[seat].boxes + doomed)
}

/// Looks one move ahead. Any function of this shape is a `Bot`.
fn short_sighted(game: &Game, seat: usize, _: &Limits) -> Action {
    let merit = |&action: &Action| {
        let mut next = *game;
        next.play((0..=seat).map(|other| (other == seat).then_some(action)));
        let nearest_box = next.boxes().iter().map(|cell| cell.distance(action.to)).min();
        let doomed: u8 = next.forecast().doomed_boxes(seat).iter().sum();
        (next.can_survive(seat), doomed, !action.drops, std::cmp::Reverse(nearest_box))
    };
    game.actions(seat).max_by_key(merit).expect("only the living are asked")
}

fn main() -> Result<(), Error> {
    // A node limit makes the match repeat exactly.
    let limits = Limits::new().nodes(2000);
    let entrants = [
        Entrant::in_process("standard", limits.clone(), SearchBot::new),
        Entrant::in_process("boxes only", limits.clone(), || {
            SearchBot::new().evaluation(boxes_only)
        }),
        Entrant::in_process("short-sighted", limits, || short_sighted),
    ];
    for standing in Arena::new(entrants).games(6).jobs(2).run()? {
        let (share, boxes) = (100.0 * standing.share(), standing.boxes_per_game());
        println!("{:14} {share:3.0}% of the points, {boxes:4.1} boxes a game", standing.name);
    }
    Ok(())
}
