//! This is a guest's end: it finds the host that an invite names, and shows it the pass.
//!
//! Each knock has an endpoint of its own, with a new key. So a relay cannot follow a guest from one
//! evening to the next, and a guest whose network has changed starts afresh.

use std::sync::LazyLock;
use std::time::Duration;

use hordehall_shared::address::InternetAddress;
use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream, TransportErrorCode};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayUrl, TransportAddr};
use tokio::io::AsyncReadExt;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use crate::endpoint::{self, ALPN, WRONG_PASS};
use crate::stream::Stream;

/// This leaves time to find a relay on a network that lets no UDP out, which takes three seconds.
const KNOCK_TIMEOUT: Duration = Duration::from_secs(7);
/// A program that ends waits no longer than this to tell its hosts.
const HANG_UP_TIMEOUT: Duration = Duration::from_secs(1);

/// Each of these owns one endpoint, and closes it.
static CALLS: LazyLock<TaskTracker> = LazyLock::new(TaskTracker::new);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum KnockError {
    #[error("That invite is mistyped; copy all of it again.")]
    Mistyped,
    #[error("This computer cannot open a connection ({0}).")]
    NoSocket(String),
    #[error("The relay {0} cannot be reached: it is down, or this computer is offline.")]
    RelayDown(String),
    #[error(
        "None of the public relays can be reached: they are down, or this computer is offline."
    )]
    PublicRelaysDown,
    #[error("The host is away: the relay answers, but their game is not there just now.")]
    HostAway,
    #[error("The host has withdrawn this invite; ask them for the new one.")]
    Withdrawn,
}

pub async fn knock(address: &InternetAddress) -> Result<Stream, KnockError> {
    let (answer, answered) = oneshot::channel();
    // A task of its own closes the endpoint in good order, even if the caller gives up.
    CALLS.spawn(call(address.clone(), answer));
    answered.await.unwrap_or(Err(KnockError::HostAway))
}

/// Waits a moment for the streams that have been dropped to close. A program calls this before it
/// ends, or its hosts would take it for cut off.
pub async fn finish_hanging_up() {
    CALLS.close();
    let _ = timeout(HANG_UP_TIMEOUT, CALLS.wait()).await;
}

async fn call(address: InternetAddress, answer: oneshot::Sender<Result<Stream, KnockError>>) {
    let (endpoint, host) = match prepare(&address).await {
        Ok(prepared) => prepared,
        Err(error) => return drop(answer.send(Err(error))),
    };

    let entering = timeout(KNOCK_TIMEOUT, enter(&endpoint, host, &address));
    match entering.await {
        Ok(Ok((connection, send, receive))) => {
            let (stream, closing) = Stream::new(connection, send, receive);
            drop(answer.send(Ok(stream)));
            closing.await;
        }
        Ok(Err(error)) if means_withdrawn(&*error) => drop(answer.send(Err(KnockError::Withdrawn))),
        Ok(Err(_)) | Err(_) => drop(answer.send(Err(who_is_missing(&endpoint, &address)))),
    }
    endpoint.close().await;
}

async fn prepare(address: &InternetAddress) -> Result<(Endpoint, EndpointAddr), KnockError> {
    let own_relay = address.relay.as_ref();
    let relays = endpoint::relays(own_relay).map_err(|_| KnockError::Mistyped)?;
    let id = EndpointId::from_bytes(&address.host.0).map_err(|_| KnockError::Mistyped)?;
    let urls: Vec<RelayUrl> = relays.urls();
    let host = EndpointAddr::from_parts(id, urls.into_iter().map(TransportAddr::Relay));

    let binding = endpoint::builder(own_relay, relays)
        .transport_config(endpoint::strict_limits().build())
        .bind();
    match binding.await {
        Ok(endpoint) => Ok((endpoint, host)),
        Err(error) => Err(KnockError::NoSocket(error.to_string())),
    }
}

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Returns once the host has answered the pass with a byte.
async fn enter(
    endpoint: &Endpoint,
    host: EndpointAddr,
    address: &InternetAddress,
) -> Result<(Connection, SendStream, RecvStream), Failure> {
    let connection = endpoint.connect(host, ALPN).await?;
    let (mut send, mut receive) = connection.open_bi().await?;
    send.write_all(&address.pass.0).await?;
    if receive.read_u8().await.is_err() {
        return Err(connection.closed().await.into());
    }
    Ok((connection, send, receive))
}

fn means_withdrawn(error: &(dyn std::error::Error + 'static)) -> bool {
    match error.downcast_ref() {
        Some(ConnectionError::ConnectionClosed(close)) => {
            close.error_code == TransportErrorCode::CONNECTION_REFUSED
        }
        Some(ConnectionError::ApplicationClosed(close)) => close.error_code == WRONG_PASS.into(),
        _ => error.source().is_some_and(means_withdrawn),
    }
}

fn who_is_missing(endpoint: &Endpoint, address: &InternetAddress) -> KnockError {
    match &address.relay {
        _ if endpoint::is_at_relay(endpoint) => KnockError::HostAway,
        Some(relay) => KnockError::RelayDown(relay.to_string()),
        None => KnockError::PublicRelaysDown,
    }
}
