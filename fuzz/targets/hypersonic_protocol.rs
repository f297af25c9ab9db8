#![no_main]

use statewise_beam::{Game, Limits, Reply, SearchBot, serve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = serve(&mut SearchBot::new().width(2), &Limits::new().nodes(4), bytes, std::io::sink());
    let text = String::from_utf8_lossy(bytes);
    let _ = text.parse::<Game>();
    if let Ok(reply) = text.parse::<Reply>() {
        let _ = reply.action(&Game::new(1, 2).unwrap(), 0);
    }
});
