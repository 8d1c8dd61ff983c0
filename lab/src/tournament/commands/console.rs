//! A run as a terminal sees it: the racing scoreboard, the story of a verbose run, and Ctrl-C.

use std::io::Write;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::tournament::entries::{self, Entry, Player, Unfit};
use crate::tournament::sim::{Plan, Watcher};
use crate::tournament::{Contest, Measure, Tally};

const BAR_WIDTH: f64 = 36.0;

static STOPPED: AtomicBool = AtomicBool::new(false);

/// Drawn on standard error, if that is a terminal.
pub(super) fn bar(length: u64, title: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} [{bar:30}] {human_pos} of {human_len}\n{msg}");
    let style = style
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    ProgressBar::new(length)
        .with_style(style)
        .with_prefix(title.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

pub(super) fn prepare<G: Contest>(
    entries: &mut [Entry],
) -> anyhow::Result<Vec<Result<Player<G>, Unfit>>> {
    let bar = bar(entries.len() as u64, "Compiling");
    entries::prepare(entries, || bar.inc(1))
}

pub(super) fn was_stopped() -> bool {
    STOPPED.load(Ordering::Relaxed)
}

/// Prints news while a command runs. With `json`, standard output is kept for the document.
pub(super) fn tell(line: &str, json: bool) {
    let written = if json {
        writeln!(std::io::stderr(), "{line}")
    } else {
        writeln!(std::io::stdout(), "{line}")
    };
    // As when it is piped into `head`.
    if written.is_err() {
        STOPPED.store(true, Ordering::Relaxed);
    }
}

pub(super) struct Console {
    bar: ProgressBar,
    names: Vec<String>,
    measure: Measure,
    json: bool,
}

impl Console {
    pub(super) fn new<G: Contest>(
        title: &str,
        players: &[Player<G>],
        plan: &Plan<G>,
        json: bool,
    ) -> Self {
        static CATCHING: Once = Once::new();
        CATCHING.call_once(|| drop(std::thread::spawn(catch_ctrl_c)));
        let bar = if plan.patience.verbose {
            ProgressBar::hidden()
        } else {
            bar(plan.games, title)
        };
        Self {
            bar,
            names: players.iter().map(|player| player.name.clone()).collect(),
            measure: G::RANKED_BY,
            json,
        }
    }
}

/// The first ends the run in good order, with its strategies. The second does not wait for that.
fn catch_ctrl_c() -> std::io::Result<()> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(async {
            tokio::signal::ctrl_c().await?;
            STOPPED.store(true, Ordering::Relaxed);
            tokio::signal::ctrl_c().await?;
            std::process::exit(130)
        })
}

impl Watcher for Console {
    fn progress(&self, tally: &Tally) {
        if self.bar.is_hidden() {
            return;
        }
        let total = |seat| tally.total(self.measure, seat);
        // The leader's bar reaches the end with the last game.
        let done = tally.games as f64 / self.bar.length().unwrap_or(1) as f64;
        let scale = BAR_WIDTH * done / (0..self.names.len()).map(total).fold(1.0, f64::max);
        let line = |(seat, name): (usize, &String)| {
            format!(
                "{name:20.20} {:>11.0} {}",
                total(seat),
                "#".repeat((total(seat) * scale) as usize)
            )
        };
        self.bar.set_message(
            self.names
                .iter()
                .enumerate()
                .map(line)
                .collect::<Vec<_>>()
                .join("\n"),
        );
        self.bar.set_position(tally.games);
    }

    fn narrate(&self, line: &str) {
        tell(line, self.json);
    }

    fn wants_to_stop(&self) -> bool {
        was_stopped()
    }
}
