//! This module decides which address a client counts as, for limits and for bans.

use std::collections::HashMap;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use serde::{Deserialize, Serialize};

/// One IPv6 customer has all the addresses that share these bits.
const IPV6_NETWORK_MASK: u128 = u128::MAX << 64;

/// A limit or a ban applies to an IPv4 address, or to a whole IPv6 /64.
///
/// A room's autosave holds one, so the fields keep their names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ClientAddress {
    ip: IpAddr,
    /// The address is only a proxy's, which has not been believed about whom it speaks for.
    is_hidden: bool,
}

/// This counts what each address holds, and forgets an address that holds nothing.
#[derive(Default)]
pub(crate) struct CountsByAddress(HashMap<ClientAddress, usize>);

impl CountsByAddress {
    pub(crate) fn of(&self, address: ClientAddress) -> usize {
        self.0.get(&address).copied().unwrap_or(0)
    }

    pub(crate) fn addresses(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn add(&mut self, address: ClientAddress) {
        *self.0.entry(address).or_default() += 1;
    }

    pub(crate) fn remove(&mut self, address: ClientAddress) {
        match self.of(address) {
            0 | 1 => self.0.remove(&address),
            count => self.0.insert(address, count - 1),
        };
    }
}

impl From<IpAddr> for ClientAddress {
    fn from(ip: IpAddr) -> Self {
        let ip = match ip.to_canonical() {
            IpAddr::V6(ip) if !ip.is_loopback() => {
                Ipv6Addr::from_bits(ip.to_bits() & IPV6_NETWORK_MASK).into()
            }
            ip => ip,
        };
        Self {
            ip,
            is_hidden: false,
        }
    }
}

impl ClientAddress {
    pub(crate) const THIS_COMPUTER: Self = Self {
        ip: IpAddr::V4(Ipv4Addr::LOCALHOST),
        is_hidden: false,
    };

    /// All who come by the internet's invite share this. A relay hides their addresses, and a new
    /// key costs nothing, so nothing else about them can be counted.
    pub(crate) const INTERNET: Self = Self {
        ip: IpAddr::V4(Ipv4Addr::UNSPECIFIED),
        is_hidden: true,
    };

    /// All who come through this proxy share one address, with its limits even on this computer.
    pub(crate) fn hidden_behind(proxy: IpAddr) -> Self {
        Self {
            is_hidden: true,
            ..proxy.into()
        }
    }

    /// Reads `X-Forwarded-For` from its end, for as long as a trusted proxy added each entry.
    pub(crate) fn behind_proxies(peer: IpAddr, forwarded_for: &str, trusted: &[IpAddr]) -> Self {
        let mut client = peer;
        for entry in forwarded_for.rsplit(',') {
            if !trusted.contains(&client.to_canonical()) {
                break;
            }
            let Some(earlier) = parse_forwarded(entry.trim()) else {
                break;
            };
            client = earlier;
        }
        client.into()
    }

    pub(crate) fn ip(self) -> IpAddr {
        self.ip
    }

    /// This computer has no limit by address, so that the host can run load tests.
    pub(crate) fn is_this_computer(self) -> bool {
        !self.is_hidden && (self.ip == Ipv4Addr::LOCALHOST || self.ip == Ipv6Addr::LOCALHOST)
    }
}

impl fmt::Display for ClientAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::INTERNET {
            return f.write_str("internet");
        }
        self.ip.fmt(f)
    }
}

/// Some proxies write a port after the address.
fn parse_forwarded(entry: &str) -> Option<IpAddr> {
    if let Ok(ip) = entry.parse() {
        return Some(ip);
    }
    let with_port: SocketAddr = entry.parse().ok()?;
    Some(with_port.ip())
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
            let address = ClientAddress::behind_proxies(peer.parse().unwrap(), header, &trusted);
            assert_eq!(address.ip().to_string(), client);
        }
    }
}
