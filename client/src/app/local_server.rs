//! The local server is whichever one holds this computer's data folder.
//!
//! That may be this window's own, another window's, or a dedicated one. Playing alone takes the
//! same path as playing with others, so a window starts one when there is none.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Context;
use hordehall_link::ServerAddress;
use hordehall_server::admin::Order;
use hordehall_server::admin::control::{ControlClient, OpenDoor, OpenPorts};
use hordehall_server::folder::{DataFolder, FolderError};
use hordehall_server::store::{Database, StoreManager};
use hordehall_server::{
    Config, JoinAnswer, JoinRequest, Limits, Listen, Relays, Server, Settings, StartError,
    built_in_games,
};

use super::invitation::Hosting;
use crate::join_plan::Reach;

/// Another window may be starting or stopping its own server just then, so we try for a while.
const START_ATTEMPTS: u32 = 40;
const BETWEEN_ATTEMPTS: Duration = Duration::from_millis(50);

const ANY_FREE_PORT: u16 = 0;

#[derive(Clone)]
pub(super) struct LocalServer {
    /// The LAN knows the server by this name.
    name: String,
    folder: DataFolder,
    /// This is the server, if it runs in this window.
    own_server: Arc<Mutex<Option<Server>>>,
    /// This keeps open the ports that this window hosts on, and says for whom.
    open_ports: Arc<Mutex<Option<(OpenPorts, Reach)>>>,
    open_door: Arc<Mutex<Option<OpenDoor>>>,
}

impl LocalServer {
    pub(super) fn new(folder: DataFolder, name: String) -> Self {
        Self {
            name,
            folder,
            own_server: Arc::default(),
            open_ports: Arc::default(),
            open_door: Arc::default(),
        }
    }

    /// Returns where it can be joined, if it is running.
    pub(super) fn address(&self) -> Option<ServerAddress> {
        let addresses = self.folder.running_server()?.addresses().ok()?;
        let first = *addresses.first()?;
        Some(first.into())
    }

    /// Counts the people who are connected to it, if it runs in this window. It never waits.
    pub(super) fn members(&self) -> usize {
        match self.own_server.try_lock().as_deref() {
            Ok(Some(server)) => server.online(),
            Ok(None) | Err(_) => 0,
        }
    }

    /// Finds it, or starts it on a free port. From then on it runs until the window closes.
    pub(super) fn find_or_start(&self) -> anyhow::Result<ControlClient> {
        let mut own_server = lock(&self.own_server);
        for _ in 0..START_ATTEMPTS {
            if let Some(control) = self.folder.running_server() {
                return Ok(control);
            }
            match Server::start(self.config()) {
                Ok(server) => *own_server = Some(server),
                Err(StartError::Folder(FolderError::Held(_))) => {
                    std::thread::sleep(BETWEEN_ATTEMPTS);
                }
                Err(error) => return Err(error.into()),
            }
        }
        Err(FolderError::Held(self.folder.path().into()).into())
    }

    fn config(&self) -> Config {
        Config {
            database: None,
            advertise: None,
            folder: self.folder.clone(),
            listen: Listen::ThisComputer(ANY_FREE_PORT),
            announce: false,
            internet: None,
            maps: None,
            settings: Settings {
                name: Some(self.name.clone()),
                ..Settings::default()
            },
        }
    }

    /// Opens it to others, in place of any earlier hosting, until the window closes. Without a
    /// `password` for guests, the server picks one.
    pub(super) fn host(
        &self,
        reach: Reach,
        port: u16,
        password: Option<String>,
        relay: Option<&str>,
    ) -> anyhow::Result<()> {
        let was_running = self.folder.running_server().is_some();
        let opened = match reach {
            Reach::Internet => self.open_to_internet(relay),
            _ => self.open_port(reach, port, password),
        };
        match (&opened, reach) {
            (Ok(()), Reach::Internet) => *lock(&self.open_ports) = None,
            (Ok(()), _) => *lock(&self.open_door) = None,
            (Err(_), _) if was_running => {}
            (Err(_), _) => self.stop(),
        }
        opened
    }

