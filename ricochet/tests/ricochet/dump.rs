//! The game dumps of `DriftingDroids`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use statewise_ricochet::{Puzzle, read_collection};

const DRAWING: &str = "
    +-----+
    |R|g  |
    |     |
    |    G|
    +-----+";

/// `DRAWING`, as that program lays it out.
fn fields() -> Vec<u8> {
    let number = u32::to_be_bytes;
    let (north, east) = ([1, 1, 1, 0, 0, 0], [1, 0, 1, 0, 0, 1]);
    let (south, west) = ([0, 0, 0, 1, 1, 1], [1, 1, 0, 1, 0, 0]);
    let goal = [&number(1)[..], &[1, 0]].concat();
    let (size, robots) = ([number(3), number(2)].concat(), [number(0), number(5)].concat());
    let walls = [north, east, south, west].concat();
    [&[0][..], &size, &[2], &robots, &[0; 4], &walls, &number(1), &goal, &goal, &[1]].concat()
}

fn dump(fields: &[u8]) -> String {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(fields, 9);
    let data = STANDARD.encode([&(fields.len() as u32).to_be_bytes()[..], &packed].concat());
    format!("!DriftingDroids_game!{:08X}!{data}!", crc32fast::hash(data.as_bytes()))
}

#[test]
fn a_dump_reads_like_its_drawing_however_it_is_wrapped() {
    let (whole, puzzle) = (dump(&fields()), DRAWING.parse::<Puzzle>().unwrap());
    for cut in "!DriftingDroids_game".len()..whole.len() {
        let (first, second) = whole.split_at(cut);
        let text = format!("> Try this: {first}\r\n> {second}\r\n\r\nOr twice: {whole} {whole}");
        let read: Vec<_> = read_collection(text).unwrap().into_iter().map(|it| it.puzzle).collect();
        assert_eq!(read, vec![Ok(puzzle.clone()); 3], "{cut}");
    }
}

#[test]
fn a_cut_or_altered_dump_is_named() {
    let (whole, fields) = (dump(&fields()), fields());
    let fault = |text: &str| text.parse::<Puzzle>().unwrap_err().to_string();
    assert!(fault(&whole[..50]).ends_with("is cut short: copy it up to its last !"));
    assert!(fault(&whole.replacen("!AAAA", "!AAAB", 1)).ends_with("its checksum does not match"));
    assert!(fault(&dump(&fields[..30])).ends_with("ends before its target"));
    assert!(fault(&dump(&vec![0; 1 << 20])).ends_with("cannot be unpacked"));
    for at in 0..fields.len() {
        let mut altered = fields.clone();
        altered[at] = u8::MAX;
        assert_eq!(read_collection(dump(&altered)).unwrap().len(), 1);
    }
}
