//! The cost of a cheapest matching of boxes to targets, after each macro move.

use super::board::Board;
use super::router::Haul;
use super::tolls::Tolls;
use crate::solver::bits::{Bits, CellId};
use crate::solver::distances::Distances;
use crate::solver::matching::Matching;

pub(super) struct Assignment<'a, const W: usize> {
    board: &'a Board<'a, W>,
    matching: Matching,
    /// The boxes in the matching's order: those on the board, and any that were taken away.
    cells: Vec<CellId>,
    boxes: Bits<W>,
    total: u32,
    /// The box that `tolls` are for, and the cost of the others.
    lifted: Option<(CellId, u32)>,
    tolls: Tolls,
}

impl<'a, const W: usize> Assignment<'a, W> {
    pub fn new(board: &'a Board<'a, W>) -> Self {
        let mut matching = Matching::default();
        matching.reset(board.grid.goals.len() as usize);
        Self {
            board,
            matching,
            cells: Vec::new(),
            boxes: Bits::EMPTY,
            total: 0,
            lifted: None,
            tolls: Tolls::default(),
        }
    }

    /// The cost of a position, or `None` if there is no matching or the searches are over. `gone` are
    /// the targets at which boxes were taken away.
    pub fn move_to(
        &mut self,
        distances: &Distances,
        boxes: Bits<W>,
        gone: Bits<W>,
        player: CellId,
    ) -> Option<u32> {
        self.place(boxes, gone);
        for (index, &cell) in self.cells.iter().enumerate() {
            self.matching.place(index, distances.graph.sides.stance(cell, player));
        }
        let mut indices = 0..self.cells.len();
        indices
            .all(|index| {
                self.matching.is_assigned(index)
                    || !self.board.is_over() && self.matching.assign(index, distances)
            })
            .then_some(())?;
        self.total =
            (0..self.cells.len()).map(|index| self.matching.pushes_of(index, distances)).sum();
        self.lifted = None;
        Some(self.total)
    }

    /// Boxes that have stayed keep their places, so that the matching needs little mending.
    fn place(&mut self, boxes: Bits<W>, gone: Bits<W>) {
        if gone.is_empty() && self.boxes.len() == boxes.len() {
            let left = self.cells.iter_mut().filter(|cell| !boxes.contains(**cell));
            left.zip((boxes - self.boxes).cells()).for_each(|(cell, arrived)| *cell = arrived);
        } else {
            self.cells.clear();
            self.cells.extend(boxes.cells().chain(gone.cells()));
        }
        self.boxes = boxes;
    }

    /// The cost after a move from the current position. It is quickest box by box.
    #[inline]
    pub fn after(&mut self, distances: &Distances, haul: Haul) -> Option<u32> {
        let others = match self.lifted {
            Some((cell, others)) if cell == haul.from => others,
            _ => self.lift(distances, haul.from)?,
        };
        let row = distances.row(distances.graph.sides.stance(haul.to, haul.player));
        Some(others.saturating_add_signed(self.tolls.cheapest(row)?))
    }

    fn lift(&mut self, distances: &Distances, cell: CellId) -> Option<u32> {
        let index = self.cells.iter().position(|&at| at == cell)?;
        if self.lifted.is_none() {
            self.tolls.survey(&self.matching, distances);
        }
        self.tolls.lift(&self.matching, self.matching.holding(index, distances).0);
        let others = self.total - self.matching.pushes_of(index, distances);
        self.lifted = Some((cell, others));
        Some(others)
    }
}
