//! Every driver against naive references, on random graphs.

mod agreement;
mod graph;
mod limits;
mod symmetry;
