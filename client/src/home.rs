//! What this window has on its own computer: a name, settings, and perhaps a server.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;

use anyhow::Context;
use hordehall_link::{Identity, Keys, ServerAddress};
use hordehall_server::control::{Control, Lease};
use hordehall_server::folder::{DataFolder, FolderError};
use hordehall_server::{Config, Listen, Policy, Server, StartError};
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::Role;
use hordehall_shared::survivor::Campaign;
use tokio::runtime::Runtime;

use crate::errand::{Arrival, Errand, Place, Reach};
use crate::preferences::Preferences;
use crate::settings::Settings;

pub(crate) struct Home {
    pub settings: Settings,
    pub server: LocalServer,
    /// Those of this release, for choosing one before there is a server to ask.
    pub heroes: Vec<Role>,
    keys: Keys,
    identity: Identity,
    /// Whether to start with this window's name next time. Only the first window's counts, or
    /// someone who tried a second would not find their saves again.
    keep_name: bool,
    /// Links run here, so that they stay up while nothing is being drawn.
    network: Runtime,
}

impl Home {
    pub(crate) fn open(folder: DataFolder, name: Option<PlayerName>) -> anyhow::Result<Self> {
        let keys = Keys::open(folder.path())?;
        let settings = Settings::read(folder.path())?;
        let usual = settings
            .player_name(folder.path())?
            .map_or_else(|| keys.nickname().parse(), Ok)?;
        let identity = match &name {
            Some(name) => keys.claim(name)?,
            None => keys.claim_like(&usual)?,
        };
        let keep_name = *identity.name() == usual || settings.name.is_none() && name.is_some();
        let network = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()?;
        let server = LocalServer {
            title: format!("{}'s game", identity.name()),
            folder,
            ours: Arc::default(),
            lease: Arc::default(),
        };
        Ok(Self {
            heroes: Campaign::built_in()?.heroes(),
            keep_name,
            settings,
            server,
            keys,
            identity,
            network,
        })
    }

    /// From now on Ctrl-C and its like only set this, so that a hosted server can save its rooms.
    pub(crate) fn catch_signals(&self) -> Arc<OnceLock<()>> {
        let signalled = Arc::new(OnceLock::new());
        let flag = signalled.clone();
        self.network.spawn(async move {
            hordehall_server::signalled(|| {})
                .await
                .map(|()| flag.set(()))
        });
        signalled
    }

    pub(crate) fn name(&self) -> &PlayerName {
        self.identity.name()
    }

    pub(crate) fn rename(&mut self, typed: &str) -> anyhow::Result<()> {
        let name: PlayerName = typed.parse()?;
        if name.as_str() != self.name().as_str() {
            self.identity = if name == *self.name() {
                self.identity.alias(name)
            } else {
                self.keys.claim(&name)?
            };
        }
        Ok(())
    }

    /// Runs an errand to its end.
    pub(crate) fn run(&mut self, errand: Errand) -> anyhow::Result<Arrival> {
        let arrival = self.begin(errand).recv()??;
        self.remember(&arrival);
        Ok(arrival)
    }

    /// Runs an errand on a thread of its own. Dropping the receiver calls it off.
    pub(crate) fn begin(&self, errand: Errand) -> mpsc::Receiver<anyhow::Result<Arrival>> {
        let server = self.server.clone();
        let identity = self.identity.clone();
        let network = self.network.handle().clone();
        let hero = self.settings.preferences.hero.clone();
        let (sender, outcome) = mpsc::channel();
        std::thread::spawn(move || {
            sender
                .send(errand.run(&server, identity, hero, &network))
                .is_ok()
        });
        outcome
    }

    /// Keeps the name and the server for next time, now that they have worked.
    pub(crate) fn remember(&mut self, arrival: &Arrival) {
        let name = self.keep_name.then(|| self.identity.name().to_string());
        self.update_settings(|settings| {
            settings.name = name.or(settings.name.take());
            match &arrival.errand.place {
                Place::Remote(address) => settings.remember_server(address.to_string()),
                &Place::Hosted(reach, port) => {
                    settings.host_for = Some(reach);
                    settings.host_port = Some(port);
                }
                Place::Local => {}
            }
            Ok(())
        });
    }

