//! What one slot of a program holds.

use std::fmt;

use crate::Colour;

/// What an instruction does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// Moves one cell ahead, and takes the star there.
    Forward,
    /// Turns anticlockwise on the spot.
    Left,
    /// Turns clockwise on the spot.
    Right,
    /// Runs a function and then goes on. 0 is F1, and 4 is F5.
    Call(u8),
    /// Recolours the cell under the robot.
    Paint(Colour),
}

impl Action {
    /// Every action that a program can hold.
    pub const ALL: [Self; 11] = [
        Self::Forward,
        Self::Left,
        Self::Right,
        Self::Call(0),
        Self::Call(1),
        Self::Call(2),
        Self::Call(3),
        Self::Call(4),
        Self::Paint(Colour::Red),
        Self::Paint(Colour::Green),
        Self::Paint(Colour::Blue),
    ];
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Forward => f.write_str("forward"),
            Self::Left => f.write_str("left"),
            Self::Right => f.write_str("right"),
            Self::Call(function) => write!(f, "F{}", usize::from(function) + 1),
            Self::Paint(colour) => write!(f, "paint {colour}"),
        }
    }
}

/// An action, and the colour that the robot must stand on for it to happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instruction {
    /// `None` acts on any colour.
    pub condition: Option<Colour>,
    /// What is done if the condition holds.
    pub action: Action,
}

impl fmt::Display for Instruction {
    /// As in a listing: `left if red`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.action)?;
        self.condition.map_or(Ok(()), |colour| write!(f, " if {colour}"))
    }
}
