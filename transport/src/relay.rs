//! A relay passes packets between hosts and guests, and tells each its own public address, with
//! which they try for a direct route.
//!
//! It can read nothing that it carries, so it speaks plain HTTP and needs no name or certificate.

use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use iroh::EndpointId;
use iroh_relay::defaults::DEFAULT_RELAY_QUIC_PORT;
use iroh_relay::server::{
    Access, AccessControl, ClientRateLimit, ClientRequest, ConnectionId, QuicConfig, RelayConfig,
    Server, ServerConfig,
};
use rustls::pki_types::PrivatePkcs8KeyDer;

use crate::tls;

/// Each host counts as one, and so does each guest.
const MAX_CLIENTS: usize = 1000;
/// A host sends about a quarter of this to sixteen guests whose screens are full.
const MAX_BYTES_PER_SECOND: NonZeroU32 = NonZeroU32::new(4_000_000).expect("it is not zero");

#[derive(Debug, thiserror::Error)]
#[error("The relay cannot listen on {0} and on UDP port {DEFAULT_RELAY_QUIC_PORT} ({1}).")]
pub struct RelayError(SocketAddr, String);

/// This is a running relay, which stops when it is dropped.
pub struct Relay {
    address: SocketAddr,
    _server: Server,
}

impl Relay {
    pub async fn start(address: SocketAddr) -> Result<Self, RelayError> {
        let mut relay = RelayConfig::new(address);
        relay.access = Arc::new(Headcount::default());
        relay.limits.client_rx = Some(ClientRateLimit::new(MAX_BYTES_PER_SECOND));
        relay.key_cache_capacity = Some(MAX_CLIENTS);

        let mut mirror = QuicConfig::new((address.ip(), DEFAULT_RELAY_QUIC_PORT));
        let certificate = self_signed().map_err(|error| RelayError(address, error.to_string()))?;
        mirror.server_config = Some(certificate);

        let mut config = ServerConfig::default();
        config.relay = Some(relay);
        config.quic = Some(mirror);
        match Server::spawn(config).await {
            Ok(server) => Ok(Self {
                address: server.http_addr().unwrap_or(address),
                _server: server,
            }),
            Err(error) => Err(RelayError(address, first_cause(&error).to_string())),
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

fn self_signed() -> Result<rustls::ServerConfig, Box<dyn std::error::Error>> {
    let made = rcgen::generate_simple_self_signed(["hordehall.invalid".into()])?;
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    Ok(tls::showing(vec![made.cert.into()], key.into())?)
}

fn first_cause<'a>(error: &'a (dyn std::error::Error + 'static)) -> &'a dyn std::error::Error {
    error.source().map_or(error, first_cause)
}

#[derive(Debug, Default)]
struct Headcount(AtomicUsize);

impl AccessControl for Headcount {
    async fn on_connect(&self, _: &ClientRequest) -> Access {
        let one_more = |count: usize| (count < MAX_CLIENTS).then_some(count + 1);
        match self
            .0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more)
        {
            Ok(_) => Access::Allow,
            Err(_) => Access::Deny {
                reason: Some("This relay is full.".into()),
            },
        }
    }

    fn on_disconnect(&self, _: EndpointId, _: ConnectionId) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
