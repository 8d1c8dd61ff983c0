//! The `test` command grades a strategy, or every strategy in a folder.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::json;

use super::consent::ask_before_running;
use super::console::{self, ConsoleObserver};
use super::export::ExportFile;
use super::play_options::{PlayOptions, parse_games};
use crate::files::read_text;
use crate::output::{self, Output};
use crate::tournament::contest::{Case, Contest};
use crate::tournament::entries::{self, Build, Entry};
use crate::tournament::grade::Grade;
use crate::tournament::grading::TestSuite;
use crate::tournament::sheet::GRADE_HEADINGS;
use crate::tournament::sim;

/// A fixed seed makes the tests the same for every student, and from one try to the next.
const DEFAULT_SEED: u64 = 1;

#[derive(clap::Args)]
pub struct TestArgs<G: Contest> {
    /// A strategy, or a folder of them.
    #[arg(value_name = "PLAYER")]
    named: String,
    /// Take the hands from an Uno course's file of test cases.
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// How many random cases to try.
    #[arg(
        long,
        value_name = "N",
        default_value_t = 10_000,
        conflicts_with = "cases",
        value_parser = clap::value_parser!(u32).range(..=1_000_000)
    )]
    random_cases: u32,
    /// How many real games to play after them.
    #[arg(long, value_name = "N", default_value = "1000", value_parser = parse_games)]
    games: u64,
    /// The number of players in every case and game.
    #[arg(long, value_name = "N", default_value_t = 4)]
    seats: usize,
    /// Also write a row for each strategy to this file.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions<G>,
}

impl<G: Contest> TestArgs<G> {
    pub(super) fn run(self, json: bool) -> anyhow::Result<Output> {
        sim::check_seats::<G>(self.seats)?;
        let path = Path::new(&self.named);
        let is_folder = path.is_dir();
        let mut entries = if is_folder {
            entries::find_in_folder(path)?
        } else {
            vec![Entry::from_argument::<G>(&self.named)?]
        };
        let suite = self.suite()?;
        let csv_file =
            ExportFile::check_sheet(self.csv.as_deref(), GRADE_HEADINGS, self.cases.as_deref())?;

        if is_folder {
            ask_before_running(&entries, self.play.program)?;
        }
        let builds = console::build_entries::<G>(&mut entries)?;
        let mut grades = Vec::new();
        for (entry, build) in entries.iter().zip(builds) {
            if console::was_stopped() {
                break;
            }
            let grade = grade_entry(&suite, entry, build, json)?;
            // A test that was cut short gives no grade.
            if console::was_stopped() {
                break;
            }
            if is_folder {
                console::print_line(&format!("{grade}\n"), json);
            }
            grades.push(grade);
        }

        if let Some(file) = csv_file {
            file.write(Grade::sheet(&grades).to_csv()?)?;
        }
        let text = match grades.as_slice() {
            [only] if !is_folder => output::report(only, json)?,
            _ => summary(&grades, entries.len(), json),
        };
        let all_passed = count_passed(&grades) == entries.len();
        Ok(Output {
            text,
            succeeded: all_passed,
        })
    }

    fn suite(&self) -> anyhow::Result<TestSuite<G>> {
        let mut config = self.play.run_config(self.games);
        config.seed = self.play.seed.unwrap_or(DEFAULT_SEED);
        Ok(TestSuite {
            cases: self.make_cases(config.seed)?,
            seats: self.seats,
            config,
        })
    }

    fn make_cases(&self, seed: u64) -> anyhow::Result<Vec<Case<G>>> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let Some(path) = &self.cases else {
            let cases = (0..self.random_cases).map(|_| G::random_case(self.seats, &mut rng));
            return Ok(cases.collect());
        };
        let text = read_text(path)?;
        G::read_cases(&text, self.seats, &mut rng)
            .map_err(|error| anyhow!("{}, {error}.", path.display()))
    }
}

fn grade_entry<G: Contest>(
    suite: &TestSuite<G>,
    entry: &Entry,
    build: Build<G>,
    json: bool,
) -> anyhow::Result<Grade> {
    match build {
        Ok(player) => {
            let title = format!("Testing {}", entry.name);
            let observer = ConsoleObserver::new(&title, &[], &suite.config, json);
            suite.grade(entry, &player, &observer)
        }
        Err(reason) => Ok(Grade::unfit(entry, reason)),
    }
}

fn count_passed(grades: &[Grade]) -> usize {
    grades.iter().filter(|grade| grade.passed).count()
}

fn summary(grades: &[Grade], entered: usize, json: bool) -> String {
    let graded = grades.len();
    let passed = count_passed(grades);
    if json {
        let document = json!({ "entries_passed": passed, "entries": grades });
        format!("{document:#}")
    } else if graded < entered {
        format!("Stopped after {graded} of {entered}, of which {passed} passed.")
    } else {
        format!("{passed} of {entered} passed.")
    }
}
