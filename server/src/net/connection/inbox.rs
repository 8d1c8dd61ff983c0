//! The inbox reads a client's messages from its socket, and holds it to the limits on them.

use std::fmt::Display;
use std::pin::Pin;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::StreamExt;
use futures_util::stream::SplitStream;
use hordehall_shared::protocol::{ClientMessage, Reason, Refusal, SILENCE_LIMIT, wire};
use tokio::time::{Instant, Sleep, sleep};
use tokio_tungstenite::tungstenite;

use crate::metrics::METRICS;
use crate::rate_limit::RateLimiter;

/// A client may send this many seconds' worth of messages at once, as after a stall.
const BURST_SECONDS: u32 = 5;
/// Anything but play and pings may open a room or go to the store, so it counts as this many
/// messages.
const REQUEST_COST: u32 = 10;

/// This says how a connection is to end.
pub(super) enum Disconnect {
    /// The client has closed the socket or fallen silent, so there is nobody to tell.
    Silent,
    Farewell(Refusal),
}

impl<T: Into<Refusal>> From<T> for Disconnect {
    fn from(refusal: T) -> Self {
        Self::Farewell(refusal.into())
    }
}

pub(super) struct Inbox {
    stream: SplitStream<WebSocket>,
    last_heard: Instant,
    /// This is set anew only when it rings, as setting a timer costs as much as reading a message.
    silence_alarm: Pin<Box<Sleep>>,
    rate_limiter: Option<RateLimiter>,
}

impl Inbox {
    pub(super) fn new(stream: SplitStream<WebSocket>, messages_per_second: Option<u32>) -> Self {
        let now = Instant::now();
        let rate_limiter = messages_per_second
            .map(|rate| RateLimiter::new(rate * BURST_SECONDS, Duration::from_secs(1) / rate, now));
        Self {
            stream,
            last_heard: now,
            silence_alarm: Box::pin(sleep(SILENCE_LIMIT)),
            rate_limiter,
        }
    }

    /// This is safe to cancel: no message is lost, and the time allowed for silence does not start
    /// again.
    pub(super) async fn next(&mut self) -> Result<ClientMessage, Disconnect> {
        loop {
            match self.next_frame().await? {
                Message::Binary(bytes) => {
                    METRICS.bytes_received.inc_by(bytes.len() as u64);
                    let message: ClientMessage = wire::decode(&bytes).map_err(unreadable)?;
                    let cost = if message.is_request() {
                        REQUEST_COST
                    } else {
                        1
                    };
                    self.charge(cost)?;
                    return Ok(message);
                }
                Message::Ping(_) | Message::Pong(_) => self.charge(1)?,
                Message::Text(_) => return Err(unreadable("messages must be binary").into()),
                Message::Close(_) => return Err(Disconnect::Silent),
            }
        }
    }

    async fn next_frame(&mut self) -> Result<Message, Disconnect> {
        let frame = loop {
            tokio::select! {
                biased;
                frame = self.stream.next() => break frame,
                () = &mut self.silence_alarm => {}
            }
            let deadline = self.last_heard + SILENCE_LIMIT;
            if deadline <= Instant::now() {
                return Err(Disconnect::Silent);
            }
            self.silence_alarm.as_mut().reset(deadline);
        };
        self.last_heard = Instant::now();
        frame.ok_or(Disconnect::Silent)?.map_err(socket_failed)
    }

    fn charge(&mut self, cost: u32) -> Result<(), Refusal> {
        if let Some(limiter) = &mut self.rate_limiter
            && !limiter.try_spend(cost, self.last_heard)
        {
            let text = "Your client sent messages faster than this server allows.";
            return Err(Reason::OVER_LIMIT.because(text));
        }
        Ok(())
    }
}

fn unreadable(cause: impl Display) -> Refusal {
    Reason::BAD_MESSAGE.because(format!("The server cannot read your client: {cause}."))
}

fn socket_failed(error: axum::Error) -> Disconnect {
    match error.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => {
            let text = "Your client sent a message that is too large.";
            Reason::OVER_LIMIT.because(text).into()
        }
        _ => Disconnect::Silent,
    }
}