    pub(crate) fn remember_preferences(&mut self, preferences: &Preferences) {
        if *preferences != self.settings.preferences {
            let before = std::mem::replace(&mut self.settings.preferences, preferences.clone());
            self.update_settings(|settings| {
                settings.preferences = settings.preferences.with_changes(&before, preferences)?;
                Ok(())
            });
        }
    }

    fn update_settings(&mut self, change: impl FnOnce(&mut Settings) -> anyhow::Result<()>) {
        match Settings::update(self.server.folder.path(), change) {
            // What another window prefers is for the next start.
            Ok(mut settings) => {
                std::mem::swap(&mut settings.preferences, &mut self.settings.preferences);
                self.settings = settings;
            }
            Err(error) => tracing::warn!(%error, "the settings were not saved"),
        }
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        // Not left to the last handle, which a thread that outlives the window may hold.
        self.server.stop();
    }
}

/// The server that holds this computer's data folder: ours, another window's, or a dedicated one.
#[derive(Clone)]
pub(crate) struct LocalServer {
    /// What the LAN knows it as.
    title: String,
    folder: DataFolder,
    ours: Arc<Mutex<Option<Server>>>,
    /// The ports that this window hosts on.
    lease: Arc<Mutex<Option<Lease>>>,
}

impl LocalServer {
    /// Where it can be joined, if it is running.
    pub(crate) fn address(&self) -> Option<ServerAddress> {
        Some((*self.folder.running_server()?.addresses().ok()?.first()?).into())
    }

    /// How many people are connected to it, if it runs in this window.
    pub(crate) fn guests(&self) -> usize {
        self.ours
            .try_lock()
            .ok()
            .and_then(|ours| ours.as_ref().map(Server::online))
            .unwrap_or(0)
    }

    /// Opens it to others, in place of any earlier hosting, until the window closes.
    pub(crate) fn host(&self, reach: Reach, port: u16) -> anyhow::Result<SocketAddr> {
        let listen = if reach == Reach::ThisComputer {
            Listen::ThisComputer(port)
        } else {
            Listen::Network(port)
        };
        let was_running = self.folder.running_server().is_some();
        let lease = self
            .find_or_start()?
            .listen(listen, reach == Reach::Lan)
            .inspect_err(|_| {
                if !was_running {
                    self.stop();
                }
            })?;
        let address = *lease
            .addresses
            .first()
            .context("The server on this computer is not listening.")?;
        *self.lease.lock().unwrap_or_else(PoisonError::into_inner) = Some(lease);
        Ok(address)
    }

    pub(crate) fn stop(&self) {
        self.ours
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take();
    }

    /// Finds it, or starts it on a free port. From then on it runs until the window closes.
    pub(crate) fn find_or_start(&self) -> anyhow::Result<Control> {
        let mut ours = self.ours.lock().unwrap_or_else(PoisonError::into_inner);
        // Another window may be starting or stopping its own at this very moment.
        for _ in 0..40 {
            if let Some(control) = self.folder.running_server() {
                return Ok(control);
            }
            let folder = self.folder.clone();
            let listen = Listen::ThisComputer(0);
            match Server::start(Config {
                database: None,
                advertise: None,
                folder,
                listen,
                announce: false,
                maps: None,
                policy: Policy {
                    name: Some(self.title.clone()),
                    ..Policy::default()
                },
            }) {
                Ok(server) => *ours = Some(server),
                Err(StartError::Folder(FolderError::Held(_))) => {
                    std::thread::sleep(Duration::from_millis(50));
                }
                Err(error) => return Err(error.into()),
            }
        }
        Err(FolderError::Held(self.folder.path().into()).into())
    }
}
