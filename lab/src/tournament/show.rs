//! This module offers a tournament for a screen to drive.
//!
//! Nothing here keeps its caller waiting, or needs it to know which game is played.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::TryRecvError;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, Weak};
use std::thread::JoinHandle;

use anyhow::anyhow;
use hordehall_shared::greed::Greed;
use hordehall_shared::table::Table;
use hordehall_shared::uno::Uno;

use super::bracket::{Bracket, GROUP_SIZE, Group};
use super::contest::Contest;
use super::entries::{self, Entry, SortedEntries};
use super::player::names_of;
use super::program::ProgramOptions;
use super::rehearsal::rehearse;
use super::report::Report;
use super::sim::{self, Observer, RunConfig, lock};
use super::tally::{Measure, Tally};
use crate::files;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Uno,
    Greed,
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Uno, Self::Greed];

    pub fn title(self) -> &'static str {
        match self {
            Self::Uno => Uno::GAME.title(),
            Self::Greed => Greed::GAME.title(),
        }
    }

    pub fn built_ins(self) -> Vec<Entry> {
        match self {
            Self::Uno => Entry::built_ins::<Uno>().collect(),
            Self::Greed => Entry::built_ins::<Greed>().collect(),
        }
    }

    /// Returns the entries of a folder, of a list of players, or of one strategy's file.
    pub fn entries_at(self, path: &Path) -> anyhow::Result<Vec<Entry>> {
        if path.is_dir() {
            return entries::find_in_folder(path);
        }
        if !is_list_of_players(path) {
            return Ok(vec![Entry::from_file(path)?]);
        }
        match self {
            Self::Uno => entries::read_list::<Uno>(path),
            Self::Greed => entries::read_list::<Greed>(path),
        }
    }

    /// Builds the entries in the background, for groups that each play so many `games`.
    pub fn compile(self, entries: Vec<Entry>, games: u64) -> Compiling {
        let done = Arc::new(AtomicUsize::new(0));
        let counter = Arc::downgrade(&done);
        let (sender, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            let lineup = match self {
                Self::Uno => Lineup::build::<Uno>(self, entries, games, &counter),
                Self::Greed => Lineup::build::<Greed>(self, entries, games, &counter),
            };
            // Nobody listens if compiling was cancelled.
            let _ = sender.send(lineup);
        });
        Compiling { done, outcome }
    }
}

fn is_list_of_players(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    let is_plain_text = name.ends_with(".txt") && !name.ends_with(".java.txt");
    is_plain_text || name.ends_with(".csv")
}

/// This follows entries that are being built in the background.
pub struct Compiling {
    done: Arc<AtomicUsize>,
    outcome: Receiver<anyhow::Result<Lineup>>,
}

impl Compiling {
    /// Returns how many entries have been built so far.
    pub fn done(&self) -> usize {
        self.done.load(Ordering::Relaxed)
    }

    /// Returns the outcome when all the entries have been built. Do not ask again after that.
    pub fn outcome(&self) -> Option<anyhow::Result<Lineup>> {
        match self.outcome.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow::anyhow!("Compiling has failed."))),
        }
    }
}

/// This closure holds the players, and so keeps their game's type from the screen.
type SeatGroup = dyn Fn(&Group) -> SeatedGroup + Send + Sync;
type Play = dyn FnOnce(&dyn Observer) -> anyhow::Result<Report> + Send;

struct SeatedGroup {
    names: Vec<String>,
    play: Box<Play>,
}

/// A lineup holds the entries that are ready to play.
pub struct Lineup {
    pub game: Game,
    /// Each group plays this many games.
    pub games: u64,
    pub names: Vec<String>,
    /// Each entry that cannot play has its name and the reason here.
    pub left_out: Vec<(String, String)>,
    measure: Measure,
    seat_group: Box<SeatGroup>,
}

impl Lineup {
    fn build<G: Contest>(
        game: Game,
        mut entries: Vec<Entry>,
        games: u64,
        done: &Weak<AtomicUsize>,
    ) -> anyhow::Result<Self> {
        let builds = entries::build_all::<G>(&mut entries, || {
            if let Some(done) = done.upgrade() {
                done.fetch_add(1, Ordering::Relaxed);
            }
        })?;
        // A rehearsal runs the entries, which must not happen once the teacher has called it off.
        anyhow::ensure!(done.strong_count() > 0, "Compiling was cancelled.");
        let SortedEntries {
            mut players,
            left_out,
        } = SortedEntries::new(entries, builds);
        rehearse(&mut players, GROUP_SIZE, ProgramOptions::default())?;
        let names = names_of(&players);

        let seat_group = move |group: &Group| {
            let config = RunConfig {
                seed: group.seed,
                ..RunConfig::new(games)
            };
            let seated = group.pick_players(&players);
            SeatedGroup {
                names: names_of(&seated),
                play: Box::new(move |observer| sim::play(&seated, &config, observer)),
            }
        };
        Ok(Self {
            game,
            games,
            names,
            left_out,
            measure: G::RANKED_BY,
            seat_group: Box::new(seat_group),
        })
    }

