//! An outbox is the queue of messages for one client. Sending never waits, so a room never waits
//! for a socket.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::{BufMut, Bytes, BytesMut};
use hordehall_shared::protocol::{Payload, Reason, Refusal, ServerMessage, Tagged, wire};
use tokio::sync::mpsc;
use tokio_util::sync::{CancellationToken, DropGuard, WaitForCancellationFutureOwned};

use crate::metrics::METRICS;

/// A client with this many messages unread is not reading. Games hold their snapshots back long
/// before that.
const MAX_QUEUED_MESSAGES: usize = 512;
/// The same goes for this many bytes. The largest map fits.
const MAX_QUEUED_BYTES: usize = 6 << 20;

/// This is a message that is encoded once, however many clients it goes to.
#[derive(Debug, Clone)]
pub(crate) struct Encoded(Bytes);

impl Encoded {
    pub(crate) fn game(payload: &impl Tagged) -> Self {
        ServerMessage::Game(Payload::of(payload)).into()
    }
}

/// A press encodes one payload after another. Once a message has been sent to everyone, the next
/// takes its memory.
pub(crate) struct Press {
    message: ServerMessage,
    bytes: BytesMut,
}

impl Default for Press {
    fn default() -> Self {
        Self {
            message: ServerMessage::Game(Payload::default()),
            bytes: BytesMut::new(),
        }
    }
}

impl Press {
    /// A message has less than this besides its payload's bytes.
    const MAX_HEADER_BYTES: usize = 16;

    pub(crate) fn game(&mut self, value: &impl Tagged) -> Encoded {
        if let ServerMessage::Game(payload) = &mut self.message {
            payload.write(value);
            self.bytes
                .reserve(payload.bytes.len() + Self::MAX_HEADER_BYTES);
        }
        wire::encode_into(&self.message, &mut (&mut self.bytes).writer());
        Encoded(self.bytes.split().freeze())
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

/// This is the end of an [`Outbox`] that a socket's writer empties.
pub(crate) struct OutboxReceiver {
    queue: mpsc::Receiver<Encoded>,
    queued_bytes: Arc<AtomicUsize>,
    closed: CancellationToken,
    /// This one wait lasts for the whole connection, as beginning one takes two locks.
    closing: Pin<Box<WaitForCancellationFutureOwned>>,
}

impl Outbox {
    pub(crate) fn new() -> (Self, OutboxReceiver) {
        let (sender, queue) = mpsc::channel(MAX_QUEUED_MESSAGES);
        let outbox = Self {
            queue: sender,
            queued_bytes: Arc::default(),
            closed: CancellationToken::new(),
        };
        let receiver = OutboxReceiver {
            queue,
            queued_bytes: outbox.queued_bytes.clone(),
            closed: outbox.closed.clone(),
            closing: Box::pin(outbox.closed.clone().cancelled_owned()),
        };
        (outbox, receiver)
    }

    /// A message is never dropped from the middle: if it does not fit, the connection ends.
    pub(crate) fn send(&self, message: impl Into<Encoded>) {
        let message: Encoded = message.into();
        let bytes_ahead = self
            .queued_bytes
            .fetch_add(message.0.len(), Ordering::Relaxed);
        if self.closed.is_cancelled() {
            return;
        }
        if bytes_ahead > MAX_QUEUED_BYTES || self.queue.try_send(message).is_err() {
            self.hang_up();
        }
    }

    /// Tells the client that a request is refused. The connection goes on.
    pub(crate) fn refuse(&self, refusal: Refusal) {
        if !self.closed.is_cancelled() {
            METRICS.count_refusal(&refusal);
        }
        self.send(ServerMessage::Refused(refusal));
    }

    /// Ends the connection with a reason.
    pub(crate) fn close(&self, refusal: Refusal) {
        if !self.closed.is_cancelled() && refusal.reason != Reason::SERVER_STOPPING {
            METRICS.count_refusal(&refusal);
        }
        self.send(ServerMessage::Farewell(refusal));
        self.hang_up();
    }

    /// Ends the connection once what is queued has left.
    pub(crate) fn hang_up(&self) {
        self.closed.cancel();
    }

    pub(crate) async fn closed(&self) {
        self.closed.cancelled().await;
    }
}

impl OutboxReceiver {
    /// Returns `None` once the outbox is both closed and empty.
    pub(crate) async fn recv(&mut self) -> Option<Bytes> {
        let Encoded(bytes) = tokio::select! {
            biased;
            message = self.queue.recv() => message?,
            () = &mut self.closing => self.queue.try_recv().ok()?,
        };
        self.queued_bytes.fetch_sub(bytes.len(), Ordering::Relaxed);
        Some(bytes)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub(crate) fn hang_up_on_drop(&self) -> DropGuard {
        self.closed.clone().drop_guard()
    }

    /// Returns what has been sent since the last call.
    #[cfg(test)]
    pub(crate) fn take(&mut self) -> Vec<ServerMessage> {
        let mut messages = Vec::new();
        while let Ok(Encoded(bytes)) = self.queue.try_recv() {
            messages.push(wire::decode(&bytes).unwrap());
        }
        messages
    }
}

#[cfg(test)]
mod tests {
    use hordehall_shared::survivor::messages::Ack;

    use super::*;

    #[test]
    fn a_press_takes_no_new_memory_once_its_last_message_has_gone() {
        let ack = Ack(1 << 20);
        let mut press = Press::default();
        let kept = press.game(&ack);
        press.game(&Ack(7));
        assert_eq!(kept.0, Encoded::game(&ack).0);
        drop(kept);
        press.game(&ack);

        let again_and_again = allocation_counter::measure(|| {
            for _ in 0..1000 {
                press.game(&ack);
            }
        });
        assert_eq!(again_and_again.count_total, 0);
    }

    #[test]
    fn a_client_that_asks_for_much_and_reads_nothing_is_hung_up_on() {
        let (outbox, mut receiver) = Outbox::new();
        for _ in 0..100 {
            outbox.send(ServerMessage::Announcement("x".repeat(1 << 20)));
        }
        assert!(outbox.closed.is_cancelled());
        assert_eq!(receiver.take().len(), 6);
    }
}
