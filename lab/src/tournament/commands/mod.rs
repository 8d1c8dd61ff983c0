//! `hordehall-lab uno ...` and `hordehall-lab greed ...`.

mod bracket;
mod console;
mod join;
mod sim;
mod test;

use std::fs::File;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use hordehall_shared::uno::Uno;

use super::entries::{self, Entry, Language, Player};
use super::program::Patience;
use super::sim::Plan;
use super::{Contest, uno};
use console::Console;

/// What to print, and whether it counts as a success.
pub type Printed = (String, bool);

const PLAYER: &str = "A PLAYER is a built-in, a Name_UnoPlayer.java, a .py file, or a program that speaks the line \
protocol. It runs on this computer, with your rights.";

#[derive(clap::Subcommand)]
pub enum Command<G: Contest> {
    /// Write a working strategy to begin from, with the API beside it
    #[command(after_help = example::<G>(&["new Ada --lang python"]))]
    New {
        /// Yours, or the strategy's
        name: String,
        /// The language [default: java for Uno, python for Greed]
        #[arg(long, value_enum, ignore_case = true)]
        lang: Option<Language>,
        /// Where to write it
        #[arg(long, value_name = "DIR", default_value = ".")]
        dir: PathBuf,
    },
    /// Try a strategy on random cases and in real games, and say what it does wrong
    #[command(after_help = example::<G>(&["test Ada.py", "test submissions --csv marks.csv"]))]
    Test(test::Options<G>),
    /// Play many games at one table, and say who is better and how sure that is
    #[command(after_help = example::<G>(&["sim Ada.py best --games 10000", "sim --players players.txt --json"]))]
    Sim(sim::Options<G>),
    /// Hold a knock-out for all the strategies in a folder
    #[command(after_help = example::<G>(&["bracket submissions --csv standings.csv --svg bracket.svg"]))]
    Bracket(bracket::Options<G>),
    /// Seat a strategy at a live table
    #[command(after_help = example::<G>(&["join Ada.py --join localhost --room KTPW"]))]
    Join(Box<join::Options>),
}

#[derive(clap::Subcommand)]
pub enum UnoCommand {
    #[command(flatten)]
    Common(Command<Uno>),
    /// Learn the weights of the built-in `best` anew, and print them
    #[command(after_help = "Example:\n  hordehall-lab uno tune > shared/content/uno-best.toml")]
    Tune {
        /// How many games to learn from
        #[arg(long, value_name = "N", default_value = "40000000", value_parser = parse_games)]
        games: u64,
        /// The same seed gives the same weights
        #[arg(long, value_name = "S", default_value_t = 1)]
        seed: u64,
    },
}

fn example<G: Contest>(lines: &[&str]) -> String {
    let built_ins: Vec<String> = Entry::built_ins::<G>().map(|entry| entry.name).collect();
    let lines: String = lines
        .iter()
        .map(|line| format!("\n  hordehall-lab {} {line}", G::GAME.id()))
        .collect();
    format!(
        "{PLAYER} The built-ins are {}.\n\nExamples:{lines}",
        built_ins.join(", ")
    )
}

/// How games are played, for every command that plays them here.
#[derive(clap::Args)]
pub struct Play<G: Contest> {
    /// The same seed gives the same deals and dice [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: G::Rules,
    #[command(flatten)]
    patience: Patience,
}

impl<G: Contest> Play<G> {
    fn plan(&self, games: u64) -> Plan<G> {
        let usual = Plan::<G>::usual(games);
        let threads = self
            .threads
            .map_or(usual.threads, |threads| threads.get().min(1024));
        Plan {
            games,
            seed: self.seed.unwrap_or(usual.seed),
            threads,
            rules: self.rules,
            patience: self.patience,
        }
    }
}

/// People write 50,000 and 50_000.
fn parse_games(typed: &str) -> Result<u64, &'static str> {
    let games = typed.trim().replace([',', '_'], "").parse().ok();
    games
        .filter(|games| (1..=10_000_000_000).contains(games))
        .ok_or("give a whole number from 1 to 10,000,000,000")
}

