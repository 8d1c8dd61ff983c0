//! A stream is what a host and a guest read and write, whichever way its packets go.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use iroh::endpoint::{Connection, RecvStream, SendStream, WeakConnectionHandle};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::timeout;
use tokio_util::sync::{CancellationToken, DropGuard};

/// What was last written has this long to be acknowledged, once its stream has been dropped.
const LINGER_TIMEOUT: Duration = Duration::from_secs(2);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Direct,
    Relayed,
}

/// This tells which way a stream goes, which can change at any time.
#[derive(Clone)]
pub struct RouteGauge(WeakConnectionHandle);

impl RouteGauge {
    /// Returns `None` between two routes, and once the stream has ended.
    pub fn read(&self) -> Option<Route> {
        let connection = self.0.upgrade()?;
        let paths = connection.paths();
        let selected = paths.iter().find(|path| path.is_selected())?;
        Some(if selected.is_relay() {
            Route::Relayed
        } else {
            Route::Direct
        })
    }
}

pub struct Stream {
    send: SendStream,
    receive: RecvStream,
    gauge: RouteGauge,
    when_dropped: DropGuard,
}

impl Stream {
    /// Also returns a task, which closes the connection once the stream has been dropped.
    ///
    /// No system goes on sending for us as it does for a socket, so that task first waits for the
    /// last bytes to arrive.
    pub(crate) fn new(
        connection: Connection,
        send: SendStream,
        receive: RecvStream,
    ) -> (Self, impl Future<Output = ()>) {
        let dropped = CancellationToken::new();
        let all_arrived = send.stopped();
        let stream = Self {
            send,
            receive,
            gauge: RouteGauge(connection.weak_handle()),
            when_dropped: dropped.clone().drop_guard(),
        };
        let closing = async move {
            dropped.cancelled().await;
            // However this ends, there is no more to be done for the other end.
            let _ = timeout(LINGER_TIMEOUT, all_arrived).await;
            connection.close(0_u8.into(), b"");
        };
        (stream, closing)
    }

    /// Returns a future that ends once the stream has been dropped, whoever has it by then.
    pub fn dropped(&self) -> impl Future<Output = ()> + use<> {
        self.when_dropped.token().clone().cancelled_owned()
    }

    pub fn gauge(&self) -> RouteGauge {
        self.gauge.clone()
    }
}

impl AsyncRead for Stream {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        AsyncRead::poll_read(Pin::new(&mut self.receive), context, buffer)
    }
}

impl AsyncWrite for Stream {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        AsyncWrite::poll_write(Pin::new(&mut self.send), context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.send).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.send).poll_shutdown(context)
    }
}
