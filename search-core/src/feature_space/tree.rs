//! The nodes of a feature-space search, each with its best few unplayed moves.

use std::ops::Range;

use super::cells::Candidate;
use super::features::{ChoiceOf, Features};
use crate::hash::hash_of;
use crate::outcome::Stop;
use crate::path::{Path, PathOf};
use crate::store::{Index, Segmented};

/// Most nodes never get past their first few moves, so only those are kept. When they are used
/// up, the problem is asked again and `GROWTH` times as many are kept.
const FIRST_KEPT: usize = 6;
const GROWTH: usize = 5;

/// The step into a node: its parent, the move's place among the kept ones, and its cost.
#[derive(Clone, Copy)]
pub(super) struct Link<C> {
    pub parent: u32,
    pub choice: u32,
    pub cost: C,
}

pub(super) struct Node<P: Features> {
    pub state: P::State,
    pub link: Option<Link<P::Cost>>,
    pub weight: u32,
    /// The lowest score on the path to here.
    pub best: P::Score,
    unplayed: Range<u32>,
    /// How many moves to keep next time, or 0 if none was left out.
    to_keep: u32,
}

pub(super) struct Tree<P: Features> {
    pub nodes: Segmented<Node<P>>,
    pub kept: Segmented<ChoiceOf<P>>,
    index: Index,
    heap_bytes: usize,
    /// The moves of one state, and their order.
    choices: Vec<ChoiceOf<P>>,
    order: Vec<(u16, P::Score, u32)>,
}

impl<P: Features> Tree<P> {
    pub fn new() -> Self {
        Self {
            nodes: Segmented::default(),
            kept: Segmented::default(),
            index: Index::default(),
            heap_bytes: 0,
            choices: Vec::new(),
            order: Vec::new(),
        }
    }

    /// The most bytes in use until one more node has been added.
    pub fn bytes_after_step(&self) -> usize {
        let is_full = self.nodes.len() == self.index.capacity();
        let index = self.index.bytes() + if is_full { self.index.doubled_bytes() } else { 0 };
        let nodes = self.nodes.bytes() + self.nodes.growth(1) + self.heap_bytes;
        let kept = self.kept.bytes() + self.kept.growth(FIRST_KEPT + self.choices.capacity());
        index + nodes + kept + 2 * self.choices.capacity() * size_of::<ChoiceOf<P>>()
    }

    /// Adds a node and returns its number, unless its state is here already.
    pub fn add(
        &mut self,
        problem: &P,
        state: P::State,
        link: Option<Link<P::Cost>>,
        weight: u32,
        best: P::Score,
    ) -> Result<Option<u32>, Stop> {
        let key_of = |state: &P::State| problem.canonical(state.clone());
        if self.nodes.len() == self.index.capacity() {
            let hashes = self.nodes.iter().map(|node| hash_of(&key_of(&node.state)));
            self.index = self.index.doubled(hashes)?;
        }
        let key = key_of(&state);
        let (hash, place) = (hash_of(&key), self.nodes.len());
        let same = |place: usize| (key_of(&self.nodes[place].state) == key).then_some(());
        let Err(position) = self.index.find(hash, same) else { return Ok(None) };
        self.index.fill(position, hash, place);
        self.heap_bytes += problem.heap_bytes(&state);
        let to_keep = FIRST_KEPT as u32;
        self.nodes.push(Node { state, link, weight, best, unplayed: 0..0, to_keep });
        Ok(Some(place as u32))
    }

    /// Asks for the moves of a node and keeps the best, if some are missing and no others are
    /// left. Returns how many there are. Those that were played before now lead to repeats.
    pub fn refill(&mut self, problem: &P, node: u32) -> Result<usize, Stop> {
        let node = &mut self.nodes[node as usize];
        if !node.unplayed.is_empty() || node.to_keep == 0 {
            return Ok(0);
        }
        self.choices.clear();
        problem.choices(&node.state, &mut self.choices);
        self.order.clear();
        let places = self.choices.iter().zip(0..);
        self.order.extend(places.map(|(choice, place)| (choice.weight, choice.score, place)));
        let count = std::mem::take(&mut node.to_keep) as usize;
        if self.order.len() > count {
            self.order.select_nth_unstable(count);
            self.order.truncate(count);
            node.to_keep = u32::try_from(count * GROWTH).unwrap_or(u32::MAX);
        }
        self.order.sort_unstable();
        let end = u32::try_from(self.kept.len() + self.order.len()).map_err(|_| Stop::Memory)?;
        node.unplayed = self.kept.len() as u32..end;
        for &(_, _, place) in &self.order {
            self.kept.push(self.choices[place as usize].clone());
        }
        Ok(self.choices.len())
    }

    /// Takes a node's next move, and returns its place among the kept ones.
    pub fn take_next(&mut self, node: u32) -> Option<u32> {
        self.nodes[node as usize].unplayed.next()
    }

    pub fn candidate(&self, id: u32) -> Option<Candidate<P::Score>> {
        let node = &self.nodes[id as usize];
        let choice = &self.kept[node.unplayed.clone().next()? as usize];
        let weight = node.weight.saturating_add(choice.weight.into());
        Some(Candidate { weight, score: choice.score, node: id })
    }

    pub fn path_to(&self, id: u32) -> Result<PathOf<P>, Stop> {
        let (mut node, mut steps) = (&self.nodes[id as usize], Vec::new());
        while let Some(link) = node.link {
            steps.push((link, &node.state));
            node = &self.nodes[link.parent as usize];
        }
        let mut path = Path::new(node.state.clone(), steps.len());
        for (link, state) in steps.into_iter().rev() {
            path.push(self.kept[link.choice as usize].step.clone(), state.clone(), link.cost)?;
        }
        Ok(path)
    }
}
