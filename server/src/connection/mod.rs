//! One client's connection: a reader that handles its requests, and a writer that empties its outbox.

mod chat;
mod handshake;
mod outbox;
mod session;
mod slots;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::StreamExt;
use futures_util::stream::SplitStream;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{ClientMessage, Reason, Refusal, SILENCE_LIMIT, wire};
use tokio::time::{Instant, timeout, timeout_at};

use crate::hall::Hall;
#[cfg(test)]
pub(crate) use outbox::Mail;
pub(crate) use outbox::{Encoded, Outbox};
use session::Session;

/// How long a last message may take to leave before the socket is dropped anyway.
const FAREWELL_PATIENCE: Duration = Duration::from_secs(2);

/// Tells a player's new connection from their old one. Later connections have higher ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(u64);

/// Someone who has proved their name, and the way to reach them.
#[derive(Clone)]
pub(crate) struct Member {
    pub id: ConnectionId,
    pub name: PlayerName,
    pub outbox: Outbox,
    /// The id of the role that they would like.
    pub role: Option<String>,
}

impl Member {
    pub(crate) fn new(name: PlayerName, outbox: Outbox) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { id: ConnectionId(NEXT.fetch_add(1, Ordering::Relaxed)), name, outbox, role: None }
    }
}

/// Why reading stopped.
enum End {
    /// The peer closed the socket or fell silent, so there is nobody to tell.
    Gone,
    Dismissed(Refusal),
}

impl<T: Into<Refusal>> From<T> for End {
    fn from(refusal: T) -> Self {
        Self::Dismissed(refusal.into())
    }
}

pub(crate) async fn serve(hall: Arc<Hall>, socket: WebSocket) {
    let (sink, stream) = socket.split();
    let (outbox, mail) = Outbox::new();
    let mut writer = tokio::spawn(mail.deliver(sink));

    let end = tokio::select! {
        end = converse(&hall, Inbox { stream, last_heard: Instant::now() }, outbox.clone()) => end,
        () = hall.stopping.cancelled() => Reason::SERVER_STOPPING.because("The server has stopped.").into(),
        () = outbox.closed() => End::Gone,
    };
    if let End::Dismissed(refusal) = end {
        outbox.close(refusal);
    }
    outbox.hang_up();
    if timeout(FAREWELL_PATIENCE, &mut writer).await.is_err() {
        writer.abort();
    }
}

async fn converse(hall: &Arc<Hall>, mut inbox: Inbox, outbox: Outbox) -> End {
    match handshake::greet(hall, &mut inbox, &outbox).await {
        Ok(name) => Session::new(hall.clone(), Member::new(name, outbox)).run(inbox).await,
        Err(end) => end,
    }
}

struct Inbox {
    stream: SplitStream<WebSocket>,
    last_heard: Instant,
}

impl Inbox {
    /// Safe to cancel: no message is lost, and the time allowed for silence does not start again.
    async fn next(&mut self) -> Result<ClientMessage, End> {
        loop {
            let frame = timeout_at(self.last_heard + SILENCE_LIMIT, self.stream.next()).await;
            self.last_heard = Instant::now();
            let unreadable = |cause: &dyn std::fmt::Display| {
                Err(Reason::BAD_MESSAGE
                    .because(format!("The server cannot read your client: {cause}."))
                    .into())
            };
            return match frame {
                Ok(Some(Ok(Message::Binary(bytes)))) => {
                    wire::decode(&bytes).or_else(|error| unreadable(&error))
                }
                Ok(Some(Ok(Message::Text(_)))) => unreadable(&"messages must be binary"),
                Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => continue,
                Ok(Some(Ok(Message::Close(_)) | Err(_)) | None) | Err(_) => Err(End::Gone),
            };
        }
    }
}
