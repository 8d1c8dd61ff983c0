//! The writer moves a client's messages from its outbox to its socket.

use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use futures_util::stream::SplitSink;
use hordehall_shared::protocol::{MAX_FRAME_BYTES, frames};

use crate::members::OutboxReceiver;
use crate::metrics::METRICS;

/// Writes until the outbox is closed and empty. If the socket fails first, the outbox is closed.
pub(super) async fn write_all(
    mut outgoing: OutboxReceiver,
    mut sink: SplitSink<WebSocket, Message>,
) -> Result<(), axum::Error> {
    let _hang_up = outgoing.hang_up_on_drop();
    while let Some(bytes) = outgoing.recv().await {
        METRICS.bytes_sent.inc_by(bytes.len() as u64);
        if bytes.len() <= MAX_FRAME_BYTES {
            sink.feed(Message::Binary(bytes)).await?;
        } else {
            for frame in frames(&bytes) {
                sink.feed(Message::Binary(frame.into())).await?;
            }
        }
        // Messages that wait together go out in one system call.
        if outgoing.is_empty() {
            sink.flush().await?;
        }
    }
    sink.close().await
}