    fn open_port(&self, reach: Reach, port: u16, password: Option<String>) -> anyhow::Result<()> {
        let listen = match reach {
            Reach::ThisComputer | Reach::Internet => Listen::ThisComputer(port),
            Reach::Network | Reach::Lan => Listen::Network(port),
        };
        let announce = reach == Reach::Lan;
        let open_ports = self.find_or_start()?.listen(listen, announce, password)?;
        *lock(&self.open_ports) = Some((open_ports, reach));
        Ok(())
    }

    /// Opens it to the LAN as well, on `port` or on any other if that one is taken. Returns the port
    /// to ask for next time.
    pub(super) fn open_to_lan(&self, port: u16) -> anyhow::Result<u16> {
        let password = self.find_or_start()?.invite_keys()?.guest_password;
        if self.open_port(Reach::Lan, port, password.clone()).is_ok() {
            return Ok(port);
        }
        self.open_port(Reach::Lan, ANY_FREE_PORT, password)?;
        Ok(ANY_FREE_PORT)
    }

    /// Opens it to the internet as well. The `relay` is as it was typed, and may be empty.
    pub(super) fn open_to_internet(&self, relay: Option<&str>) -> anyhow::Result<()> {
        let relay = relay.filter(|relay| !relay.trim().is_empty());
        let relays = Relays::from(relay.map(str::parse).transpose()?);
        let open_door = self.find_or_start()?.open_to_internet(relays)?;
        *lock(&self.open_door) = Some(open_door);
        Ok(())
    }

    pub(super) fn withdraw_invite(&self) -> anyhow::Result<()> {
        self.find_or_start()?.admin(Order::NewInvite)?;
        Ok(())
    }

    /// Asks the server how it can be joined just now.
    pub(super) fn hosting(&self) -> anyhow::Result<Hosting> {
        let control = self.folder.running_server();
        let control = control.context("The server on this computer has stopped.")?;
        let own = lock(&self.open_ports)
            .as_ref()
            .and_then(|(ports, reach)| Some((*ports.addresses.first()?, *reach)));
        let hosted_at = own.map(|(address, _)| address);

        // Friends get an address that other computers can reach, even one that we did not open.
        let mut addresses = hosted_at.into_iter().chain(control.addresses()?);
        let public = addresses.find(|address| !address.ip().is_loopback());
        Ok(Hosting {
            address: public.or(hosted_at),
            is_announced: own.is_some_and(|(_, reach)| reach == Reach::Lan),
            keys: control.invite_keys()?,
        })
    }

    /// Returns `None` unless this window hosts, and someone is waiting to be let in.
    pub(super) fn oldest_join_request(&self) -> Option<JoinRequest> {
        lock(&self.open_ports).as_ref()?;
        let requests = self.folder.running_server()?.join_requests().ok()?;
        requests.into_iter().next()
    }

    /// If the answer does not arrive, the request simply shows again.
    pub(super) fn answer(&self, request: JoinRequest, answer: JoinAnswer) {
        if let Some(control) = self.folder.running_server() {
            let _ = control.answer(request, answer);
        }
    }

    /// Replaces a damaged store with a backup, or with a new store. The damaged one is kept.
    pub(super) async fn repair(&self, backup: Option<&Path>) -> anyhow::Result<()> {
        let database = Database::from(&self.folder);
        let games = built_in_games()?.kinds();
        let manager = StoreManager::new(&self.folder, database, Limits::default(), games);
        match backup {
            Some(file) => {
                manager.restore(file).await?;
            }
            None => manager.start_over().await?,
        }
        Ok(())
    }

    /// Stops it if it runs in this window, which saves its rooms.
    pub(super) fn stop(&self) {
        *lock(&self.own_server) = None;
    }
}

/// What these locks hold is only ever replaced whole, so a panic cannot leave it half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
