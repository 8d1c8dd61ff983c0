//! `bracket`.

use std::path::PathBuf;

use anyhow::ensure;

use super::{Console, Contest, Entry, Export, Play, Printed, console, entries, parse_games};
use crate::tournament::bracket::{Bracket, Fate};
use crate::tournament::sim::{self, Plan};

#[derive(clap::Args)]
pub struct Options<G: Contest> {
    /// The folder of strategies. Its subfolders count too
    #[arg(required_unless_present = "players")]
    folder: Option<PathBuf>,
    /// Instead of a folder, a file with lines of `Display Name,prefix` for prefix_UnoPlayer.java
    #[arg(long, value_name = "FILE", conflicts_with = "folder")]
    players: Option<PathBuf>,
    /// Enter this player too, such as `best`. It can be given several times
    #[arg(long, value_name = "PLAYER")]
    with: Vec<String>,
    /// How many games each group plays
    #[arg(long, value_name = "N", default_value = "50000", value_parser = parse_games)]
    games: u64,
    /// Write the standings to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the bracket in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    play: Play<G>,
}

impl<G: Contest> Options<G> {
    pub(super) fn run(self, json: bool) -> anyhow::Result<Printed> {
        let mut entries = match &self.players {
            Some(list) => entries::read_list::<G>(list)?,
            None => entries::find(&self.folder.unwrap_or_default())?,
        };
        for typed in &self.with {
            entries.push(Entry::named::<G>(typed)?);
        }
        let exports = self.csv.is_some() || self.svg.is_some();
        let csv = Export::to(self.csv, None)?;
        let svg = Export::to(self.svg, None)?;
        let plan = self.play.plan(self.games);
        let (players, left_out) = entries::sort_out(console::prepare::<G>(&mut entries)?, entries);
        for (name, why) in &left_out {
            console::tell(&format!("{name} is left out. {why}\n"), json);
        }
        ensure!(
            players.len() >= 2,
            "A bracket needs two entries that can play; add some, such as --with best."
        );

        let mut bracket = Bracket::draw(
            players.iter().map(|player| player.name.clone()).collect(),
            plan.seed,
        );
        while let Some(next @ (round, number)) = bracket.next() {
            let group = &bracket.rounds[round][number];
            let title = bracket.group_name(next);
            let table = group.table(&players);
            let plan = Plan {
                seed: group.seed,
                ..plan
            };
            let report = sim::run(&table, &plan, &Console::new(&title, &table, &plan, json))?;
            if console::was_stopped() {
                break;
            }
            let mut text = format!("{title}\n{}\n", report.table());
            bracket.record(report);
            let forfeits = bracket
                .lines(round, number)
                .into_iter()
                .filter(|line| line.fate == Fate::Forfeits);
            text.extend(
                forfeits.map(|line| format!("{} keeps faulting, and forfeits.\n", line.name)),
            );
            console::tell(&text, json);
        }
        csv.write(|| bracket.csv(&left_out))?;
        svg.write(|| Ok(bracket.svg(G::GAME.title()).into()))?;

        let champion = bracket.champion().map(|champion| &bracket.names[champion]);
        let text = if json {
            let left_out: Vec<_> = left_out
                .iter()
                .map(|(name, why)| serde_json::json!({ "name": name, "reason": why }))
                .collect();
            let rounds: Vec<Vec<_>> = bracket
                .rounds
                .iter()
                .map(|groups| groups.iter().flat_map(|group| &group.report).collect())
                .collect();
            let standings = bracket.places();
            format!(
                "{:#}",
                serde_json::json!({ "champion": champion, "seed": plan.seed, "standings": standings, "rounds": rounds, "left_out": left_out })
            )
        } else {
            let stopped = if console::was_stopped() {
                ", as the run was stopped"
            } else {
                ""
            };
            let verdict = champion.map_or(format!("There is no champion{stopped}."), |champion| {
                format!("The champion is {champion}.")
            });
            let hint = if exports {
                ""
            } else {
                " --csv FILE and --svg FILE export the standings and the bracket."
            };
            format!(
                "{verdict}\n--seed {} repeats this draw and its games.{hint}",
                plan.seed
            )
        };
        Ok((text, !console::was_stopped()))
    }
}
