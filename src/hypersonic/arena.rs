//! `statewise hypersonic arena`.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use statewise_beam::{Arena, Bout, Entrant, MAX_PLAYERS};

use super::bot_argument::BotArgument;
use super::standings;
use crate::console::Pipe;
use crate::exit::{Exit, Failure};
use crate::pictures::PictureOptions;
use crate::progress::ProgressDisplay;
use crate::units::Millis;
use crate::{atomic_file, interrupt, machine, search_options};

pub const EXIT_STATUS: &str = "Exit status: 0 every game is played, 1 interrupted, \
    2 bad usage, a bot that cannot be started, or a replay that cannot be written.";

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Match {
    /// beam, bfs or dfs, perhaps with options (beam:width=100,nodes=5000); or a command line
    #[arg(value_name = "BOT", required = true, num_args = 1..=MAX_PLAYERS)]
    bots: Vec<BotArgument>,

    /// Games to play; each map is played once from each seat [default: one per bot]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,

    /// Seed of the first map
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: i64,

    /// Games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = search_options::thread_count())]
    jobs: Option<usize>,

    /// Time limit per turn, or one for each bot as in 100,150 [default: 100]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    turn_ms: Vec<Millis>,

    /// Time limit for the first turn
    #[arg(long, value_name = "N", default_value = "1000")]
    first_ms: Millis,

    /// States that a built-in bot expands per turn; without --turn-ms, its play repeats exactly
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,

    /// Write each game to DIR/seedS-rotR.jsonl, or to seedS-rotR-2.jsonl and so on if that is taken
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,

    /// Show what programs write to standard error
    #[arg(long)]
    stderr: bool,

    /// Print one line of JSON per game, then one per bot, and nothing else
    #[arg(long, conflicts_with = "show")]
    json: bool,

    #[command(flatten)]
    pictures: PictureOptions,
}

impl Match {
    pub fn run(&self) -> Result<Exit, Failure> {
        let games = self.games.map_or(self.bots.len(), NonZeroUsize::get);
        let arena = Arena::new(self.entrants()?)
            .games(games)
            .seed(self.seed)
            .jobs(self.jobs.unwrap_or_else(machine::cores))
            .first_turn_limit(self.first_ms.0)
            .show_stderr(self.stderr)
            .cancel(&interrupt::watch());
        if let Some(folder) = &self.replays {
            // It is checked before any game is played.
            let probe = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
            probe.map_err(|cause| Failure::save(folder, cause))?;
        }
        let viewer = self.pictures.open(games, &[])?;

        let progress = ProgressDisplay::new(games, self.json || self.stderr);
        let mut output = Ok(Pipe::Open);
        let standings = arena.run_with(|bout| {
            let report = || {
                let pipe = standings::print_game(bout, self.json)?;
                Ok(pipe.max(viewer.present(&[bout.index() + 1], &|| Ok(bout.replay().picture()))?))
            };
            output = self.save(bout).and_then(|()| progress.advance(report));
            match output {
                Ok(Pipe::Open) => ControlFlow::Continue(()),
                Ok(Pipe::Closed) | Err(_) => ControlFlow::Break(()),
            }
        })?;
        progress.clear();
        if output? == Pipe::Closed {
            return Ok(Exit::Solved);
        }
        standings::print_all(&standings, games, self.json)?;
        let is_complete = standings.iter().all(|standing| standing.games() == games);
        Ok(if is_complete { Exit::Solved } else { Exit::Unsolved })
    }

    fn entrants(&self) -> Result<Vec<Entrant>, Failure> {
        if ![0, 1, self.bots.len()].contains(&self.turn_ms.len()) {
            return Err(Failure::Usage("--turn-ms takes one limit, or one for each bot"));
        }
        let mut limits = self.turn_ms.iter().copied().cycle();
        self.bots.iter().map(|bot| bot.entrant(limits.next(), self.nodes)).collect()
    }

    fn save(&self, bout: &Bout) -> Result<(), Failure> {
        let Some(folder) = &self.replays else { return Ok(()) };
        let stem = format!("seed{}-rot{}", bout.replay().seed(), bout.rotation());
        atomic_file::write_new(folder, &stem, "jsonl", &bout.replay().to_string())
    }
}
