#![no_main]

use statewise_robozzle::read_collection;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for entry in read_collection(bytes).unwrap_or_default() {
        match entry.puzzle {
            Ok(puzzle) => statewise_fuzz::assert_reads_back(&puzzle),
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
