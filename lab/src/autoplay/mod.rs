//! This module plays a game through a link with nobody at the keys. It holds the one list of the
//! games that a swarm or a soak can play.

pub(crate) mod survivor;
mod table;

use std::sync::Arc;

use hordehall_link::Link;
use hordehall_shared::chess::Chess;
use hordehall_shared::games::GameKind;
use hordehall_shared::greed::Greed;
use hordehall_shared::table::{Bot, Table};
use hordehall_shared::uno::Uno;
use tokio::task::JoinHandle;
use tokio::time::Instant;

pub(crate) const GAMES: [PlayableGame; 4] = [
    PlayableGame {
        kind: hordehall_shared::survivor::GAME,
        soak_bot: || "knight".into(),
        spawn_client: |link, until| tokio::spawn(survivor::play(link, until)),
    },
    PlayableGame::table::<Greed>(|| "best".into()),
    PlayableGame::table::<Uno>(|| "best".into()),
    PlayableGame::table::<Chess>(weakest_bot::<Chess>),
];

const CONNECTION_CUT: &str = "The connection was cut.";

#[derive(Clone, Copy)]
pub(crate) struct PlayableGame {
    pub kind: GameKind,
    /// Returns the id of the bot that a soak adds to its rooms.
    pub soak_bot: fn() -> String,
    /// Starts a task that plays or watches in the link's room, until the given time at the latest.
    pub spawn_client: fn(Arc<Link>, Instant) -> JoinHandle<ClientReport>,
}

impl PlayableGame {
    const fn table<T: Table>(soak_bot: fn() -> String) -> Self {
        Self {
            kind: T::GAME,
            soak_bot,
            spawn_client: |link, until| tokio::spawn(table::play::<T>(link, until)),
        }
    }

    pub(crate) fn find(id: &str) -> Option<Self> {
        GAMES.into_iter().find(|game| game.kind.id() == id)
    }
}

fn weakest_bot<T: Table>() -> String {
    T::Bot::ALL[0].label().id
}

/// This is what one client saw while it played or watched.
#[derive(Default)]
pub(crate) struct ClientReport {
    pub problems: Vec<String>,
    pub games_finished: u64,
    /// These are the ages, on arrival, of the snapshots that the client looked at.
    pub snapshot_ages_ms: Vec<f64>,
}
