//! This crate is the Hordehall server. The dedicated binary and the game's window both run it
//! through [`Server`].
//!
//! It is built in layers, and a module uses only those below it:
//!
//! 1. `server` makes the parts and hands each one the others that it uses.
//! 2. [`admin`] carries out what a host orders.
//! 3. `net` turns sockets into members and their requests.
//! 4. `cluster` makes this server one node of a hall.
//! 5. `rooms` runs each room, whatever its game.
//! 6. `games` holds the survivor game and the table games.
//! 7. `game` is the trait that they implement, [`store`] keeps what outlives the process, and
//!    [`maps`] reads map files.
//! 8. The other modules are small leaves, such as ids, settings and a member's outbox.

mod address;
pub mod admin;
mod cluster;
pub mod folder;
mod game;
mod games;
mod ids;
pub mod maps;
mod members;
mod metrics;
mod net;
mod rate_limit;
mod ratings;
mod rooms;
mod seats;
mod server;
mod settings;
mod signals;
pub mod store;
mod sync;

use std::sync::Arc;

use hordehall_shared::chess::Chess;
use hordehall_shared::greed::Greed;
use hordehall_shared::uno::Uno;

pub use game::GameCatalog;
use game::GameDefinition;
use games::survivor::{SurvivorDefinition, SurvivorMaps};
use games::table::TableDefinition;
pub use net::{Listen, ListenError, Tls, TlsError, network_addresses};
pub use server::{Config, Server, Settings, StartError};
pub use settings::{Limit, Limits, Pace, Password, RoomLimit};
pub use signals::signalled;

/// The survivor game is the one that plays on a host's own maps.
type HostMaps = SurvivorMaps;

/// Lists every game that the server hosts, in the order that clients show them.
fn games(maps: Arc<HostMaps>, pace: Pace) -> anyhow::Result<GameCatalog> {
    let map_changes = maps.changes();
    let games: Vec<Arc<dyn GameDefinition>> = vec![
        Arc::new(SurvivorDefinition::new(maps, pace)?),
        Arc::new(TableDefinition::<Greed>::new()),
        Arc::new(TableDefinition::<Uno>::new()),
        Arc::new(TableDefinition::<Chess>::new()),
    ];
    Ok(GameCatalog::new(games, map_changes))
}

/// Returns the games with their built-in content alone, which is all that reading a save needs.
pub fn built_in_games() -> Result<GameCatalog, StartError> {
    games(Arc::default(), Pace::Clock).map_err(StartError::Content)
}
