//! The characters that draw a board.

use crate::tile::Tile;

/// Ends a row, so that a line can hold several.
pub(super) const ROW_END: char = '|';

pub(super) const fn tile(symbol: char) -> Option<Tile> {
    Some(match symbol {
        ' ' | '-' | '_' => Tile::EMPTY,
        '#' | 'W' => Tile::WALL,
        '.' => Tile::GOAL,
        '$' | 'b' => Tile::BOX,
        '*' | 'B' => Tile::BOX.with(Tile::GOAL),
        '@' | 'p' => Tile::PLAYER,
        '+' | 'P' => Tile::PLAYER.with(Tile::GOAL),
        _ => return None,
    })
}

pub(super) const fn of(tile: Tile) -> char {
    let (plain, on_goal) = if tile.has(Tile::WALL) {
        ('#', '#')
    } else if tile.has(Tile::BOX) {
        ('$', '*')
    } else if tile.has(Tile::PLAYER) {
        ('@', '+')
    } else {
        (' ', '.')
    };
    if tile.has(Tile::GOAL) { on_goal } else { plain }
}

pub(super) const fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '-' | '_')
}

/// Whether `symbol` can bound a row: a wall, or a box on a goal as decoration.
pub(super) const fn is_solid(symbol: char) -> bool {
    matches!(symbol, '#' | 'W' | '*' | 'B')
}
