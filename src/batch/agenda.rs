//! The tasks of a run: one for each selected puzzle, or for each of its rounds.

use std::collections::HashMap;
use std::ops::Deref;

use crate::game::{Entry, Game, Plan};
use crate::input::Selected;
use crate::report::Title;
use crate::results::{Fingerprint, Key};

/// The tasks in the order of the input. A task is known by its place here, from 0.
pub struct Agenda<'a, G: Game> {
    pub puzzles: &'a Selected<'a, G>,
    plan: &'a dyn Plan<G>,
    tasks: Vec<Place>,
}

/// Both count from 1.
#[derive(Clone, Copy)]
struct Place {
    index: u32,
    round: Option<u8>,
}

/// The puzzle of one task.
pub struct Task<'a, G: Game> {
    place: Place,
    listed: &'a Entry<G>,
    round: Option<Entry<G>>,
}

impl<'a, G: Game> Agenda<'a, G> {
    pub fn new(puzzles: &'a Selected<'a, G>, plan: &'a dyn Plan<G>) -> Self {
        let mut tasks = Vec::with_capacity(puzzles.len());
        for (title, entry) in puzzles.iter() {
            let index = title.index as u32;
            match plan.rounds(entry).map(|rounds| rounds.len() as u8) {
                Some(last) => tasks.extend((1..=last).map(|n| Place { index, round: Some(n) })),
                None => tasks.push(Place { index, round: None }),
            }
        }
        Self { puzzles, plan, tasks }
    }

    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    /// Rounds are made again when needed, since keeping them all could take gigabytes.
    pub fn task(&self, number: usize) -> Task<'a, G> {
        let place = self.tasks[number];
        let listed = &self.puzzles.all()[place.index as usize - 1];
        let make = |round| self.plan.rounds(listed)?.into_iter().nth(usize::from(round) - 1);
        Task { place, listed, round: place.round.and_then(make) }
    }

    /// How a results file knows each task. Copies are counted over the whole input, so that a
    /// selection changes no key.
    pub fn keys(&self) -> Vec<Key> {
        let mut copies = HashMap::new();
        let key_of = |entry| {
            let puzzle = Fingerprint::of(&self.content(entry));
            Key { puzzle, copy: *copies.entry(puzzle).and_modify(|copy| *copy += 1).or_insert(1) }
        };
        let listed: Vec<_> = self.puzzles.all().iter().map(key_of).collect();
        let key_of_task = |task: Task<'_, G>| {
            let key = listed[task.place.index as usize - 1];
            let Some(round) = &task.round else { return key };
            Key {
                puzzle: Fingerprint::of(&format!("{}{}", key.puzzle, self.content(round))),
                ..key
            }
        };
        (0..self.len()).map(|number| key_of_task(self.task(number))).collect()
    }

    /// A broken puzzle has only its name.
    fn content(&self, entry: &Entry<G>) -> String {
        match &entry.puzzle {
            Ok(puzzle) => G::content(puzzle) + &self.plan.premises(entry),
            Err(_) => format!("invalid {}", entry.name.as_deref().unwrap_or_default()),
        }
    }
}

impl<G: Game> Task<'_, G> {
    pub fn title(&self) -> Title<'_> {
        Title { index: self.place.index as usize, name: self.name.as_deref() }
    }

    /// The puzzle's position, and the round's if it is one.
    pub fn numbers(&self) -> Vec<usize> {
        let Place { index, round } = self.place;
        [index as usize].into_iter().chain(round.map(usize::from)).collect()
    }
}

impl<G: Game> Deref for Task<'_, G> {
    type Target = Entry<G>;

    fn deref(&self) -> &Entry<G> {
        self.round.as_ref().unwrap_or(self.listed)
    }
}
