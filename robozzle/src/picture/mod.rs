//! A program at work as a picture: the board, the program with its current slot, and the stack.

mod glyphs;
mod layout;
mod playback;
mod terminal;

use std::time::Duration;

use statewise_support::picture::{
    Hue, MAX_STEPS, Picture, Point, Scene, Sprite, Timeline, label_from,
};

use self::layout::{Layout, STACK_ROWS};
use self::playback::Playback;
use crate::{Action, Cell, Colour, Ending, Program, Puzzle, Rules, Slot};

const STEP_TIME: Duration = Duration::from_millis(400);
const QUARTER_TURN: f64 = 90.0;
/// The part of a step that the move, turn or paint takes at least. The calls and skipped slots before it share the rest.
const ACTION_SHARE: f64 = 0.5;
/// How long after its turn has come the panels show a slot, so that the step before ends on its own.
const PANEL_LAG: f64 = 0.01;
/// How long before a step's end the board shows it, since a star goes as the robot reaches it.
const BOARD_LEAD: f64 = 0.15;

impl Puzzle {
    /// A picture of `program` at work, whose steps are those of the [`Run`](crate::Run). A program that
    /// does not fit the puzzle gives just the start, whose caption says why.
    ///
    /// ```
    /// use statewise_robozzle::{Puzzle, Rules};
    ///
    /// let puzzle: Puzzle = "robot: 0 0 east\nslots: 2\nbbB".parse()?;
    /// let picture = puzzle.picture(&"_F_1".parse()?, Rules::new());
    /// assert_eq!(picture.caption(2), "Step 2, F1 slot 1: forward. Solved in 2 steps");
    /// assert!(picture.svg().starts_with("<svg"));
    /// # Ok::<(), statewise_robozzle::Error>(())
    /// ```
    pub fn picture(&self, program: &Program, rules: Rules) -> Picture {
        let layout = Layout::new(self);
        let mut scene = Scene {
            title: self.title().unwrap_or("RoboZZle").into(),
            size: layout.size(),
            captions: vec!["Start: take every star".into()],
            step_time: STEP_TIME,
            ..Scene::default()
        };
        let fits = self.check(program).inspect_err(|fault| scene.remark(fault)).is_ok();
        let program = if fits { *program } else { Program::default() };
        scene.backdrop = layout.backdrop(self, &program);

        let start = Playback::start(self, program, rules);
        let visits = animate(start.clone(), &layout, &mut scene);
        let puzzle = self.clone();
        scene.finish(move |step| {
            let mut playback = start.clone();
            (0..visits[step]).for_each(|_| _ = playback.advance());
            terminal::playback(&puzzle, &layout, &playback)
        })
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum OnBoard {
    Tile(Cell, Colour),
    Star(Cell),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum OnPanel {
    Current { slot: Slot, is_skipped: bool },
    Frame { row: usize, next: Slot },
    HiddenFrames(usize),
}

/// Runs the program, and gives the scene its sprites and captions. Returns the slots visited by the end of each step.
fn animate(mut playback: Playback, layout: &Layout, scene: &mut Scene) -> Vec<usize> {
    let (mut board, mut panel) = (Timeline::default(), Timeline::default());
    let facing = f64::from(playback.run.heading() as u8) * QUARTER_TURN;
    let mut robot = Sprite::new(glyphs::robot(), layout.cell(playback.run.robot())).facing(facing);
    board.record(0.0, on_board(&playback));
    panel.record(0.0, on_panel(&playback));

    let (events, mut visits) = (playback.run.clone().take(MAX_STEPS).collect::<Vec<_>>(), vec![0]);
    for leading_up in events.split_inclusive(|event| event.is_step()) {
        let (done, before) = (visits.len() - 1, *playback.run.board());
        let (idle, last) = (leading_up.len() - 1, leading_up[leading_up.len() - 1]);
        if !last.is_step() {
            // What follows the last step is shown with it.
            (0..=idle).for_each(|_| _ = playback.advance());
            panel.record(done as f64, on_panel(&playback));
            visits[done] = events.len();
            break;
        }
        let start_of =
            |visit: usize| done as f64 + (1.0 - ACTION_SHARE) * visit as f64 / idle.max(1) as f64;
        for visit in 0..=idle {
            playback.advance();
            panel.record(start_of(visit) + PANEL_LAG, on_panel(&playback));
        }
        let during = start_of(idle)..done as f64 + 1.0;
        if *playback.run.board() != before {
            board.record(during.end - BOARD_LEAD, on_board(&playback));
        }
        match last.instruction.action {
            Action::Forward => robot.glide(during, &[layout.cell(playback.run.robot())]),
            Action::Left => robot.turn(during, -QUARTER_TURN),
            Action::Right => robot.turn(during, QUARTER_TURN),
            Action::Call(_) | Action::Paint(_) => {}
        }
        scene.captions.push(format!("Step {}, {}: {}", done + 1, last.slot, last.instruction));
        visits.push(visits[done] + leading_up.len());
    }
    if playback.event.is_some() {
        scene.remark(conclusion(&playback));
    }

    scene.sprites.extend(board.sprites(|thing| match thing {
        OnBoard::Tile(cell, colour) => (glyphs::tile(colour), layout.cell(cell)),
        OnBoard::Star(cell) => (glyphs::star(), layout.cell(cell)),
    }));
    scene.sprites.push(robot);
    scene.sprites.extend(panel.sprites(|thing| match thing {
        OnPanel::Current { slot, is_skipped } => (glyphs::cursor(is_skipped), layout.slot(slot)),
        OnPanel::Frame { row, next } => (glyphs::frame(&playback.program, next), layout.frame(row)),
        OnPanel::HiddenFrames(count) => {
            let text = format_args!("and {count} more");
            (label_from(Point::default(), 14, Hue::Stone, text), layout.frame(STACK_ROWS))
        }
    }));
    visits
}

fn on_board(playback: &Playback) -> impl Iterator<Item = OnBoard> {
    let board = playback.run.board();
    let tiles = Cell::all().filter_map(|cell| Some(OnBoard::Tile(cell, board.colour(cell)?)));
    tiles.chain(Cell::all().filter(|&cell| board.has_star(cell)).map(OnBoard::Star))
}

fn on_panel(playback: &Playback) -> impl Iterator<Item = OnPanel> {
    let current =
        playback.event.map(|it| OnPanel::Current { slot: it.slot, is_skipped: it.is_skipped });
    let frames = playback.frames().take(STACK_ROWS).enumerate();
    let hidden = playback.frames().len().checked_sub(STACK_ROWS).filter(|&count| count > 0);
    let frames = frames.map(|(row, next)| OnPanel::Frame { row, next });
    current.into_iter().chain(frames).chain(hidden.map(OnPanel::HiddenFrames))
}

fn conclusion(playback: &Playback) -> String {
    match (playback.run.ending(), playback.run.steps()) {
        (Some(Ending::Solved), 1) => "Solved in 1 step".into(),
        (Some(Ending::Solved), steps) => format!("Solved in {steps} steps"),
        (Some(Ending::Fell), _) => "The robot falls".into(),
        (Some(Ending::Ended), _) => "The program ends".into(),
        (Some(Ending::OutOfSteps), _) => "Out of steps".into(),
        (Some(Ending::EndlessCalls), _) => "The calls never end".into(),
        (None, _) => "The picture ends here".into(),
    }
}

const fn hue(colour: Colour) -> Hue {
    match colour {
        Colour::Red => Hue::Red,
        Colour::Green => Hue::Green,
        Colour::Blue => Hue::Blue,
    }
}
