#![no_main]

use statewise_beam::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(replay) = Replay::from_bytes(bytes) {
        assert_eq!(replay.to_string().parse::<Replay>().unwrap().end(), replay.end());
        replay.picture().frame(1.5);
    }
});
