#![no_main]

use statewise_ricochet::{Puzzle, Table};

/// Where the header begins, and where its checksum does.
const HEADER: std::ops::Range<usize> = 20..120;
const CHECKSUM_BYTES: usize = 4;

/// `seeds/small.table` was made for it.
const PUZZLE: &str = include_str!("../seeds/small.txt");

/// No mutation would get past a checksum.
fn mend_checksum(part: &mut [u8]) {
    if let Some((content, checksum)) = part.split_last_chunk_mut() {
        *checksum = crc32fast::hash(content).to_le_bytes();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Table::read_from(bytes);
    let mut bytes = bytes.to_vec();
    let Some((head, body)) = bytes.split_at_mut_checked(HEADER.end + CHECKSUM_BYTES) else {
        return;
    };
    mend_checksum(&mut head[HEADER.start..]);
    mend_checksum(body);
    if let Ok(table) = Table::read_from(bytes.as_slice()) {
        let _ = table.solve(&PUZZLE.parse::<Puzzle>().unwrap());
    }
});
