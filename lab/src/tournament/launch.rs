//! A launch says how to start a strategy, and what it needs in order to run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use tempfile::TempDir;

#[derive(Default, Clone)]
pub(super) struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    /// It runs here if it is not confined.
    pub folder: PathBuf,
    /// These are its own, by their paths from `folder`. Confined, it runs among copies of them.
    pub own_files: Vec<PathBuf>,
    /// Confined, it may read these beside the system's programs and libraries.
    pub readable: Vec<PathBuf>,
    /// The first is the one that it is started with, and the others may suit it better.
    pub readings: Vec<Reading>,
    /// What was built for the strategy is kept for as long as it may be started.
    pub _build_folder: Option<Arc<TempDir>>,
}

/// A reading is one way to take the course's API, where its handout and its engine differ.
#[derive(Clone, Copy)]
pub(super) enum Reading {
    /// Where no colour has been called, there is `NONE`.
    Handout,
    /// There is `null`.
    Engine,
    /// The scores are also the numbers of cards in hand, as they are in the engine by mistake.
    EngineWithItsScores,
}

impl Launch {
    /// Returns a launch for each of its readings, or none if there is no choice to make.
    pub(super) fn alternatives(&self) -> Vec<Self> {
        if self.readings.len() < 2 {
            return Vec::new();
        }
        let with_only = |&reading| Self {
            readings: vec![reading],
            ..self.clone()
        };
        self.readings.iter().map(with_only).collect()
    }

    /// Returns the variables to set, with the one that tells our `GameState.java` of the reading.
    pub(super) fn variables(&self) -> Vec<(&'static str, OsString)> {
        let reading = match self.readings.first() {
            None | Some(Reading::Handout) => "handout",
            Some(Reading::Engine) => "engine",
            Some(Reading::EngineWithItsScores) => "engine-scores",
        };
        let mut variables = self.environment.clone();
        variables.push(("HORDEHALL_READING", reading.into()));
        variables
    }
}
