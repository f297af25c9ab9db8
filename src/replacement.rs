//! A file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use crate::exit::Failure;
use crate::input::Input;

/// The text goes to a draft beside the file, which then takes the file's place.
pub struct Replacement {
    path: PathBuf,
    draft: PathBuf,
}

impl Replacement {
    /// Checks that `path` can be written and is none of the `inputs`, before any work is spent.
    pub fn plan<'a>(
        option: &'static str,
        path: &Path,
        mut inputs: impl Iterator<Item = &'a Input>,
    ) -> Result<Self, Failure> {
        // Renaming would put a file in the place of a device or a pipe.
        if path.as_os_str() == "-" || path.exists() && !path.is_file() {
            return Err(Failure::NotAFile { option });
        }
        if inputs.any(|input| input.is_file(path)) {
            return Err(Failure::Overwrite { option });
        }
        Self::at(path)
    }

    /// Checks that the folder of `path` can be written.
    pub fn at(path: &Path) -> Result<Self, Failure> {
        // A link is followed, so that it stays a link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let mut draft = path.clone().into_os_string();
        draft.push(format!(".{}.tmp", process::id()));
        let replacement = Self { path, draft: draft.into() };
        replacement.through_draft(|file| {
            drop(file);
            fs::remove_file(&replacement.draft)
        })?;
        Ok(replacement)
    }

    pub fn write(&self, text: &str) -> Result<(), Failure> {
        self.write_with(|file| file.write_all(text.as_bytes()))
    }

    pub fn write_with(
        &self,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.through_draft(|mut file| {
            fill(&mut file)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&self.draft, &self.path)
        })
    }

    /// Creates the draft for `finish`, and removes it if that fails.
    fn through_draft(&self, finish: impl FnOnce(File) -> io::Result<()>) -> Result<(), Failure> {
        let discard = |_: &io::Error| drop(fs::remove_file(&self.draft));
        File::create_new(&self.draft)
            .and_then(|file| finish(file).inspect_err(discard))
            .map_err(|cause| Failure::save(&self.path, cause))
    }
}
