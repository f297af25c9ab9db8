//! The interpreter: the site's rules, one slot at a time. It shares no code with the solver.

use std::iter::FusedIterator;

use crate::loop_detector::{Call, LoopDetector};
use crate::{Action, Board, Cell, Direction, Error, Instruction, Program, Puzzle, Rules, Slot};

/// A program at work. Each item is a slot that it visits, and the methods show the state after it.
///
/// The stack takes two bytes a frame, and grows by at most five frames a step.
///
/// ```
/// use statewise_robozzle::{Ending, Puzzle, Rules, Run};
///
/// let puzzle: Puzzle = "robot: 0 0 east\nslots: 2\nbbB".parse()?;
/// let mut run = Run::new(&puzzle, &"_F_1".parse()?, Rules::new())?;
/// while let Some(event) = run.next() {
///     println!("{}: {}; now at {}", event.slot, event.instruction, run.robot());
/// }
/// assert_eq!((run.ending(), run.steps()), (Some(Ending::Solved), 2));
/// # Ok::<(), statewise_robozzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    program: Program,
    rules: Rules,
    board: Board,
    robot: Cell,
    heading: Direction,
    stack: Vec<Slot>,
    /// How many frames, from the top, were entered since the last step.
    idle_frames: usize,
    steps: u32,
    deepest: usize,
    loops: LoopDetector,
    ending: Option<Ending>,
}

/// A visit to one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// Where it is in the program.
    pub slot: Slot,
    /// What it holds.
    pub instruction: Instruction,
    /// Whether its condition failed, so that nothing happened.
    pub is_skipped: bool,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The robot took the last star.
    Solved,
    /// The robot moved into the void or off the board.
    Fell,
    /// F1 returned.
    Ended,
    /// The last step that the rules allow did not win.
    OutOfSteps,
    /// Functions call each other for ever without making a step.
    EndlessCalls,
}

impl Event {
    /// Whether it is a move, a turn or a paint, which [`Run::steps`] counts.
    pub const fn is_step(self) -> bool {
        !self.is_skipped && !matches!(self.instruction.action, Action::Call(_))
    }
}

impl Run {
    /// The [depth](Self::deepest) up to which all of the site's clients run a program. The solver keeps within it.
    pub const PORTABLE_DEPTH: usize = 1024;

    /// A run that is about to visit the first slot of F1.
    ///
    /// # Errors
    /// If the program does not pass [`Puzzle::check`].
    pub fn new(puzzle: &Puzzle, program: &Program, rules: Rules) -> Result<Self, Error> {
        puzzle.check(program)?;
        Ok(Self::unchecked(puzzle, program, rules))
    }

    pub(crate) fn unchecked(puzzle: &Puzzle, program: &Program, rules: Rules) -> Self {
        let mut run = Self {
            program: *program,
            rules,
            board: *puzzle.board(),
            robot: puzzle.start(),
            heading: puzzle.heading(),
            stack: Vec::new(),
            idle_frames: 0,
            steps: 0,
            deepest: 0,
            loops: LoopDetector::default(),
            ending: None,
        };
        run.ending = run.call(0).or_else(|| run.unwind());
        run
    }

    /// The tiles as they are now painted, and the stars that are left.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Where the robot is, or where it fell from.
    pub const fn robot(&self) -> Cell {
        self.robot
    }

    /// The way that the robot faces.
    pub const fn heading(&self) -> Direction {
        self.heading
    }

    /// Where each open function will go on, outermost first. The last is the next slot to be visited.
    ///
    /// A call in a function's last slot keeps its frame, which then points past the end.
    pub fn stack(&self) -> &[Slot] {
        &self.stack
    }

    /// The moves, turns and paints so far. Calls and skipped slots are free.
    pub const fn steps(&self) -> u32 {
        self.steps
    }

    /// The most frames that the [stack](Self::stack) has held so far.
    pub const fn deepest(&self) -> usize {
        self.deepest
    }

    /// How the run ended, once it has.
    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether it is proved that the run only repeats itself from here on, and so cannot win.
    ///
    /// It still goes on to the step limit, as on the site.
    pub const fn is_looping(&self) -> bool {
        self.loops.is_proved()
    }

    fn perform(&mut self, action: Action) -> Option<Ending> {
        let mut ending = None;
        match action {
            Action::Call(function) => return self.call(function),
            Action::Forward => ending = self.advance(),
            Action::Left => self.heading = self.heading.left(),
            Action::Right => self.heading = self.heading.right(),
            Action::Paint(colour) => self.board.paint(self.robot, colour),
        }
        self.steps += 1;
        self.idle_frames = 0;
        ending.or((self.steps >= self.rules.step_limit()).then_some(Ending::OutOfSteps))
    }

    fn advance(&mut self) -> Option<Ending> {
        let ahead = self.robot.neighbour(self.heading);
        let Some(tile) = ahead.filter(|&cell| self.board.colour(cell).is_some()) else {
            return Some(Ending::Fell);
        };
        self.robot = tile;
        self.board.set_star(tile, false);
        (self.board.stars() == 0).then_some(Ending::Solved)
    }

    fn call(&mut self, function: u8) -> Option<Ending> {
        // Nothing has changed since these were entered, so entering one again would lead back here.
        let mut idle = self.stack.iter().rev().take(self.idle_frames);
        if idle.any(|frame| frame.function == function) {
            return Some(Ending::EndlessCalls);
        }
        self.stack.push(Slot { function, index: 0 });
        self.idle_frames += 1;
        self.deepest = self.deepest.max(self.stack.len());
        let call = Call { function, robot: self.robot, heading: self.heading, board: self.board };
        self.loops.enter(call, self.stack.len());
        None
    }

    /// Returns from the functions that have nothing left to do.
    fn unwind(&mut self) -> Option<Ending> {
        while self.stack.pop_if(|next| self.program.get(*next).is_none()).is_some() {
            self.idle_frames = self.idle_frames.saturating_sub(1);
            self.loops.leave(self.stack.len());
        }
        self.stack.is_empty().then_some(Ending::Ended)
    }
}

impl Iterator for Run {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let frame = self.stack.last_mut().filter(|_| self.ending.is_none())?;
        let slot = *frame;
        let instruction = self.program.get(slot)?;
        frame.index += 1;

        let underfoot = self.board.colour(self.robot);
        let is_skipped = instruction.condition.is_some_and(|wanted| underfoot != Some(wanted));
        let ending = if is_skipped { None } else { self.perform(instruction.action) };
        self.ending = ending.or_else(|| self.unwind());
        Some(Event { slot, instruction, is_skipped })
    }
}

impl FusedIterator for Run {}
