//! `test`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Console, Contest, Entry, Export, Play, Printed, console, entries, parse_games};
use crate::tournament::exam::{self, Case, Marks};
use crate::tournament::sim;

#[derive(clap::Args)]
pub struct Options<G: Contest> {
    /// A strategy, or a folder of them
    #[arg(value_name = "PLAYER")]
    named: String,
    /// Take the hands from an Uno course's file of test cases
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// How many random cases to try
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10_000,
        conflicts_with = "cases"
    )]
    #[arg(value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random_cases: u32,
    /// How many real games to play after them
    #[arg(long, value_name = "N", default_value = "1000", value_parser = parse_games)]
    games: u64,
    /// The number of players in every case and game
    #[arg(long, value_name = "N", default_value_t = 4)]
    seats: usize,
    /// Also write a row for each strategy to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    play: Play<G>,
}

impl<G: Contest> Options<G> {
    pub(super) fn run(self, json: bool) -> anyhow::Result<Printed> {
        sim::check_seats::<G>(self.seats)?;
        let is_folder = Path::new(&self.named).is_dir();
        let mut entries = if is_folder {
            entries::find(Path::new(&self.named))?
        } else {
            vec![Entry::named::<G>(&self.named)?]
        };
        // The same for every student, and from one try to the next.
        let plan = sim::Plan {
            seed: self.play.seed.unwrap_or(1),
            ..self.play.plan(self.games)
        };
        let cases = self.cases(plan.seed)?;
        let csv = Export::to(self.csv.clone(), self.cases.as_deref())?;

        let players = console::prepare::<G>(&mut entries)?;
        let mut all = Vec::new();
        for (entry, player) in entries
            .iter()
            .zip(players)
            .take_while(|_| !console::was_stopped())
        {
            let marks = match player {
                Ok(player) => {
                    let console =
                        Console::new(&format!("Testing {}", entry.name), &[], &plan, json);
                    exam::sit(entry, &player, &cases, (self.seats, &plan), &console)?
                }
                Err(why) => Marks::unfit(entry, why),
            };
            // Half an exam is no mark.
            if console::was_stopped() {
                break;
            }
            if is_folder {
                console::tell(&format!("{marks}\n"), json);
            }
            all.push(marks);
        }
        csv.write(|| Marks::sheet(&all).bytes())?;

        let passed = all.iter().filter(|marks| marks.passed).count();
        let text = match (&all[..], json) {
            ([only], _) if !is_folder => crate::report(only, json)?,
            (_, true) => format!(
                "{:#}",
                serde_json::json!({ "entries_passed": passed, "entries": all })
            ),
            _ if all.len() < entries.len() => {
                format!(
                    "Stopped after {} of {}, of which {passed} passed.",
                    all.len(),
                    entries.len()
                )
            }
            (_, false) => format!("{passed} of {} passed.", entries.len()),
        };
        Ok((text, passed == entries.len()))
    }

    fn cases(&self, seed: u64) -> anyhow::Result<Vec<Case<G>>> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        match &self.cases {
            Some(path) => G::read_cases(&crate::files::read_text(path)?, self.seats, rng)
                .map_err(|error| anyhow!("{}, {error}.", path.display())),
            None => Ok((0..self.random_cases)
                .map(|_| G::case(self.seats, rng))
                .collect()),
        }
    }
}
