//! Diagonal barriers.

use crate::{Colour, Direction};

/// The diagonal along which a [`Mirror`] lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slant {
    /// `/`, which turns right into up.
    Slash,
    /// `\`, which turns right into down.
    Backslash,
}

/// A diagonal barrier. Robots of its colour pass through it, and it turns all others.
///
/// No robot may stop on a mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mirror {
    /// How it lies in its cell.
    pub slant: Slant,
    /// The robot that it lets through.
    pub colour: Colour,
}

impl Mirror {
    /// The heading with which `robot` leaves the mirror's cell.
    pub(crate) fn deflect(self, robot: Colour, heading: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        use Slant::{Backslash, Slash};

        if robot == self.colour {
            return heading;
        }
        match (self.slant, heading) {
            (Slash, Right) | (Backslash, Left) => Up,
            (Slash, Up) | (Backslash, Down) => Right,
            (Slash, Left) | (Backslash, Right) => Down,
            (Slash, Down) | (Backslash, Up) => Left,
        }
    }
}
