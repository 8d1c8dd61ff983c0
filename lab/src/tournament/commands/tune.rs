//! The `tune` command learns the weights of Uno's best bot.

use serde_json::json;

use super::console::progress_bar;
use super::play_options::parse_games;
use crate::output::Output;
use crate::tournament::uno::tune::{GAMES_PER_BATCH, learn};

#[derive(clap::Args)]
pub struct TuneArgs {
    /// How many games to learn from.
    #[arg(long, value_name = "N", default_value = "40000000", value_parser = parse_games)]
    games: u64,
    /// The same seed gives the same weights.
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

impl TuneArgs {
    pub(super) fn run(self, json: bool) -> Output {
        let batches = self.games.div_ceil(GAMES_PER_BATCH);
        let bar = progress_bar(batches, "Learning");
        let weights = learn(batches, self.seed, |win_share| {
            bar.set_message(format!("It wins {:.1}%.", 100.0 * win_share));
            bar.inc(1);
        });

        let text = if json {
            json!({ "weights": weights.to_string() }).to_string()
        } else {
            weights.to_string()
        };
        Output::success(text)
    }
}
