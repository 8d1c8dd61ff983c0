//! A server is started from a [`Config`]. `docs/settings.md` describes each setting.

use std::net::IpAddr;
use std::path::PathBuf;

use hordehall_shared::address::ServerAddress;

use crate::folder::DataFolder;
use crate::net::{CertificateFiles, Listen, Relays};
use crate::settings::{Limits, Pace, Password};
use crate::store::Database;

/// This says where a server keeps its data and where it can be reached.
pub struct Config {
    pub folder: DataFolder,
    /// Without this, the store is a SQLite file in the data folder.
    pub database: Option<Database>,
    pub listen: Listen,
    /// The other nodes of a hall send players here. Without it, they use where the server listens.
    pub advertise: Option<ServerAddress>,
    /// The server tells the LAN that it is there only if this is set.
    pub announce: bool,
    /// Without this, the server talks to no relay until a window asks it to.
    pub internet: Option<Relays>,
    /// Without this, the server's own maps are in `maps` in the data folder.
    pub maps: Option<PathBuf>,
    pub settings: Settings,
}

/// These settings say how a server treats its players. Each has a default.
#[derive(Default)]
pub struct Settings {
    /// The name is shown on the status page and on the LAN.
    pub name: Option<String>,
    /// Players are told to join this, and a login through a proxy must name it.
    pub public_address: Option<ServerAddress>,
    pub password: Option<Password>,
    /// Without these, the server shows a certificate of its own.
    pub tls: Option<CertificateFiles>,
    /// Only these proxies may say whose request they are passing on.
    pub trusted_proxies: Vec<IpAddr>,
    pub limits: Limits,
    pub pace: Pace,
    /// A seed makes every game's randomness repeat. Without it each game gets a fresh one.
    pub seed: Option<u64>,
}

impl Settings {
    pub(super) fn server_name(&self) -> &str {
        self.name.as_deref().unwrap_or("Hordehall")
    }
}
