//! Looking for servers that announce themselves on the local network. Nothing is sent until this is asked for.

use std::collections::BTreeMap;
use std::net::SocketAddr;

use hordehall_shared::names::Name;
use hordehall_shared::protocol::LAN_SERVICE;
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent};

use crate::ServerAddress;

const MAX_FOUND: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("The network cannot be searched: {0}.")]
pub struct SearchError(#[from] mdns_sd::Error);

#[derive(Debug, Clone)]
pub struct Found {
    pub name: String,
    pub address: ServerAddress,
}

/// It searches until it is dropped.
pub struct LanSearch {
    daemon: ServiceDaemon,
    news: Receiver<ServiceEvent>,
    found: BTreeMap<String, Found>,
}

impl LanSearch {
    pub fn begin() -> Result<Self, SearchError> {
        let daemon = ServiceDaemon::new()?;
        daemon.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        Ok(Self {
            news: daemon.browse(LAN_SERVICE)?,
            daemon,
            found: BTreeMap::new(),
        })
    }

    /// So far. It never waits.
    pub fn found(&mut self) -> Vec<Found> {
        for event in self.news.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.found.len() < MAX_FOUND => {
                    self.found
                        .extend(describe(&service).map(|found| (service.fullname, found)));
                }
                ServiceEvent::ServiceRemoved(_, full_name) => drop(self.found.remove(&full_name)),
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

fn describe(service: &ResolvedService) -> Option<Found> {
    let ip = service.get_addresses_v4().into_iter().min()?;
    let name = service
        .get_property_val_str("name")
        .and_then(|name| name.parse::<Name<40>>().ok());
    let address = ServerAddress::from(SocketAddr::from((ip, service.port)));
    Some(Found {
        name: name.map_or_else(|| "Hordehall".into(), |name| name.to_string()),
        address: address.secured(service.get_property_val_str("tls") == Some("1")),
    })
}
