//! A cheapest assignment of boxes to goals, kept up to date by shortest augmenting paths.
//!
//! Each goal has a price, and each box holds a goal that is its cheapest at those prices. Changing
//! one box then takes one path to mend, in O(n^2) at worst and mostly in O(n).

use super::distances::{Distances, UNREACHABLE};
use super::sides::Stance;

const FREE: usize = usize::MAX;
const FAR: i64 = i64::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Matching {
    /// By box.
    stances: Vec<Stance>,
    goal_of: Vec<usize>,
    /// By goal.
    box_of: Vec<usize>,
    prices: Vec<i64>,
    /// For the path being searched, by goal: its length there, and the box it comes from.
    lengths: Vec<i64>,
    came_from: Vec<usize>,
    /// The goals, those that the search has settled last.
    goals: Vec<usize>,
}

impl Matching {
    /// Starts again with `count` boxes, none of them placed.
    pub fn reset(&mut self, count: usize) {
        fn refill<T: Clone>(list: &mut Vec<T>, count: usize, value: T) {
            list.clear();
            list.resize(count, value);
        }
        refill(&mut self.stances, count, Stance::MAX);
        refill(&mut self.goal_of, count, FREE);
        refill(&mut self.box_of, count, FREE);
        refill(&mut self.prices, count, 0);
        refill(&mut self.lengths, count, FAR);
        refill(&mut self.came_from, count, FREE);
        self.goals.clear();
        self.goals.extend(0..count);
    }

    /// Moves a box. If that changes anything, it has to be [assigned](Self::assign) again.
    #[inline]
    pub fn place(&mut self, index: usize, stance: Stance) {
        if std::mem::replace(&mut self.stances[index], stance) != stance
            && let Some(owner) =
                self.box_of.get_mut(std::mem::replace(&mut self.goal_of[index], FREE))
        {
            *owner = FREE;
        }
    }

    #[inline]
    pub fn is_assigned(&self, index: usize) -> bool {
        self.goal_of[index] != FREE
    }

    /// Gives a box a goal if it has none, and returns whether that is possible.
    pub fn assign(&mut self, index: usize, distances: &Distances) -> bool {
        if self.is_assigned(index) {
            return true;
        }
        let Some((mut goal, unsettled)) = self.shortest_path(index, self.stances[index], distances)
        else {
            return false;
        };
        for &settled in &self.goals[unsettled..] {
            self.prices[settled] += self.lengths[goal] - self.lengths[settled];
        }
        while goal != FREE {
            let taker = self.came_from[goal];
            self.box_of[goal] = taker;
            goal = std::mem::replace(&mut self.goal_of[taker], goal);
        }
        true
    }

    /// The pushes of an assigned box.
    #[inline]
    pub fn pushes_of(&self, index: usize, distances: &Distances) -> u32 {
        distances.row(self.stances[index])[self.goal_of[index]].into()
    }

    /// What moving a box to `stance` would add to the total of a complete matching, or `None` if
    /// there would be no matching. Unless `is_exact`, a bound from below that takes O(n).
    #[inline]
    pub fn change(
        &mut self,
        index: usize,
        stance: Stance,
        distances: &Distances,
        is_exact: bool,
    ) -> Option<i64> {
        let (goal, row) = (self.goal_of[index], distances.row(stance));
        let held = i64::from(self.pushes_of(index, distances)) + self.prices[goal];
        let cheapest = row
            .iter()
            .zip(&self.prices)
            .map(|(&pushes, &price)| priced(pushes, price))
            .min()
            .filter(|&least| least != FAR)?;
        if !is_exact || cheapest == priced(row[goal], self.prices[goal]) {
            return Some(cheapest - held);
        }
        self.box_of[goal] = FREE;
        let found = self.shortest_path(index, stance, distances);
        self.box_of[goal] = index;
        found.map(|_| self.lengths[goal] - held)
    }

    /// The goal of an assigned box, and its distances to all goals.
    #[inline]
    pub fn holding<'a>(&self, index: usize, distances: &'a Distances) -> (usize, &'a [u16]) {
        (self.goal_of[index], distances.row(self.stances[index]))
    }

    pub fn prices(&self) -> &[i64] {
        &self.prices
    }

    /// Dijkstra's algorithm from a box to a free goal, through boxes that give way. Returns that
    /// goal, and how many of `goals` were left unsettled.
    fn shortest_path(
        &mut self,
        mut index: usize,
        mut stance: Stance,
        distances: &Distances,
    ) -> Option<(usize, usize)> {
        self.lengths.fill(FAR);
        let (mut unsettled, mut offset) = (self.goals.len(), 0);
        loop {
            let row = distances.row(stance);
            // A free goal wins a tie, which ends the search.
            let (mut nearest, mut least) = (0, (FAR, true));
            for (place, &goal) in self.goals[..unsettled].iter().enumerate() {
                let length = priced(row[goal], self.prices[goal] + offset);
                if length < self.lengths[goal] {
                    (self.lengths[goal], self.came_from[goal]) = (length, index);
                }
                let key = (self.lengths[goal], self.box_of[goal] != FREE);
                if key < least {
                    (nearest, least) = (place, key);
                }
            }
            let goal = self.goals[nearest];
            match least {
                (FAR, _) => return None,
                (_, false) => return Some((goal, unsettled)),
                (length, true) => {
                    unsettled -= 1;
                    self.goals.swap(nearest, unsettled);
                    index = self.box_of[goal];
                    stance = self.stances[index];
                    offset = length - priced(distances.row(stance)[goal], self.prices[goal]);
                }
            }
        }
    }
}

#[inline]
fn priced(pushes: u16, price: i64) -> i64 {
    if pushes == UNREACHABLE { FAR } else { i64::from(pushes) + price }
}
