//! Ctrl-C.

use std::process;

use statewise_core::Cancel;

/// What a shell reports for a process that Ctrl-C killed: 128 + SIGINT.
const KILLED: i32 = 130;

/// A handle that the first Ctrl-C cancels. A second one ends the process, in case it is stuck
/// writing to a full pipe.
pub fn watch() -> Cancel {
    let cancel = Cancel::new();
    let handle = cancel.clone();
    // Should this fail, Ctrl-C just kills the process, and every finished puzzle is already out.
    let _ = ctrlc::set_handler(move || {
        if handle.is_cancelled() {
            process::exit(KILLED);
        }
        handle.cancel();
    });
    cancel
}
