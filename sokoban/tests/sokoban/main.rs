//! The rules, the readers and the solver, through the public API.

mod authoring;
mod corpus;
mod deadlocks;
mod dialects;
mod hints;
mod optimizing;
mod playing;
mod properties;
mod reading;
mod sok;
mod solving;
mod writing;