impl<G: Contest> Command<G> {
    pub fn run(self, json: bool) -> anyhow::Result<Printed> {
        match self {
            Self::New { name, lang, dir } => {
                let usual = if G::HAS_JAVA {
                    Language::Java
                } else {
                    Language::Python
                };
                let file = entries::write_starter::<G>(&name, lang.unwrap_or(usual), &dir)?
                    .display()
                    .to_string();
                let typed = shlex::try_quote(&file)?;
                let text = format!(
                    "Wrote {file}. Try it with:\n  hordehall-lab {} test {typed}",
                    G::GAME.id()
                );
                Ok((
                    if json {
                        serde_json::json!({ "file": file }).to_string()
                    } else {
                        text
                    },
                    true,
                ))
            }
            Self::Test(options) => options.run(json),
            Self::Sim(options) => options.run(json),
            Self::Bracket(options) => options.run(json),
            Self::Join(options) => options.run::<G>(json),
        }
    }
}

impl UnoCommand {
    pub fn run(self, json: bool) -> anyhow::Result<Printed> {
        let (games, seed) = match self {
            Self::Common(command) => return command.run(json),
            Self::Tune { games, seed } => (games, seed),
        };
        let batches = games.div_ceil(uno::tune::BATCH);
        let bar = console::bar(batches, "Learning");
        let weights = uno::tune::learn(batches, seed, |share| {
            bar.set_message(format!("It wins {:.1}%.", 100.0 * share));
            bar.inc(1);
        });
        let text = weights.to_string();
        Ok((
            if json {
                serde_json::json!({ "weights": text }).to_string()
            } else {
                text
            },
            true,
        ))
    }
}

/// Builds entries that must all be fit.
fn prepare_all<G: Contest>(entries: &mut [Entry]) -> anyhow::Result<Vec<Player<G>>> {
    let built = console::prepare::<G>(entries)?;
    let fit = |(player, entry): (Result<_, _>, &Entry)| {
        player.map_err(|why| anyhow!("{} cannot play. {why}", entry.name))
    };
    built.into_iter().zip(entries.iter()).map(fit).collect()
}

/// A file for results. It is tried before the run, which may be long, and changed only after it.
struct Export(Option<PathBuf>);

impl Export {
    /// `input` is a file that the command reads, which must not be written over.
    fn to(path: Option<PathBuf>, input: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(path) = &path {
            let refuse = |what: &str| {
                anyhow!(
                    "{} {what}; name another file for the results.",
                    path.display()
                )
            };
            if crate::java::is_java(path) || entries::has_extension(path, "py") {
                return Err(refuse("looks like a strategy"));
            }
            if input.is_some_and(|input| {
                path.canonicalize()
                    .is_ok_and(|path| input.canonicalize().ok() == Some(path))
            }) {
                return Err(refuse("is read by this command"));
            }
            let is_new = !path.exists();
            File::options()
                .append(true)
                .create(true)
                .open(path)
                .with_context(|| unwritable(path))?;
            if is_new {
                std::fs::remove_file(path)?;
            }
        }
        Ok(Self(path))
    }

    fn write(self, bytes: impl FnOnce() -> anyhow::Result<Vec<u8>>) -> anyhow::Result<()> {
        let Some(path) = self.0 else { return Ok(()) };
        if console::was_stopped() && path.exists() {
            eprintln!(
                "The run was stopped, so {} is left as it was.",
                path.display()
            );
            return Ok(());
        }
        let bytes = bytes()?;
        File::create(&path)
            .and_then(|mut file| file.write_all(&bytes))
            .with_context(|| unwritable(&path))
    }
}

fn unwritable(path: &Path) -> String {
    format!(
        "{} cannot be written; see that its folder exists and has space, and that no spreadsheet has it open.",
        path.display()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_never_replace_a_strategy_or_the_commands_own_input() {
        let folder = tempfile::TempDir::new().unwrap();
        let list = folder.path().join("players.txt");
        std::fs::write(&list, "Ada,ada").unwrap();
        let refusal = |name| {
            Export::to(Some(folder.path().join(name)), Some(&list))
                .err()
                .map(|why| why.to_string())
        };
        for name in ["Ada.PY", "Ada_UnoPlayer.Java", "Ada_UnoPlayer.java.txt"] {
            assert!(
                refusal(name).unwrap().contains("looks like a strategy"),
                "{name}"
            );
        }
        assert!(
            refusal("./players.txt")
                .unwrap()
                .contains("is read by this command")
        );
        assert_eq!(refusal("results.csv"), None);
    }
}
