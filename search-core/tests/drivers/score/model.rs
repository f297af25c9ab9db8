//! What the searches should find, worked out slowly on whole lines.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use statewise_core::{Status, Stop};

use super::board::{Board, Hop, START};

/// Whether it is finished, its score and its moves.
pub type Line = (bool, i64, Vec<Hop>);

/// Finished lines go by score; the others by length first.
pub fn merit((is_final, score, moves): &Line) -> (bool, usize, i64) {
    (*is_final, if *is_final { 0 } else { moves.len() }, *score)
}

pub fn status(best: Option<&Line>, depth: usize) -> Status {
    match best {
        Some((is_final, _, moves)) if *is_final || moves.len() == depth => Status::Solved,
        _ => Status::Stopped(Stop::Exhausted),
    }
}

pub fn brute_force(board: &Board, depth: usize) -> Option<Line> {
    search(board, depth, |lines| lines).0
}

/// The best line, and how many were expanded.
pub fn sorted_beam(board: &Board, width: usize, cap: usize, depth: usize) -> (Option<Line>, u64) {
    search(board, depth, |lines| {
        let last_hop = |offer: usize| lines[offer].2.last().unwrap();
        let (mut keys, mut groups) = (HashSet::new(), HashMap::new());
        let mut offers: Vec<_> = (0..lines.len()).collect();
        offers.sort_by_key(|&offer| Reverse(lines[offer].1));
        offers.retain(|&offer| keys.insert(last_hop(offer).to));
        offers.retain(|&offer| {
            *groups.entry(last_hop(offer).group()).and_modify(|count| *count += 1).or_insert(1)
                <= cap
        });
        offers.truncate(width);
        offers.sort_unstable();
        offers.into_iter().map(|offer| lines[offer].clone()).collect()
    })
}

/// Extends the lines that `select` keeps of each length. Of equally good ones, the first wins.
fn search(
    board: &Board,
    depth: usize,
    select: impl Fn(Vec<Line>) -> Vec<Line>,
) -> (Option<Line>, u64) {
    let (mut layer, mut met, mut nodes) = (vec![(false, START.1, Vec::new())], Vec::new(), 0);
    for _ in 0..depth {
        nodes += layer.len() as u64;
        let longer = layer.iter().flat_map(|(_, score, moves): &Line| {
            let hops = &board.hops[moves.last().map_or(START.0, |hop| hop.to)];
            hops.iter()
                .map(move |&hop| (hop.is_final, score + hop.gain, [moves, &[hop][..]].concat()))
        });
        let (finished, open): (Vec<_>, _) = longer.partition(|line| line.0);
        layer = select(open);
        met.extend(finished.into_iter().chain(layer.clone()));
    }
    (met.into_iter().min_by_key(|line| Reverse(merit(line))), nodes)
}
