//! This module saves a table, and loads it again.

use std::time::Duration;

use hordehall_shared::protocol::Payload;
use hordehall_shared::saving::SavedRandom;
use hordehall_shared::table::Table;
use serde::{Deserialize, Serialize};

use super::TableRunner;
use crate::games::table::audience::Audience;
use crate::games::table::pacing::Pacing;
use crate::games::table::result::Ranking;
use crate::ids::GameId;
use crate::store::Damage;

/// This is a stored format, so its fields keep their names.
#[derive(Serialize, Deserialize)]
pub(in crate::games::table) struct SavedTable<G> {
    id: GameId,
    number: u32,
    seconds_played: u32,
    pacing: Pacing,
    bots_random: SavedRandom,
    /// The events are kept as the protocol has them, which never changes.
    log: Vec<Payload>,
    game: G,
}

impl<T: Table> TableRunner<T> {
    pub(in crate::games::table) fn save(&self) -> SavedTable<T::Saved> {
        SavedTable {
            id: self.id,
            number: self.move_number,
            seconds_played: self.clock.now().as_secs() as u32,
            pacing: self.pacing,
            bots_random: SavedRandom::from(&self.bots_rng),
            log: self.audience.log(),
            game: self.game.save(),
        }
    }

    pub(in crate::games::table) fn load(
        saved: SavedTable<T::Saved>,
        from_slot: bool,
    ) -> Result<Self, Damage> {
        let game = T::load(saved.game).map_err(Damage::because)?;
        let played = Duration::from_secs(saved.seconds_played.into());

        let mut runner = Self::new(game, saved.pacing, saved.bots_random.into(), played);
        runner.id = saved.id;
        runner.move_number = saved.number;
        runner.audience = Audience::with_log(saved.log);
        // Nobody has seen past a room's own autosave, so going on from that is still fair to rate.
        if from_slot && runner.ranking == Ranking::Ranked {
            runner.ranking = Ranking::Loaded;
        }
        Ok(runner)
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::games::Opening;
    use hordehall_shared::greed::Greed;
    use hordehall_shared::protocol::Choices;
    use rand::RngExt;

    use super::*;

    #[test]
    fn bots_draw_after_a_load_what_they_would_have_drawn_without_one() {
        let opening = Opening {
            seats: 2,
            round: 0,
            seed: 1,
        };
        let mut live = TableRunner::<Greed>::start(Choices(&[]), opening);
        live.bots_rng.random::<u32>();

        let mut loaded = TableRunner::<Greed>::load(live.save(), false).unwrap();
        assert_eq!(
            loaded.bots_rng.random::<[u64; 4]>(),
            live.bots_rng.random::<[u64; 4]>()
        );
    }
}
