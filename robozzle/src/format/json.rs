//! Level records in JSON: one, an array of them, or one on each line.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::iter;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::record::{Record, Value};
use super::symbol::Symbols;
use super::{MAX_RECORD_BYTES, Reading, pieces, preamble, unopened};
use crate::error::Cause;
use crate::source::Fault;

/// A field that every record has: a level's, or the play page's.
const FIELDS: [&str; 2] = ["\"Items\"", "\"robotDir\""];

pub(super) fn is_signature(line: &str) -> bool {
    ["\"Id\"", "\"Colors\""].iter().chain(&FIELDS).any(|name| line.contains(name))
}

pub(super) fn read(text: &str, is_strict: bool) -> impl Iterator<Item = Reading<'_>> {
    let records = pieces(text, '{', opens_record)
        .filter(move |piece| !is_strict || after_field(piece).is_some());
    read_gap(preamble(text, '{', opens_record), is_strict).chain(records.flat_map(move |piece| {
        let (reading, gap) = read_record(piece);
        iter::once(reading).chain(read_gap(gap, is_strict))
    }))
}

fn after_field(text: &str) -> Option<&str> {
    FIELDS.iter().find_map(|name| Some(text.split_once(name)?.1))
}

/// An object that is not a field's value. No string can imitate one, as its quotes are escaped.
fn opens_record(before: &str, after: &str) -> bool {
    let name = after.trim_start().strip_prefix('"');
    let is_value = before.trim_end().strip_suffix(':').is_some_and(|key| {
        // A line that was cut short after a colon does not make the next line its value.
        key.ends_with('"') && !before.ends_with('\n')
    });
    name.is_some_and(|name| name.starts_with(char::is_alphabetic)) && !is_value
}

/// Between records, a `null` and a record that has lost its opening each keep their place.
fn read_gap(gap: &str, is_strict: bool) -> impl Iterator<Item = Reading<'_>> {
    gap.split(['[', ']', ',', '\n']).map(str::trim).filter_map(move |part| match part {
        "null" if !is_strict => Some(Reading::broken(part, Cause::EmptyRecord.at(part))),
        _ => after_field(part).map(|_| unopened("JSON", part)),
    })
}

/// The record with which `piece` begins, and the text after it.
fn read_record(piece: &str) -> (Reading<'_>, &str) {
    let head = without_trailing_commas(&piece.as_bytes()[..piece.len().min(MAX_RECORD_BYTES)]);
    let in_piece = |part: &str| &piece[part.as_ptr().addr() - head.as_ptr().addr()..][..part.len()];
    let mut stream = Deserializer::from_slice(&head).into_iter::<BTreeMap<&str, &RawValue>>();
    let mut record = Record::new(piece);
    match stream.next().transpose() {
        Ok(fields) => {
            for (name, raw) in fields.into_iter().flatten() {
                let items = elements(raw.get()).map(|item| scalar(in_piece(item))).collect();
                record.insert(in_piece(name), Value { items, ..scalar(in_piece(raw.get())) });
            }
            let is_flat = record.get("board").is_some() && record.get("Items").is_none();
            let reading =
                if is_flat { record.read_flat(&Symbols::PAGE) } else { record.read_layered() };
            (reading, &piece[stream.byte_offset()..])
        }
        Err(error) if error.is_eof() && head.len() < piece.len() => {
            (record.abandon(Cause::RecordTooLong.at(piece)), "")
        }
        Err(error) => {
            (record.abandon(syntax_fault(piece, &error)), after_field(piece).unwrap_or_default())
        }
    }
}

/// A space for each comma that ends a list or an object, as JavaScript allows.
fn without_trailing_commas(json: &[u8]) -> Vec<u8> {
    let (mut json, mut is_quoted, mut at) = (json.to_vec(), false, 0);
    while let Some(&byte) = json.get(at) {
        match (byte, is_quoted) {
            (b'\\', true) => at += 1,
            (b'"', _) => is_quoted = !is_quoted,
            (b',', false) if matches!(json[at + 1..].trim_ascii_start(), [b']' | b'}', ..]) => {
                json[at] = b' '
            }
            _ => {}
        }
        at += 1;
    }
    json
}

fn elements(raw: &str) -> impl Iterator<Item = &str> {
    let items: Option<Vec<&RawValue>> =
        raw.starts_with('[').then(|| serde_json::from_str(raw).ok()).flatten();
    items.into_iter().flatten().map(RawValue::get)
}

/// The client writes an empty text as `{}`, and a missing author as `null`.
fn scalar(raw: &str) -> Value<'_> {
    match raw.strip_prefix('"') {
        Some(at) => {
            let text = serde_json::from_str::<String>(raw).map(Cow::Owned);
            Value { text: text.unwrap_or(at.trim_end_matches('"').into()), ..Value::literal(at) }
        }
        None if raw == "null" || raw.starts_with('{') => Value::literal(&raw[..0]),
        // Data-frame libraries write whole numbers with a point.
        None => Value::literal(raw.strip_suffix(".0").unwrap_or(raw)),
    }
}

/// The parser counts lines and bytes from the start of the piece, so its position is restated.
fn syntax_fault<'a>(piece: &'a str, error: &serde_json::Error) -> Fault<'a> {
    let lines = piece.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = (lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
    let message = error.to_string();
    let why = message.split(" at line ").next().unwrap_or_default();
    Cause::syntax("JSON", why).at(piece.get(offset..).unwrap_or(piece))
}
