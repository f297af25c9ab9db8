//! Runs code until it wins, loses, or comes to something that is not decided.

use super::code::{Address, Code, address};
use super::slot::{ANY, COLOURS, Conditions, Op, Slot};
use super::task::{FRESH, STAR, STEPS, Spot, Task, Tile, Tiles};
use crate::Run;

/// What entering each spot for the first time adds to a run's progress.
pub(super) type Worth = [u16; 256];

/// How a run is judged, and when it is given up.
pub(super) struct Scoring {
    pub worth: Worth,
    pub hint_worth: u32,
    /// The steps that may pass without a new cell, beyond two for each cell entered. `None` gives
    /// up on nothing that could win.
    pub patience: Option<u32>,
}

impl Scoring {
    pub const EXACT: Self = Self { worth: [0; 256], hint_worth: 0, patience: None };
}

/// Why a run has stopped. Unless it is over, the machine stands at the slot in question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Won,
    Lost,
    /// Does the function go on?
    AtEnd,
    /// Does the slot fire? Its conditions disagree.
    AtSplit,
    /// What does it do?
    AtBlank,
}

/// A call that waits for its callee. The stacks of all runs from one start are a tree of these.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    resume: Address,
    nesting: u16,
    below: u32,
}

/// How many values [`Machine::sight`] has.
pub(super) const SIGHTS: usize = 4;
/// The top of an empty stack. A frame's number is its place in the list, plus one.
const BOTTOM: u32 = 0;
/// Matches no call.
const NO_SAMPLE: u64 = u64::MAX;
/// A patient run also ends after this many calls, which bounds recursion that hardly acts.
const MAX_PATIENT_CALLS: u32 = 4096;
/// 2^32 divided by the golden ratio.
const HASH_MULTIPLIER: u32 = 0x9E37_79B9;

#[derive(Clone, Copy)]
pub(super) struct Machine {
    pub tiles: Tiles,
    pub spot: Spot,
    pub heading: u8,
    pub address: Address,
    pub last_action: Op,
    pub stars_left: u8,
    hints_met: u32,
    top: u32,
    /// The functions that are open, with those that a tail call has left nothing to do.
    nesting: u16,
    pub steps: u32,
    pub moves: u32,
    /// The cells that it has entered, the step on which it entered the newest, and that one.
    pub cells: u32,
    pub last_gain: u32,
    pub newest: Spot,
    /// The step at which the run is given up.
    deadline: u32,
    pushes: u32,
    pub progress: u32,
    pub calls: u32,
    pub pops: u32,
    /// Changes with the colours: a count of changes, or for a patient run a hash.
    paintwork: u32,
    /// The state at an earlier call, whose stack had this top and has not been popped below it.
    sample: u64,
    sample_top: u32,
}

impl Machine {
    pub fn new(task: &Task, scoring: &Scoring) -> Self {
        let (mut tiles, grace) = (task.tiles, scoring.patience.unwrap_or(task.max_steps));
        let start = &mut tiles[usize::from(task.start)];
        if *start & STAR == 0 {
            *start &= !FRESH;
        }
        Self {
            tiles,
            spot: task.start,
            heading: task.heading,
            address: 0,
            last_action: Op::Blank,
            stars_left: task.stars.len() as u8,
            hints_met: 0,
            top: BOTTOM,
            nesting: 1,
            steps: 0,
            deadline: grace.min(task.max_steps),
            moves: 0,
            cells: 0,
            last_gain: 0,
            newest: task.start,
            pushes: 0,
            progress: 0,
            calls: 0,
            pops: 0,
            paintwork: 0,
            sample: NO_SAMPLE,
            sample_top: BOTTOM,
        }
    }

    /// The machine at the end of the run of complete `code`.
    pub fn after(task: &Task, code: &Code) -> Self {
        let mut machine = Self::new(task, &Scoring::EXACT);
        machine.run(code, task, &Scoring::EXACT, &mut Vec::new());
        machine
    }

    /// The conditions that hold where the robot stands.
    #[inline]
    pub fn here(&self) -> Conditions {
        self.tiles[usize::from(self.spot)] & COLOURS | ANY
    }

    /// What is this many right turns from straight ahead: 0 for the void, 1 for a cell that it has
    /// entered, 2 for a new one, and 3 for a star.
    #[inline]
    pub fn sight(&self, turns: u8) -> usize {
        let tile = self.tiles
            [usize::from(self.spot.wrapping_add(STEPS[usize::from((self.heading + turns) % 4)]))];
        usize::from(tile != 0) + usize::from(tile & FRESH != 0) + usize::from(tile & STAR != 0)
    }

    #[inline]
    pub fn has_caller(&self) -> bool {
        self.top != BOTTOM
    }

    /// The calls that are waiting.
    #[inline]
    pub fn depth(&self) -> u32 {
        self.pushes - self.pops
    }

