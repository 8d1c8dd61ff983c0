//! This module is `hordehall-lab replay`, and the file that a swarm records into.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use hordehall_link::replay::{self, Destination, Opening, Player, Reel, ReplayError, Summary};
use serde::Serialize;

use crate::files::{self, FileKind};
use crate::output::{Output, figures};

const REPLAY: FileKind = FileKind {
    name: "a replay",
    extensions: &[replay::EXTENSION],
    beginning: Some(replay::MAGIC),
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a replay through, and say what is in it.
    #[command(after_help = "Example:\n  hordehall-lab replay info friday.hhreplay --json")]
    Info {
        /// A .hhreplay file.
        file: PathBuf,
    },
}

/// Its fields' names are a promise to people's scripts.
#[derive(Serialize)]
struct Info {
    game: String,
    players: Vec<String>,
    seconds: f64,
    /// This is the team's. A table has none.
    score: Option<u64>,
    /// This is the game's own word, such as `won` or `drawn`, whoever has recorded it.
    result: Option<String>,
    /// This names a table's winner.
    headline: Option<String>,
    /// The recording has no proper end, as after a crash.
    cut_off: bool,
}

impl Command {
    pub fn run(self, json: bool) -> anyhow::Result<Output> {
        let Self::Info { file } = self;
        let info = play_through(&file).map_err(|error| anyhow!("{} {error}", file.display()))?;
        Ok(Output::success(figures(&info, json)?))
    }
}

fn play_through(file: &Path) -> Result<Info, ReplayError> {
    let reel = Arc::new(Reel::open(file)?);
    let mut player = Player::new(Arc::clone(&reel), Duration::ZERO)?;
    player.play_to(reel.length())?;

    let summary = Summary::of(&player);
    let verdict = summary.outcome.map(|outcome| outcome.verdict);
    let (result, headline) = verdict.map(|verdict| (verdict.id, verdict.text)).unzip();
    Ok(Info {
        game: reel.opening().game.id.clone(),
        players: summary.players,
        seconds: player.position().as_secs_f64(),
        score: summary.score,
        result,
        headline,
        cut_off: !reel.is_whole(),
    })
}

/// This takes the first game that is played, and no other.
pub(crate) struct OneFile(Option<PathBuf>);

impl OneFile {
    /// Fails at once if the file could not be written, and leaves any that is there as it is.
    pub(crate) fn at(path: &Path) -> anyhow::Result<Self> {
        REPLAY.check_may_replace(path)?;
        files::check_writable(path)?;
        Ok(Self(Some(path.into())))
    }
}

impl Destination for OneFile {
    fn file_for(&mut self, _: &Opening, _: bool) -> io::Result<Option<PathBuf>> {
        Ok(self.0.take())
    }
}
