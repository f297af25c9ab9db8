//! A first search, from closures: measure 4 litres with jugs that hold 3 and 5.
//!
//! `cargo run --example jugs`

use statewise_core::{Limits, bfs};

fn main() {
    let pours = |&(small, big): &(u8, u8)| {
        let (up, down) = (small.min(5 - big), big.min(3 - small));
        let fill_or_empty = [(3, big), (small, 5), (0, big), (small, 0)];
        fill_or_empty.into_iter().chain([(small - up, big + up), (small + down, big - down)])
    };
    let outcome = bfs((0, 0), pours, |&(_, big)| big == 4).run(&Limits::new());
    println!("{:?}", outcome.solution.expect("it can be done").states);
}
