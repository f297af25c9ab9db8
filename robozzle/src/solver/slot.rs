//! One slot of a program in a byte, with room for what is not decided yet.

use crate::{Action, Colour, Instruction};

/// A set of conditions: a bit for each colour, and one for "any".
pub(super) type Conditions = u8;

pub(super) const COLOURS: Conditions = 0b0111;
pub(super) const ANY: Conditions = 0b1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum Op {
    Forward,
    Left,
    Right,
    PaintRed,
    PaintGreen,
    PaintBlue,
    Call1,
    Call2,
    Call3,
    Call4,
    Call5,
    /// The function ends here.
    Return,
    /// It is not decided whether the function goes on.
    Open,
    /// There is an instruction, but it has never fired, so its action is not decided.
    Blank,
}

impl Op {
    pub const MOTIONS: [Self; 3] = [Self::Forward, Self::Left, Self::Right];
    pub const PAINTS: [Self; 3] = [Self::PaintRed, Self::PaintGreen, Self::PaintBlue];
    pub const CALLS: [Self; 5] = [Self::Call1, Self::Call2, Self::Call3, Self::Call4, Self::Call5];

    #[inline]
    pub fn callee(self) -> Option<usize> {
        Some((self as usize).wrapping_sub(Self::Call1 as usize))
            .filter(|&callee| callee < Self::CALLS.len())
    }

    /// The colour that it paints, or none.
    #[inline]
    pub fn paint(self) -> Conditions {
        match self {
            Self::PaintRed | Self::PaintGreen | Self::PaintBlue => {
                1 << (self as u8 - Self::PaintRed as u8)
            }
            _ => 0,
        }
    }
}

/// An action, and the conditions that it may still have: all those that agree with the run so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(u8);

impl Slot {
    pub const RETURN: Self = Self::new(Op::Return, ANY);
    pub const OPEN: Self = Self::new(Op::Open, ANY);

    #[inline]
    pub const fn new(op: Op, conditions: Conditions) -> Self {
        Self((op as u8) << 4 | conditions)
    }

    #[inline]
    pub fn op(self) -> Op {
        match self.0 >> 4 {
            0 => Op::Forward,
            1 => Op::Left,
            2 => Op::Right,
            3 => Op::PaintRed,
            4 => Op::PaintGreen,
            5 => Op::PaintBlue,
            6 => Op::Call1,
            7 => Op::Call2,
            8 => Op::Call3,
            9 => Op::Call4,
            10 => Op::Call5,
            11 => Op::Return,
            12 => Op::Open,
            _ => Op::Blank,
        }
    }

    #[inline]
    pub fn conditions(self) -> Conditions {
        self.0 & (ANY | COLOURS)
    }

    /// Whether it is sure to have a condition.
    #[inline]
    pub fn is_conditional(self) -> bool {
        self.0 & ANY == 0
    }

    pub fn byte(self) -> u8 {
        self.0
    }

    /// `function` gives the solver's number for one of the puzzle's functions.
    pub fn of(instruction: Instruction, function: impl FnOnce(usize) -> usize) -> Self {
        let op = match instruction.action {
            Action::Forward => Op::Forward,
            Action::Left => Op::Left,
            Action::Right => Op::Right,
            Action::Paint(colour) => Op::PAINTS[colour as usize],
            Action::Call(callee) => Op::CALLS[function(callee.into())],
        };
        Self::new(op, instruction.condition.map_or(ANY, bit_of))
    }

    /// The instruction with the plainest of its conditions, if it has an action. `name` gives the
    /// puzzle's number for one of the solver's functions.
    pub fn instruction(self, name: impl FnOnce(usize) -> usize) -> Option<Instruction> {
        let first_of =
            |set: Conditions| Colour::ALL.into_iter().find(|&colour| set & bit_of(colour) != 0);
        let action = match self.op() {
            Op::Forward => Action::Forward,
            Op::Left => Action::Left,
            Op::Right => Action::Right,
            op => match op.callee() {
                Some(callee) => Action::Call(name(callee) as u8),
                None => Action::Paint(first_of(op.paint())?),
            },
        };
        let condition = first_of(self.conditions()).filter(|_| self.conditions() & ANY == 0);
        Some(Instruction { condition, action })
    }
}

#[inline]
pub(super) fn bit_of(colour: Colour) -> Conditions {
    1 << colour as u8
}
