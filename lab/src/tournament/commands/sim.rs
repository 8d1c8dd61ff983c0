//! `sim`.

use std::path::PathBuf;

use super::{
    Console, Contest, Entry, Export, Play, Printed, console, entries, parse_games, prepare_all,
};
use crate::tournament::sim;

#[derive(clap::Args)]
pub struct Options<G: Contest> {
    /// The players, in their order round the table
    #[arg(value_name = "PLAYER")]
    named: Vec<String>,
    /// A file of more players, with lines of `Display Name,prefix` for prefix_UnoPlayer.java
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "50000", value_parser = parse_games)]
    games: u64,
    /// Also write a row for each player to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    play: Play<G>,
}

impl<G: Contest> Options<G> {
    pub(super) fn run(self, json: bool) -> anyhow::Result<Printed> {
        let mut entries = self
            .named
            .iter()
            .map(|typed| Entry::named::<G>(typed))
            .collect::<Result<Vec<_>, _>>()?;
        entries.extend(
            self.players
                .as_deref()
                .map(entries::read_list::<G>)
                .transpose()?
                .unwrap_or_default(),
        );
        sim::check_seats::<G>(entries.len())?;
        let csv = Export::to(self.csv, self.players.as_deref())?;
        let players = prepare_all::<G>(&mut entries)?;
        let plan = self.play.plan(self.games);
        let report = sim::run(
            &players,
            &plan,
            &Console::new("Playing", &players, &plan, json),
        )?;
        csv.write(|| report.sheet().bytes())?;
        Ok((crate::report(&report, json)?, !console::was_stopped()))
    }
}
