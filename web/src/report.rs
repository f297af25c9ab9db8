//! What a search says while it runs, and when it ends.

use std::cell::RefCell;
use std::fmt::Display;

use serde::Serialize;
use statewise_core::{Cancel, Limits, Outcome, Status};
use wasm_bindgen::JsValue;

use crate::{Observer, json};

thread_local! {
    /// `Limits` wants a callback that can cross threads, which a JavaScript function cannot.
    static OBSERVER: RefCell<Option<Observer>> = const { RefCell::new(None) };
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Progress {
    seconds: f64,
    nodes: u64,
    memory: usize,
    lower_bound: Option<f64>,
}

pub fn observe(limits: Limits, observer: Option<Observer>) -> Limits {
    OBSERVER.set(observer);
    let cancel = Cancel::new();
    limits.cancel(&cancel).progress(move |now| {
        let (seconds, nodes, memory) = (now.elapsed.as_secs_f64(), now.nodes, now.memory);
        let progress =
            json::to_js(&Progress { seconds, nodes, memory, lower_bound: now.lower_bound });
        // Out of its cell during the call, in case that starts a search of its own.
        if let (Some(observer), Ok(progress)) = (OBSERVER.take(), progress) {
            if observer.call1(&JsValue::UNDEFINED, &progress).unwrap_or(JsValue::TRUE) == true {
                cancel.cancel();
            }
            OBSERVER.set(Some(observer));
        }
    })
}

#[derive(Serialize)]
pub struct Report {
    status: &'static str,
    solution: Option<String>,
    length: Option<usize>,
    metric: &'static str,
    optimal: bool,
    reason: Option<String>,
    #[serde(flatten)]
    effort: Progress,
}

impl Report {
    pub fn new<S: Display>(
        outcome: &Outcome<S>,
        metric: &'static str,
        length: fn(&S) -> usize,
    ) -> Self {
        let (solution, stats) = (outcome.solution.as_ref(), outcome.stats);
        Self {
            status: match (solution, outcome.status) {
                (Some(_), _) => "solved",
                (None, Status::Unsolvable) => "unsolvable",
                (None, _) => "stopped",
            },
            solution: solution.map(S::to_string),
            length: solution.map(length),
            metric,
            optimal: outcome.is_optimal(),
            reason: match outcome.status {
                Status::Stopped(reason) => Some(reason.to_string()),
                _ => None,
            },
            effort: Progress {
                seconds: stats.elapsed.as_secs_f64(),
                nodes: stats.nodes,
                memory: stats.peak_memory,
                lower_bound: outcome.lower_bound.map(|bound| bound as f64),
            },
        }
    }
}
