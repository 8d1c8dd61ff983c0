//! The `bracket` command holds a knock-out for many strategies.

use std::path::PathBuf;

use anyhow::ensure;
use serde_json::json;

use super::consent::ask_before_running;
use super::console::{self, ConsoleObserver};
use super::export::ExportFile;
use super::play_options::{PlayOptions, parse_games};
use crate::files::FileKind;
use crate::output::Output;
use crate::tournament::bracket::{Bracket, Fate, GROUP_SIZE};
use crate::tournament::contest::Contest;
use crate::tournament::entries::{self, Entry, SortedEntries};
use crate::tournament::player::{Player, names_of};
use crate::tournament::rehearsal::rehearse;
use crate::tournament::report::Report;
use crate::tournament::sheet::BRACKET_HEADINGS;
use crate::tournament::sim::{self, RunConfig};

#[derive(clap::Args)]
pub struct BracketArgs<G: Contest> {
    /// The folder of strategies. Its subfolders count too.
    #[arg(required_unless_present = "players")]
    folder: Option<PathBuf>,
    /// Instead of a folder, a file with lines of `Display Name,prefix`. A prefix names a strategy's file.
    #[arg(long, value_name = "FILE", conflicts_with = "folder")]
    players: Option<PathBuf>,
    /// Enter this player too, such as `best`. It can be given several times.
    #[arg(long, value_name = "PLAYER")]
    with: Vec<String>,
    /// How many games each group plays.
    #[arg(long, value_name = "N", default_value = "50000", value_parser = parse_games)]
    games: u64,
    /// Write the standings to this file.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the bracket in this file.
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions<G>,
}

impl<G: Contest> BracketArgs<G> {
    pub(super) fn run(self, json: bool) -> anyhow::Result<Output> {
        let mut entries = self.entries()?;
        let list = self.players.as_deref();
        let csv_file = ExportFile::check_sheet(self.csv.as_deref(), BRACKET_HEADINGS, list)?;
        let svg_file = ExportFile::check(self.svg.as_deref(), FileKind::SVG, list)?;
        let config = self.play.run_config(self.games);

        ask_before_running(&entries, self.play.program)?;
        let builds = console::build_entries::<G>(&mut entries)?;
        let SortedEntries {
            mut players,
            left_out,
        } = SortedEntries::new(entries, builds);
        for (name, reason) in &left_out {
            console::print_line(&format!("{name} is left out. {reason}\n"), json);
        }
        ensure!(
            players.len() >= 2,
            "A bracket needs two entries that can play; add some, such as --with best."
        );

        rehearse(&mut players, GROUP_SIZE, self.play.program)?;
        let bracket = play_bracket(&players, &config, json)?;
        if let Some(file) = csv_file {
            file.write(bracket.to_csv(&left_out)?)?;
        }
        if let Some(file) = svg_file {
            file.write(bracket.to_svg(G::GAME.title()))?;
        }

        let text = if json {
            json_summary(&bracket, config.seed, &left_out)
        } else {
            self.text_summary(&bracket, config.seed)
        };
        Ok(Output {
            text,
            succeeded: !console::was_stopped(),
        })
    }

    fn entries(&self) -> anyhow::Result<Vec<Entry>> {
        let mut entries = match &self.players {
            Some(list) => entries::read_list::<G>(list)?,
            None => entries::find_in_folder(&self.folder.clone().unwrap_or_default())?,
        };
        for argument in &self.with {
            entries.push(Entry::from_argument::<G>(argument)?);
        }
        Ok(entries)
    }

    fn text_summary(&self, bracket: &Bracket, seed: u64) -> String {
        let mut text = match champion_name(bracket) {
            Some(name) => format!("The champion is {name}."),
            None if console::was_stopped() => {
                "There is no champion, as the run was stopped.".into()
            }
            None => "There is no champion.".into(),
        };
        text += &format!("\n--seed {seed} repeats this draw and its games.");
        if self.csv.is_none() && self.svg.is_none() {
            text += " --csv FILE and --svg FILE export the standings and the bracket.";
        }
        text
    }
}

/// Plays group after group and prints each result, until the bracket is over or the run is stopped.
fn play_bracket<G: Contest>(
    players: &[Player<G>],
    config: &RunConfig<G>,
    json: bool,
) -> anyhow::Result<Bracket> {
    let mut bracket = Bracket::draw(names_of(players), config.seed);
    while let Some((round, number)) = bracket.next() {
        let group = &bracket.rounds[round][number];
        let title = bracket.group_name((round, number));
        let group_config = RunConfig {
            seed: group.seed,
            ..*config
        };
        let report = play_group(&title, &group.pick_players(players), &group_config, json)?;
        if console::was_stopped() {
            break;
        }

        let mut text = format!("{title}\n{}\n", report.text_table());
        bracket.record(report);
        for line in bracket.lines(round, number) {
            if line.fate == Fate::Forfeits {
                text += &format!("{} keeps faulting, and forfeits.\n", line.name);
            }
        }
        console::print_line(&text, json);
    }
    Ok(bracket)
}

/// Plays one group under a progress bar, which is gone when this returns.
fn play_group<G: Contest>(
    title: &str,
    players: &[Player<G>],
    config: &RunConfig<G>,
    json: bool,
) -> anyhow::Result<Report> {
    let observer = ConsoleObserver::new(title, players, config, json);
    sim::play(players, config, &observer)
}

fn json_summary(bracket: &Bracket, seed: u64, left_out: &[(String, String)]) -> String {
    let mut rounds: Vec<Vec<&Report>> = Vec::new();
    for groups in &bracket.rounds {
        let reports = groups.iter().filter_map(|group| group.report.as_ref());
        rounds.push(reports.collect());
    }
    let left_out: Vec<_> = left_out
        .iter()
        .map(|(name, reason)| json!({ "name": name, "reason": reason }))
        .collect();

    let document = json!({
        "champion": champion_name(bracket),
        "seed": seed,
        "standings": bracket.ranked_names(),
        "rounds": rounds,
        "left_out": left_out,
    });
    format!("{document:#}")
}

fn champion_name(bracket: &Bracket) -> Option<&str> {
    let champion = bracket.champion()?;
    Some(&bracket.names[champion])
}
