//! A level and its solution as a picture.

mod terminal;

use std::collections::BTreeMap;
use std::time::Duration;

use statewise_core::Picture;
use statewise_core::picture::{CELL, Hue, MAX_STEPS, Point, Scene, Sprite, placed};

use crate::tile::Tile;
use crate::{Level, Position, Solution, Square, Step};

const STEP_TIME: Duration = Duration::from_millis(140);

impl Level {
    /// A picture of `solution` being played. It ends before an illegal step, and says so.
    ///
    /// ```
    /// let level: statewise_sokoban::Level = "7#|#@-$-.#|7#".parse()?;
    /// let picture = level.picture(&"rRR".parse()?);
    /// assert_eq!(picture.caption(2), "Move 2 of 3: push right (push 1)");
    /// assert!(picture.svg().starts_with("<svg"));
    /// # Ok::<(), statewise_sokoban::Error>(())
    /// ```
    pub fn picture(&self, solution: &Solution) -> Picture {
        let mut scene = Scene {
            title: self.title().unwrap_or("Sokoban").into(),
            size: Point::corner(self.width(), self.height()),
            backdrop: scenery(self),
            sprites: Vec::new(),
            captions: vec!["Start: push every box on to a goal".into()],
            step_time: STEP_TIME,
        };
        let steps = trace(self, solution, &mut scene);
        scene.sprites = pieces(self, &steps);

        let start = Position::new(self);
        scene.finish(move |step| {
            let mut position = start.clone();
            steps[..step].iter().for_each(|&step| position.make(step));
            terminal::level(&position.to_level())
        })
    }
}

/// Plays the steps, and gives each its caption. Returns the legal ones, with their pushes marked.
fn trace(level: &Level, solution: &Solution, scene: &mut Scene) -> Vec<Step> {
    let (mut position, mut steps, mut pushes) = (Position::new(level), Vec::new(), 0);
    let total = solution.moves();
    for (number, written) in (1..).zip(solution.steps()).take(MAX_STEPS) {
        let step = match position.step(written.direction) {
            Ok(step) => step,
            Err(fault) => {
                scene.remark(format_args!("Move {number} is illegal: {fault}"));
                return steps;
            }
        };
        pushes += usize::from(step.is_push);
        scene.captions.push(if step.is_push {
            format!("Move {number} of {total}: push {} (push {pushes})", step.direction)
        } else {
            format!("Move {number} of {total}: walk {}", step.direction)
        });
        steps.push(step);
    }
    scene.remark_on_length(total);
    if total <= MAX_STEPS && position.is_solved() {
        scene.remark("Solved");
    }
    steps
}

/// A box, and the look that covers it while it is on a goal.
struct Crate {
    plain: Sprite,
    home: Sprite,
}

impl Crate {
    fn new(level: &Level, square: Square) -> Self {
        let sprite = |fill: Hue, mark: &str| {
            let (edge, ink) = (Hue::Black, fill.contrast());
            let markup = format!(
                r#"<rect x="-16" y="-16" width="32" height="32" rx="4" fill="{fill}" stroke="{edge}" stroke-width="2"/><path {mark} fill="none" stroke="{ink}"/>"#
            );
            Sprite::new(markup, centre(square))
        };
        let plain = sprite(Hue::Wood, r#"d="M-10-10h20v20h-20zl20 20m0-20-20 20" opacity="0.5""#);
        let mut home = sprite(Hue::Green, r#"d="M-8 0l6 6 10-12" stroke-width="4""#);
        home.show(0.0, level.is_goal(square));
        Self { plain, home }
    }
}

fn pieces(level: &Level, steps: &[Step]) -> Vec<Sprite> {
    let mut crates: BTreeMap<_, _> = level.boxes().map(|it| (it, Crate::new(level, it))).collect();
    let mut square = level.player();
    let mut player = Sprite::new(player(), centre(square));
    for (done, step) in steps.iter().enumerate() {
        let during = done as f64..done as f64 + 1.0;
        square = square.step(step.direction);
        player.glide(during.clone(), &[centre(square)]);
        if let Some(mut pushed) = crates.remove(&square) {
            let beyond = square.step(step.direction);
            pushed.plain.glide(during.clone(), &[centre(beyond)]);
            pushed.home.glide(during.clone(), &[centre(beyond)]);
            pushed.home.show(during.start.midpoint(during.end), level.is_goal(beyond));
            crates.insert(beyond, pushed);
        }
    }
    crates.into_values().flat_map(|it| [it.plain, it.home]).chain([player]).collect()
}

fn player() -> String {
    let (body, edge, face) = (Hue::Blue, Hue::Black, Hue::White);
    format!(
        r#"<circle r="14" fill="{body}" stroke="{edge}" stroke-width="2"/><path d="M-5-5v2M5-5v2M-6 4q6 6 12 0" fill="none" stroke="{face}" stroke-width="3"/>"#
    )
}

fn scenery(level: &Level) -> String {
    let squares = |flags, fill: Hue, edge: Hue| {
        let outline =
            |it: Square| format!("M{}h{CELL}v{CELL}h-{CELL}z", Point::corner(it.x(), it.y()));
        let path: String = level.tiles().find(flags).map(outline).collect();
        format!(r#"<path d="{path}" fill="{fill}" stroke="{edge}"/>"#)
    };
    let goal = format!(
        r#"<path d="M0-9 9 0 0 9-9 0z" fill="{0}" fill-opacity="0.25" stroke="{0}" stroke-width="2.5"/>"#,
        Hue::Green
    );
    let mut scenery = squares(Tile::FLOOR, Hue::Floor, Hue::Grid);
    scenery += &squares(Tile::WALL, Hue::Stone, Hue::Grey);
    scenery.extend(level.goals().map(|square| placed(centre(square), &goal)));
    scenery
}

fn centre(square: Square) -> Point {
    Point::centre(square.x(), square.y())
}
