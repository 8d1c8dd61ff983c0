//! The Hordehall server. The dedicated binary and the game's window both run it through [`Server`].
//!
//! A `connection` turns a socket into requests, `rooms` own the games, and the `store` keeps
//! players and slots. They meet in the `hall`.

mod connection;
pub mod control;
pub mod folder;
mod hall;
mod http;
mod listen;
pub mod maps;
mod rooms;
pub mod store;
mod survivor;
mod table;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Runtime;

use folder::{DataFolder, FolderError, FolderLock};
use hall::Hall;
pub use listen::{Listen, ListenError, network_addresses};
use maps::MapLibrary;
use store::{Store, StoreError};

/// How long stopping waits for goodbyes to be sent and for saves to reach the disk.
const STOP_PATIENCE: Duration = Duration::from_secs(10);

pub struct Config {
    pub folder: DataFolder,
    pub listen: Listen,
    pub maps: MapLibrary,
    pub policy: Policy,
}

/// How a server runs its rooms.
#[derive(Debug, Clone, Copy)]
pub struct Policy {
    pub max_rooms: usize,
    pub pace: Pace,
    /// Makes every game's randomness repeat. Without it each game gets a fresh seed.
    pub seed: Option<u64>,
}

impl Default for Policy {
    fn default() -> Self {
        Self { max_rooms: 500, pace: Pace::Clock, seed: None }
    }
}

/// What makes a match take its next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Sixty times a second, whatever the players do.
    Clock,
    /// As soon as every player has sent an input for it: for bots and tests.
    Lockstep,
}

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Listen(#[from] ListenError),
    #[error("The server could not start: {0}.")]
    System(#[from] std::io::Error),
}

/// A running server, on threads of its own. Dropping it says goodbye to everyone and stops it.
pub struct Server {
    hall: Arc<Hall>,
    addresses: Vec<SocketAddr>,
    runtime: Runtime,
    /// Last, so that the folder is given up only when nothing can write to it any more.
    _lock: FolderLock,
}

impl Server {
    /// Returns once clients can connect. Must not be called from async code.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let lock = config.folder.lock()?;
        // Each player is a socket. If this fails, the server only holds fewer.
        let _ = rlimit::increase_nofile_limit(u64::MAX);
        let runtime =
            tokio::runtime::Builder::new_multi_thread().thread_name("sockets").enable_all().build()?;
        let (hall, addresses) = runtime.block_on(async {
            let store = Store::open(&config.folder).await?;
            let hall = Arc::new(Hall::new(store, config.maps, config.policy));
            let addresses = hall.doors.open(&hall, config.listen).await?;
            lock.publish(&control::serve(hall.clone()).await?)?;
            Ok::<_, StartError>((hall, addresses))
        })?;
        Ok(Self { hall, addresses, runtime, _lock: lock })
    }

    /// Where it listened at the start.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    /// How many people are connected.
    pub fn online(&self) -> usize {
        self.hall.online()
    }

    /// Calls `ready`, then blocks until Ctrl-C or, on Unix, SIGTERM.
    pub fn run_until_signalled(&self, ready: impl FnOnce()) -> std::io::Result<()> {
        self.runtime.block_on(async {
            #[cfg(unix)]
            {
                use tokio::signal::unix::{SignalKind, signal};
                let (mut interrupt, mut terminate) =
                    (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
                ready();
                tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
                Ok(())
            }
            #[cfg(not(unix))]
            {
                ready();
                tokio::signal::ctrl_c().await
            }
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let stopped =
            self.runtime.block_on(async { tokio::time::timeout(STOP_PATIENCE, self.hall.close()).await });
        if stopped.is_err() {
            tracing::warn!("stopping without waiting any longer for connections and saves");
        }
    }
}
