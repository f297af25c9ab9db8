//! Random boards of one-way hops, each with a gain. The range of gains is small, so ties are common.

use std::ops::Range;

use proptest::prelude::*;
use statewise_core::{Candidate, LineOf, Random, Scored, Undo};

/// A square, and the gains so far.
pub type Position = (usize, i64);

pub const START: Position = (0, 0);

const GAINS: usize = 6;
const GROUPS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    from: usize,
    pub to: usize,
    pub gain: i64,
    pub is_final: bool,
}

impl Hop {
    pub fn group(&self) -> u16 {
        (self.to % GROUPS) as u16
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub hops: Vec<Vec<Hop>>,
}

impl Board {
    pub fn new(seed: u64, squares: usize, hops: Range<usize>, finishing_percent: usize) -> Self {
        let mut random = Random::new(seed);
        let hops_from = |from| {
            let count = hops.start + random.below(hops.len());
            let hop = |_| Hop {
                from,
                to: random.below(squares),
                gain: i64::try_from(random.below(GAINS)).unwrap(),
                is_final: random.below(100) < finishing_percent,
            };
            (0..count).map(hop).collect()
        };
        Self { hops: (0..squares).map(hops_from).collect() }
    }

    pub fn squares(&self) -> usize {
        self.hops.len()
    }

    pub fn charge_each_move(&mut self, fee: i64) {
        self.hops.iter_mut().flatten().for_each(|hop| hop.gain -= fee);
    }

    #[track_caller]
    pub fn assert_replays(&self, line: &LineOf<Self>) {
        let mut square = START.0;
        for (hop, number) in line.moves.iter().zip(1..) {
            assert!(self.hops[square].contains(hop));
            assert_eq!(hop.is_final, line.is_final && number == line.moves.len());
            square = hop.to;
        }
        assert_eq!(line.moves.iter().map(|hop| hop.gain).sum::<i64>(), line.score);
    }
}

/// Boards with dead ends, on some of which lines finish.
pub fn board(squares: usize, hops: usize) -> impl Strategy<Value = Board> {
    (any::<u64>(), 1..=squares, 1..=hops, prop::sample::select(&[0, 0, 1, 15][..])).prop_map(
        |(seed, squares, hops, finishing)| Board::new(seed, squares, 0..hops + 1, finishing),
    )
}

impl Scored for Board {
    type State = Position;
    type Move = Hop;
    type Score = i64;

    fn candidates(&self, &(square, score): &Position, mut offer: impl FnMut(Candidate<Hop, i64>)) {
        for &hop in &self.hops[square] {
            let candidate = Candidate::new(hop, score + hop.gain, hop.to as u64);
            offer(candidate.group(hop.group()).finishing(hop.is_final));
        }
    }

    fn play(&self, position: &mut Position, hop: &Hop) {
        assert_eq!(position.0, hop.from);
        *position = (hop.to, position.1 + hop.gain);
    }
}

impl Undo for Board {
    fn undo(&self, position: &mut Position, hop: &Hop) {
        assert_eq!(position.0, hop.to);
        *position = (hop.from, position.1 - hop.gain);
    }
}
