//! The options that change a puzzle's answer, in one spelling.

use std::fmt::Display;

use statewise_puzzles::Named;

use crate::results_file::Fingerprint;

const SEED: &str = "--seed=";

/// Arguments of `solve`, without those that have their default values. A results file matches by
/// them and a cluster's workers run with them, so their spelling and order are a stored format.
#[derive(Clone, Default)]
pub struct Configuration {
    pub arguments: Vec<String>,
    /// An option that names a file, and the file's text.
    pub file: Option<(&'static str, String)>,
    /// An argument that makes sense only on this machine.
    pub local: Option<&'static str>,
}

impl Configuration {
    pub fn flag(mut self, option: &str, is_set: bool) -> Self {
        self.arguments.extend(is_set.then(|| option.to_owned()));
        self
    }

    pub fn local_flag(mut self, option: &'static str, is_set: bool) -> Self {
        self.local = self.local.or(is_set.then_some(option));
        self.flag(option, is_set)
    }

    pub fn values(mut self, option: &str, values: impl IntoIterator<Item: Display>) -> Self {
        self.arguments.extend(values.into_iter().map(|value| format!("{option}={value}")));
        self
    }

    pub fn choice(self, option: &str, choice: Option<impl Named>) -> Self {
        self.values(option, choice.map(Named::name))
    }

    pub fn file(self, option: &'static str, text: Option<String>) -> Self {
        Self { file: text.map(|text| (option, text)), ..self }
    }

    /// The `options` of a results file, with the `seed` of a repeat last. A file counts by its content, whatever its name.
    pub fn with_seed(&self, seed: Option<u64>) -> String {
        let file =
            self.file.as_ref().map(|(option, text)| format!("{option}={}", Fingerprint::of(text)));
        let seed = seed.map(|seed| format!("{SEED}{seed}"));
        self.arguments.iter().cloned().chain(file).chain(seed).collect::<Vec<_>>().join(" ")
    }
}

/// The `options` of a repeat without its seed, if they are those of one.
pub fn without_seed(options: &str) -> Option<&str> {
    options.rsplit_once(SEED).map(|(others, _)| others.trim_end())
}
