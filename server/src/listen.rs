//! The ports that players connect to.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use hordehall_shared::address::ServerAddress;
use serde::{Deserialize, Serialize};
use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;
use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use crate::hall::Hall;

/// Who can reach the server. Port 0 picks a free one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Listen {
    ThisComputer(u16),
    Network(u16),
    Exactly(SocketAddr),
}

impl Listen {
    /// The address that must work, and its IPv6 twin, which need not: not every host has IPv6.
    fn addresses(self) -> (SocketAddr, Option<Ipv6Addr>) {
        match self {
            Self::ThisComputer(port) => (
                (Ipv4Addr::LOCALHOST, port).into(),
                Some(Ipv6Addr::LOCALHOST),
            ),
            Self::Network(port) => (
                (Ipv4Addr::UNSPECIFIED, port).into(),
                Some(Ipv6Addr::UNSPECIFIED),
            ),
            Self::Exactly(address) => (address, None),
        }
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

/// This computer's IPv4 addresses on its networks: what friends type to join it.
pub fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let reachable = interfaces
        .iter()
        .filter(|face| face.is_oper_up() && !face.is_loopback() && !face.is_link_local());
    reachable
        .map(if_addrs::Interface::ip)
        .filter(IpAddr::is_ipv4)
        .collect()
}

/// Where others are likely to reach a server that listens on `address`.
pub(crate) fn reached_at(address: SocketAddr) -> ServerAddress {
    let own = network_addresses()
        .into_iter()
        .next()
        .filter(|_| address.ip().is_unspecified());
    SocketAddr::new(own.unwrap_or(address.ip()), address.port()).into()
}

/// Several parties can each want an address: the server itself, and windows that host through it.
#[derive(Default)]
pub(crate) struct Doors(Mutex<State>);

#[derive(Default)]
struct State {
    /// An address is here once for each party that wants it.
    wanted: Vec<SocketAddr>,
    open: Vec<Door>,
}

struct Door {
    address: SocketAddr,
    task: JoinHandle<()>,
}

impl Doors {
    /// Those that the server started with come first.
    pub(crate) async fn addresses(&self) -> Vec<SocketAddr> {
        self.0.lock().await.wanted.clone()
    }

    /// Listens here as well, and returns the addresses to [`Self::release`] if that is to end.
    pub(crate) async fn open(
        &self,
        hall: &Arc<Hall>,
        listen: Listen,
    ) -> Result<Vec<SocketAddr>, ListenError> {
        let mut state = self.0.lock().await;
        let (address, twin) = listen.addresses();
        let first = state
            .want(hall, address)
            .await
            .map_err(|error| match error.kind() {
                ErrorKind::AddrInUse => ListenError::Busy(address.port()),
                _ => ListenError::Other(address, error),
            })?;
        let mut addresses = vec![first];
        if let Some(ip) = twin {
            addresses.extend(state.want(hall, (ip, first.port()).into()).await);
        }
        Ok(addresses)
    }

    /// Connections that came in through these addresses stay up.
    pub(crate) async fn release(&self, hall: &Arc<Hall>, addresses: &[SocketAddr]) {
        let mut state = self.0.lock().await;
        for &address in addresses {
            state.unwant(hall, address).await;
        }
    }
}

impl State {
    async fn want(&mut self, hall: &Arc<Hall>, mut address: SocketAddr) -> io::Result<SocketAddr> {
        if address.port() == 0 {
            let door = Door::open(hall, address)?;
            address = door.address;
            self.open.push(door);
        }
        self.wanted.push(address);
        let outcome = self.settle(hall).await;
        if outcome.is_err() {
            self.unwant(hall, address).await;
        }
        outcome.map(|()| address)
    }

    async fn unwant(&mut self, hall: &Arc<Hall>, address: SocketAddr) {
        if let Some(index) = self.wanted.iter().position(|&wanted| wanted == address) {
            self.wanted.remove(index);
        }
        if let Err(error) = self.settle(hall).await {
            tracing::error!(%error, "a port could not be taken back");
        }
    }

    /// Opens and closes doors until they are what is wanted.
    async fn settle(&mut self, hall: &Arc<Hall>) -> io::Result<()> {
        let needed = needed(&self.wanted);
        for door in self
            .open
            .extract_if(.., |door| !needed.contains(&door.address))
            .collect::<Vec<_>>()
        {
            door.task.abort();
            // The port is free only once the task is gone; that it was cancelled is no news.
            let _ = door.task.await;
        }
        for address in needed {
            if !self.open.iter().any(|door| door.address == address) {
                self.open.push(Door::open(hall, address)?);
            }
        }
        Ok(())
    }
}

/// A port that is open on every address cannot also be opened on one of them, and need not be.
fn needed(wanted: &[SocketAddr]) -> Vec<SocketAddr> {
    let covers = |wide: &SocketAddr, narrow: &SocketAddr| {
        wide != narrow
            && wide.ip().is_unspecified()
            && (wide.port(), wide.is_ipv4()) == (narrow.port(), narrow.is_ipv4())
    };
    wanted
        .iter()
        .filter(|narrow| !wanted.iter().any(|wide| covers(wide, narrow)))
        .copied()
        .collect()
}

impl Door {
    fn open(hall: &Arc<Hall>, address: SocketAddr) -> io::Result<Self> {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(true)?;
        }
        // So that a restart can take its port back at once. On Windows this would share the port.
        #[cfg(unix)]
        socket.set_reuse_address(true)?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(1024)?;
        let listener = TcpListener::from_std(socket.into())?;
        let address = listener.local_addr()?;

        let stopping = hall.stopping.clone();
        let serving = crate::http::serve(hall.clone(), listener);
        let task = tokio::spawn(async move { _ = stopping.run_until_cancelled(serving).await });
        Ok(Self { address, task })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wanting_this_computer_never_closes_a_port_to_the_network() {
        let addresses = |typed: &str| {
            typed
                .split(' ')
                .map(|each| each.parse().unwrap())
                .collect::<Vec<SocketAddr>>()
        };
        let wanted = addresses("0.0.0.0:7420 127.0.0.1:7420 [::1]:7420 127.0.0.1:9");
        assert_eq!(
            needed(&wanted),
            addresses("0.0.0.0:7420 [::1]:7420 127.0.0.1:9")
        );
    }
}
