//! A client watches a table game, and plays one to its end with a bot's moves.

use std::sync::Arc;

use hordehall_link::table::Arrival;
use hordehall_shared::protocol::{Outcome, Phase};
use hordehall_shared::table::messages::Update;
use hordehall_shared::table::{Bot, Table, TableView};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Client;

impl Client {
    pub async fn update(&self) -> Update {
        self.update_where(|_| true).await
    }

    pub async fn update_where(&self, holds: impl Fn(&Update) -> bool) -> Update {
        self.until(|state| {
            let update = &state.table.as_ref()?.latest().update;
            holds(update).then(|| update.clone())
        })
        .await
    }

    pub async fn update_after(&self, earlier: &Update) -> Update {
        self.update_where(|update| update.number > earlier.number)
            .await
    }

    pub async fn view<T: Table>(&self) -> T::View {
        T::View::from_payload(&self.update().await.view).unwrap()
    }

    /// Plays this seat as its stand-in would, to the end of the game.
    pub async fn play_out<T: Table>(&self) -> Outcome {
        self.play_out_as::<T>(T::Bot::STAND_IN.unwrap()).await
    }

    /// Plays this seat as `bot` would, to the end of the game.
    pub async fn play_out_as<T: Table>(&self, bot: T::Bot) -> Outcome {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let mut seen_serial = 0;
        let mut last_answered = None;
        while let Some(arrival) = self.arrival_after(seen_serial).await {
            seen_serial = arrival.serial;
            let update = &arrival.update;
            let view = T::View::from_payload(&update.view).unwrap();
            let Some(action) = bot.choose(&view, &mut rng) else {
                continue;
            };
            if !T::is_aside(action) {
                // One state can come in two updates, as before and after a pause.
                if last_answered == Some(update.number) {
                    continue;
                }
                last_answered = Some(update.number);
            }
            self.link.act::<T>(update, action);
        }
        self.outcome().await
    }

    /// Waits for an update that is newer than this serial, and returns `None` once the game is
    /// over.
    async fn arrival_after(&self, serial: u64) -> Option<Arc<Arrival>> {
        self.until(|state| {
            if matches!(state.phase()?, Phase::Finished(_)) {
                return Some(None);
            }
            let latest = state.table.as_ref()?.latest();
            (latest.serial > serial).then(|| Some(latest.clone()))
        })
        .await
    }
}
