//! The ports that players connect to.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::serve::ListenerExt;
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
            Self::ThisComputer(port) => ((Ipv4Addr::LOCALHOST, port).into(), Some(Ipv6Addr::LOCALHOST)),
            Self::Network(port) => ((Ipv4Addr::UNSPECIFIED, port).into(), Some(Ipv6Addr::UNSPECIFIED)),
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
    let reachable =
        interfaces.iter().filter(|face| face.is_oper_up() && !face.is_loopback() && !face.is_link_local());
    reachable.map(if_addrs::Interface::ip).filter(IpAddr::is_ipv4).collect()
}

#[derive(Default)]
pub(crate) struct Doors(Mutex<Vec<Door>>);

struct Door {
    address: SocketAddr,
    task: JoinHandle<()>,
}

impl Doors {
    pub(crate) async fn addresses(&self) -> Vec<SocketAddr> {
        self.0.lock().await.iter().map(|door| door.address).collect()
    }

    /// Starts listening, in place of whatever we had on the same port. Connections stay up.
    pub(crate) async fn open(
        &self,
        hall: &Arc<Hall>,
        listen: Listen,
    ) -> Result<Vec<SocketAddr>, ListenError> {
        let mut doors = self.0.lock().await;
        let (address, twin) = listen.addresses();
        let mut closed = Vec::new();
        for door in doors.extract_if(.., |door| door.address.port() == address.port()).collect::<Vec<_>>() {
            door.task.abort();
            // The port is free only once the task is gone; that it was cancelled is no news.
            let _ = door.task.await;
            closed.push(door.address);
        }
        let first = match Door::open(hall, address) {
            Ok(door) => door,
            Err(error) => {
                doors.extend(closed.into_iter().filter_map(|address| Door::open(hall, address).ok()));
                return Err(match error.kind() {
                    ErrorKind::AddrInUse => ListenError::Busy(address.port()),
                    _ => ListenError::Other(address, error),
                });
            }
        };
        let second = twin.and_then(|ip| Door::open(hall, (ip, first.address.port()).into()).ok());
        let before = doors.len();
        doors.extend([first].into_iter().chain(second));
        Ok(doors[before..].iter().map(|door| door.address).collect())
    }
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

        // Nagle's algorithm would hold small snapshots back. Failing to turn it off only costs lag.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let serving = axum::serve(listener, crate::http::routes(hall.clone())).into_future();
        let stopping = hall.stopping.clone();
        let task = tokio::spawn(async move { drop(stopping.run_until_cancelled(serving).await) });
        Ok(Self { address, task })
    }
}
