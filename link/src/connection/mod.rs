//! A connection is one socket to a server that has proved itself, on which we have proved our name.
//!
//! It never mends itself. When it ends it says why, and the driver decides what to do.

mod dial;
mod error;
mod login;
mod socket;
mod tls;

use std::time::Duration;

use hordehall_shared::address::Contact;
use hordehall_shared::protocol::{Label, ServerMessage};
use tokio::time::timeout;

use crate::identity::Identity;
pub use dial::{Socket, dial};
pub use error::ConnectError;
pub use login::Login;
pub(crate) use socket::{Connection, Disconnect, Reader, Writer};

/// Dialling and proving our name may take this long together.
const OPEN_TIMEOUT: Duration = Duration::from_secs(10);

/// This is what a client knows of a server that has let it in.
pub(crate) struct Welcome {
    pub name: String,
    pub games: Vec<Label>,
    /// This has what the server proved itself by.
    pub address: Contact,
}

/// Connects to a server, and proves our name to it.
pub(crate) async fn open(
    address: &Contact,
    identity: &Identity,
) -> Result<(Connection, Welcome), ConnectError> {
    // The future is boxed, as it is large and lasts only a moment.
    match timeout(OPEN_TIMEOUT, Box::pin(dial_and_log_in(address, identity))).await {
        Ok(outcome) => outcome,
        Err(_) => Err(ConnectError::unreachable(address, "timed out")),
    }
}

async fn dial_and_log_in(
    given: &Contact,
    identity: &Identity,
) -> Result<(Connection, Welcome), ConnectError> {
    let (socket, address) = dial(given, identity, &[]).await?;
    let mut connection = Connection::new(socket);
    let mut login = Login::new(identity, &address);
    let explain = |disconnect| explain(disconnect, given);

    loop {
        let message = connection.reader.next().await.map_err(explain)?;
        if let ServerMessage::Welcome { name, games } = message {
            let welcome = Welcome {
                name,
                games,
                address,
            };
            return Ok((connection, welcome));
        }
        if let Some(answer) = login.answer(&message)? {
            connection.writer.send(&answer).await.map_err(explain)?;
        }
    }
}

fn explain(disconnect: Disconnect, address: &Contact) -> ConnectError {
    match disconnect {
        Disconnect::Cut => ConnectError::unreachable(address, "it hung up"),
        Disconnect::Farewell(refusal) => ConnectError::Refused(refusal),
        Disconnect::Unreadable(_) | Disconnect::GoTo { .. } => {
            ConnectError::Stranger(address.clone())
        }
    }
}
