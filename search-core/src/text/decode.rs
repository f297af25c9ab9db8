//! Bytes to characters, with the encoding told from the bytes.

use std::borrow::Cow;

/// How much of the input is searched for the zero bytes that betray UTF-16.
const SAMPLE_BYTES: usize = 4096;

/// Windows-1252 from 0x80 to 0x9F. Everywhere else it agrees with Latin-1, and so with Unicode.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Makes a UTF-16 code unit of two bytes.
type ByteOrder = fn([u8; 2]) -> u16;

/// Reads UTF-8 or UTF-16 in either byte order, with or without a byte-order mark.
///
/// Bytes that are not valid UTF-8 are taken as Windows-1252, which covers Latin-1. Broken UTF-16
/// gives U+FFFD. Valid UTF-8 is not copied.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => from_utf8(rest),
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => match unmarked_utf16(bytes) {
            Some(order) => from_utf16(bytes, order),
            None => from_utf8(bytes),
        },
    }
}

/// Puzzle files are mostly ASCII, so in UTF-16 the high byte of most units is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<ByteOrder> {
    let (units, _) = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks();
    let orders: [ByteOrder; 2] = [u16::from_le_bytes, u16::from_be_bytes];
    orders.into_iter().find(|order| {
        let narrow = units.iter().filter(|&&unit| matches!(order(unit), 0x01..=0xFF)).count();
        narrow > units.len() / 4
    })
}

fn from_utf16(bytes: &[u8], order: ByteOrder) -> Cow<'static, str> {
    let (units, odd_byte) = bytes.as_chunks();
    char::decode_utf16(units.iter().map(|&unit| order(unit)))
        .map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER))
        .collect()
}

/// Falls back byte by byte, because files pasted together can mix the two encodings.
fn from_utf8(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| from_windows_1252(byte)));
    }
    Cow::Owned(text)
}

fn from_windows_1252(byte: u8) -> char {
    match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_reads_alike_in_every_form() {
        for mark in ["", "\u{feff}"] {
            let text = "; Zoë’s 🤖\n+-+\n";
            let saved = format!("{mark}{text}");
            assert_eq!(decode(saved.as_bytes()), text);
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(&saved.encode_utf16().flat_map(order).collect::<Vec<_>>()), text);
            }
        }
    }

    #[test]
    fn other_bytes_are_windows_1252() {
        assert_eq!(decode(b"Zo\xEB\x92s \x80\x9F\xA0"), "Zoë’s €Ÿ\u{a0}");
        assert_eq!(decode(b"\xC3\xA9 and \xE9"), "é and é");
    }

    #[test]
    fn broken_utf16_is_marked() {
        assert_eq!(decode(b"\xFF\xFEa\0\0\xD8b\0c"), "a\u{fffd}b\u{fffd}");
    }

    #[test]
    fn utf8_is_borrowed() {
        for text in ["", "a", "one stray \0 is not UTF-16"] {
            assert!(matches!(decode(text.as_bytes()), Cow::Borrowed(same) if same == text));
        }
    }
}
