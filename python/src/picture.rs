//! The libraries' pictures.

use pyo3::prelude::*;

#[pyclass(frozen, module = "statewise._native")]
pub struct Picture(pub statewise_puzzles::Picture);

#[pymethods]
impl Picture {
    fn steps(&self) -> usize {
        self.0.steps()
    }

    fn caption(&self, step: usize) -> &str {
        self.0.caption(step)
    }

    fn frame(&self, step: f64) -> String {
        self.0.frame(step)
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn text(&self, step: usize) -> String {
        self.0.text(step)
    }
}
