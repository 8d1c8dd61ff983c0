//! The task behind a link. It pumps messages both ways, and reconnects when the socket is cut.

use std::time::{Duration, Instant};

use hordehall_shared::protocol::{ClientMessage, HEARTBEAT, ServerMessage};
use tokio::sync::{mpsc, watch};
use tokio::time::MissedTickBehavior;

use crate::connection::{self, Break, Connection};
use crate::{ConnectError, Identity, ServerAddress, State, Status};

/// As long as the server keeps a room open for us.
const RETRY_FOR: Duration = Duration::from_secs(120);
const FIRST_RETRY: Duration = Duration::from_millis(100);
const SLOWEST_RETRY: Duration = Duration::from_secs(2);

pub(crate) struct Driver {
    pub address: ServerAddress,
    pub identity: Identity,
    pub state: watch::Sender<State>,
    pub queue: mpsc::UnboundedReceiver<ClientMessage>,
}

impl Driver {
    pub(crate) async fn run(mut self, mut connection: Connection) {
        let why = loop {
            match self.pump(connection).await {
                None => return,
                Some(Break::Farewell(refusal)) => break refusal.text,
                Some(Break::Unreadable(error)) => break format!("The server sent an {error}."),
                Some(Break::Cut) => self.state.send_modify(|state| state.status = Status::Reconnecting),
            }
            match self.reconnect().await {
                Ok(mended) => connection = mended,
                Err(why) => break why,
            }
        };
        self.state.send_modify(|state| state.status = Status::Closed(why));
    }

    /// Runs until the connection breaks, or with `None` until the link is dropped.
    async fn pump(&mut self, connection: Connection) -> Option<Break> {
        let Connection { mut reader, mut writer, .. } = connection;
        let (replies, mut replies_queue) = mpsc::unbounded_channel();
        let opened = Instant::now();

        let reading = async {
            loop {
                let message = reader.next().await?;
                let now = Instant::now();
                let mut reply = Ok(None);
                self.state.send_modify(|state| {
                    state.bytes_received += std::mem::take(&mut reader.bytes);
                    match message {
                        ServerMessage::Pong(sent) => {
                            state.round_trip = (now - opened).checked_sub(Duration::from_micros(sent));
                        }
                        message => reply = state.apply(message, now),
                    }
                });
                if let Some(reply) = reply.map_err(Break::Unreadable)? {
                    replies.send(reply).map_err(|_| Break::Cut)?;
                }
            }
        };
        let writing = async {
            let mut heartbeat = tokio::time::interval(HEARTBEAT);
            heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                let message = tokio::select! {
                    message = self.queue.recv() => message,
                    reply = replies_queue.recv() => reply,
                    _ = heartbeat.tick() => Some(ClientMessage::Ping(opened.elapsed().as_micros() as u64)),
                };
                let Some(message) = message else { return };
                if writer.send(&message).await.is_err() {
                    // The reader will find the break too, but may first find a farewell that explains it.
                    return std::future::pending().await;
                }
            }
        };
        tokio::select! {
            broken = reading => { let Err(broken): Result<std::convert::Infallible, Break> = broken; Some(broken) }
            () = writing => None,
        }
    }

    /// Tries, less and less often, to get back to the server and into the same room.
    async fn reconnect(&mut self) -> Result<Connection, String> {
        let (since, mut pause) = (Instant::now(), FIRST_RETRY);
        while since.elapsed() < RETRY_FOR && !self.queue.is_closed() {
            tokio::time::sleep(pause).await;
            pause = (pause * 2).min(SLOWEST_RETRY);
            match connection::open(&self.address, &self.identity).await {
                Ok(mut connection) => {
                    // These were meant for a moment that has passed.
                    while self.queue.try_recv().is_ok() {}
                    let mut rejoin = None;
                    self.state.send_modify(|state| rejoin = state.reconnected());
                    if let Some(rejoin) = rejoin {
                        // If this fails, pumping finds the cut and we come back here.
                        let _ = connection.writer.send(&rejoin).await;
                    }
                    return Ok(connection);
                }
                Err(ConnectError::Refused(refusal)) => return Err(refusal.text),
                Err(error) => tracing::debug!(%error, "still cut off"),
            }
        }
        Err(format!("The connection to {} was lost.", self.address))
    }
}
