//! This module says where a server listens, and where others can then reach it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use hordehall_shared::address::ServerAddress;
use serde::{Deserialize, Serialize};

/// This says who can reach the server. Port 0 picks a free one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listen {
    ThisComputer(u16),
    Network(u16),
    Exactly(SocketAddr),
}

impl Listen {
    /// Returns the address that must work.
    pub(super) fn required_address(self) -> SocketAddr {
        match self {
            Self::ThisComputer(port) => SocketAddr::new(Ipv4Addr::LOCALHOST.into(), port),
            Self::Network(port) => SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port),
            Self::Exactly(address) => address,
        }
    }

    /// Returns the same address in the other version of IP. It need not work, as not every host has
    /// both.
    pub(super) fn twin(self) -> Option<IpAddr> {
        match self {
            Self::ThisComputer(_) => Some(Ipv6Addr::LOCALHOST.into()),
            Self::Network(_) => Some(Ipv6Addr::UNSPECIFIED.into()),
            Self::Exactly(address) if address.ip() == Ipv6Addr::UNSPECIFIED => {
                Some(Ipv4Addr::UNSPECIFIED.into())
            }
            Self::Exactly(_) => None,
        }
    }

    pub(crate) fn is_on_network(self) -> bool {
        !self.required_address().ip().is_loopback()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error(
        "Port {0} is in use, perhaps by another Hordehall server; stop that program or choose another port."
    )]
    Busy(u16),
    #[error("The server cannot listen on {0} ({1}); choose another address or port.")]
    Other(SocketAddr, io::Error),
}

impl ListenError {
    pub(super) fn at(address: SocketAddr, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::AddrInUse => Self::Busy(address.port()),
            _ => Self::Other(address, error),
        }
    }
}

/// Returns this computer's IPv4 addresses on its networks, which friends type to join it.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces
        .iter()
        .filter(|interface| interface.is_oper_up())
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(if_addrs::Interface::ip)
        .filter(IpAddr::is_ipv4)
        .collect()
}

/// Returns where others are likely to reach a server that listens on this address.
pub(crate) fn likely_address(listening_on: SocketAddr) -> ServerAddress {
    let mut ip = listening_on.ip();
    if ip.is_unspecified()
        && let Some(&own) = network_addresses().first()
    {
        ip = own;
    }
    ServerAddress::from(SocketAddr::new(ip, listening_on.port()))
}
