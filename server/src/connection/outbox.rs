//! The queue of messages for one client. Sending never waits, so a room never waits for a socket.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::extract::ws::{Message, WebSocket};
use bytes::Bytes;
use futures_util::SinkExt;
use futures_util::stream::SplitSink;
use hordehall_shared::protocol::{
    self, MAX_FRAME_BYTES, Payload, Refusal, ServerMessage, Tagged, wire,
};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::metrics::METRICS;

/// Snapshots are held back long before this. A client with this much else unread is not reading.
const CAPACITY: usize = 512;
/// Likewise. The largest map fits.
const CAPACITY_BYTES: usize = 6 << 20;

/// A message that is encoded once, however many clients it goes to.
#[derive(Debug, Clone)]
pub(crate) struct Encoded(Bytes);

impl Encoded {
    pub(crate) fn game(payload: &impl Tagged) -> Self {
        ServerMessage::Game(Payload::of(payload)).into()
    }
}

impl From<ServerMessage> for Encoded {
    fn from(message: ServerMessage) -> Self {
        Self(wire::encode(&message).into())
    }
}

#[derive(Clone)]
pub(crate) struct Outbox {
    queue: mpsc::Sender<Encoded>,
    queued_bytes: Arc<AtomicUsize>,
    closed: CancellationToken,
}

/// The other end of an [`Outbox`].
pub(crate) struct Mail {
    queue: mpsc::Receiver<Encoded>,
    queued_bytes: Arc<AtomicUsize>,
    closed: CancellationToken,
}

impl Outbox {
    pub(crate) fn new() -> (Self, Mail) {
        let (sender, receiver) = mpsc::channel(CAPACITY);
        let outbox = Self {
            queue: sender,
            queued_bytes: Arc::default(),
            closed: CancellationToken::new(),
        };
        let Self {
            queued_bytes,
            closed,
            ..
        } = outbox.clone();
        (
            outbox,
            Mail {
                queue: receiver,
                queued_bytes,
                closed,
            },
        )
    }

    /// A message is never dropped from the middle: if it does not fit, the connection ends.
    pub(crate) fn send(&self, message: impl Into<Encoded>) {
        let message: Encoded = message.into();
        let is_full = self
            .queued_bytes
            .fetch_add(message.0.len(), Ordering::Relaxed)
            > CAPACITY_BYTES;
        if !self.closed.is_cancelled() && (is_full || self.queue.try_send(message).is_err()) {
            self.hang_up();
        }
    }

    pub(crate) fn refuse(&self, refusal: Refusal) {
        METRICS.refused(&refusal);
        self.send(ServerMessage::Refused(refusal));
    }

    /// Ends the connection with a reason.
    pub(crate) fn close(&self, refusal: Refusal) {
        if !self.closed.is_cancelled() && refusal.reason != protocol::Reason::SERVER_STOPPING {
            METRICS.refused(&refusal);
        }
        self.send(ServerMessage::Farewell(refusal));
        self.hang_up();
    }

    /// Ends the connection once what is queued has left.
    pub(super) fn hang_up(&self) {
        self.closed.cancel();
    }

    pub(super) async fn closed(&self) {
        self.closed.cancelled().await;
    }
}

impl Mail {
    pub(super) async fn deliver(
        mut self,
        mut sink: SplitSink<WebSocket, Message>,
    ) -> Result<(), axum::Error> {
        let _hang_up = self.closed.clone().drop_guard();
        loop {
            let message = tokio::select! {
                biased;
                message = self.queue.recv() => message,
                () = self.closed.cancelled() => self.queue.try_recv().ok(),
            };
            let length = message.as_ref().map_or(0, |message| message.0.len());
            self.queued_bytes.fetch_sub(length, Ordering::Relaxed);
            METRICS.bytes_sent.inc_by(length as u64);
            match message {
                None => return sink.close().await,
                Some(Encoded(bytes)) if bytes.len() <= MAX_FRAME_BYTES => {
                    sink.send(Message::Binary(bytes)).await?;
                }
                Some(Encoded(bytes)) => {
                    for frame in protocol::frames(&bytes) {
                        sink.send(Message::Binary(frame.into())).await?;
                    }
                }
            }
        }
    }

    /// What has been sent since the last call.
    #[cfg(test)]
    pub(crate) fn take(&mut self) -> Vec<ServerMessage> {
        std::iter::from_fn(|| self.queue.try_recv().ok())
            .map(|sent| wire::decode(&sent.0).unwrap())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_that_asks_for_much_and_reads_nothing_is_hung_up_on() {
        let (outbox, mut mail) = Outbox::new();
        for _ in 0..100 {
            outbox.send(ServerMessage::Announcement("x".repeat(1 << 20)));
        }
        assert!(outbox.closed.is_cancelled() && mail.take().len() == 6);
    }
}
