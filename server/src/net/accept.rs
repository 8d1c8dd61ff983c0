//! This module takes a socket as far as its HTTP request: it applies the limits on connections,
//! sets up TLS, and finds out who is really asking.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderMap, HeaderValue, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hordehall_shared::protocol::Refusal;
use hordehall_transport::Stream;
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;

use super::limits::{AddressPermit, ConnectionLimits};
use super::linger::{self, LentSocket};
use super::origin::{Origin, ProxySettings};
use super::tls::Tls;
use crate::address::ClientAddress;
use crate::metrics::METRICS;

/// Someone who is to be refused may take this long to ask.
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(2);
/// Every TLS connection begins with this byte.
const TLS_HANDSHAKE: u8 = 0x16;
/// This TLS record says "fatal: internal error", which is all that can be said before a handshake.
const TLS_ALERT: [u8; 7] = [0x15, 0x03, 0x03, 0x00, 0x02, 0x02, 0x50];
const MAX_REQUEST_BYTES: usize = 16 << 10;

pub(crate) struct Acceptor {
    pub routes: Router,
    pub limits: Arc<ConnectionLimits>,
    pub tls: Tls,
    pub proxies: ProxySettings,
    pub request_timeout: Duration,
    /// The server waits for these to get their last message out before it stops.
    pub tasks: TaskTracker,
}

/// A socket counts against the limits for as long as this is kept.
struct Admission {
    /// This is a place among those who are let in, or else among those who are being refused.
    _place: OwnedSemaphorePermit,
    /// A proxy's socket counts against no address until its request says whose it is.
    verdict: OnceLock<Result<AddressPermit, Refusal>>,
}

impl Acceptor {
    pub(super) async fn serve(self: Arc<Self>, mut listener: TcpListener) {
        loop {
            // axum's accept waits out errors such as having too many open files.
            let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
            // Nagle's algorithm would hold small snapshots back. Failing to turn it off costs lag.
            let _ = stream.set_nodelay(true);
            let peer = peer.ip().to_canonical();
            let address = (!self.proxies.may_be_proxy(peer)).then(|| peer.into());
            match self.admit(address) {
                Ok(admission) => {
                    tokio::spawn(self.clone().attend(stream, peer, admission));
                }
                Err(refusal) => refuse_at_once(stream, &refusal),
            }
        }
    }

    /// Does for a guest from the internet what [`Self::serve`] does for each socket.
    pub(super) async fn serve_guest(self: Arc<Self>, stream: Stream, origin: Origin) {
        let admission = match self.admit(Some(origin.address)) {
            Ok(admission) => admission,
            Err(refusal) => return METRICS.count_refusal(&refusal),
        };
        let dropped = stream.dropped();
        let serving = self.serve_http(stream, |_| origin.clone(), &admission);
        // A stream that fails or is too slow is just closed.
        let _ = timeout(self.time_allowed(&admission), Box::pin(serving)).await;
        dropped.await;
    }

    /// Fails if there is not even room to tell the client why it is refused. The address is `None`
    /// while it is not known.
    fn admit(&self, address: Option<ClientAddress>) -> Result<Admission, Refusal> {
        let (place, verdict) = match self.take_permits(address) {
            Ok((place, Some(by_address))) => (place, OnceLock::from(Ok(by_address))),
            Ok((place, None)) => (place, OnceLock::new()),
            Err(refusal) => match self.limits.admit_to_refuse() {
                Some(place) => (place, OnceLock::from(Err(refusal))),
                None => return Err(refusal),
            },
        };
        Ok(Admission {
            _place: place,
            verdict,
        })
    }

    fn take_permits(
        &self,
        address: Option<ClientAddress>,
    ) -> Result<(OwnedSemaphorePermit, Option<AddressPermit>), Refusal> {
        let by_address = address.map(|address| self.limits.admit_address(address));
        let by_address = by_address.transpose()?;
        Ok((self.limits.admit()?, by_address))
    }

    fn time_allowed(&self, admission: &Admission) -> Duration {
        match admission.verdict.get() {
            Some(Err(_)) => REFUSAL_TIMEOUT,
            _ => self.request_timeout,
        }
    }

    /// Lasts as long as the socket does, also once that has become a WebSocket with its own task.
    async fn attend(self: Arc<Self>, stream: TcpStream, peer: IpAddr, admission: Admission) {
        let (socket, lender) = linger::lend(stream, self.tasks.clone());
        let serving = self.serve_socket(socket, peer, &admission);
        // A socket that fails or is too slow is just closed.
        let _ = timeout(self.time_allowed(&admission), serving).await;
        lender.close().await;
    }

    /// The large futures are boxed, so that a socket that says nothing takes little memory.
    async fn serve_socket(
        &self,
        mut socket: LentSocket,
        peer: IpAddr,
        admission: &Admission,
    ) -> anyhow::Result<()> {
        if socket.first_byte().await? != Some(TLS_HANDSHAKE) {
            let origin_of = |headers: &_| self.proxies.origin_of(peer, None, headers);
            return Box::pin(self.serve_http(socket, origin_of, admission)).await;
        }
        let certificate = self.tls.certificate();
        Box::pin(async {
            let socket = certificate.acceptor.accept(socket).await?;
            let origin_of = |headers: &_| self.proxies.origin_of(peer, Some(&certificate), headers);
            self.serve_http(socket, origin_of, admission).await
        })
        .await
    }

    /// Every answer closes the connection, so that a proxy cannot carry two people's requests on one.
    async fn serve_http(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        origin_of: impl Fn(&HeaderMap) -> Origin,
        admission: &Admission,
    ) -> anyhow::Result<()> {
        let service = service_fn(|request: Request<Incoming>| {
            let origin = origin_of(request.headers());
            let admit = || self.limits.admit_address(origin.address);
            let admitted = match admission.verdict.get_or_init(admit) {
                Ok(_) => Ok(origin),
                Err(refusal) => Err(refusal.clone()),
            };
            respond(self.routes.clone(), request, admitted)
        });

        hyper::server::conn::http1::Builder::new()
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
            .await?;
        Ok(())
    }
}

/// The routes find the origin among the request's extensions.
async fn respond(
    routes: Router,
    mut request: Request<Incoming>,
    admitted: Result<Origin, Refusal>,
) -> Result<Response, Infallible> {
    let mut response = match admitted {
        Ok(origin) => {
            request.extensions_mut().insert(origin);
            let answer = TowerToHyperService::new(routes).call(request);
            answer.await?
        }
        Err(refusal) => {
            METRICS.count_refusal(&refusal);
            (StatusCode::SERVICE_UNAVAILABLE, refusal.text).into_response()
        }
    };
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let close = HeaderValue::from_static("close");
        response.headers_mut().insert(header::CONNECTION, close);
    }
    Ok(response)
}

/// Answers without waiting for the request, as in a flood waiting would use up the open files.
fn refuse_at_once(stream: TcpStream, refusal: &Refusal) {
    METRICS.count_refusal(refusal);
    let Ok(mut stream) = stream.into_std() else {
        return;
    };
    // Closing on unread bytes would reset the connection, and lose the answer.
    let mut request = [0; 2048];
    let is_tls = match stream.read(&mut request) {
        Ok(1..) => request[0] == TLS_HANDSHAKE,
        // Nothing has come yet, but only this computer's clients do without TLS.
        _ => !stream.peer_addr().is_ok_and(|peer| peer.ip().is_loopback()),
    };

    let text = &refusal.text;
    let http = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{text}",
        text.len()
    );
    let answer = if is_tls { &TLS_ALERT } else { http.as_bytes() };
    let _ = stream.write(answer);
}
