//! What a position is worth.

use crate::engine::{Cell, FUSE, Forecast, Game};

/// The worth of a position to one player, which a [`SearchBot`](crate::SearchBot) tries to raise as
/// early as it can. A closure with the arguments of `value` is one too.
///
/// Survival is not its concern: it is asked only about positions that the player can outlive.
pub trait Evaluation {
    /// Higher is better. `forecast` is that of `game`.
    fn value(&self, game: &Game, seat: usize, forecast: &Forecast) -> f32;
}

impl<F: Fn(&Game, usize, &Forecast) -> f32> Evaluation for F {
    #[inline]
    fn value(&self, game: &Game, seat: usize, forecast: &Forecast) -> f32 {
        self(game, seat, forecast)
    }
}

/// The built-in evaluation, in boxes: those destroyed and those doomed, less the rivals', with
/// capped bonuses for bombs and range. Once the boxes are shared out, a leader keeps away from the
/// rivals and the others give chase.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StandardEvaluation;

/// What is left of a doomed box's worth after each turn of waiting, in which a rival may take it.
const DELAY_DISCOUNT: f32 = 0.97;
const RIVALRY: f32 = 0.5;
/// By the number of bombs owned; more add nothing.
const ARSENAL_BONUS: [f32; 7] = [0.0, 0.0, 1.0, 1.7, 2.1, 2.3, 2.4];
const RANGE_BONUS: f32 = 0.25;
const MAX_USEFUL_RANGE: u8 = 8;
const CENTRE: Cell = Cell::new(Cell::WIDTH / 2, Cell::HEIGHT / 2).expect("the centre is no wall");
/// For each step from the centre, and from the nearest rival.
const CENTRE_PULL: f32 = 0.01;
const RIVAL_PULL: f32 = 0.03;

const DELAY_WEIGHTS: [f32; FUSE] = {
    let (mut weights, mut delay) = ([DELAY_DISCOUNT; FUSE], 1);
    while delay < FUSE {
        weights[delay] = weights[delay - 1] * DELAY_DISCOUNT;
        delay += 1;
    }
    weights
};

impl Evaluation for StandardEvaluation {
    #[inline]
    fn value(&self, game: &Game, seat: usize, forecast: &Forecast) -> f32 {
        let Some(player) = game.players().get(seat) else { return 0.0 };
        let boxes = |seat: usize| {
            let doomed = forecast.doomed_boxes(seat).into_iter().zip(DELAY_WEIGHTS);
            let destroyed = f32::from(game.players()[seat].boxes);
            doomed.fold(destroyed, |sum, (count, weight)| sum + f32::from(count) * weight)
        };
        let (own, mut best_rival, mut gap) = (boxes(seat), 0.0, u8::MAX);
        for (rival, state) in game.rivals(seat) {
            best_rival = boxes(rival).max(best_rival);
            gap = gap.min(player.cell.distance(state.cell));
        }
        let arsenal = usize::from(game.arsenal(seat)).min(ARSENAL_BONUS.len() - 1);
        let bonuses =
            ARSENAL_BONUS[arsenal] + RANGE_BONUS * f32::from(player.range.min(MAX_USEFUL_RANGE));
        let mut place = -CENTRE_PULL * f32::from(player.cell.distance(CENTRE));
        if forecast.standing_boxes().is_empty() {
            place += f32::from(gap) * if own > best_rival { RIVAL_PULL } else { -RIVAL_PULL };
        }
        own - RIVALRY * best_rival + bonuses + place
    }
}
