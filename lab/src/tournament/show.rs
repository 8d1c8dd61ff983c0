//! A tournament for a screen to drive. Nothing here keeps its caller waiting, or needs it to know the game.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use anyhow::anyhow;
use hordehall_shared::greed::Greed;
use hordehall_shared::uno::Uno;

use super::bracket::{Bracket, Group};
use super::entries::{self, Entry};
use super::sim::{self, Plan, Watcher, lock};
use super::{Contest, Measure, Report, Tally};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Game {
    Uno,
    Greed,
}

/// Calls a function that is written for any contest, with this one.
macro_rules! for_game {
    ($game:expr, $function:ident($($argument:expr),*)) => {
        match $game {
            Game::Uno => $function::<Uno>($($argument),*),
            Game::Greed => $function::<Greed>($($argument),*),
        }
    };
}

impl Game {
    pub const ALL: [Self; 2] = [Self::Uno, Self::Greed];

    pub fn title(self) -> &'static str {
        fn title<G: Contest>() -> &'static str {
            G::GAME.title()
        }
        for_game!(self, title())
    }

    pub fn built_ins(self) -> Vec<Entry> {
        fn built_ins<G: Contest>() -> Vec<Entry> {
            Entry::built_ins::<G>().collect()
        }
        for_game!(self, built_ins())
    }

    /// Of a folder, a list of players, or one strategy.
    pub fn entries_at(self, path: &Path) -> anyhow::Result<Vec<Entry>> {
        use entries::read_list;
        let name = path.to_string_lossy().to_lowercase();
        if path.is_dir() {
            entries::find(path)
        } else if name.ends_with(".txt") && !name.ends_with(".java.txt") || name.ends_with(".csv") {
            for_game!(self, read_list(path))
        } else {
            Ok(vec![Entry::of_file(path)?])
        }
    }

    pub fn compile(self, entries: Vec<Entry>, games: u64) -> Compiling {
        let done = Arc::new(AtomicUsize::new(0));
        let (sender, outcome) = mpsc::channel();
        let count = done.clone();
        std::thread::spawn(move || {
            sender.send(for_game!(self, line_up(self, entries, games, &count)))
        });
        Compiling { done, outcome }
    }
}

pub struct Compiling {
    done: Arc<AtomicUsize>,
    outcome: Receiver<anyhow::Result<Lineup>>,
}

impl Compiling {
    pub fn done(&self) -> usize {
        self.done.load(Relaxed)
    }

    /// `Some` once.
    pub fn outcome(&self) -> Option<anyhow::Result<Lineup>> {
        self.outcome.try_recv().ok()
    }
}

type PlayGroup = dyn Fn(&Group, &dyn Watcher) -> anyhow::Result<Report> + Send + Sync;

/// Entries that are ready to play.
pub struct Lineup {
    pub game: Game,
    /// In each group.
    pub games: u64,
    pub names: Vec<String>,
    /// Each with its reason.
    pub left_out: Vec<(String, String)>,
    measure: Measure,
    play: Arc<PlayGroup>,
}

fn line_up<G: Contest>(
    game: Game,
    mut entries: Vec<Entry>,
    games: u64,
    done: &AtomicUsize,
) -> anyhow::Result<Lineup> {
    let built = entries::prepare::<G>(&mut entries, || _ = done.fetch_add(1, Relaxed))?;
    let (players, left_out) = entries::sort_out(built, entries);
    let names = players.iter().map(|player| player.name.clone()).collect();
    let play = move |group: &Group, watcher: &dyn Watcher| {
        sim::run(
            &group.table(&players),
            &Plan {
                seed: group.seed,
                ..Plan::usual(games)
            },
            watcher,
        )
    };
    Ok(Lineup {
        game,
        games,
        names,
        left_out,
        measure: G::RANKED_BY,
        play: Arc::new(play),
    })
}

impl Lineup {
    pub fn draw(&self) -> Bracket {
        Bracket::draw(self.names.clone(), rand::random())
    }

    pub fn play(&self, group: &Group) -> Heat {
        let measure = self.measure;
        let seats = group.entries.len();
        let record = Arc::new(Record {
            measure,
            seats,
            moments: Mutex::default(),
            is_dropped: false.into(),
        });
        let play = self.play.clone();
        let group = group.clone();
        let watcher = record.clone();
        Heat {
            record,
            thread: Some(std::thread::spawn(move || play(&group, &*watcher))),
        }
    }

    /// Writes the standings and the bracket, under names that nothing in `folder` has yet.
    pub fn export(&self, bracket: &Bracket, folder: &Path) -> anyhow::Result<[PathBuf; 2]> {
        let named = |number: u32| {
            let number = if number == 1 {
                String::new()
            } else {
                format!("-{number}")
            };
            [
                format!("standings{number}.csv"),
                format!("bracket{number}.svg"),
            ]
            .map(|name| folder.join(name))
        };
        let files = (1..)
            .map(named)
            .find(|files| !files.iter().any(|file| file.exists()))
            .unwrap_or_default();
        for (file, bytes) in files.iter().zip([
            bracket.csv(&self.left_out)?,
            bracket.svg(self.game.title()).into(),
        ]) {
            crate::files::write(file, bytes)?;
        }
        Ok(files)
    }
}

/// The scoreboard after so many games.
#[derive(Clone)]
pub struct Moment {
    pub games: u64,
    /// By seat, in what the game ranks by.
    pub totals: Vec<f64>,
}

/// A group's games, going on in the background. Dropping it ends them.
pub struct Heat {
    record: Arc<Record>,
    thread: Option<JoinHandle<anyhow::Result<Report>>>,
}

struct Record {
    measure: Measure,
    seats: usize,
    moments: Mutex<Vec<Moment>>,
    is_dropped: AtomicBool,
}

impl Watcher for Record {
    fn progress(&self, tally: &Tally) {
        let mut moments = lock(&self.moments);
        // The run may have begun again.
        moments.retain(|moment| moment.games < tally.games);
        moments.push(Moment {
            games: tally.games,
            totals: (0..self.seats)
                .map(|seat| tally.total(self.measure, seat))
                .collect(),
        });
    }

    fn wants_to_stop(&self) -> bool {
        self.is_dropped.load(Relaxed)
    }
}

impl Heat {
    pub fn played(&self) -> u64 {
        lock(&self.record.moments)
            .last()
            .map_or(0, |moment| moment.games)
    }

    /// The latest that is not beyond so many `games`.
    pub fn moment(&self, games: u64) -> Option<Moment> {
        lock(&self.record.moments)
            .iter()
            .rfind(|moment| moment.games <= games)
            .cloned()
    }

    /// `Some` once, when the games are over and `shown` has caught up with them.
    pub fn take_outcome(&mut self, shown: u64) -> Option<anyhow::Result<Report>> {
        let is_due = self.thread.as_ref()?.is_finished() && shown >= self.played();
        Some(
            self.thread
                .take_if(|_| is_due)?
                .join()
                .unwrap_or_else(|_| Err(anyhow!("The group broke down."))),
        )
    }
}

impl Drop for Heat {
    /// Waits, so that no strategy's process outlives the window.
    fn drop(&mut self) {
        self.record.is_dropped.store(true, Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}
