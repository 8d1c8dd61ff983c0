//! A connection is one socket to a server, on which we have proved our name.
//!
//! It never mends itself. When it ends it says why, and the driver decides what to do.

mod dial;
mod socket;

use std::time::Duration;

use hordehall_shared::address::ServerAddress;
use hordehall_shared::protocol::{Label, ServerMessage};
use tokio::time::timeout;

use crate::identity::Identity;
pub use dial::ConnectError;
pub(crate) use socket::{Connection, Disconnect, Reader, Writer};

/// Dialling and proving our name may take this long together.
const OPEN_TIMEOUT: Duration = Duration::from_secs(10);

/// This is what a server tells a client that it has let in.
pub(crate) struct Welcome {
    pub name: String,
    pub games: Vec<Label>,
}

/// Connects to a server, and proves our name to it.
pub(crate) async fn open(
    address: &ServerAddress,
    identity: &Identity,
) -> Result<(Connection, Welcome), ConnectError> {
    match timeout(OPEN_TIMEOUT, dial_and_greet(address, identity)).await {
        Ok(outcome) => outcome,
        Err(_) => Err(ConnectError::unreachable(address, "timed out")),
    }
}

async fn dial_and_greet(
    address: &ServerAddress,
    identity: &Identity,
) -> Result<(Connection, Welcome), ConnectError> {
    let mut connection = dial::dial(address).await?;
    match greet(&mut connection, identity).await {
        Ok(welcome) => Ok((connection, welcome)),
        Err(Disconnect::Cut) => Err(ConnectError::unreachable(address, "it hung up")),
        Err(Disconnect::Farewell(refusal)) => Err(ConnectError::Refused(refusal)),
        Err(Disconnect::Unreadable(_) | Disconnect::GoTo { .. }) => {
            Err(ConnectError::Stranger(address.clone()))
        }
    }
}

/// Signs the server's challenge, and waits to be welcomed.
async fn greet(connection: &mut Connection, identity: &Identity) -> Result<Welcome, Disconnect> {
    loop {
        match connection.reader.next().await? {
            ServerMessage::Challenge { nonce, .. } => {
                connection.writer.send(&identity.hello(&nonce)).await?;
            }
            ServerMessage::Welcome { name, games } => return Ok(Welcome { name, games }),
            _ => {}
        }
    }
}
