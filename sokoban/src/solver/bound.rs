//! A lower bound on the pushes left: a cheapest matching of boxes to goals, with frozen boxes taken
//! as walls, plus two for each pair of boxes that stand in each other's way.

use std::sync::Arc;

use statewise_core::Stop;

use super::bits::{Bits, CellId};
use super::distances::{Distances, PushGraph};
use super::grid::Grid;
use super::matching::Matching;
use crate::Direction::{self, Down, Left, Right, Up};

/// With more boxes, a successor's matching is bounded in O(n) and not repaired.
const MAX_BOXES_FOR_EXACT_CHANGES: usize = 64;
/// A push that brings a box no nearer to its goal has to be made up for.
const DETOUR: u32 = 2;

/// What is known of a level whose `frozen` boxes stay on their goals.
pub(super) struct Terrain<const W: usize> {
    pub frozen: Bits<W>,
    pub distances: Distances,
    /// For pairs side by side and one above the other: the cells from which every push across the
    /// pair's line is a detour.
    hampered: [Bits<W>; 2],
}

impl<const W: usize> Terrain<W> {
    pub fn graph(grid: &Grid<W>, frozen: Bits<W>) -> PushGraph {
        PushGraph::new(grid.layout, (grid.floor - frozen).cells())
    }

    /// Calls `check` now and then, and gives up with its error.
    pub fn new(
        grid: &Grid<W>,
        frozen: Bits<W>,
        graph: PushGraph,
        check: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let distances = Distances::new(graph, (grid.goals - frozen).cells().collect(), check)?;
        let hampered = |across: [Direction; 2]| {
            let cells = (grid.floor - frozen).cells();
            cells
                .filter(|&cell| {
                    !across.iter().any(|&direction| distances.advances(cell, direction))
                })
                .collect()
        };
        Ok(Self { frozen, hampered: [[Up, Down], [Left, Right]].map(hampered), distances })
    }

    /// Of two adjacent boxes, the first to move must go across their line. If one of them has to
    /// move and that is a detour for both, the pair costs extra. No box counts twice.
    fn conflicts(&self, grid: &Grid<W>, mut boxes: Bits<W>) -> u32 {
        let mut extra = 0;
        for (hampered, along) in self.hampered.into_iter().zip([Right, Down]) {
            let (candidates, settled) = (boxes & hampered, boxes & grid.goals);
            let firsts_of = |cells| cells & grid.shifted(cells, along.opposite());
            for first in (firsts_of(candidates) - firsts_of(settled)).cells() {
                if boxes.contains(first) {
                    boxes = boxes.without(first).without(grid.layout.step(first, along));
                    extra += DETOUR;
                }
            }
        }
        extra
    }
}

/// The matching of one position, mended when it is moved to another.
#[derive(Clone)]
pub(super) struct Bound<const W: usize> {
    pub terrain: Arc<Terrain<W>>,
    matching: Matching,
    /// The boxes that are not frozen, as a set and in the matching's order.
    boxes: Bits<W>,
    cells: Vec<CellId>,
    total: u32,
}

impl<const W: usize> Bound<W> {
    pub fn new(terrain: Arc<Terrain<W>>) -> Self {
        Self {
            terrain,
            matching: Matching::default(),
            boxes: Bits::EMPTY,
            cells: Vec::new(),
            total: 0,
        }
    }

    pub fn set_terrain(&mut self, terrain: Arc<Terrain<W>>) {
        self.terrain = terrain;
        self.boxes = Bits::EMPTY;
        self.cells.clear();
    }

    /// The bound for a position, or `None` if its boxes cannot all reach goals of their own.
    pub fn move_to(&mut self, grid: &Grid<W>, boxes: Bits<W>, player: CellId) -> Option<u32> {
        self.place(boxes - self.terrain.frozen, player);
        let distances = &self.terrain.distances;
        if !(0..self.cells.len()).all(|index| self.matching.assign(index, distances)) {
            return None;
        }
        self.total =
            (0..self.cells.len()).map(|index| self.matching.pushes_of(index, distances)).sum();
        Some(self.total + self.terrain.conflicts(grid, self.boxes))
    }

    /// Does the slow part of a first [`move_to`](Self::move_to), calling `check` for each box.
    pub fn prepare(
        &mut self,
        boxes: Bits<W>,
        player: CellId,
        mut check: impl FnMut() -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.place(boxes - self.terrain.frozen, player);
        for index in 0..self.cells.len() {
            check()?;
            self.matching.assign(index, &self.terrain.distances);
        }
        Ok(())
    }

    /// Boxes that have stayed keep their places in the matching.
    fn place(&mut self, boxes: Bits<W>, player: CellId) {
        let mut arrived = (boxes - self.boxes).cells();
        if self.cells.is_empty() {
            self.cells.extend(arrived.by_ref());
            self.matching.reset(self.cells.len());
        }
        for (index, cell) in self.cells.iter_mut().enumerate() {
            if !boxes.contains(*cell) {
                *cell = arrived.next().unwrap_or(*cell);
            }
            self.matching.place(index, self.terrain.distances.graph.sides.stance(*cell, player));
        }
        self.boxes = boxes;
    }

    /// The bound after a push from the current position that freezes nothing.
    #[inline]
    pub fn after_push(&mut self, grid: &Grid<W>, from: CellId, to: CellId) -> Option<u32> {
        let distances = &self.terrain.distances;
        let index = self.cells.iter().position(|&cell| cell == from)?;
        let is_exact = self.cells.len() <= MAX_BOXES_FOR_EXACT_CHANGES;
        let change = self.matching.change(
            index,
            distances.graph.sides.stance(to, from),
            distances,
            is_exact,
        )?;
        let total = u32::try_from(i64::from(self.total) + change).unwrap_or(0);
        Some(total + self.terrain.conflicts(grid, self.boxes.without(from).with(to)))
    }

    /// The pushes that the matching gives the box on `cell`.
    #[inline]
    pub fn pushes_of(&self, cell: CellId) -> u32 {
        let index = self.cells.iter().position(|&at| at == cell);
        index.map_or(0, |index| self.matching.pushes_of(index, &self.terrain.distances))
    }
}
