//! The two halves of a socket turn its frames into whole messages, and back.

use std::time::Duration;

use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use hordehall_shared::protocol::wire::{self, WireError};
use hordehall_shared::protocol::{ClientMessage, Reassembly, Refusal, ServerMessage};
use hordehall_transport::{Route, RouteGauge};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::{Bytes, Message};
use tokio_util::either::Either;

use super::dial::Socket;

/// A socket counts as cut after five heartbeats without an answer.
///
/// That is sooner than the server gives up, as a player is waiting and a retry is cheap.
const SILENCE_LIMIT: Duration = Duration::from_secs(5);

/// This says why a connection has ended.
pub(crate) enum Disconnect {
    /// The socket has failed, or has fallen silent.
    Cut,
    Unreadable(WireError),
    /// The server has sent us away.
    Farewell(Refusal),
    /// The server has sent us on to another node of its hall.
    GoTo {
        /// This is `None` while our room is between two nodes, and then any node will do.
        address: Option<String>,
        /// The server has dealt with this many of the connection's requests.
        handled: u32,
    },
}

/// The halves are apart, so that a write that is stuck never holds up reading.
pub(crate) struct Connection {
    pub reader: Reader,
    pub writer: Writer,
}

impl Connection {
    pub(super) fn new(socket: Socket) -> Self {
        let gauge = match socket.get_ref() {
            Either::Left(_) => None,
            Either::Right(stream) => Some(stream.gauge()),
        };
        let (sink, stream) = socket.split();
        let reader = Reader {
            stream,
            gauge,
            pieces: Reassembly::default(),
            uncounted_bytes: 0,
        };
        let writer = Writer { sink };
        Self { reader, writer }
    }
}

pub(crate) struct Reader {
    stream: SplitStream<Socket>,
    /// A connection to a port has none, as it can only be direct.
    gauge: Option<RouteGauge>,
    pieces: Reassembly,
    uncounted_bytes: u64,
}

impl Reader {
    /// Waits for a whole message. One that ends the connection is returned as the error.
    pub(crate) async fn next(&mut self) -> Result<ServerMessage, Disconnect> {
        loop {
            let frame = self.next_frame().await?;
            self.uncounted_bytes += frame.len() as u64;

            let Some(message) = self.pieces.accept(&frame).map_err(Disconnect::Unreadable)? else {
                // The frame was one piece of a large message.
                continue;
            };
            return match message {
                ServerMessage::Farewell(refusal) => Err(Disconnect::Farewell(refusal)),
                ServerMessage::GoTo { address, handled } => {
                    Err(Disconnect::GoTo { address, handled })
                }
                message => Ok(message),
            };
        }
    }

    pub(crate) fn route(&self) -> Option<Route> {
        match &self.gauge {
            Some(gauge) => gauge.read(),
            None => Some(Route::Direct),
        }
    }

    /// Returns how many bytes have come since the last call.
    pub(crate) fn take_byte_count(&mut self) -> u64 {
        std::mem::take(&mut self.uncounted_bytes)
    }

    /// Waits for a binary frame, and passes over WebSocket's own.
    async fn next_frame(&mut self) -> Result<Bytes, Disconnect> {
        loop {
            let Ok(Some(Ok(frame))) = timeout(SILENCE_LIMIT, self.stream.next()).await else {
                return Err(Disconnect::Cut);
            };
            if let Message::Binary(bytes) = frame {
                return Ok(bytes);
            }
        }
    }
}

pub(crate) struct Writer {
    sink: SplitSink<Socket, Message>,
}

impl Writer {
    pub(crate) async fn send(&mut self, message: &ClientMessage) -> Result<(), Disconnect> {
        self.hold(message).await?;
        self.flush().await
    }

    /// Keeps a message for the next flush.
    pub(crate) async fn hold(&mut self, message: &ClientMessage) -> Result<(), Disconnect> {
        let frame = Message::Binary(wire::encode(message).into());
        self.sink.feed(frame).await.map_err(|_| Disconnect::Cut)
    }

    pub(crate) async fn flush(&mut self) -> Result<(), Disconnect> {
        self.sink.flush().await.map_err(|_| Disconnect::Cut)
    }
}
