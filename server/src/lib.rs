//! The Hordehall server. The dedicated binary and the game's window both run it through [`Server`].
//!
//! A `connection` turns a socket into requests, `rooms` own the games, and the `store` keeps
//! players and slots. They meet in the `hall`. Where several servers share a store, each is a `node`.

pub mod admin;
mod allowance;
mod connection;
pub mod control;
pub mod folder;
mod gate;
mod hall;
mod http;
mod lan;
mod listen;
pub mod maps;
mod metrics;
mod node;
mod policy;
mod ratings;
mod rooms;
mod signals;
pub mod store;
mod survivor;
mod table;
mod tls;
pub mod transfer;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::address::ServerAddress;
use tokio::runtime::Runtime;

use folder::{DataFolder, FolderError, FolderLock};
use hall::Hall;
pub use listen::{Listen, ListenError, network_addresses};
use maps::{MapFolder, MapLibrary};
pub use policy::{Limit, Limits, Pace, Password, Policy, RoomLimit};
pub use signals::signalled;
use store::{Database, Store, StoreError};
pub use tls::{Tls, TlsError};

/// How long stopping waits for goodbyes to be sent and for saves to reach the disk.
const STOP_PATIENCE: Duration = Duration::from_secs(30);

pub struct Config {
    pub folder: DataFolder,
    /// Where the store is, if not in that folder.
    pub database: Option<Database>,
    pub listen: Listen,
    /// Where the other nodes of a hall send players, if not where it listens.
    pub advertise: Option<ServerAddress>,
    /// Whether to tell the LAN that it is there.
    pub announce: bool,
    /// The folder of its own maps, if that is not `maps` in the data folder.
    pub maps: Option<std::path::PathBuf>,
    pub policy: Policy,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error("The built-in content is broken: {0}.")]
    Content(#[from] hordehall_shared::survivor::CampaignError),
    #[error("The server could not start: {0}.")]
    System(#[from] std::io::Error),
}

/// A running server, on threads of its own. Dropping it saves every room, says goodbye to everyone and stops it.
pub struct Server {
    hall: Arc<Hall>,
    addresses: Vec<SocketAddr>,
    announcement: Option<lan::Announcement>,
    runtime: Runtime,
    /// Last, so that the folder is given up only when nothing can write to it any more.
    _lock: FolderLock,
}

impl Server {
    /// Returns once clients can connect. Must not be called from async code.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let lock = config.folder.lock()?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_name("sockets")
            .enable_all()
            .build()?;
        let (hall, addresses) = runtime.block_on(async {
            let store = Store::open(
                config.database.unwrap_or_else(|| (&config.folder).into()),
                config.policy.limits,
            )
            .await?;
            let hall = Arc::new(Hall::new(store, MapLibrary::built_in()?, config.policy));
            config.folder.mark_as_node(hall.node.is_some())?;
            let mut maps = MapFolder::new(
                config
                    .maps
                    .unwrap_or_else(|| config.folder.path().join("maps")),
            );
            maps.look(&hall.maps);
            tokio::spawn(maps.watch(hall.clone()));
            // Before anyone can ask for a room.
            let beat = match &hall.node {
                Some(node) => Some(node::Beat::enrol(hall.clone(), node.clone()).await?),
                None => rooms::recover(&hall).await.map(|()| None)?,
            };
            let addresses = hall.doors.open(&hall, config.listen).await?;
            if let Some(beat) = beat {
                let address = config.advertise.unwrap_or_else(|| {
                    listen::reached_at(addresses[0]).secured(hall.policy.tls.is_some())
                });
                tracing::info!(%address, "the hall's other nodes send players here");
                beat.start(address.to_string()).await;
            }
            lock.publish(&control::serve(hall.clone()).await?)?;
            Ok::<_, StartError>((hall, addresses))
        })?;
        let announcement = config
            .announce
            .then(|| lan::announce(&hall, addresses[0]))
            .flatten();
        Ok(Self {
            hall,
            addresses,
            announcement,
            runtime,
            _lock: lock,
        })
    }

    /// Where it listened at the start.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    /// How many people are connected.
    pub fn online(&self) -> usize {
        self.hall.online()
    }

    /// Calls `ready`, then blocks until Ctrl-C or, on Unix, SIGTERM. It fails if its hall outgrows this release.
    pub fn run_until_signalled(&self, ready: impl FnOnce()) -> Result<(), StartError> {
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                outcome = signalled(ready) => Ok(outcome?),
                Some(()) = async { self.hall.node.as_ref()?.outdated.cancelled().await; Some(()) } => {
                    Err(StoreError::TooNew(self.hall.store.database.to_string()).into())
                }
            }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.announcement.take();
        let stopped = self
            .runtime
            .block_on(async { tokio::time::timeout(STOP_PATIENCE, self.hall.close()).await });
        if stopped.is_err() {
            tracing::warn!("stopping without waiting any longer for connections and saves");
        }
    }
}
