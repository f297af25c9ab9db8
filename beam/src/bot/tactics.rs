//! The actions that a plan may begin with: none that walks into a trap, and only kills if there are any.

use statewise_core::{Budget, Limits, Stats, Stop};

use super::chase::{Chase, Side};
use crate::engine::{Action, Actions, Cells, FUSE, Game, Player};

/// In moves of the hunter. Each one more costs about seven times as much.
const LONGEST_TRAP: usize = 4;

pub(super) struct Tactics<'a> {
    pub game: &'a Game,
    pub seat: usize,
    pub player: Player,
}

impl Tactics<'_> {
    /// At least one action, and the work that it took to choose.
    pub fn openings(&self, limits: &Limits) -> (Actions, Stats) {
        let mut budget = Budget::start(limits);
        let actions = self.game.actions(self.seat);
        let survives = |&action: &Action| self.after(action).can_survive(self.seat);
        let mut openings: Actions = actions.clone().filter(survives).collect();
        if openings.is_empty() {
            let last_stand = actions.max_by_key(|&action| self.turns_alive(action));
            return (last_stand.into_iter().collect(), budget.stats());
        }
        // A limit only ends the deepening.
        let _ = self.narrow(&mut openings, &mut budget);
        (openings, budget.stats())
    }

    fn narrow(&self, openings: &mut Actions, budget: &mut Budget<'_>) -> Result<(), Stop> {
        let cautious = openings.clone().filter(|&action| self.survives_salvo(action)).collect();
        prefer(openings, cautious);
        self.avoid_traps(openings, 1, budget)?;
        // A kill is tried only by moves that are safe for a move longer than it takes.
        for moves in 1..LONGEST_TRAP {
            self.avoid_traps(openings, moves + 1, budget)?;
            for (rival, &prey) in self.game.rivals(self.seat) {
                let kills = self.kills(openings.clone(), rival, prey, moves, budget)?;
                if self.game.can_survive(rival) && prefer(openings, kills) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn avoid_traps(
        &self,
        openings: &mut Actions,
        moves: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stop> {
        for (rival, &hunter) in self.game.rivals(self.seat) {
            let safe = self.untrappable(openings.clone(), rival, hunter, moves, budget)?;
            prefer(openings, safe);
        }
        Ok(())
    }

    /// The game after `action`, if the rivals wait.
    fn after(&self, action: Action) -> Game {
        let mut game = *self.game;
        game.play((0..=self.seat).map(|seat| (seat == self.seat).then_some(action)));
        game
    }

    /// Whether `action` can be survived if all the rivals drop a bomb now.
    fn survives_salvo(&self, action: Action) -> bool {
        let mut game = *self.game;
        let players = self.game.players().iter().enumerate();
        game.play(players.map(
            |(seat, player)| if seat == self.seat { action } else { Action::bomb(player.cell) },
        ));
        game.can_survive(self.seat)
    }

    /// How long a doomed player can last after `action`.
    fn turns_alive(&self, action: Action) -> usize {
        let mut field = self.after(action).field;
        let mut reach = Cells::from(action.to);
        let lives_on = |_: &usize| {
            let open = field.open();
            reach -= field.tick().burnt;
            reach |= reach.neighbours() & open;
            !reach.is_empty()
        };
        (0..FUSE).take_while(lives_on).count()
    }

    /// Those of `actions` after which a rival cannot make a trap in so many `moves`.
    fn untrappable(
        &self,
        actions: Actions,
        rival: usize,
        hunter: Player,
        moves: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Actions, Stop> {
        let start = Chase::begin(self.game.field, hunter, rival);
        let mut safe = actions;
        for (drops, targets) in [(false, &mut safe.walks), (true, &mut safe.drops)] {
            // The steps that leave the same field behind share a search.
            let pickups = *targets & self.game.items();
            for group in pickups.iter().map(Cells::from).chain([*targets - pickups]) {
                if group.is_empty() {
                    continue;
                }
                let mut chase = start;
                if drops {
                    { self.player }.drop_bomb(self.seat, &mut chase.field);
                }
                chase.field.remove_items(group);
                *targets -= group - chase.safe_from_all(Side::Prey, moves - 1, group, budget)?;
            }
        }
        Ok(safe)
    }

    /// Those of `actions` that begin a trap of so many `moves` from which a rival cannot walk away.
    fn kills(
        &self,
        actions: Actions,
        rival: usize,
        prey: Player,
        moves: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Actions, Stop> {
        let open = self.game.open();
        let quiet = Chase::begin(self.game.field, self.player, self.seat);
        let mut answered = quiet;
        if prey.can_drop(open) {
            { prey }.drop_bomb(rival, &mut answered.field);
        }
        let mut kills = Vec::new();
        for action in actions {
            let mut is_fatal = |chase: Chase| {
                chase
                    .safe_from(action, Side::Hunter, moves - 1, prey.reach(open), budget)
                    .map(Cells::is_empty)
            };
            if is_fatal(quiet)? && is_fatal(answered)? {
                kills.push(action);
            }
        }
        Ok(kills.into_iter().collect())
    }
}

/// Narrows `openings` to `better`, unless there are none.
fn prefer(openings: &mut Actions, better: Actions) -> bool {
    let has_any = !better.is_empty();
    if has_any {
        *openings = better;
    }
    has_any
}
