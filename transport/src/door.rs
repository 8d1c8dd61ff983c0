//! This is a host's end: it waits at a relay under one key, and lets in whoever has the pass.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::address::{AddressError, HostKey, InternetAddress, Pass, RelayAddress};
use iroh::endpoint::Incoming;
use iroh::{Endpoint, SecretKey};
use sha2::{Digest, Sha256};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::endpoint::{self, ALPN, WRONG_PASS};
use crate::stream::Stream;

/// So many may be on their way in at once. Any more get no answer, and try again by themselves.
const MAX_KNOCKING: usize = 64;
const PASS_TIMEOUT: Duration = Duration::from_secs(5);
/// A guest can make us hold no more than this of what we have not read.
const RECEIVE_WINDOW_BYTES: u32 = 64 << 10;
/// For this long at least, whoever has a withdrawn invite is told so.
const WITHDRAWN_NOTICE: Duration = Duration::from_secs(24 * 60 * 60);
/// The guests have this long to get their last message, and again to hear that the door has closed.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
pub enum DoorError {
    #[error(transparent)]
    Relay(#[from] AddressError),
    #[error("The server cannot be opened to the internet ({0}).")]
    Socket(String),
}

/// Clones are the same door.
#[derive(Clone)]
pub struct Door {
    endpoint: Endpoint,
    address: InternetAddress,
    withdrawn: CancellationToken,
    /// Each of these lasts as long as one guest's connection.
    guests: TaskTracker,
}

impl Door {
    /// Returns at once, and looks for the relay in the background for as long as it takes.
    pub async fn open(secret: &[u8; 32], relay: Option<RelayAddress>) -> Result<Self, DoorError> {
        let relays = endpoint::relays(relay.as_ref())?;
        let limits = endpoint::strict_limits()
            .max_concurrent_bidi_streams(1_u8.into())
            .receive_window(RECEIVE_WINDOW_BYTES.into());
        let binding = endpoint::builder(relay.as_ref(), relays)
            .secret_key(SecretKey::from_bytes(secret))
            .alpns(vec![ALPN.into()])
            .transport_config(limits.build())
            .bind();
        let endpoint = binding
            .await
            .map_err(|error| DoorError::Socket(error.to_string()))?;

        let address = InternetAddress {
            host: HostKey(*endpoint.id().as_bytes()),
            pass: Pass::of_secret(secret),
            relay,
        };
        Ok(Self {
            endpoint,
            address,
            withdrawn: CancellationToken::new(),
            guests: TaskTracker::new(),
        })
    }

    pub fn address(&self) -> &InternetAddress {
        &self.address
    }

    /// Nobody new can find the door while this is false.
    pub fn is_at_relay(&self) -> bool {
        endpoint::is_at_relay(&self.endpoint)
    }

    /// Hands each guest's stream to `welcome`, until the door is closed.
    pub async fn serve(self, welcome: impl Fn(Stream) + Clone + Send + 'static) {
        let places = Arc::new(Semaphore::new(MAX_KNOCKING));
        while let Some(incoming) = self.endpoint.accept().await {
            // This comes before any handshake, so an old invite can cost us next to nothing.
            if self.withdrawn.is_cancelled() {
                incoming.refuse();
                continue;
            }
            let Ok(place) = places.clone().try_acquire_owned() else {
                incoming.ignore();
                continue;
            };
            let visit = attend(incoming, self.address.pass, place, welcome.clone());
            self.guests.spawn(visit);
        }
    }

    /// Turns away whoever comes from now on. Those who are in may stay.
    pub fn withdraw(&self) {
        self.withdrawn.cancel();
    }

    /// Waits until the door is withdrawn, has said so for a while, and has no guest left.
    pub async fn until_unneeded(&self) {
        self.withdrawn.cancelled().await;
        tokio::time::sleep(WITHDRAWN_NOTICE).await;
        self.until_guests_have_left().await;
    }

    async fn until_guests_have_left(&self) {
        self.guests.close();
        self.guests.wait().await;
    }

    pub async fn close(&self) {
        let _ = timeout(CLOSE_TIMEOUT, self.until_guests_have_left()).await;
        let _ = timeout(CLOSE_TIMEOUT, self.endpoint.close()).await;
    }
}

async fn attend(
    incoming: Incoming,
    pass: Pass,
    place: OwnedSemaphorePermit,
    welcome: impl Fn(Stream),
) {
    let admitted = timeout(PASS_TIMEOUT, admit(incoming, pass)).await;
    drop(place);
    if let Ok(Some((stream, closing))) = admitted {
        welcome(stream);
        closing.await;
    }
}

async fn admit(incoming: Incoming, pass: Pass) -> Option<(Stream, impl Future<Output = ()>)> {
    let connection = incoming.await.ok()?;
    let (mut send, mut receive) = connection.accept_bi().await.ok()?;
    let mut shown = [0; Pass::BYTES];
    receive.read_exact(&mut shown).await.ok()?;

    // Hashes are compared, so that the time taken says nothing about the pass.
    if Sha256::digest(shown) != Sha256::digest(pass.0) {
        connection.close(WRONG_PASS.into(), b"");
        return None;
    }
    send.write_all(&[0]).await.ok()?;
    Some(Stream::new(connection, send, receive))
}
