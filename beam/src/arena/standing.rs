//! An entrant's results over a match.

use std::time::Duration;

use super::{Bout, Entrant, Fault};

/// A point splits evenly among one to four leaders, so its sums are exact.
const PARTS_OF_A_POINT: usize = 12;
/// The normal distribution has 95% of its mass within this many standard deviations.
const Z_95: f64 = 1.96;

/// One entrant's results. Each game has one point, which its leaders share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The entrant's name.
    pub name: String,
    /// Games in which it was first alone.
    pub wins: usize,
    /// Games in which it shared first place.
    pub draws: usize,
    /// The other games.
    pub losses: usize,
    /// Boxes destroyed in all games.
    pub boxes: usize,
    /// Games in which it was put out, by a blast or for a fault.
    pub eliminations: usize,
    /// Games with a [`Fault::Timeout`].
    pub timeouts: usize,
    /// Games with a [`Fault::Crash`].
    pub crashes: usize,
    /// Games with a [`Fault::InvalidReply`] or a [`Fault::Flood`].
    pub invalid_replies: usize,
    /// The longest wait for its reply, first turns aside.
    pub slowest_turn: Duration,
    parts: usize,
}

impl Standing {
    /// The games played.
    pub const fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// Its share of the points, from 0 to 1. With no games it is 0.
    pub fn share(&self) -> f64 {
        self.per_game(self.parts) / PARTS_OF_A_POINT as f64
    }

    /// The 95% Wilson interval of the [`share`](Self::share). It takes the games to be independent,
    /// though those on one map are not quite.
    pub fn interval(&self) -> (f64, f64) {
        let (games, share, prior) = (self.games() as f64, self.share(), Z_95 * Z_95);
        let centre = games * share + prior / 2.0;
        let radius = Z_95 * (games * share * (1.0 - share) + prior / 4.0).sqrt();
        [centre - radius, centre + radius].map(|end| (end / (games + prior)).clamp(0.0, 1.0)).into()
    }

    /// The mean number of boxes destroyed. With no games it is 0.
    pub fn boxes_per_game(&self) -> f64 {
        self.per_game(self.boxes)
    }

    fn per_game(&self, total: usize) -> f64 {
        total as f64 / self.games().max(1) as f64
    }

    pub(super) fn new(entrant: &Entrant) -> Self {
        Self { name: entrant.name.clone(), ..Self::default() }
    }

    pub(super) fn record(&mut self, bout: &Bout, seat: usize) {
        let (player, leaders) = (bout.replay().end().players()[seat], bout.leaders());
        if leaders.contains(&seat) {
            self.parts += PARTS_OF_A_POINT / leaders.len();
            *(if leaders.len() == 1 { &mut self.wins } else { &mut self.draws }) += 1;
        } else {
            self.losses += 1;
        }
        self.boxes += usize::from(player.boxes);
        self.eliminations += usize::from(!player.is_alive());
        match bout.fault(seat) {
            Some(Fault::Timeout) => self.timeouts += 1,
            Some(Fault::Crash) => self.crashes += 1,
            Some(Fault::InvalidReply | Fault::Flood) => self.invalid_replies += 1,
            None => {}
        }
        self.slowest_turn = self.slowest_turn.max(bout.conduct[seat].slowest_turn);
    }
}
