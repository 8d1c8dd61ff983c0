//! From an accepted socket to a request: the limits on connections, TLS, and who is really asking.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::http::{Request, StatusCode};
use axum::response::IntoResponse;
use hordehall_shared::protocol::{Reason, Refusal};
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;

use crate::gate::{Address, Share};
use crate::hall::{Hall, lock};
use crate::metrics::METRICS;

/// How long someone who is to be turned away may take to ask.
const PORCH_PATIENCE: Duration = Duration::from_secs(2);
/// The first byte of every TLS connection.
const TLS_HANDSHAKE: u8 = 0x16;

/// A connection counts against the limits for as long as this is kept.
pub(super) struct Pass {
    pub address: Address,
    _place: OwnedSemaphorePermit,
    _share: Share,
}

/// A proxy's connection has no share until its request says whose it is.
type Admission = Result<(OwnedSemaphorePermit, Option<Share>), Refusal>;

pub(crate) async fn serve(hall: Arc<Hall>, mut listener: TcpListener) {
    let routes = super::routes(hall.clone());
    loop {
        // axum's accept waits out errors such as having too many open files.
        let (stream, peer) = axum::serve::Listener::accept(&mut listener).await;
        // Nagle's algorithm would hold small snapshots back. Failing to turn it off only costs lag.
        let _ = stream.set_nodelay(true);
        let peer = peer.ip().to_canonical();
        let share = (!hall.policy.trusted_proxies.contains(&peer))
            .then(|| hall.gate.share(peer.into()))
            .transpose();
        let admission = share.and_then(|share| Ok((hall.gate.place()?, share)));
        let (porch, patience) = match &admission {
            Ok(_) => (None, hall.policy.limits.hello_seconds.seconds()),
            Err(refusal) => match hall.gate.place_on_porch() {
                Some(place) => (Some(place), PORCH_PATIENCE),
                None => {
                    turn_away_at_once(stream, refusal);
                    continue;
                }
            },
        };
        let guest = Guest {
            hall: hall.clone(),
            routes: routes.clone(),
            peer,
            admission,
        };
        // An upgraded socket lives on without this task.
        tokio::spawn(async move { drop((timeout(patience, guest.greet(stream)).await, porch)) });
    }
}

/// Without waiting for their request, which in a flood would use up the open files.
fn turn_away_at_once(stream: TcpStream, refusal: &Refusal) {
    use std::io::{Read, Write};
    METRICS.refused(refusal);
    let Refusal { text, .. } = refusal;
    let answer = format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{text}",
        text.len()
    );
    if let Ok(mut stream) = stream.into_std() {
        // Closing on unread bytes would reset the connection, and lose the answer.
        let _ = (stream.read(&mut [0; 2048]), stream.write(answer.as_bytes()));
    }
}

struct Guest {
    hall: Arc<Hall>,
    routes: Router,
    peer: IpAddr,
    admission: Admission,
}

impl Guest {
    async fn greet(mut self, stream: TcpStream) -> anyhow::Result<()> {
        if let Some(tls) = &self.hall.policy.tls {
            let mut first = [0];
            stream.peek(&mut first).await?;
            if first == [TLS_HANDSHAKE] {
                let stream = Box::pin(tls.acceptor().accept(stream)).await?;
                return Box::pin(self.answer(stream)).await;
            }
            // The host's own windows and health checks need none.
            if !Address::from(self.peer).is_this_computer() {
                self.admission =
                    Err(Reason::WRONG_PROTOCOL
                        .because("This server needs wss:// before its address."));
            }
        }
        Box::pin(self.answer(stream)).await
    }

    /// One request, so that a proxy cannot carry two people's on one connection.
    async fn answer(
        self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> anyhow::Result<()> {
        let Self {
            hall,
            routes,
            peer,
            admission,
        } = self;
        let admission = Mutex::new(Some(admission));
        // Kept here too, so that an ordinary request counts until its answer has left.
        let held = Mutex::new(None);
        let service = service_fn(|mut request: Request<hyper::body::Incoming>| {
            let forwarded = request
                .headers()
                .get_all("x-forwarded-for")
                .iter()
                .map(|value| value.to_str().unwrap_or("?"));
            let address = Address::behind(
                peer,
                &forwarded.collect::<Vec<_>>().join(","),
                &hall.policy.trusted_proxies,
            );
            let admission = lock(&admission)
                .take()
                .unwrap_or_else(|| Err(Reason::BAD_MESSAGE.because("Ask once.")));
            let answer = admission.and_then(|(place, share)| {
                let share = share.map_or_else(|| hall.gate.share(address), Ok)?;
                let pass = Arc::new(Pass {
                    address,
                    _place: place,
                    _share: share,
                });
                request
                    .extensions_mut()
                    .insert(lock(&held).insert(pass).clone());
                Ok(TowerToHyperService::new(routes.clone()).call(request))
            });
            async move {
                match answer {
                    Ok(answer) => answer.await,
                    Err(refusal) => {
                        METRICS.refused(&refusal);
                        let is_for_good = refusal.reason == Reason::WRONG_PROTOCOL;
                        let status = if is_for_good {
                            StatusCode::UPGRADE_REQUIRED
                        } else {
                            StatusCode::SERVICE_UNAVAILABLE
                        };
                        Ok::<_, Infallible>((status, refusal.text).into_response())
                    }
                }
                .map(|mut response| {
                    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
                        response
                            .headers_mut()
                            .insert("connection", axum::http::HeaderValue::from_static("close"));
                    }
                    response
                })
            }
        });
        let mut http = hyper::server::conn::http1::Builder::new();
        Ok(http
            .max_buf_size(16 << 10)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades()
            .await?)
    }
}
