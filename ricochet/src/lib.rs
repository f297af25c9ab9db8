//! An optimal Ricochet Robots solver.
