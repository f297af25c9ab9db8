//! The `program=` value of the site's links: a stream of bits, low ones first, six to a character.
//!
//! It holds a version, a count of functions, and for each function a count of slots and the slots.
//! A slot is a condition, an operation and, for a call or a paint, an operand.

use bitvec::field::BitField;
use bitvec::prelude::{BitSlice, BitVec, Lsb0};
use bitvec::view::BitView;

use crate::error::Cause;
use crate::instruction::FUNCTIONS;
use crate::source::{Fault, characters};
use crate::{Action, Colour, Instruction, Program, Sketch};

const PAGE: &str = "http://www.robozzle.com/beta/index.html";
const PARAMETER: &str = "program=";
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

/// What version 0 and five functions come to. The site's string never begins so.
const FIRST_CHARACTER: char = 'O';

/// More than the longest value that the format can hold.
const MAX_CHARACTERS: usize = 256;

/// How many `-` are each tried as `_` too.
const MAX_DASHES: usize = 10;

const VERSION: u8 = 0;

const CHARACTER_BITS: usize = 6;
const VERSION_BITS: usize = 3;
const FUNCTION_BITS: usize = 3;
const LENGTH_BITS: usize = 4;
const OPERATION_BITS: usize = 3;

const EMPTY: u8 = 0;
const FORWARD: u8 = 1;
const LEFT: u8 = 2;
const RIGHT: u8 = 3;
const CALL: u8 = 4;
const PAINT: u8 = 5;

impl Program {
    /// The address that opens the site's puzzle number `id` with this program entered.
    pub fn link(&self, id: u32) -> String {
        let mut stream = Writer::default();
        stream.put(VERSION, VERSION_BITS);
        stream.put(FUNCTIONS as u8, FUNCTION_BITS);
        for function in 0..FUNCTIONS {
            stream.put(self.function_len(function) as u8, LENGTH_BITS);
            self.function(function).for_each(|instruction| stream.put_slot(instruction));
        }
        format!("{PAGE}?puzzle={id}&{PARAMETER}{}", stream.finish())
    }

    /// The number of the puzzle that `text` opens, if it is a link that names one.
    pub fn linked_puzzle(text: &str) -> Option<u32> {
        let rest =
            text.split(['?', '&', ';', '#']).find_map(|part| part.strip_prefix("puzzle="))?;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
    }
}

pub(super) fn is_link(text: &str) -> bool {
    text.starts_with(FIRST_CHARACTER) || text.contains(PARAMETER) || text.contains("://")
}

pub(super) fn read(text: &str) -> Result<Sketch, Fault<'_>> {
    let value = match text.split_once(PARAMETER) {
        Some((_, rest)) => rest.split(['&', '#']).next().unwrap_or(rest),
        None if text.starts_with(FIRST_CHARACTER) => text,
        None => "",
    };
    if value.is_empty() {
        return Err(Cause::NoProgramInLink.at(text));
    }
    let (mut stream, mut dashes) = (Writer::default(), Vec::new());
    for (symbol, at) in characters(value).take(MAX_CHARACTERS) {
        let digit = ALPHABET.find(symbol);
        let digit = digit.ok_or_else(|| Fault::unexpected("a letter, a digit, _ or -", at))?;
        dashes.extend((symbol == '-' && dashes.len() < MAX_DASHES).then_some(stream.0.len()));
        stream.put(digit as u8, CHARACTER_BITS);
    }
    // The site's encoder also writes `-` for `_`, which differs from it in the lowest bit.
    let read = |underscores: usize| {
        let mut bits = stream.0.clone();
        for (nth, &bit) in dashes.iter().enumerate() {
            bits.set(bit, underscores >> nth & 1 == 0);
        }
        let mut reader = Reader { rest: &bits, is_padded: false };
        reader.take_program().map(|program| (program, reader.rest.any(), reader.is_padded))
    };
    // The site's own reading comes first, and wins among those that fit as well.
    let readings = (0..1 << dashes.len()).filter_map(|choice| read(choice).ok());
    let best = readings.min_by_key(|&(_, has_surplus, is_padded)| (has_surplus, is_padded));
    best.map_or_else(|| read(0), Ok).map(|(program, ..)| program).map_err(|cause| cause.at(value))
}

#[derive(Default)]
struct Writer(BitVec<u8, Lsb0>);

impl Writer {
    fn put(&mut self, value: u8, width: usize) {
        self.0.extend_from_bitslice(&value.view_bits::<Lsb0>()[..width]);
    }

    fn put_slot(&mut self, Instruction { condition, action }: Instruction) {
        self.put(Colour::encode(condition), Colour::CODE_BITS);
        let (operation, operand, width) = match action {
            Action::Forward => (FORWARD, 0, 0),
            Action::Left => (LEFT, 0, 0),
            Action::Right => (RIGHT, 0, 0),
            Action::Call(function) => (CALL, function, FUNCTION_BITS),
            Action::Paint(colour) => (PAINT, Colour::encode(Some(colour)), Colour::CODE_BITS),
        };
        self.put(operation, OPERATION_BITS);
        self.put(operand, width);
    }

    fn finish(&self) -> String {
        let digits = self.0.chunks(CHARACTER_BITS).map(BitField::load_le::<usize>);
        digits.map(|digit| char::from(ALPHABET.as_bytes()[digit])).collect()
    }
}

struct Reader<'a> {
    rest: &'a BitSlice<u8, Lsb0>,
    is_padded: bool,
}

impl Reader<'_> {
    /// Like the site, it reads zeros past the end, so the last `a`s of a link can be left out.
    fn take(&mut self, width: usize) -> u8 {
        let field;
        (field, self.rest) = self.rest.split_at(width.min(self.rest.len()));
        self.is_padded |= field.len() < width;
        if field.is_empty() { 0 } else { field.load_le() }
    }

    fn take_program(&mut self) -> Result<Sketch, Cause> {
        if self.take(VERSION_BITS) != VERSION {
            return Err(Cause::BadLink("has an unknown version"));
        }
        let mut sketch = Sketch::default();
        for function in 0..self.take(FUNCTION_BITS) {
            for _ in 0..self.take(LENGTH_BITS) {
                sketch.push(function.into(), self.take_slot()?)?;
            }
        }
        Ok(sketch)
    }

    fn take_slot(&mut self) -> Result<Option<Instruction>, Cause> {
        let unknown = || Cause::BadLink("holds an unknown instruction");
        let condition = Colour::decode(self.take(Colour::CODE_BITS));
        let action = match self.take(OPERATION_BITS) {
            EMPTY => return Ok(None),
            FORWARD => Action::Forward,
            LEFT => Action::Left,
            RIGHT => Action::Right,
            CALL => Action::Call(self.take(FUNCTION_BITS)),
            PAINT => {
                Action::Paint(Colour::decode(self.take(Colour::CODE_BITS)).ok_or_else(unknown)?)
            }
            _ => return Err(unknown()),
        };
        Ok(Some(Instruction { condition, action }))
    }
}
