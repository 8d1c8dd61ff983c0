//! This module takes a socket as far as its HTTP request: it applies the limits on connections,
//! sets up TLS, and finds out who is really asking.

use std::convert::Infallible;
use std::io::{Read, Write};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderMap, HeaderValue, Request, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hordehall_shared::protocol::{Reason, Refusal};
use hyper::body::Incoming;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;

use super::limits::{AddressPermit, ConnectionLimits, ConnectionPermit};
use super::tls::Tls;
use crate::address::ClientAddress;
use crate::metrics::METRICS;
use crate::sync::lock;

/// Someone who is to be refused may take this long to ask.
const REFUSAL_TIMEOUT: Duration = Duration::from_secs(2);
/// Every TLS connection begins with this byte.
const TLS_HANDSHAKE: u8 = 0x16;
const MAX_REQUEST_BYTES: usize = 16 << 10;

pub(crate) struct Acceptor {
    pub routes: Router,
    pub limits: Arc<ConnectionLimits>,
    pub tls: Option<Tls>,
    /// Only these proxies may say whose request they are passing on.
    pub trusted_proxies: Vec<IpAddr>,
    pub request_timeout: Duration,
}

/// This is what a socket is granted before its request has been read.
struct Admission {
    in_all: OwnedSemaphorePermit,
    /// A proxy's socket counts against no address until its request says whose it is.
    by_address: Option<AddressPermit>,
}

impl Acceptor {
    pub(super) async fn serve(self: Arc<Self>, mut listener: TcpListener) {
        loop {
            // axum's accept waits out errors such as having too many open files.
            let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
            // Nagle's algorithm would hold small snapshots back. Failing to turn it off costs lag.
            let _ = stream.set_nodelay(true);
            self.clone()
                .spawn_connection(stream, peer.ip().to_canonical());
        }
    }

    fn spawn_connection(self: Arc<Self>, stream: TcpStream, peer: IpAddr) {
        let admission = self.admit(peer);
        let mut time_allowed = self.request_timeout;
        let mut refusal_permit = None;
        if let Err(refusal) = &admission {
            time_allowed = REFUSAL_TIMEOUT;
            refusal_permit = self.limits.admit_to_refuse();
            if refusal_permit.is_none() {
                refuse_at_once(stream, refusal);
                return;
            }
        }

        // An upgraded socket lives on without this task.
        tokio::spawn(async move {
            // A socket that fails or is too slow is just dropped.
            let _ = timeout(time_allowed, self.serve_socket(stream, peer, admission)).await;
            drop(refusal_permit);
        });
    }

    fn admit(&self, peer: IpAddr) -> Result<Admission, Refusal> {
        let by_address = if self.trusted_proxies.contains(&peer) {
            None
        } else {
            Some(self.limits.admit_address(peer.into())?)
        };
        let in_all = self.limits.admit()?;
        Ok(Admission { in_all, by_address })
    }

    /// The large futures are boxed, so that a socket that says nothing takes little memory.
    async fn serve_socket(
        &self,
        stream: TcpStream,
        peer: IpAddr,
        mut admission: Result<Admission, Refusal>,
    ) -> anyhow::Result<()> {
        if let Some(tls) = &self.tls {
            let mut first_byte = [0];
            stream.peek(&mut first_byte).await?;
            if first_byte == [TLS_HANDSHAKE] {
                let stream = Box::pin(tls.acceptor().accept(stream)).await?;
                return Box::pin(self.serve_http(stream, peer, admission)).await;
            }
            // The host's own windows and health checks need no TLS.
            if !ClientAddress::from(peer).is_this_computer() {
                let text = "This server needs wss:// before its address.";
                admission = Err(Reason::WRONG_PROTOCOL.because(text));
            }
        }
        Box::pin(self.serve_http(stream, peer, admission)).await
    }

    /// Answers one request only, so that a proxy cannot carry two people's on one connection.
    async fn serve_http(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        peer: IpAddr,
        admission: Result<Admission, Refusal>,
    ) -> anyhow::Result<()> {
        let admission = Mutex::new(Some(admission));
        // The permit is kept here too, so that an ordinary request counts until its answer has
        // left.
        let held_permit = Mutex::new(None);

        let service = service_fn(|request: Request<Incoming>| {
            let admission = lock(&admission).take();
            let permit = match admission {
                Some(Ok(admission)) => self.permit_request(admission, peer, request.headers()),
                Some(Err(refusal)) => Err(refusal),
                None => Err(Reason::BAD_MESSAGE.because("Ask once.")),
            };
            if let Ok(permit) = &permit {
                *lock(&held_permit) = Some(permit.clone());
            }
            respond(self.routes.clone(), request, permit)
        });

        hyper::server::conn::http1::Builder::new()
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
            .await?;
        Ok(())
    }

    fn permit_request(
        &self,
        admission: Admission,
        peer: IpAddr,
        headers: &HeaderMap,
    ) -> Result<Arc<ConnectionPermit>, Refusal> {
        let by_address = match admission.by_address {
            Some(permit) => permit,
            None => {
                let forwarded_for = forwarded_for(headers);
                let client =
                    ClientAddress::behind_proxies(peer, &forwarded_for, &self.trusted_proxies);
                self.limits.admit_address(client)?
            }
        };
        Ok(Arc::new(ConnectionPermit::new(
            admission.in_all,
            by_address,
        )))
    }
}

/// Joins all the `X-Forwarded-For` headers. One that is not text becomes an entry that is no
/// address.
fn forwarded_for(headers: &HeaderMap) -> String {
    let values = headers.get_all("x-forwarded-for").iter();
    let texts: Vec<&str> = values.map(|value| value.to_str().unwrap_or("?")).collect();
    texts.join(",")
}

/// The routes find the permit among the request's extensions.
async fn respond(
    routes: Router,
    mut request: Request<Incoming>,
    permit: Result<Arc<ConnectionPermit>, Refusal>,
) -> Result<Response, Infallible> {
    let mut response = match permit {
        Ok(permit) => {
            request.extensions_mut().insert(permit);
            let answer = TowerToHyperService::new(routes).call(request);
            answer.await?
        }
        Err(refusal) => refusal_response(refusal),
    };
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        let close = HeaderValue::from_static("close");
        response.headers_mut().insert(header::CONNECTION, close);
    }
    Ok(response)
}

fn refusal_response(refusal: Refusal) -> Response {
    METRICS.count_refusal(&refusal);
    let status = if refusal.reason == Reason::WRONG_PROTOCOL {
        StatusCode::UPGRADE_REQUIRED
    } else {
        StatusCode::SERVICE_UNAVAILABLE
    };
    (status, refusal.text).into_response()
}

/// Answers without waiting for the request, as in a flood waiting would use up the open files.
fn refuse_at_once(stream: TcpStream, refusal: &Refusal) {
    METRICS.count_refusal(refusal);
    let text = &refusal.text;
    let answer = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{text}",
        text.len()
    );
    if let Ok(mut stream) = stream.into_std() {
        // Closing on unread bytes would reset the connection, and lose the answer.
        let _ = stream.read(&mut [0; 2048]);
        let _ = stream.write(answer.as_bytes());
    }
}
