//! The whole state of a game, and one turn of it.

use std::fmt;

use super::action::first_step;
use super::map::{CORNERS, scatter_boxes};
use super::{Action, Actions, Bomb, Cell, Cells, Field, Forecast, Item, MAX_PLAYERS, Player};
use crate::error::Error;

const MIN_PLAYERS: usize = 2;
const MAX_TURNS: u8 = 200;
const MAX_IDLE_TURNS: u8 = 20;
const MAX_BOXLESS_TURNS: u8 = 20;

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// Fewer than two players live.
    Elimination,
    /// Twenty turns have ended with no box on the board.
    NoBoxes,
    /// Twenty turns in a row have had no bomb and no movement.
    Idle,
    /// Two hundred turns are played.
    TurnLimit,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Elimination => "elimination",
            Self::NoBoxes => "no boxes",
            Self::Idle => "idle",
            Self::TurnLimit => "turn limit",
        })
    }
}

/// A game of Hypersonic between two turns. Players are named by their seat, from 0.
///
/// `FromStr` and `Display` read and write a turn's input in the site's protocol. That has no scores
/// and no turn number; [`follow`](Self::follow) keeps count of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) field: Field,
    pub(crate) players: [Player; MAX_PLAYERS],
    seats: u8,
    pub(crate) turn: u8,
    idle_turns: u8,
    boxless_turns: u8,
}

