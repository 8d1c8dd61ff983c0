//! The `sim` command plays many games at one table.

use std::path::PathBuf;

use super::consent::ask_before_running;
use super::console::{self, ConsoleObserver};
use super::export::ExportFile;
use super::play_options::{PlayOptions, parse_games};
use crate::output::{self, Output};
use crate::tournament::contest::Contest;
use crate::tournament::entries::{self, Entry};
use crate::tournament::sheet::REPORT_HEADINGS;
use crate::tournament::sim;

#[derive(clap::Args)]
pub struct SimArgs<G: Contest> {
    /// The players, in their order round the table.
    #[arg(value_name = "PLAYER")]
    named: Vec<String>,
    /// A file of more players, with lines of `Display Name,prefix`. A prefix names a strategy's file.
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// How many games to play.
    #[arg(long, value_name = "N", default_value = "50000", value_parser = parse_games)]
    games: u64,
    /// Also write a row for each player to this file.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions<G>,
}

impl<G: Contest> SimArgs<G> {
    pub(super) fn run(self, json: bool) -> anyhow::Result<Output> {
        let mut entries = self.entries()?;
        let seats = entries.len();
        sim::check_seats::<G>(seats)?;
        let csv_file = ExportFile::check_sheet(
            self.csv.as_deref(),
            REPORT_HEADINGS,
            self.players.as_deref(),
        )?;
        let players = console::build_players::<G>(&mut entries, seats, self.play.program)?;

        let config = self.play.run_config(self.games);
        let observer = ConsoleObserver::new("Playing", &players, &config, json);
        let report = sim::play(&players, &config, &observer)?;
        // The progress bar is cleared before anything else is printed.
        drop(observer);

        if let Some(file) = csv_file {
            file.write(report.sheet().to_csv()?)?;
        }
        let text = output::report(&report, json)?;
        Ok(Output {
            text,
            succeeded: !console::was_stopped(),
        })
    }

    fn entries(&self) -> anyhow::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for argument in &self.named {
            entries.push(Entry::from_argument::<G>(argument)?);
        }
        if let Some(list) = &self.players {
            let listed = entries::read_list::<G>(list)?;
            ask_before_running(&listed, self.play.program)?;
            entries.extend(listed);
        }
        Ok(entries)
    }
}
