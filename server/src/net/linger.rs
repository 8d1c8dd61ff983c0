//! This module closes a socket so that its last message arrives.
//!
//! A socket that is closed with bytes unread is reset, and the other end then loses what it has not
//! read yet. So whoever uses a socket only borrows it. When they are done it comes back, and is
//! read to its end.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;

/// A client that has heard nothing for this long has given the connection up by itself.
const LINGER_TIMEOUT: Duration = Duration::from_secs(5);

/// The token keeps a server that is stopping from ending before the socket has.
type Returned = (TcpStream, TaskTrackerToken);

pub(super) struct LentSocket {
    /// This is `None` only while it is being dropped.
    lent: Option<(TcpStream, oneshot::Sender<Returned>)>,
    tasks: TaskTracker,
}

pub(super) struct Lender(oneshot::Receiver<Returned>);

pub(super) fn lend(stream: TcpStream, tasks: TaskTracker) -> (LentSocket, Lender) {
    let (give_back, returned) = oneshot::channel();
    let lent = Some((stream, give_back));
    (LentSocket { lent, tasks }, Lender(returned))
}

impl Lender {
    /// Waits for the socket to come back, and then for the other end to close it.
    pub(super) async fn close(self) {
        let Ok((mut stream, _token)) = self.0.await else {
            return;
        };
        let read_to_end = async {
            stream.shutdown().await?;
            tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
        };
        // However this ends, there is no more to be done for the client.
        let _ = timeout(LINGER_TIMEOUT, Box::pin(read_to_end)).await;
    }
}

impl LentSocket {
    /// Returns the first byte and leaves it to be read, or returns `None` if there will be none.
    pub(super) async fn first_byte(&mut self) -> io::Result<Option<u8>> {
        let mut byte = [0];
        let count = self.stream().peek(&mut byte).await?;
        Ok((count > 0).then_some(byte[0]))
    }

    fn stream(&mut self) -> Pin<&mut TcpStream> {
        let (stream, _) = self.lent.as_mut().expect("it has not been dropped");
        Pin::new(stream)
    }
}

impl Drop for LentSocket {
    fn drop(&mut self) {
        if let Some((stream, give_back)) = self.lent.take() {
            // The lender is gone only if the whole server is.
            let _ = give_back.send((stream, self.tasks.token()));
        }
    }
}

impl AsyncRead for LentSocket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.stream().poll_read(context, buffer)
    }
}

impl AsyncWrite for LentSocket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.stream().poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.stream().poll_shutdown(context)
    }
}
