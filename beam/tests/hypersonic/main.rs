//! The engine, the protocol, replays and the arena, through the public API.

#[cfg(feature = "arena")]
mod arena;
mod bot;
mod bundle;
mod corpus;
mod positions;
#[cfg(all(feature = "arena", unix))]
mod programs;
mod properties;
mod protocol;
#[cfg(all(feature = "arena", unix))]
mod referee;
mod replay;
mod rules;
