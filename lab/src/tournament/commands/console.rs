//! This module shows a run in a terminal, with progress bars or a verbose story, and catches
//! Ctrl-C.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::bail;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::tournament::contest::Contest;
use crate::tournament::entries::{self, Build, Entry};
use crate::tournament::player::{Player, names_of};
use crate::tournament::program::ProgramOptions;
use crate::tournament::rehearsal::rehearse;
use crate::tournament::sim::{Observer, RunConfig};
use crate::tournament::single_thread_runtime;
use crate::tournament::tally::{Measure, Tally};

const PROGRESS_TEMPLATE: &str = "{prefix} [{bar:30}] {human_pos} of {human_len}\n{msg}";
const SCORE_BAR_CHARS: f64 = 36.0;
/// Shells know this code as an end by Ctrl-C.
const INTERRUPTED_EXIT_CODE: i32 = 130;

static STOPPED: AtomicBool = AtomicBool::new(false);

/// Returns a bar that is drawn on standard error, if that is a terminal.
pub(super) fn progress_bar(length: u64, title: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(PROGRESS_TEMPLATE)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    ProgressBar::new(length)
        .with_style(style)
        .with_prefix(title.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Builds the entries, with a progress bar.
pub(super) fn build_entries<G: Contest>(entries: &mut [Entry]) -> anyhow::Result<Vec<Build<G>>> {
    let bar = progress_bar(entries.len() as u64, "Compiling");
    entries::build_all(entries, || bar.inc(1))
}

/// Builds the entries, and fails unless every one of them can play at a table of so many seats.
pub(super) fn build_players<G: Contest>(
    entries: &mut [Entry],
    seats: usize,
    options: ProgramOptions,
) -> anyhow::Result<Vec<Player<G>>> {
    let builds = build_entries::<G>(entries)?;
    let mut players = Vec::new();
    for (entry, build) in entries.iter().zip(builds) {
        match build {
            Ok(player) => players.push(player),
            Err(reason) => bail!("{} cannot play. {reason}", entry.name),
        }
    }
    rehearse(&mut players, seats, options)?;
    Ok(players)
}

pub(super) fn was_stopped() -> bool {
    STOPPED.load(Ordering::Relaxed)
}

/// Prints a line while a command runs. With `json`, standard output is kept for the document.
pub(super) fn print_line(line: &str, json: bool) {
    let written = if json {
        writeln!(io::stderr(), "{line}")
    } else {
        writeln!(io::stdout(), "{line}")
    };
    // Nobody is reading any more, as when the output is piped into `head`.
    if written.is_err() {
        STOPPED.store(true, Ordering::Relaxed);
    }
}

pub(super) struct ConsoleObserver {
    bar: ProgressBar,
    names: Vec<String>,
    measure: Measure,
    json: bool,
}

impl ConsoleObserver {
    /// Shows a racing scoreboard of the `players`. From here on, Ctrl-C stops runs in good order.
    pub(super) fn new<G: Contest>(
        title: &str,
        players: &[Player<G>],
        config: &RunConfig<G>,
        json: bool,
    ) -> Self {
        static CTRL_C_THREAD: Once = Once::new();
        CTRL_C_THREAD.call_once(|| {
            std::thread::spawn(catch_ctrl_c);
        });

        let bar = if config.program.verbose {
            ProgressBar::hidden()
        } else {
            progress_bar(config.games, title)
        };
        Self {
            bar,
            names: names_of(players),
            measure: G::RANKED_BY,
            json,
        }
    }

    fn scoreboard(&self, tally: &Tally) -> String {
        let totals: Vec<f64> = (0..self.names.len())
            .map(|seat| tally.total(self.measure, seat))
            .collect();
        // The leader's bar reaches the end with the last game.
        let part_played = tally.games as f64 / self.bar.length().unwrap_or(1) as f64;
        let leading_total = totals.iter().copied().fold(1.0, f64::max);
        let scale = SCORE_BAR_CHARS * part_played / leading_total;

        let mut lines = Vec::new();
        for (name, total) in self.names.iter().zip(totals) {
            let bar = "#".repeat((total * scale) as usize);
            lines.push(format!("{name:20.20} {total:>11.0} {bar}"));
        }
        lines.join("\n")
    }
}

impl Observer for ConsoleObserver {
    fn progress(&self, tally: &Tally) {
        if self.bar.is_hidden() {
            return;
        }
        self.bar.set_message(self.scoreboard(tally));
        self.bar.set_position(tally.games);
    }

    fn narrate(&self, line: &str) {
        print_line(line, self.json);
    }

    fn wants_to_stop(&self) -> bool {
        was_stopped()
    }
}

/// The first Ctrl-C ends the run in good order, with its strategies. The second does not wait.
fn catch_ctrl_c() -> io::Result<()> {
    single_thread_runtime()?.block_on(async {
        tokio::signal::ctrl_c().await?;
        STOPPED.store(true, Ordering::Relaxed);
        tokio::signal::ctrl_c().await?;
        std::process::exit(INTERRUPTED_EXIT_CODE)
    })
}
