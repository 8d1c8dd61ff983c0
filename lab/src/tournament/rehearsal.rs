//! A rehearsal finds which reading of the API suits a player, by playing games that do not count.

use std::time::{Duration, Instant};

use rayon::prelude::{IntoParallelRefMutIterator, ParallelIterator};

use super::contest::Contest;
use super::player::Player;
use super::program::ProgramOptions;
use super::sim::{self, Observer, RunConfig};

/// So many games show any fault that is common enough to cost a player its place.
const GAMES: u64 = 1000;
const SEED: u64 = 1;
/// A slow strategy is judged by the games that it has played in this time.
const TIME_LIMIT: Duration = Duration::from_secs(20);

struct Deadline(Instant);

impl Observer for Deadline {
    fn wants_to_stop(&self) -> bool {
        Instant::now() > self.0
    }
}

/// Gives each player the first reading under which it makes no fault, or else the fewest.
///
/// The real games have this many `seats`, which a strategy may count on.
pub(super) fn rehearse<G: Contest>(
    players: &mut [Player<G>],
    seats: usize,
    options: ProgramOptions,
) -> anyhow::Result<()> {
    let mut config = RunConfig::<G>::new(GAMES);
    config.seed = SEED;
    config.threads = 1;
    config.program = options;
    config.program.verbose = false;
    players
        .par_iter_mut()
        .map(|player| settle(player, seats, &config))
        .collect()
}

fn settle<G: Contest>(
    player: &mut Player<G>,
    seats: usize,
    config: &RunConfig<G>,
) -> anyhow::Result<()> {
    let candidates = player.under_each_reading();
    if candidates.len() < 2 {
        return Ok(());
    }

    let mut fewest_faults = u64::MAX;
    for candidate in candidates {
        let mut table = vec![candidate.clone()];
        table.resize(seats, Player::stand_in(String::new()));
        let report = sim::play(&table, config, &Deadline(Instant::now() + TIME_LIMIT))?;

        let faults = report.players[0].faults;
        if faults < fewest_faults {
            fewest_faults = faults;
            *player = candidate;
        }
        if faults == 0 {
            break;
        }
    }
    Ok(())
}
