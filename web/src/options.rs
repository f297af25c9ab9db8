//! The options of all games.

use std::time::Duration;

use serde::Deserialize;
use statewise_core::Limits;

use crate::fault::Fault;
use crate::{GivenOptions, json};

/// WebAssembly addresses 4 GiB at most and never returns any, so a search must leave some slack.
const DEFAULT_MEMORY: u64 = 1 << 30;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Options {
    time: Option<f64>,
    nodes: Option<u64>,
    memory: Option<u64>,
    pub seed: u64,
    pub must_ricochet: bool,
    pub no_rebound: bool,
    pub optimal: Option<Unit>,
    pub shortest: bool,
    pub max_steps: Option<u32>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    Pushes,
    Moves,
}

impl Options {
    pub fn from_js(options: Option<GivenOptions>) -> Result<Self, Fault> {
        options.map_or_else(|| Ok(Self::default()), |options| json::from_js("options", &options))
    }

    pub fn limits(&self) -> Result<Limits, Fault> {
        let memory = self.memory.unwrap_or(DEFAULT_MEMORY).try_into().unwrap_or(usize::MAX);
        let mut limits = Limits::new().memory(memory);
        if let Some(seconds) = self.time {
            let time = Duration::try_from_secs_f64(seconds);
            limits = limits.time(time.map_err(|_| Fault::new("options: time is out of range"))?);
        }
        Ok(self.nodes.into_iter().fold(limits, Limits::nodes))
    }
}
