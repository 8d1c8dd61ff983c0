//! This crate is the Hordehall server. The dedicated binary and the game's window both run it
//! through [`Server`].
//!
//! It is built in layers, which `docs/architecture.md` lists. To see what any part may touch, find
//! it in `server/wiring.rs`.

mod address;
pub mod admin;
mod cluster;
pub mod folder;
mod game;
mod games;
mod ids;
mod log;
pub mod maps;
mod members;
mod metrics;
mod net;
mod new_names;
mod rate_limit;
mod ratings;
mod reserve;
mod rooms;
mod seats;
mod server;
mod settings;
mod shares;
mod signals;
pub mod store;
mod sync;
mod whole_file;

use std::sync::Arc;

use hordehall_shared::chess::Chess;
use hordehall_shared::greed::Greed;
use hordehall_shared::uno::Uno;

pub use game::GameCatalog;
use game::GameDefinition;
use games::survivor::{SurvivorDefinition, SurvivorMaps};
use games::table::TableDefinition;
pub use log::log_fields;
pub use net::{
    CertificateFiles, InternetError, InternetStatus, InviteKeyError, JoinAnswer, JoinRequest,
    Listen, ListenError, OwnKeyError, Relays, TlsError, network_addresses,
};
pub use server::{Config, Server, Settings, StartError, carry_key};
pub use settings::{Limit, Limits, Pace, Password, RoomLimit};
pub use signals::signalled;
pub use whole_file::write_whole;

/// Lists every game that the server hosts, in the order that clients show them. The library of
/// the host's own maps goes to the game that plays on them.
fn games(maps: Arc<SurvivorMaps>, pace: Pace) -> anyhow::Result<GameCatalog> {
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