    pub fn draw(&self) -> Bracket {
        Bracket::draw(self.names.clone(), rand::random())
    }

    pub fn play(&self, group: &Group) -> GroupRun {
        let SeatedGroup { names, play } = (self.seat_group)(group);
        let recorder = Arc::new(ScoreRecorder {
            measure: self.measure,
            seats: names.len(),
            scoreboards: Mutex::default(),
            is_cancelled: AtomicBool::new(false),
        });

        let observer = recorder.clone();
        let thread = std::thread::spawn(move || play(observer.as_ref()));
        GroupRun {
            names,
            recorder,
            thread: Some(thread),
        }
    }

    /// Writes the standings and the bracket, under names that nothing in `folder` has yet.
    pub fn export(&self, bracket: &Bracket, folder: &Path) -> anyhow::Result<[PathBuf; 2]> {
        let mut csv_path = folder.join("standings.csv");
        let mut svg_path = folder.join("bracket.svg");
        let mut number = 1;
        while csv_path.exists() || svg_path.exists() {
            number += 1;
            csv_path = folder.join(format!("standings-{number}.csv"));
            svg_path = folder.join(format!("bracket-{number}.svg"));
        }

        files::write(&csv_path, bracket.to_csv(&self.left_out)?)?;
        files::write(&svg_path, bracket.to_svg(self.game.title()))?;
        Ok([csv_path, svg_path])
    }
}

/// A scoreboard has the totals after so many games.
#[derive(Clone)]
pub struct Scoreboard {
    pub games: u64,
    /// Each seat has its total of what the game ranks by.
    pub totals: Vec<f64>,
}

/// A recorder keeps every scoreboard of a run, so that a screen can show them at its own pace.
struct ScoreRecorder {
    measure: Measure,
    seats: usize,
    scoreboards: Mutex<Vec<Scoreboard>>,
    is_cancelled: AtomicBool,
}

impl Observer for ScoreRecorder {
    fn progress(&self, tally: &Tally) {
        let totals = (0..self.seats)
            .map(|seat| tally.total(self.measure, seat))
            .collect();

        let mut scoreboards = lock(&self.scoreboards);
        // The run may have begun again.
        scoreboards.retain(|scoreboard| scoreboard.games < tally.games);
        scoreboards.push(Scoreboard {
            games: tally.games,
            totals,
        });
    }

    fn wants_to_stop(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

/// This plays a group's games in the background. Dropping it ends them.
pub struct GroupRun {
    /// Each seat has a name here, also if a stand-in fills it.
    pub names: Vec<String>,
    recorder: Arc<ScoreRecorder>,
    /// This is `None` once the outcome has been taken.
    thread: Option<JoinHandle<anyhow::Result<Report>>>,
}

impl GroupRun {
    /// Returns how many games have been played so far.
    pub fn played(&self) -> u64 {
        let scoreboards = lock(&self.recorder.scoreboards);
        scoreboards.last().map_or(0, |scoreboard| scoreboard.games)
    }

    /// Returns the latest scoreboard that is not beyond so many `games`.
    pub fn scoreboard(&self, games: u64) -> Option<Scoreboard> {
        let scoreboards = lock(&self.recorder.scoreboards);
        let latest = scoreboards
            .iter()
            .rfind(|scoreboard| scoreboard.games <= games);
        latest.cloned()
    }

    /// Returns the outcome once, when the games are over and `shown` has caught up with them.
    pub fn take_outcome(&mut self, shown: u64) -> Option<anyhow::Result<Report>> {
        let is_finished = self.thread.as_ref()?.is_finished();
        if !is_finished || shown < self.played() {
            return None;
        }
        match self.thread.take()?.join() {
            Ok(outcome) => Some(outcome),
            Err(_) => Some(Err(anyhow!("The group broke down."))),
        }
    }
}

impl Drop for GroupRun {
    /// Waits for the games to stop, so that no strategy's process outlives the window.
    fn drop(&mut self) {
        self.recorder.is_cancelled.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            // Nobody wants the outcome any more.
            let _ = thread.join();
        }
    }
}
