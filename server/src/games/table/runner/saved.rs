//! This module saves a table, and loads it again.
//!
//! A slot gives a copy, and its original can go on beside it. So a copy keeps only the hands of
//! those who come to it in person, and the rest is dealt afresh before anyone else could see it.

use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Payload;
use hordehall_shared::saving::SavedRandom;
use hordehall_shared::table::Table;
use serde::{Deserialize, Serialize};

use super::{Change, TableRunner};
use crate::games::table::audience::Audience;
use crate::games::table::pacing::Pacing;
use crate::games::table::records::SeatRecords;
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
    #[serde(default)]
    records: SeatRecords,
    #[serde(default)]
    needs_fresh_deal: bool,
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
            records: self.records.clone(),
            needs_fresh_deal: self.needs_fresh_deal,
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
        runner.records = saved.records.restored(runner.game.seats());
        runner.needs_fresh_deal = saved.needs_fresh_deal;
        runner.move_number = saved.number;
        runner.audience = Audience::with_log(saved.log);
        // Nobody has seen past a room's own autosave, so going on from that is still fair to rate.
        if from_slot && runner.ranking == Ranking::Ranked {
            runner.ranking = Ranking::Loaded;
        }
        Ok(runner)
    }

    /// Changes a hand that its player will not play, as they hold the same one in the original.
    pub(super) fn hide_hand_of(&mut self, seat: Seat) {
        let mut secret = Vec::new();
        if self.needs_fresh_deal {
            secret = self.controllers.without_person();
        }
        if !secret.contains(&seat) {
            secret.push(seat);
        }
        self.deal_afresh(secret);
    }

    /// The seed is never the host's, or every copy would be dealt alike.
    pub(super) fn deal_afresh(&mut self, secret: Vec<Seat>) {
        self.game.deal_afresh(&secret, rand::random());
        self.needs_fresh_deal = false;
        self.game_changed(&[], Change::Aside);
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
