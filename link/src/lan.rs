//! A search finds the servers that announce themselves on the local network, by mDNS.
//!
//! Nothing is sent until one is begun.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use hordehall_shared::address::{Security, ServerAddress};
use hordehall_shared::names::Name;
use hordehall_shared::protocol::LAN_SERVICE;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent};

/// Anyone on the network can announce anything, so the list and its names are kept short.
const MAX_FOUND: usize = 50;
type ServerName = Name<40>;

#[derive(Debug, thiserror::Error)]
#[error("The network cannot be searched: {0}.")]
pub struct SearchError(#[from] mdns_sd::Error);

#[derive(Debug, Clone)]
pub struct LanServer {
    pub name: String,
    pub address: ServerAddress,
}

/// A search goes on until it is dropped.
pub struct LanSearch {
    daemon: ServiceDaemon,
    events: Receiver<ServiceEvent>,
    /// Each is kept under its full mDNS name, by which its removal is announced.
    found: BTreeMap<String, LanServer>,
}

impl LanSearch {
    pub fn begin() -> Result<Self, SearchError> {
        let daemon = ServiceDaemon::new()?;
        daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        Ok(Self {
            events: daemon.browse(LAN_SERVICE)?,
            daemon,
            found: BTreeMap::new(),
        })
    }

    /// Returns the servers that have been found so far. It never waits.
    pub fn found(&mut self) -> Vec<LanServer> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.found.len() < MAX_FOUND => {
                    if let Some(server) = describe(&service) {
                        self.found.insert(service.fullname, server);
                    }
                }
                ServiceEvent::ServiceRemoved(_, full_name) => {
                    self.found.remove(&full_name);
                }
                _ => {}
            }
        }
        self.found.values().cloned().collect()
    }
}

impl Drop for LanSearch {
    fn drop(&mut self) {
        // This fails only if it has stopped already.
        let _ = self.daemon.shutdown();
    }
}

fn describe(service: &ResolvedService) -> Option<LanServer> {
    let ip = service.get_addresses_v4().into_iter().min()?;
    // No key is announced, as anyone on the network could announce another.
    let security = match service.get_property_val_str("tls") {
        Some("1") => Security::Authority,
        _ => Security::Remembered,
    };
    let address = ServerAddress::from(SocketAddr::from((ip, service.port))).with_security(security);

    let announced_name = service.get_property_val_str("name");
    let name = match announced_name.map(str::parse::<ServerName>) {
        Some(Ok(name)) => name.to_string(),
        Some(Err(_)) | None => "Hordehall".into(),
    };
    Some(LanServer { name, address })
}
