//! Counts connections and wrong guesses, in all and by address, and turns away what is over a limit.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hordehall_shared::protocol::{Reason, Refusal};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use crate::Limits;
use crate::allowance::Allowance;
use crate::hall::lock;

/// Open files that are kept for the database, the listeners and the host's commands.
const RESERVED_FILES: u64 = 56;
/// And for connections that are only being told that there is no room.
const PORCH: usize = 48;

/// Who a limit or a ban applies to: an IPv4 address, or the /64 that one IPv6 customer has all of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl From<IpAddr> for Address {
    fn from(ip: IpAddr) -> Self {
        Self(match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()
            }
            ip => ip,
        })
    }
}

impl Address {
    pub(crate) const THIS_COMPUTER: Self = Self(IpAddr::V4(Ipv4Addr::LOCALHOST));

    pub(crate) fn ip(self) -> IpAddr {
        self.0
    }

    /// The host's own load tests have no limit by address.
    pub(crate) fn is_this_computer(self) -> bool {
        self == Self::THIS_COMPUTER || self.0 == Ipv6Addr::LOCALHOST
    }

    /// Reads `X-Forwarded-For` from its end, for as long as each entry was added by a proxy that we trust.
    pub(crate) fn behind(peer: IpAddr, forwarded_for: &str, trusted: &[IpAddr]) -> Self {
        let parse = |entry: &str| {
            entry
                .parse()
                .or_else(|_| entry.parse::<std::net::SocketAddr>().map(|both| both.ip()))
                .ok()
        };
        let mut chain = forwarded_for
            .rsplit(',')
            .map_while(|entry| parse(entry.trim()));
        let mut client = peer;
        while trusted.contains(&client.to_canonical())
            && let Some(earlier) = chain.next()
        {
            client = earlier;
        }
        client.into()
    }
}

pub(crate) struct Gate {
    limits: Limits,
    capacity: usize,
    places: Arc<Semaphore>,
    porch: Arc<Semaphore>,
    connections: Arc<Mutex<HashMap<Address, usize>>>,
    guesses: Mutex<HashMap<Address, Allowance>>,
}

/// One connection's place in the count of its address.
pub(crate) struct Share(Address, Arc<Mutex<HashMap<Address, usize>>>);

impl Gate {
    /// Raises the process's limit on open files as far as it goes, and keeps below that.
    pub(crate) fn new(limits: Limits) -> Self {
        let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let room_for = files.saturating_sub(RESERVED_FILES + PORCH as u64).max(1);
        let capacity = room_for.min(limits.connections.0 as u64) as usize;
        if capacity < limits.connections.0 {
            tracing::warn!(
                "the system allows {files} open files, so at most {capacity} connections are let in"
            );
        }
        Self {
            limits,
            capacity,
            places: Semaphore::new(capacity).into(),
            porch: Semaphore::new(PORCH).into(),
            connections: Arc::default(),
            guesses: Mutex::default(),
        }
    }

    pub(crate) fn open_connections(&self) -> usize {
        self.capacity - self.places.available_permits()
    }

    pub(crate) fn place(&self) -> Result<OwnedSemaphorePermit, Refusal> {
        let full = |_| Reason::SERVER_FULL.because("This server is full; try again later.");
        self.places.clone().try_acquire_owned().map_err(full)
    }

    pub(crate) fn place_on_porch(&self) -> Option<OwnedSemaphorePermit> {
        self.porch.clone().try_acquire_owned().ok()
    }

    pub(crate) fn share(&self, address: Address) -> Result<Share, Refusal> {
        let mut connections = lock(&self.connections);
        let most = self.limits.connections_per_address.0;
        let count = connections.entry(address).or_default();
        if *count >= most && !address.is_this_computer() {
            return Err(Reason::OVER_LIMIT.because(format!(
                "This server takes at most {most} connections from your address."
            )));
        }
        *count += 1;
        Ok(Share(address, self.connections.clone()))
    }

    /// Tries a password or a room's code, unless this address has been wrong too often.
    pub(crate) fn guess<T>(
        &self,
        address: Address,
        attempt: impl FnOnce() -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut guesses = lock(&self.guesses);
        let now = Instant::now();
        if guesses
            .get(&address)
            .is_some_and(|allowance| allowance.is_spent(now))
        {
            return Err(Reason::OVER_LIMIT.because(
                "Too many wrong passwords or room codes came from your address; wait a moment.",
            ));
        }
        attempt().inspect_err(|_| {
            // Just before the table would grow.
            if guesses.len() == guesses.capacity() {
                guesses.retain(|_, allowance| !allowance.is_whole(now));
            }
            let most = self.limits.wrong_guesses_per_minute.0 as u32;
            guesses
                .entry(address)
                .or_insert_with(|| Allowance::new(most, Duration::from_secs(60) / most, now))
                .spend(1, now);
        })
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut connections = lock(&self.1);
        match connections.get_mut(&self.0) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(connections.remove(&self.0)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_trusted_proxy_added_is_believed() {
        let trusted = ["10.0.0.1", "10.0.0.2"].map(|ip| ip.parse().unwrap());
        for (peer, header, client) in [
            ("192.0.2.9", "192.0.2.1", "192.0.2.9"),
            ("10.0.0.1", "", "10.0.0.1"),
            ("::ffff:10.0.0.1", "192.0.2.1:4000", "192.0.2.1"),
            ("10.0.0.1", "127.0.0.1, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
            ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"),
            ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ] {
            assert_eq!(
                Address::behind(peer.parse().unwrap(), header, &trusted)
                    .ip()
                    .to_string(),
                client
            );
        }
    }
}
