//! One client's connection: a reader that handles its requests, and a writer that empties its outbox.

mod finding;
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

use crate::Pace;
use crate::allowance::Allowance;
use crate::gate::Address;
use crate::hall::Hall;
use crate::metrics::METRICS;
#[cfg(test)]
pub(crate) use outbox::Mail;
pub(crate) use outbox::{Encoded, Outbox};
use session::Session;

/// How long a last message may take to leave before the socket is dropped anyway.
const FAREWELL_PATIENCE: Duration = Duration::from_secs(2);

/// A client may send this many seconds' worth of messages at once, as after a stall.
const BURST_SECONDS: u32 = 5;
/// Anything but play and pings may open a room or go to the store, so it counts as this many messages.
const HEAVY: u32 = 10;

/// Tells a player's new connection from their old one. Later connections have higher ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(u64);

/// Someone who has proved their name, and the way to reach them.
#[derive(Clone)]
pub(crate) struct Member {
    pub id: ConnectionId,
    pub name: PlayerName,
    pub key: [u8; 32],
    pub address: Address,
    pub outbox: Outbox,
    /// The id of the role that they would like.
    pub role: Option<String>,
}

impl Member {
    pub(crate) fn new(name: PlayerName, key: [u8; 32], address: Address, outbox: Outbox) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: ConnectionId(NEXT.fetch_add(1, Ordering::Relaxed)),
            name,
            key,
            address,
            outbox,
            role: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn named(name: PlayerName, outbox: Outbox) -> Self {
        Self::new(name, rand::random(), Address::THIS_COMPUTER, outbox)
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

pub(crate) async fn serve(hall: Arc<Hall>, socket: WebSocket, address: Address) {
    let (sink, stream) = socket.split();
    let (outbox, mail) = Outbox::new();
    let mut writer = tokio::spawn(mail.deliver(sink));

    let end = tokio::select! {
        end = converse(&hall, Inbox::new(&hall, stream), address, outbox.clone()) => end,
        () = hall.dismissed.cancelled() => Reason::SERVER_STOPPING.because("The server has stopped.").into(),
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

async fn converse(hall: &Arc<Hall>, mut inbox: Inbox, address: Address, outbox: Outbox) -> End {
    let greeting = Box::pin(handshake::greet(hall, &mut inbox, address, outbox));
    match timeout(hall.policy.limits.hello_seconds.seconds(), greeting).await {
        Ok(Ok(member)) => Session::new(hall.clone(), member).run(inbox).await,
        Ok(Err(end)) => end,
        Err(_) => Reason::TOO_SLOW
            .because("Your client took too long to say hello.")
            .into(),
    }
}

struct Inbox {
    stream: SplitStream<WebSocket>,
    last_heard: Instant,
    /// `None` in lockstep, where it is the clients who set the pace.
    rate: Option<Allowance>,
}

impl Inbox {
    fn new(hall: &Hall, stream: SplitStream<WebSocket>) -> Self {
        let most = hall.policy.limits.messages_per_second.0 as u32;
        let now = Instant::now();
        let rate = Allowance::new(most * BURST_SECONDS, Duration::from_secs(1) / most, now);
        Self {
            stream,
            last_heard: now,
            rate: (hall.policy.pace == Pace::Clock).then_some(rate),
        }
    }

    /// Safe to cancel: no message is lost, and the time allowed for silence does not start again.
    async fn next(&mut self) -> Result<ClientMessage, End> {
        use tokio_tungstenite::tungstenite::Error::Capacity;
        loop {
            let frame = timeout_at(self.last_heard + SILENCE_LIMIT, self.stream.next()).await;
            self.last_heard = Instant::now();
            let unreadable = |cause: &dyn std::fmt::Display| {
                Reason::BAD_MESSAGE.because(format!("The server cannot read your client: {cause}."))
            };
            let message = match frame {
                Ok(Some(Ok(Message::Binary(bytes)))) => {
                    METRICS.bytes_received.inc_by(bytes.len() as u64);
                    Some(wire::decode(&bytes).map_err(|error| unreadable(&error))?)
                }
                Ok(Some(Ok(Message::Text(_)))) => {
                    return Err(unreadable(&"messages must be binary").into());
                }
                Ok(Some(Ok(Message::Ping(_) | Message::Pong(_)))) => None,
                Ok(Some(Err(error))) => match error.into_inner().downcast().map(|error| *error) {
                    Ok(Capacity(_)) => {
                        return Err(Reason::OVER_LIMIT
                            .because("Your client sent a message that is too large.")
                            .into());
                    }
                    _ => return Err(End::Gone),
                },
                Ok(Some(Ok(Message::Close(_))) | None) | Err(_) => return Err(End::Gone),
            };
            let cost = if message.as_ref().is_some_and(ClientMessage::is_request) {
                HEAVY
            } else {
                1
            };
            if self
                .rate
                .as_mut()
                .is_some_and(|rate| !rate.spend(cost, self.last_heard))
            {
                return Err(Reason::OVER_LIMIT
                    .because("Your client sent messages faster than this server allows.")
                    .into());
            }
            if let Some(message) = message {
                return Ok(message);
            }
        }
    }
}
