//! These flags say how games are played, for every command that plays them on this computer.

use std::num::NonZeroUsize;

use crate::tournament::contest::Contest;
use crate::tournament::program::ProgramOptions;
use crate::tournament::sim::RunConfig;

const MAX_THREADS: usize = 1024;
const MAX_GAMES: u64 = 10_000_000_000;

#[derive(clap::Args)]
pub(super) struct PlayOptions<G: Contest> {
    /// The same seed gives the same deals and dice [default: a random one, and 1 for `test`].
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How many cores to use [default: all].
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    rules: G::RuleOptions,
    #[command(flatten)]
    pub program: ProgramOptions,
}

impl<G: Contest> PlayOptions<G> {
    pub(super) fn run_config(&self, games: u64) -> RunConfig<G> {
        let mut config = RunConfig::new(games);
        config.rules = self.rules;
        config.program = self.program;
        if let Some(seed) = self.seed {
            config.seed = seed;
        }
        if let Some(threads) = self.threads {
            config.threads = threads.get().min(MAX_THREADS);
        }
        config
    }
}

/// Parses a number of games, which people also write as 50,000 and 50_000.
pub(super) fn parse_games(typed: &str) -> Result<u64, &'static str> {
    let digits = typed.trim().replace([',', '_'], "");
    match digits.parse() {
        Ok(games @ 1..=MAX_GAMES) => Ok(games),
        _ => Err("give a whole number from 1 to 10,000,000,000"),
    }
}
