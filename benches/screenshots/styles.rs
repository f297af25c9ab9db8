//! Ways to draw a board. The reader was tuned on the practice styles alone.

use statewise_core::Random;

pub type Rgb = [f32; 3];

#[derive(Clone, Copy, Debug)]
pub enum Outline {
    Disc,
    Square,
    Triangle,
    Diamond,
    Ring,
    Cross,
    Pawn,
    Star,
    Hexagon,
    Frame,
    Pill,
    Saltire,
}

#[derive(Clone, Copy, Debug)]
pub enum Floor {
    Plain,
    Chequered,
    Grain,
    Shaded,
    Stripes,
    Rivets,
    Bevelled,
}

/// The page, the floor, the grid lines and the walls.
type Theme = [u32; 4];
/// Red, green, blue, yellow and silver.
type Palette = [u32; 5];

pub struct Family {
    themes: &'static [Theme],
    palettes: &'static [Palette],
    floors: &'static [Floor],
    /// Of the robots, and of the target.
    outlines: &'static [(Outline, Outline)],
}

#[rustfmt::skip]
#[allow(clippy::unreadable_literal, clippy::enum_glob_use, reason = "it is a table")]
pub const FAMILIES: [(&str, Family); 2] = {
    use {Floor::*, Outline::*};
    [
        ("practice", Family {
            themes: &[
                [0xffffff, 0xffffff, 0xdddddd, 0x000000], [0x101014, 0x24262c, 0x3a3d45, 0xf0f0f0],
                [0x3b2f2f, 0xe8dcc0, 0xc9bb9a, 0x4a3520], [0xdfe6ee, 0xcfd4da, 0xeef0f2, 0x30343c],
                [0x0b1020, 0x16213a, 0x0b1020, 0xc8d0e0],
            ],
            palettes: &[[0xff0000, 0x00a000, 0x0000ff, 0xffd000, 0x808080], [0xe74c3c, 0x2ecc71, 0x3498db, 0xf1c40f, 0x8a8f94]],
            floors: &[Plain, Chequered, Grain, Shaded],
            outlines: &[
                (Disc, Square), (Disc, Triangle), (Square, Ring),
                (Pawn, Diamond), (Diamond, Cross), (Disc, Star),
            ],
        }),
        ("held-out", Family {
            themes: &[
                [0xf4f1ea, 0xfdfbf5, 0xe0dacb, 0x5b4636], [0x000000, 0x1a1a1a, 0x333333, 0xbbbbbb],
                [0x2d4f3a, 0xdde5dd, 0xb5c2b5, 0x1c2b22], [0x282a36, 0x343746, 0x44475a, 0xf8f8f2],
                [0xffffff, 0xf0f4ff, 0xc5cee6, 0x24305e], [0x555555, 0xc4c4c4, 0xa8a8a8, 0x202020],
            ],
            palettes: &[
                [0xd32f2f, 0x388e3c, 0x1976d2, 0xfbc02d, 0x757575], [0xef4444, 0x22c55e, 0x3b82f6, 0xeab308, 0x78716c],
                [0xcc2244, 0x44aa22, 0x2255cc, 0xe0c020, 0x707880],
            ],
            floors: &[Plain, Stripes, Rivets, Bevelled, Grain],
            outlines: &[
                (Hexagon, Star), (Pill, Frame), (Disc, Saltire), (Triangle, Disc),
                (Ring, Diamond), (Pawn, Frame), (Hexagon, Cross),
            ],
        }),
    ]
};

#[derive(Debug)]
pub struct Style {
    pub theme: [Rgb; 4],
    pub palette: [Rgb; 5],
    pub floor: Floor,
    pub outlines: (Outline, Outline),
    /// In cells: the radius of a robot and of the target, and the widths of a robot's dark edge, a line and a wall.
    pub radii: (f32, f32),
    pub edge: f32,
    pub line: f32,
    pub wall: f32,
    pub fills_centre: bool,
    /// In pixels: a cell, and the margins at the left, top, right and bottom.
    pub pitch: f32,
    pub margins: [f32; 4],
    /// `None` for PNG.
    pub jpeg_quality: Option<u8>,
}

impl Family {
    pub fn draw(&self, random: &mut Random) -> Style {
        let rgb = |colour: u32| [16, 8, 0].map(|shift| (colour >> shift & 255) as f32);
        let mut between = |low: f32, high: f32| low + (high - low) * random.fraction();
        let pitch = between(16.0, 52.0);
        let line = between(0.02, 0.05).max(1.0 / pitch);
        let (wall, radii) =
            (between(0.06, 0.24).max(2.0 * line), (between(0.28, 0.38), between(0.28, 0.38)));
        let most = between(-2.0, 8.0).max(0.15) * pitch;
        Style {
            margins: [(); 4].map(|()| between(0.1 * pitch, most)),
            theme: random.pick(self.themes).map(rgb),
            palette: random.pick(self.palettes).map(rgb),
            floor: random.pick(self.floors),
            outlines: random.pick(self.outlines),
            edge: random.pick(&[0.0, 0.04]),
            fills_centre: random.pick(&[false, true]),
            jpeg_quality: random.pick(&[None, None, Some(90), Some(70), Some(50)]),
            radii,
            line,
            wall,
            pitch,
        }
    }
}
