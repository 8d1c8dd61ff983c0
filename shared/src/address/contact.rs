//! A contact is either of the two ways to reach a server.

use std::fmt;
use std::net::SocketAddr;

use super::internet::InternetAddress;
use super::server::ServerAddress;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Contact {
    /// The server listens on a port that the guest can reach.
    Port(ServerAddress),
    /// The server is found by its key, through a relay.
    Internet(InternetAddress),
}

impl Contact {
    /// Returns whether it is itself what lets a guest in, so that its host can withdraw it.
    pub fn has_pass(&self) -> bool {
        match self {
            Self::Port(address) => address.pass().is_some(),
            Self::Internet(_) => true,
        }
    }

    /// Does as [`ServerAddress::fellow_node`] does. No node of a hall is found through a relay.
    pub fn fellow_node(&self, address: &str) -> Option<Self> {
        match self {
            Self::Port(own) => own.fellow_node(address).map(Self::Port),
            Self::Internet(_) => None,
        }
    }
}

impl From<ServerAddress> for Contact {
    fn from(address: ServerAddress) -> Self {
        Self::Port(address)
    }
}

impl From<SocketAddr> for Contact {
    fn from(socket: SocketAddr) -> Self {
        Self::Port(socket.into())
    }
}

/// No pass is shown, so that a contact can go into a log or an error.
impl fmt::Display for Contact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port(address) => address.fmt(f),
            Self::Internet(address) => address.fmt(f),
        }
    }
}
