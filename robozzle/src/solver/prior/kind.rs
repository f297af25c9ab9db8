//! Instructions without their particulars, which is what carries over between puzzles.

use crate::solver::slot::{Op, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Forward,
    Left,
    Right,
    Paint,
    /// A call of the function that it stands in.
    Recursion,
    CallMain,
    CallOther,
    /// No action yet.
    Blank,
    /// No instruction.
    Nothing,
}

impl Kind {
    pub const ACTIONS: usize = Self::Blank as usize;
    pub const COUNT: usize = Self::Nothing as usize + 1;

    #[inline]
    pub fn of(op: Op, function: usize) -> Self {
        match op {
            Op::Forward => Self::Forward,
            Op::Left => Self::Left,
            Op::Right => Self::Right,
            Op::PaintRed | Op::PaintGreen | Op::PaintBlue => Self::Paint,
            Op::Blank => Self::Blank,
            Op::Return | Op::Open => Self::Nothing,
            _ if op.callee() == Some(function) => Self::Recursion,
            Op::Call1 => Self::CallMain,
            _ => Self::CallOther,
        }
    }
}

/// A slot's kind, and whether it is sure to have a condition, as a number below `TOKENS`.
#[inline]
pub(super) fn token(slot: Slot, function: usize) -> usize {
    2 * Kind::of(slot.op(), function) as usize + usize::from(slot.is_conditional())
}

pub(super) const TOKENS: usize = 2 * Kind::COUNT;
