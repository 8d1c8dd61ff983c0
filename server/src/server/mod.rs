//! A [`Server`] is started from its settings, runs on threads of its own, and stops when dropped.

mod config;
mod error;
mod keys;
mod shutdown;
mod wiring;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::address::{Fingerprint, Invite, Security};
use tokio::runtime::{Handle, Runtime};

use crate::admin::Invites;
use crate::admin::control::ControlPort;
use crate::cluster::Node;
use crate::folder::FolderLock;
use crate::maps::{MapFolder, MapLibrary, PreparedMap};
use crate::members::OnlineMembers;
use crate::net::{self, Announcement, Internet, Listeners, Opener};
use crate::reserve::Reserve;
use crate::rooms::RoomLauncher;
use crate::signals::{signalled, survive_file_size_limit};
use crate::store::{Database, Store, StoreError, StoreManager};
pub use config::{Config, Settings};
pub use error::StartError;
use keys::ServerKeys;
pub use keys::carry_key;
use shutdown::Shutdown;
use wiring::Wiring;

/// Stopping waits this long for goodbyes to be sent and for saves to reach the disk.
const STOP_TIMEOUT: Duration = Duration::from_secs(30);

/// Each room may need a thread at once. This many more are for saves, searches and the disk.
const THREADS_BESIDE_ROOMS: usize = 512;

/// This is a running server. Dropping it saves every room, says goodbye to everyone and stops it.
pub struct Server {
    addresses: Vec<SocketAddr>,
    own_fingerprint: Option<Fingerprint>,
    announcement: Option<Announcement>,
    internet: Arc<Internet>,
    online: Arc<OnlineMembers>,
    node: Option<Arc<Node>>,
    store: Arc<Store>,
    shutdown: Shutdown,
    runtime: Runtime,
    reserve: Reserve,
    /// The lock is dropped last, when nothing can write to the folder any more.
    lock: FolderLock,
}

impl Server {
    /// Returns once clients can connect. It must not be called from async code.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let maps = Arc::new(MapLibrary::default());
        let games =
            crate::games(maps.clone(), config.settings.pace).map_err(StartError::Content)?;
        let database = match &config.database {
            Some(database) => database.clone(),
            None => Database::from(&config.folder),
        };
        let limits = config.settings.limits;
        let store_manager = StoreManager::new(&config.folder, database, limits, games.kinds());

        let lock = config.folder.lock()?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_name("server")
            .max_blocking_threads(limits.rooms.0 + THREADS_BESIDE_ROOMS)
            .enable_all()
            .build()?;
        runtime.block_on(async { survive_file_size_limit() })?;

        let reserve = Reserve::of(&config.folder);
        reserve.release();
        let store = runtime.block_on(store_manager.open())?;
        let keys = runtime.block_on(ServerKeys::find(&config, &store))?;
        let wiring = Wiring::new(&config, games, store, keys);
        let entrances = runtime.block_on(async { Entrances::new(&wiring) });

        // The server is made first, so that a start that fails stops in good order too.
        let mut server = Self {
            addresses: Vec::new(),
            own_fingerprint: wiring.tls.own_fingerprint(),
            announcement: None,
            internet: entrances.invites.internet.clone(),
            online: wiring.online.clone(),
            node: wiring.node.clone(),
            store: wiring.store.clone(),
            shutdown: wiring.shutdown.clone(),
            runtime,
            reserve,
            lock,
        };
        let opening = open_for_play(&config, &wiring, entrances, maps, &server.lock);
        server.addresses = server.runtime.block_on(opening)?;
        server.reserve.fill();

