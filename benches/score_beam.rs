//! `ScoreBeam` against a beam written for one problem, copying against undoing, and threads.
//!
//! The problem is a walk on a torus that collects the coins of each square once.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use criterion::Criterion;
use statewise_core::{Candidate, Limits, Random, ScoreBeam, Scored, Undo};

const WIDTH: usize = 2000;
const DEPTH: usize = 100;
/// Sizes of the torus, in squares: a state is a byte for each.
const SMALL: usize = 16 * 16;
const LARGE: usize = 128 * 128;

struct Field<const SQUARES: usize> {
    neighbours: Vec<[u16; 4]>,
    /// Zobrist keys for standing on a square, and for having emptied it.
    keys: Vec<(u64, u64)>,
    start: Walker<SQUARES>,
}

#[derive(Clone, Copy)]
struct Walker<const SQUARES: usize> {
    coins: [u8; SQUARES],
    square: u16,
    score: u32,
    key: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    from: u16,
    to: u16,
    coins: u8,
}

impl<const SQUARES: usize> Field<SQUARES> {
    fn new() -> Self {
        let (side, mut random) = (SQUARES.isqrt(), Random::new(1));
        let around = |square: usize| {
            [(1, 0), (side - 1, 0), (0, 1), (0, side - 1)]
                .map(|(dx, dy)| ((square + dx) % side + (square / side + dy) % side * side) as u16)
        };
        let coins = std::array::from_fn(|_| random.below(10) as u8);
        Self {
            neighbours: (0..SQUARES).map(around).collect(),
            keys: (0..SQUARES).map(|_| (random.bits(), random.bits())).collect(),
            start: Walker { coins, square: 0, score: 0, key: 0 },
        }
    }

    fn key_change(&self, step: Step) -> u64 {
        let (from, to) = (self.keys[usize::from(step.from)], self.keys[usize::from(step.to)]);
        from.0 ^ to.0 ^ if step.coins > 0 { to.1 } else { 0 }
    }

    fn beam(&self) -> ScoreBeam<&Self> {
        ScoreBeam::new(self, self.start, WIDTH).max_depth(DEPTH)
    }
}

impl<const SQUARES: usize> Scored for Field<SQUARES> {
    type State = Walker<SQUARES>;
    type Move = Step;
    type Score = u32;

    #[inline]
    fn candidates(&self, walker: &Self::State, mut offer: impl FnMut(Candidate<Step, u32>)) {
        for to in self.neighbours[usize::from(walker.square)] {
            let step = Step { from: walker.square, to, coins: walker.coins[usize::from(to)] };
            let score = walker.score + u32::from(step.coins);
            offer(Candidate::new(step, score, walker.key ^ self.key_change(step)));
        }
    }

    #[inline]
    fn play(&self, walker: &mut Self::State, &step: &Step) {
        (walker.square, walker.coins[usize::from(step.to)]) = (step.to, 0);
        walker.score += u32::from(step.coins);
        walker.key ^= self.key_change(step);
    }
}

impl<const SQUARES: usize> Undo for Field<SQUARES> {
    #[inline]
    fn undo(&self, walker: &mut Self::State, &step: &Step) {
        (walker.square, walker.coins[usize::from(step.to)]) = (step.from, step.coins);
        walker.score -= u32::from(step.coins);
        walker.key ^= self.key_change(step);
    }
}

/// Zobrist keys are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are words");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// The usual contest beam: score before building, drop repeats by hash, partition, and reuse every
/// list. It breaks ties as `ScoreBeam` does, so both expand the same states.
fn hand_rolled(field: &Field<SMALL>) -> (u32, Vec<Step>) {
    let (mut layer, mut next) = (vec![field.start], Vec::with_capacity(WIDTH));
    let mut keys = HashSet::<u64, BuildHasherDefault<Unhashed>>::default();
    let (mut offers, mut ranks) = (Vec::new(), Vec::new());
    let mut history: Vec<(u32, Step)> = Vec::with_capacity(WIDTH * DEPTH);
    let mut layer_starts = Vec::with_capacity(DEPTH);
    for _ in 0..DEPTH {
        keys.clear();
        offers.clear();
        for (walker, parent) in layer.iter().zip(0..) {
            field.candidates(walker, |candidate| {
                // Equal keys mean equal coins taken, so the first is as good as any.
                if keys.insert(candidate.key) {
                    let rank = (Reverse(candidate.score), offers.len() as u32);
                    offers.push((rank, parent, candidate.step));
                }
            });
        }
        if offers.len() > WIDTH {
            ranks.clear();
            ranks.extend(offers.iter().map(|offer| offer.0));
            let first_loser = *ranks.select_nth_unstable(WIDTH).1;
            offers.retain(|offer| offer.0 < first_loser);
        }
        layer_starts.push(history.len());
        next.clear();
        for (place, &(_, parent, step)) in offers.iter().enumerate() {
            next.push(layer[parent as usize]);
            field.play(&mut next[place], &step);
            history.push((parent, step));
        }
        std::mem::swap(&mut layer, &mut next);
    }
    let best = (0..layer.len()).min_by_key(|&place| Reverse(layer[place].score)).unwrap();
    let (mut place, mut steps) = (best, Vec::with_capacity(DEPTH));
    for start in layer_starts.into_iter().rev() {
        let (parent, step) = history[start + place];
        steps.push(step);
        place = parent as usize;
    }
    steps.reverse();
    (layer[best].score, steps)
}

fn solve<P: Scored>(mut beam: ScoreBeam<P>) -> (P::Score, Vec<P::Move>) {
    let line = beam.run(&Limits::new()).solution.unwrap();
    (line.score, line.moves)
}

fn main() {
    type Case<'a> = (&'a str, &'a dyn Fn() -> (u32, Vec<Step>));
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let (small, large) = (Field::<SMALL>::new(), Field::<LARGE>::new());
    let mut compare = |cases: &[Case]| {
        let expected = cases[0].1();
        for (name, run) in cases {
            assert_eq!(run(), expected, "{name}");
            criterion.bench_function(name, |bench| bench.iter(run));
        }
    };
    compare(&[
        ("small/hand-rolled", &|| hand_rolled(&small)),
        ("small/copying", &|| solve(small.beam())),
        ("small/in place", &|| solve(small.beam().in_place())),
        ("small/threads=2", &|| solve(small.beam().threads(2))),
    ]);
    compare(&[
        ("large/copying", &|| solve(large.beam())),
        ("large/in place", &|| solve(large.beam().in_place())),
        ("large/threads=2", &|| solve(large.beam().threads(2))),
    ]);
    criterion.final_summary();
}
