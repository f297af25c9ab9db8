//! A portfolio: resumable searches, its lanes, that take turns on any number of threads.
//!
//! Turns are measured in work and not in time, so one thread gives the same result everywhere.

use std::num::NonZero;
use std::thread;

/// Keeps the precision of a lane's work when it is divided by the lane's share.
const SCALE: u128 = u16::MAX as u128;

/// `threads`, with zero standing for all cores.
pub fn thread_count(threads: usize) -> usize {
    match threads {
        0 => thread::available_parallelism().map_or(1, NonZero::get),
        threads => threads,
    }
}

/// Runs `work` on so many threads, numbered from this one as 0, and waits for them all.
///
/// The system may refuse a thread, so the others must be able to take over its part.
pub fn on_threads(threads: usize, work: impl Fn(usize) + Sync) {
    if threads <= 1 {
        return work(0);
    }
    thread::scope(|scope| {
        for number in 1..threads {
            let work = &work;
            drop(thread::Builder::new().spawn_scoped(scope, move || work(number)));
        }
        work(0);
    });
}

/// Calls `take_turn` until it returns false. No thread is started while the job `is_small`.
pub fn take_turns(
    threads: usize,
    is_small: impl Fn() -> bool,
    take_turn: impl Fn() -> bool + Sync,
) {
    while threads > 1 && is_small() {
        if !take_turn() {
            return;
        }
    }
    on_threads(threads, |_| while take_turn() {});
}

/// Whose turn it is: always the idle lane that is furthest behind its share of the work.
#[derive(Debug)]
pub struct Rota<L> {
    seats: Vec<Seat<L>>,
}

#[derive(Debug)]
struct Seat<L> {
    /// `None` during its turn, and once it has retired.
    lane: Option<L>,
    share: u64,
    work: u64,
    bytes: usize,
}

impl<L> Rota<L> {
    /// Each lane comes with its share of the work.
    pub fn new(lanes: impl IntoIterator<Item = (L, u64)>) -> Self {
        let seat = |(lane, share)| Seat { lane: Some(lane), share, work: 0, bytes: 0 };
        Self { seats: lanes.into_iter().map(seat).collect() }
    }

    /// Takes out the lane that is due, with the number of its seat and its work so far.
    pub fn lend(&mut self) -> Option<(usize, L, u64)> {
        let lead = |seat: &Seat<L>| u128::from(seat.work) * SCALE / u128::from(seat.share.max(1));
        let idle = self.seats.iter_mut().enumerate().filter(|(_, seat)| seat.lane.is_some());
        let (number, seat) = idle.min_by_key(|(_, seat)| lead(seat))?;
        Some((number, seat.lane.take()?, seat.work))
    }

    /// Ends a turn that did so much `work` and now holds so many `bytes`. Without its lane, the
    /// seat retires. An empty turn counts too, so that no lane can keep the others waiting.
    pub fn take_back(&mut self, seat: usize, lane: Option<L>, work: u64, bytes: usize) {
        let seat = &mut self.seats[seat];
        *seat = Seat { lane, share: seat.share, work: seat.work + work + 1, bytes };
    }

    /// The work of all lanes.
    pub fn work(&self) -> u64 {
        self.seats.iter().map(|seat| seat.work).sum()
    }

    /// The memory of all lanes, as of their last turns.
    pub fn bytes(&self) -> usize {
        self.seats.iter().map(|seat| seat.bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_get_their_shares_until_they_retire() {
        let (mut rota, mut order) = (Rota::new([('a', 3), ('b', 1)]), String::new());
        while let Some((seat, lane, work)) = rota.lend() {
            order.push(lane);
            rota.take_back(seat, (work < 40).then_some(lane), 9, 100);
        }
        assert_eq!((order.as_str(), rota.work(), rota.bytes()), ("abaaababbb", 100, 200));
    }
}