        if config.announce {
            server.announcement = wiring.lan_announcer().announce(server.addresses[0]);
        }
        server.begin_backups(store_manager);
        Ok(server)
    }

    /// Backups wait for the disk, so they get a thread that may block.
    fn begin_backups(&self, manager: StoreManager) {
        let store = self.store.clone();
        let stopping = self.shutdown.stopping.clone();
        let back_up = move || {
            let until_stopped = stopping.run_until_cancelled(manager.back_up_daily(store));
            Handle::current().block_on(until_stopped);
        };
        self.shutdown
            .tasks
            .spawn_blocking_on(back_up, self.runtime.handle());
    }

    /// Returns where the server listened at the start.
    pub fn addresses(&self) -> &[SocketAddr] {
        &self.addresses
    }

    /// Returns what an invite carries, or `None` if the host has named a certificate.
    pub fn own_fingerprint(&self) -> Option<Fingerprint> {
        self.own_fingerprint
    }

    /// Returns `None` while the server is not open to the internet.
    pub fn internet_invite(&self) -> Option<Invite> {
        let status = self.runtime.block_on(self.internet.status())?;
        Some(status.invite)
    }

    /// Returns how many people are connected.
    pub fn online(&self) -> usize {
        self.online.count()
    }

    /// Calls `ready`, then blocks until the system asks it to stop. It fails if the server's hall
    /// outgrows this release.
    pub fn run_until_signalled(&self, ready: impl FnOnce()) -> Result<(), StartError> {
        self.runtime.block_on(async {
            tokio::select! {
                biased;
                outcome = signalled(ready) => Ok(outcome?),
                () = self.outdated() => {
                    let database = self.store.database.to_string();
                    Err(StoreError::TooNew(database).into())
                }
            }
        })
    }

    async fn outdated(&self) {
        match &self.node {
            Some(node) => node.outdated().await,
            None => std::future::pending().await,
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.announcement = None;
        self.reserve.release();

        let stop = async {
            self.shutdown.run().await;
            tokio::join!(self.store.close(), self.internet.close());
        };
        let stopped = self
            .runtime
            .block_on(async { tokio::time::timeout(STOP_TIMEOUT, stop).await });
        if stopped.is_err() {
            tracing::warn!("stopping without waiting any longer for connections and saves");
        }
        self.reserve.fill();
    }
}

/// These are the ways in, and what they lead to. None is open yet.
struct Entrances {
    launcher: Arc<RoomLauncher>,
    listeners: Listeners,
    invites: Invites,
}

impl Entrances {
    fn new(wiring: &Wiring<'_>) -> Self {
        let launcher = wiring.room_launcher();
        let acceptor = wiring.acceptor(&launcher);
        Self {
            launcher,
            listeners: Listeners::new(acceptor.clone(), wiring.shutdown.stopping.clone()),
            invites: wiring.invites(acceptor),
        }
    }
}

/// Starts each part in its turn, and returns the addresses that players can connect to.
async fn open_for_play(
    config: &Config,
    wiring: &Wiring<'_>,
    entrances: Entrances,
    maps: Arc<MapLibrary<impl PreparedMap>>,
    lock: &FolderLock,
) -> Result<Vec<SocketAddr>, StartError> {
    let Entrances {
        launcher,
        listeners,
        invites,
    } = entrances;
    // The port is taken first, so that if it is busy nothing else has been begun.
    let addresses = listeners.open(config.listen).await?;
    if config.folder.belongs_to_node() && wiring.node.is_none() {
        tracing::warn!(
            "This server was a node of a hall, and now lacks all that the hall stored. Name the \
             hall's database again, or copy it into a new folder with `admin copy-store`."
        );
    }
    config.folder.mark_as_node(wiring.node.is_some())?;

    let maps_path = match &config.maps {
        Some(path) => path.clone(),
        None => config.folder.make_maps_folder(),
    };
    let mut map_folder = MapFolder::new(maps_path);
    map_folder.scan(&maps);
    tokio::spawn(map_folder.watch(maps.clone(), wiring.shutdown.stopping.clone()));

    // A node joins its hall, or a lone server gets its rooms back, before anyone can ask for one.
    let mut heartbeat = wiring.heartbeat(&launcher);
    match &mut heartbeat {
        Some(heartbeat) => heartbeat.register().await?,
        None => launcher.recover_all().await?,
    }

    if let Some(relays) = config.internet.clone() {
        invites.internet.open(relays, Opener::Server).await?;
    }
    listeners.begin_accepting().await;
    if let Some(heartbeat) = heartbeat {
        let address = match &config.advertise {
            Some(address) => address.clone(),
            None if config.settings.tls.is_some() => {
                net::likely_address(addresses[0]).with_security(Security::Authority)
            }
            None => net::likely_address(addresses[0]),
        };
        tracing::info!(%address, "the hall's other nodes send players here");
        let shutdown = &wiring.shutdown;
        heartbeat
            .start(
                address.to_string(),
                &shutdown.tasks,
                shutdown.rooms_closed.clone(),
            )
            .await;
    }

    let control_port = ControlPort {
        admin: wiring.admin(invites.clone()),
        listeners,
        lan: wiring.lan_announcer(),
        invites,
        maps,
    };
    let control = control_port.open().await?;
    lock.publish(&control)?;
    Ok(addresses)
}
