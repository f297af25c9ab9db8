//! A Hypersonic bot. With a number as its argument, it thinks for so many nodes in place of a time.

use std::io::{stdin, stdout};
use std::process::ExitCode;
use std::time::Duration;

use statewise_beam::{SearchBot, serve, thinking_time};
use statewise_core::Limits;

const TURN: Duration = Duration::from_millis(100);

fn main() -> ExitCode {
    let limits = match std::env::args().nth(1).map(|nodes| nodes.parse()) {
        None => Limits::new().time(thinking_time(TURN)),
        Some(Ok(nodes)) => Limits::new().nodes(nodes),
        Some(Err(cause)) => {
            eprintln!("error: the argument is a number of nodes: {cause}");
            return ExitCode::FAILURE;
        }
    };
    match serve(&mut SearchBot::new(), &limits, stdin().lock(), stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            eprintln!("error: {cause}");
            ExitCode::FAILURE
        }
    }
}
