//! `statewise._native`, which `_native.pyi` describes. The package's Python half makes objects of its JSON.

mod batch;
mod callables;
mod errors;
mod hypersonic;
mod number;
mod options;
mod picture;
mod puzzle;
mod resources;
mod ricochet;
mod robozzle;
mod search;
mod sokoban;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{cores, solve_many},
        hypersonic::{Game, replay_picture},
        options::Options,
        picture::Picture,
        puzzle::{Puzzle, read},
        ricochet::{ricochet_hint, ricochet_position, ricochet_step},
        robozzle::{Run, robozzle_advice},
        search::{astar, beam, bfs},
        sokoban::{sokoban_deadlock, sokoban_hint, sokoban_position, sokoban_step},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
