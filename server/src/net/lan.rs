//! This module tells the local network, by mDNS, that a server is here. Nothing is sent until that
//! is asked for.

use std::net::SocketAddr;
use std::time::Duration;

use hordehall_shared::protocol::LAN_SERVICE;
use hordehall_shared::text::first_characters;
use mdns_sd::{IfKind, ServiceDaemon, ServiceInfo};

const GOODBYE_TIMEOUT: Duration = Duration::from_millis(500);
/// A property has at most 255 bytes, with its key.
const MAX_NAME_BYTES: usize = 255 - "name=".len();

pub(crate) struct LanAnnouncer {
    pub server_name: String,
    /// Clients then expect an authority to vouch for the server.
    pub has_hosts_certificate: bool,
}

/// An announcement is withdrawn when it is dropped.
pub(crate) struct Announcement {
    daemon: ServiceDaemon,
    full_name: String,
}

impl LanAnnouncer {
    /// A failure is only logged, as the server can still be joined by its address.
    pub(crate) fn announce(&self, address: SocketAddr) -> Option<Announcement> {
        match self.try_announce(address) {
            Ok(announcement) => Some(announcement),
            Err(error) => {
                tracing::warn!(%error, "the server is not announced on the LAN");
                None
            }
        }
    }

    fn try_announce(&self, address: SocketAddr) -> Result<Announcement, mdns_sd::Error> {
        let service = self.describe(address)?;
        let announcement = Announcement {
            daemon: ServiceDaemon::new()?,
            full_name: service.get_fullname().into(),
        };
        let loopback = vec![IfKind::LoopbackV4, IfKind::LoopbackV6];
        announcement.daemon.disable_interface(loopback)?;
        announcement.daemon.register(service)?;
        Ok(announcement)
    }

    fn describe(&self, address: SocketAddr) -> Result<ServiceInfo, mdns_sd::Error> {
        // The id is not the server's name, which two hosts may share.
        let id = format!("hordehall-{:08x}", rand::random::<u32>());
        let host = format!("{id}.local.");
        let tls = if self.has_hosts_certificate { "1" } else { "0" };
        let properties = [("name", announced_name(&self.server_name)), ("tls", tls)];

        let ip = address.ip();
        let port = address.port();
        if ip.is_unspecified() {
            let service = ServiceInfo::new(LAN_SERVICE, &id, &host, (), port, &properties[..])?;
            Ok(service.enable_addr_auto())
        } else {
            ServiceInfo::new(LAN_SERVICE, &id, &host, ip, port, &properties[..])
        }
    }
}

impl Drop for Announcement {
    fn drop(&mut self) {
        // If the goodbye fails, the others forget us a little later.
        if let Ok(done) = self.daemon.unregister(&self.full_name) {
            let _ = done.recv_timeout(GOODBYE_TIMEOUT);
        }
        let _ = self.daemon.shutdown();
    }
}

/// A name that is all emoji may be too long to announce whole.
fn announced_name(name: &str) -> &str {
    let lengths = (0..=name.len()).rev();
    let mut beginnings = lengths.map(|characters| first_characters(name, characters));
    let fitting = beginnings.find(|beginning| beginning.len() <= MAX_NAME_BYTES);
    fitting.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_announced_as_far_as_it_fits_in_whole_characters() {
        let coder = "👩\u{200d}💻";
        for (name, announced) in [
            (coder.repeat(3), coder.repeat(3)),
            (coder.repeat(40), coder.repeat(22)),
        ] {
            let announcer = LanAnnouncer {
                server_name: name,
                has_hosts_certificate: false,
            };
            let service = announcer.describe(([127, 0, 0, 1], 1).into()).unwrap();
            assert_eq!(
                service.get_property_val_str("name"),
                Some(announced.as_str())
            );
        }
    }
}