    /// Runs on. New frames go on the end of `frames`, and the older ones stay as they are.
    #[inline]
    pub fn run(
        &mut self,
        code: &Code,
        task: &Task,
        scoring: &Scoring,
        frames: &mut Vec<Frame>,
    ) -> Halt {
        let (mut address, mut here) = (self.address, self.here());
        let halt = loop {
            let slot = code.at(address);
            if slot.conditions() & here == 0 {
                address += 1;
                continue;
            }
            if slot.conditions() & !here != 0 {
                break Halt::AtSplit;
            }
            match slot.op() {
                Op::Forward => match self.advance(task, scoring) {
                    Ok(tile) => here = tile & COLOURS | ANY,
                    Err(halt) => break halt,
                },
                Op::Left => self.heading = (self.heading + 3) % 4,
                Op::Right => self.heading = (self.heading + 1) % 4,
                op @ (Op::PaintRed | Op::PaintGreen | Op::PaintBlue) => {
                    self.paint(op.paint(), scoring);
                    here = op.paint() | ANY;
                }
                op @ (Op::Call1 | Op::Call2 | Op::Call3 | Op::Call4 | Op::Call5) => {
                    let Some(entry) = self.call(op, address + 1, code, scoring, frames) else {
                        break Halt::Lost;
                    };
                    address = entry;
                    continue;
                }
                Op::Return => {
                    let Some(resume) = self.pop(frames) else { break Halt::Lost };
                    address = resume;
                    continue;
                }
                Op::Open => break Halt::AtEnd,
                Op::Blank => break Halt::AtBlank,
            }
            (address, self.last_action) = (address + 1, slot.op());
            self.steps += 1;
            if self.steps >= self.deadline {
                break Halt::Lost;
            }
        };
        self.address = address;
        halt
    }

    /// Moves forward, and returns the tile there unless that ends the run.
    #[inline]
    fn advance(&mut self, task: &Task, scoring: &Scoring) -> Result<Tile, Halt> {
        self.spot = self.spot.wrapping_add(STEPS[usize::from(self.heading % 4)]);
        let (place, tile) = (usize::from(self.spot), self.tiles[usize::from(self.spot)]);
        if tile & COLOURS == 0 {
            return Err(Halt::Lost);
        }
        self.moves += 1;
        if tile & FRESH != 0 {
            self.tiles[place] = tile & COLOURS;
            self.progress += u32::from(scoring.worth[place]);
            (self.cells, self.last_gain, self.newest) = (self.cells + 1, self.steps, self.spot);
            let patience = scoring.patience.unwrap_or(task.max_steps);
            self.deadline = (self.steps + patience + 2 * self.cells).min(task.max_steps);
            self.stars_left -= u8::from(tile & STAR != 0);
            if self.stars_left == 0 {
                return Err(Halt::Won);
            }
        }
        if scoring.hint_worth != 0 && task.hints[self.hints_met as usize] == self.spot {
            self.hints_met += 1;
            self.progress += scoring.hint_worth;
        }
        Ok(tile)
    }

    #[inline]
    fn paint(&mut self, colour: Conditions, scoring: &Scoring) {
        let tile = &mut self.tiles[usize::from(self.spot)];
        let old = *tile & COLOURS;
        *tile = *tile & !COLOURS | colour;
        let key = |colour: Conditions| {
            (u32::from(self.spot) << 3 | u32::from(colour))
                .wrapping_mul(HASH_MULTIPLIER)
                .swap_bytes()
        };
        match scoring.patience {
            Some(_) => self.paintwork ^= key(old) ^ key(colour),
            None => self.paintwork += u32::from(old != colour),
        }
    }

    /// Enters a function and returns its address, unless the run is too deep or in an endless loop: the state
    /// is that of an earlier call, and nothing that was waiting then has been resumed since.
    #[inline]
    fn call(
        &mut self,
        op: Op,
        resume: Address,
        code: &Code,
        scoring: &Scoring,
        frames: &mut Vec<Frame>,
    ) -> Option<Address> {
        if code.at(resume) != Slot::RETURN {
            frames.push(Frame { resume, nesting: self.nesting, below: self.top });
            (self.top, self.pushes) = (frames.len() as u32, self.pushes + 1);
        }
        let state = u64::from(self.paintwork) << 32
            | u64::from(u32::from_le_bytes([self.spot, self.heading, op as u8, 0]));
        (self.calls, self.nesting) = (self.calls + 1, self.nesting + 1);
        let is_too_deep = usize::from(self.nesting) > Run::PORTABLE_DEPTH;
        if state == self.sample
            || is_too_deep
            || self.calls == MAX_PATIENT_CALLS && scoring.patience.is_some()
        {
            return None;
        }
        // Brent's method: the gaps between samples double, so a loop of any length fits in one.
        if self.sample == NO_SAMPLE || self.calls.is_power_of_two() {
            (self.sample, self.sample_top) = (state, self.top);
        }
        Some(address(op.callee()?, 0))
    }

    #[inline]
    fn pop(&mut self, frames: &[Frame]) -> Option<Address> {
        let frame = frames.get((self.top as usize).wrapping_sub(1))?;
        if self.top == self.sample_top {
            self.sample = NO_SAMPLE;
        }
        (self.top, self.nesting) = (frame.below, frame.nesting);
        self.pops += 1;
        Some(frame.resume)
    }
}
