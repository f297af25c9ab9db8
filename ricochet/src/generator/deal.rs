//! Random set-ups of the printed game.

use statewise_core::Random;

use crate::{Board, Cell, Colour, Puzzle, Tile};

/// Which parts of the box are in play.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dealer {
    pub mirrors: bool,
    pub fifth_robot: bool,
}

impl Dealer {
    pub fn deal(self, random: &mut Random) -> Puzzle {
        let tiles = self.tiles(random);
        let board = Board::from_tiles(tiles);
        let targets: Vec<_> = Tile::printed_targets(tiles).map(|(target, _)| target).collect();
        let mut cells: Vec<_> = open_cells(&board).collect();
        let robots =
            Colour::ALL.into_iter().filter(|&robot| self.fifth_robot || robot != Colour::Silver);
        let target = random.pick(&targets);
        let robots = robots.map(|robot| (robot, cells.swap_remove(random.below(cells.len()))));
        Puzzle::new(board, robots, target).expect("the robots are on distinct open cells")
    }

    fn tiles(self, random: &mut Random) -> [Tile; 4] {
        loop {
            let mut faces = Tile::ALL.to_vec();
            faces.retain(|face| self.mirrors || !face.has_mirrors());
            let tiles = std::array::from_fn(|_| {
                let tile = random.pick(&faces);
                faces.retain(|face| face.group() != tile.group());
                tile
            });
            if tiles.into_iter().any(Tile::has_mirrors) == self.mirrors {
                return tiles;
            }
        }
    }
}

/// `puzzle` with one of its robots lifted on to another cell.
pub(super) fn move_a_robot(puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    let robots: Vec<_> = puzzle.robots().map(|(robot, _)| robot).collect();
    let cells: Vec<_> =
        open_cells(puzzle.board()).filter(|&cell| puzzle.robot_at(cell).is_none()).collect();
    let mut changed = puzzle.clone();
    changed.place_robot(random.pick(&robots), random.pick(&cells)).expect("the cell is free");
    changed
}

fn open_cells(board: &Board) -> impl Iterator<Item = Cell> {
    board.cells().filter(|&cell| !Tile::is_centre(cell) && board.mirror(cell).is_none())
}
