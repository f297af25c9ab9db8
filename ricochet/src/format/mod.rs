//! Puzzles as text: drawings, game IDs and dumps, the forms of Cox's solver, and files that hold many of them.

mod collection;
mod cox;
mod drawing;
mod dump;
mod game_id;
mod glyph;
mod grid;
mod token;
mod write;

pub use collection::{Entry, read_collection, read_collection_with};

/// The characters that draw a side of `cells` cells: one for each, and one for each edge.
const fn span(cells: u8) -> usize {
    2 * cells as usize + 1
}

/// The most rows, and the most columns, in a drawing.
const MAX_SPAN: usize = span(crate::cell::MAX_SIDE);
