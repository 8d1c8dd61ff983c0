//! Telling the local network, by mDNS, that a server is here. Nothing is sent until this is asked for.

use std::net::SocketAddr;
use std::time::Duration;

use hordehall_shared::protocol::LAN_SERVICE;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

use crate::hall::Hall;

/// It is withdrawn when this is dropped.
pub(crate) struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

/// A server that cannot announce itself can still be joined by its address.
pub(crate) fn announce(hall: &Hall, address: SocketAddr) -> Option<Announcement> {
    let attempt = || {
        // Not the server's name, which two hosts may share.
        let id = format!("hordehall-{:08x}", rand::random::<u32>());
        let facts = [
            ("name", hall.name()),
            ("tls", if hall.policy.tls.is_some() { "1" } else { "0" }),
        ];
        let host = format!("{id}.local.");
        let port = address.port();
        let service = match address.ip() {
            ip if ip.is_unspecified() => {
                ServiceInfo::new(LAN_SERVICE, &id, &host, (), port, &facts[..])?.enable_addr_auto()
            }
            ip => ServiceInfo::new(LAN_SERVICE, &id, &host, ip, port, &facts[..])?,
        };
        let announcement = Announcement {
            daemon: ServiceDaemon::new()?,
            full_name: service.get_fullname().into(),
        };
        announcement
            .daemon
            .disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        announcement.daemon.register(service)?;
        Ok::<_, mdns_sd::Error>(announcement)
    };
    attempt()
        .inspect_err(|error| tracing::warn!(%error, "the server is not announced on the LAN"))
        .ok()
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // If the goodbye fails, the others forget us a little later.
        if let Ok(done) = self.daemon.unregister(&self.full_name) {
            let _ = done.recv_timeout(Duration::from_millis(500));
        }
        let _ = self.daemon.shutdown();
    }
}