impl Game {
    /// The start of a game, on the map that the site's referee makes from `seed`.
    ///
    /// # Errors
    /// If there are not two to four players.
    pub fn new(seed: i64, players: usize) -> Result<Self, Error> {
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&players) {
            return Err(Error::new(format!("a game has 2 to 4 players, not {players}")));
        }
        let player =
            |seat| if seat < players { Player::new(CORNERS[seat]) } else { Player::ABSENT };
        Ok(Self::from_parts(scatter_boxes(seed), std::array::from_fn(player)))
    }

    /// It has as many seats as its living players and its bombs show.
    pub(crate) fn from_parts(field: Field, players: [Player; MAX_PLAYERS]) -> Self {
        let is_taken = |&seat: &usize| players[seat].is_alive() || field.bombs_of(seat) > 0;
        let seats = (MIN_PLAYERS..MAX_PLAYERS).rfind(is_taken).map_or(MIN_PLAYERS, |seat| seat + 1);
        Self { field, players, seats: seats as u8, turn: 0, idle_turns: 0, boxless_turns: 0 }
    }

    /// The players by seat, the dead included.
    #[inline]
    pub fn players(&self) -> &[Player] {
        &self.players[..usize::from(self.seats)]
    }

    /// The living players other than `seat`, with their seats.
    #[inline]
    pub fn rivals(&self, seat: usize) -> impl Iterator<Item = (usize, &Player)> {
        let players = self.players().iter().enumerate();
        players.filter(move |(rival, player)| *rival != seat && player.is_alive())
    }

    /// The cells that hold a box.
    #[inline]
    pub fn boxes(&self) -> Cells {
        self.field.boxes
    }

    /// The cells on which an item lies loose.
    #[inline]
    pub fn items(&self) -> Cells {
        self.field.items()
    }

    /// The item on `cell`, whether loose or in a box.
    #[inline]
    pub fn item(&self, cell: Cell) -> Option<Item> {
        self.field.item(cell)
    }

    /// The bombs, oldest first.
    pub fn bombs(&self) -> impl Iterator<Item = Bomb> + '_ {
        self.field.bombs()
    }

    /// The bombs that a seat owns, in hand and on the board.
    #[inline]
    pub fn arsenal(&self, seat: usize) -> u8 {
        self.players
            .get(seat)
            .map_or(0, |player| player.bombs.saturating_add(self.field.bombs_of(seat)))
    }

    /// The cells that can be walked into: those with no box and no bomb.
    #[inline]
    pub fn open(&self) -> Cells {
        self.field.open()
    }

    /// The turns played.
    pub fn turn(&self) -> u8 {
        self.turn
    }

    /// The latest turns in a row that had no bomb and no movement.
    pub fn idle_turns(&self) -> u8 {
        self.idle_turns
    }

    /// The turns that have ended with no box on the board.
    pub fn boxless_turns(&self) -> u8 {
        self.boxless_turns
    }

    /// The most turns that can still be played.
    pub fn turns_left(&self) -> u8 {
        let left = MAX_TURNS.saturating_sub(self.turn);
        if self.boxes().is_empty() {
            left.min(MAX_BOXLESS_TURNS.saturating_sub(self.boxless_turns))
        } else {
            left
        }
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        let living = self.players.iter().filter(|player| player.is_alive()).count();
        let endings = [
            (living < MIN_PLAYERS, Ending::Elimination),
            (self.boxless_turns >= MAX_BOXLESS_TURNS, Ending::NoBoxes),
            (self.idle_turns >= MAX_IDLE_TURNS, Ending::Idle),
            (self.turn >= MAX_TURNS, Ending::TurnLimit),
        ];
        endings.into_iter().find_map(|(applies, ending)| applies.then_some(ending))
    }

    /// The distinct actions of a seat, safe or not. The dead have none.
    #[inline]
    pub fn actions(&self, seat: usize) -> Actions {
        self.living(seat).map_or_else(Actions::default, |player| player.actions(self.open()))
    }

    /// The cell to which the referee moves a living player who asks for `(x, y)`, however far,
    /// walled off or outside the board that is.
    pub fn step_towards(&self, seat: usize, x: i32, y: i32) -> Option<Cell> {
        Some(first_step(self.living(seat)?.cell, (x, y), self.open()))
    }

    /// What the bombs on the board will do if nobody acts.
    #[inline]
    pub fn forecast(&self) -> Forecast {
        Forecast::of(&self.field)
    }

    /// Whether a seat can outlive the bombs on the board by walking, if nobody else acts. This is
    /// exact: it knows that an item which is picked up no longer stops a blast.
    pub fn can_survive(&self, seat: usize) -> bool {
        self.living(seat).is_some_and(|player| self.forecast().spares(&self.field, player.cell))
    }

    /// Puts out a player who was late or sent an invalid reply. Call it before that turn's
    /// [`play`](Self::play).
    pub fn disqualify(&mut self, seat: usize) {
        if let Some(player) = self.players.get_mut(seat) {
            player.died.get_or_insert(self.turn);
        }
    }

    /// Plays one turn, given an action for each seat, and returns the cells that were blasted.
    ///
    /// A seat with no action waits. A drop or a step that the rules do not allow is left out.
    #[inline]
    pub fn play(&mut self, actions: impl IntoIterator<Item = impl Into<Option<Action>>>) -> Cells {
        let mut actions = actions.into_iter();
        // Steps and drops go by the board as the players saw it.
        let open = self.open();
        let mut is_active = !self.field.mined.is_empty();
        let explosion = self.field.tick();
        self.turn = self.turn.saturating_add(1);
        let mut stood_on = Cells::NONE;
        for (seat, player) in self.players.iter_mut().enumerate().take(self.seats.into()) {
            let action = actions.next().and_then(Into::into);
            if player.is_alive() && explosion.burnt.contains(player.cell) {
                player.died = Some(self.turn);
            }
            if let (Some(action), true) = (action, player.is_alive()) {
                let drops = action.drops && player.can_drop(open);
                if drops {
                    player.drop_bomb(seat, &mut self.field);
                }
                let to =
                    if player.reach(open).contains(action.to) { action.to } else { player.cell };
                is_active |= drops || to != player.cell;
                player.enter(to, &self.field);
                stood_on |= to;
            }
            player.collect(explosion.boxes[seat], explosion.bombs[seat]);
        }
        self.field.remove_items(stood_on);
        self.count_turn(is_active);
        explosion.burnt
    }

    /// Moves on to `next`, the following turn as it was read from the protocol, and keeps count of
    /// what the protocol leaves out: boxes destroyed, deaths and turns.
    pub fn follow(&mut self, next: &Self) {
        let mut is_active = !(self.field.mined | next.field.mined).is_empty();
        // Blasts come before actions, so the credit does not depend on what anyone did.
        let explosion = self.field.tick();
        for (seat, (player, seen)) in self.players.iter_mut().zip(next.players).enumerate() {
            player.collect(explosion.boxes[seat], explosion.bombs[seat]);
            if seen.is_alive() {
                is_active |= seen.cell != player.cell;
                *player = Player { boxes: player.boxes, ..seen };
            } else {
                let was_blasted = explosion.burnt.contains(player.cell);
                player.died.get_or_insert(self.turn.saturating_add(was_blasted.into()));
            }
        }
        self.field = self.field.replaced_by(&next.field);
        self.seats = self.seats.max(next.seats);
        self.turn = self.turn.saturating_add(1);
        self.count_turn(is_active);
    }

    #[inline]
    fn count_turn(&mut self, is_active: bool) {
        self.idle_turns = if is_active { 0 } else { self.idle_turns.saturating_add(1) };
        self.boxless_turns = self.boxless_turns.saturating_add(self.boxes().is_empty().into());
    }

    #[inline]
    pub(crate) fn living(&self, seat: usize) -> Option<&Player> {
        self.players.get(seat).filter(|player| player.is_alive())
    }
}
