//! Solutions in reverse mode, which pull the boxes from the goals back to where they start.

use crate::error::Cause;
use crate::solution::expand;
use crate::tile::Tile;
use crate::{Cell, Error, Position, Puzzle, Solution, Step};

impl Puzzle {
    /// Reads a solution as [`Solution`] does, and turns one in reverse mode round.
    ///
    /// That begins with a jump in brackets, from the player's own start and with every box on a goal. Its capitals are
    /// pulls.
    ///
    /// ```
    /// let puzzle: statewise_sokoban::Puzzle = "6#|#@-$.#|6#".parse()?;
    /// assert_eq!(puzzle.read_solution("[rr]L")?.to_string(), "rR");
    /// # Ok::<(), statewise_sokoban::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read, or is in reverse mode and does not get back to the start.
    pub fn read_solution(&self, text: &str) -> Result<Solution, Error> {
        if !text.trim_start().starts_with('[') {
            return text.parse();
        }
        let (mut now, mut pulled) = (self.with_boxes_on_goals(), Vec::new());
        let (mut player, mut is_jumping, mut number) = (self.player(), false, 0);
        for symbol in expand(text)?.chars() {
            match (symbol, is_jumping) {
                ('[', false) if !pulled.is_empty() => {
                    return Err(Error::from(Cause::LateJump).at_step(number + 1));
                }
                ('[', false) => is_jumping = true,
                (']', true) if now.tile(player).is_free() => is_jumping = false,
                (']', true) => return Err(Cause::BadLanding(player).into()),
                _ => {
                    number += 1;
                    let step = Step::read(symbol, number)?;
                    if !is_jumping {
                        now.retreat(player, step)
                            .map_err(|it| Error::from(it).at_move(number, step))?;
                        // Forwards, what comes before the first pull would follow the last push.
                        let forward = Step { direction: step.direction.opposite(), ..step };
                        pulled.extend((step.is_push || !pulled.is_empty()).then_some(forward));
                    }
                    player = player.step(step.direction);
                }
            }
        }
        if is_jumping {
            return Err(Cause::Brackets.into());
        }
        if let Some(cell) = now.boxes().find(|&cell| !self.tile(cell).has(Tile::BOX)) {
            return Err(Cause::NotBack(cell).into());
        }
        let mut position = Position::new(self);
        position.walk_to(player)?;
        pulled.into_iter().rev().for_each(|step| position.make(step));
        Ok(position.history())
    }

    /// Checks a step of the player from `cell`, and moves the box if it is a pull.
    fn retreat(&mut self, cell: Cell, Step { direction, is_push }: Step) -> Result<(), Cause> {
        let behind = cell.step(direction.opposite());
        if !self.tile(cell.step(direction)).is_free() {
            return Err(Cause::NoRoom(cell));
        }
        if is_push && !self.tile(behind).has(Tile::BOX) {
            return Err(Cause::NoBox(behind));
        }
        if is_push {
            self.move_box(behind, cell);
        }
        Ok(())
    }
}
