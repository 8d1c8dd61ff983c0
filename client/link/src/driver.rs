//! The task behind a link. It pumps messages both ways, and reconnects when the socket is cut.

use std::time::{Duration, Instant};

use hordehall_shared::protocol::{ClientMessage, HEARTBEAT, Reason, ServerMessage};
use tokio::sync::{mpsc, watch};
use tokio::time::{MissedTickBehavior, timeout};

use crate::connection::{self, Break, Connection};
use crate::{ConnectError, Identity, ServerAddress, State, Status};

/// Long enough for the server's computer to be restarted.
const RETRY_FOR: Duration = Duration::from_secs(15 * 60);
/// Refusals that may well be gone in a moment.
const PASSING: [Reason; 5] = [
    Reason::SERVER_STOPPING,
    Reason::SERVER_FULL,
    Reason::OVER_LIMIT,
    Reason::TOO_SLOW,
    Reason::STORE_FAILED,
];
/// A server that sends without reading is not kept up with.
const MAX_REPLIES: usize = 1024;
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
                Some(Break::Farewell(refusal)) if refusal.reason == Reason::SERVER_STOPPING => {
                    self.interrupted(refusal.text)
                }
                Some(Break::Farewell(refusal)) => break refusal.text,
                Some(Break::Unreadable(error)) => break format!("The server sent an {error}."),
                Some(Break::Cut) => self.interrupted("The connection was cut.".into()),
            }
            match self.reconnect().await {
                Ok(mended) => connection = mended,
                Err(why) => break why,
            }
        };
        self.state.send_modify(|state| state.status = Status::Closed(why));
    }

    fn interrupted(&self, why: String) {
        self.state.send_modify(|state| (state.status, state.interruption) = (Status::Reconnecting, why));
    }

    /// Runs until the connection breaks, or with `None` until the link is dropped.
    async fn pump(&mut self, connection: Connection) -> Option<Break> {
        let Connection { mut reader, mut writer, .. } = connection;
        let (replies, mut replies_queue) = mpsc::channel(MAX_REPLIES);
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
                    timeout(HEARTBEAT, replies.send(reply))
                        .await
                        .map_err(|_| Break::Cut)?
                        .map_err(|_| Break::Cut)?;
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
        while since.elapsed() < RETRY_FOR {
            // Unevenly, so that a whole server's clients do not all knock at once.
            let wait = pause.mul_f32(rand::random_range(0.5..1.0));
            pause = (pause * 2).min(SLOWEST_RETRY);
            let attempt = async {
                tokio::time::sleep(wait).await;
                connection::open(&self.address, &self.identity).await
            };
            let outcome = tokio::select! {
                biased;
                // Requests are for a moment that will have passed. And a link that has been
                // dropped must not connect again, or it would replace its player's new one.
                () = async { while self.queue.recv().await.is_some() {} } => break,
                outcome = attempt => outcome,
            };
            match outcome {
                Ok(mut connection) => {
                    let mut rejoin = None;
                    self.state.send_modify(|state| rejoin = state.reconnected());
                    if let Some(rejoin) = rejoin {
                        // If this fails, pumping finds the cut and we come back here.
                        let _ = connection.writer.send(&rejoin).await;
                    }
                    return Ok(connection);
                }
                Err(ConnectError::Refused(refusal)) if !PASSING.contains(&refusal.reason) => {
                    return Err(refusal.text);
                }
                Err(error) => tracing::debug!(%error, "still cut off"),
            }
        }
        Err(format!("The connection to {} was lost.", self.address))
    }
}
