//! `--show` and `--svg`: pictures in the terminal and in files.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use statewise_puzzles::{Error, Picture};

use crate::atomic_file::{AtomicFile, Kind};
use crate::console::{self, Escaped, Pipe};
use crate::exit::Failure;
use crate::input::Input;

const HEADING: &str = "Pictures";

#[derive(Args)]
pub struct PictureOptions {
    /// Draw the board; in colour on a terminal, unless NO_COLOR is set
    #[arg(long, help_heading = HEADING)]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    show: bool,

    /// Draw it after N steps [default: 0, the start]
    #[arg(long, value_name = "N", requires = "show", help_heading = HEADING)]
    step: Option<usize>,

    /// Print a line for each step; with --show, the board at each
    #[arg(long, conflicts_with = "step", help_heading = HEADING)]
    trace: bool,

    /// Write an animated SVG; several are numbered, as in FILE-3.svg
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    svg: Option<PathBuf>,
}

/// Shows the pictures of one run.
pub struct Viewer<'a> {
    options: &'a PictureOptions,
    inputs: &'a [Input],
    is_numbered: bool,
    /// Held for the whole run, which also keeps other runs off the numbered files.
    file: Option<AtomicFile>,
}

impl PictureOptions {
    /// Checks that the files of so many `pictures` can be written, before any work is spent.
    pub fn open<'a>(&'a self, pictures: usize, inputs: &'a [Input]) -> Result<Viewer<'a>, Failure> {
        let file = self.svg.as_deref().map(|path| AtomicFile::claim(Kind::SVG, path, inputs));
        Ok(Viewer { options: self, inputs, is_numbered: pictures > 1, file: file.transpose()? })
    }

    pub fn file(&self) -> Option<&Path> {
        self.svg.as_deref()
    }

    pub fn is_wanted(&self) -> bool {
        self.show || self.trace || self.svg.is_some()
    }
}

impl Viewer<'_> {
    /// `numbers` tell this picture's file from the others of the run.
    pub fn present(
        &self,
        numbers: &[usize],
        draw: &dyn Fn() -> Result<Picture, Error>,
    ) -> Result<Pipe, Failure> {
        if !self.options.is_wanted() {
            return Ok(Pipe::Open);
        }
        let picture = draw().map_err(|cause| Failure::malformed("the solution", cause))?;
        if let Some(path) = self.options.file().filter(|_| self.is_numbered) {
            AtomicFile::claim(Kind::SVG, &numbered(path, numbers), self.inputs)?
                .write(picture.svg())?;
        } else if let Some(file) = &self.file {
            file.write(picture.svg())?;
        }
        let PictureOptions { show, step, trace, .. } = *self.options;
        let first = step.unwrap_or(0);
        let last = if trace { picture.steps() } else { first };
        for step in (first..=last).filter(|_| show || trace) {
            let text = if !show {
                format!("  {}\n", Escaped(picture.caption(step)))
            } else if wants_colour() {
                picture.ansi(step)
            } else {
                picture.text(step)
            };
            if console::print(text)? == Pipe::Closed {
                return Ok(Pipe::Closed);
            }
        }
        Ok(Pipe::Open)
    }
}

fn numbered(path: &Path, numbers: &[usize]) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    for number in numbers {
        name.push(format!("-{number}"));
    }
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Follows the conventions of `NO_COLOR` and `CLICOLOR_FORCE`.
fn wants_colour() -> bool {
    let value = |name| env::var_os(name).filter(|value| !value.is_empty());
    let is_forced = value("CLICOLOR_FORCE").is_some_and(|value| value != "0");
    let is_able = io::stdout().is_terminal() && value("TERM").is_none_or(|term| term != "dumb");
    value("NO_COLOR").is_none() && (is_forced || is_able)
}
