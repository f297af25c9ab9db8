//! `statewise hypersonic replay`.

use clap::Args;
use statewise_beam::Replay;

use crate::console::{self, Escaped};
use crate::exit::{Exit, Failure};
use crate::input::Input;
use crate::pictures::PictureOptions;

pub const EXIT_STATUS: &str = "Exit status: 0 the replay follows the rules, 2 it does not.";

#[derive(Args)]
#[command(mut_arg("input", |input| input.help(
    "A replay that `arena --replays` wrote, or `-` for standard input"
)))]
pub struct Watch {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    pictures: PictureOptions,
}

impl Watch {
    pub fn run(&self) -> Result<Exit, Failure> {
        let replay = Replay::from_bytes(&self.input.bytes()?)
            .map_err(|cause| Failure::malformed(&self.input, cause))?;
        let viewer = self.pictures.open(1, std::slice::from_ref(&self.input))?;
        let picture = replay.picture();
        let seats = replay.bots().iter().zip('A'..);
        let seats: Vec<_> = seats.map(|(bot, seat)| format!("{seat}: {}", Escaped(bot))).collect();
        console::print(format!("{}\n{}\n", seats.join(", "), picture.caption(picture.steps())))?;
        viewer.present(&[], &|| Ok(replay.picture()))?;
        Ok(Exit::Solved)
    }
}
