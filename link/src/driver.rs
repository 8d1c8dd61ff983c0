//! The task behind a link. It pumps messages both ways, and reconnects when the socket is cut.

use std::time::{Duration, Instant};

use hordehall_shared::protocol::{ClientMessage, HEARTBEAT, Reason, ServerMessage};
use rand::seq::SliceRandom;
use tokio::sync::{mpsc, watch};
use tokio::time::{MissedTickBehavior, timeout};

use crate::connection::{self, Break, Connection};
use crate::requests::Requests;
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

/// Where there are other servers to try, one that hangs is given up after this.
const NODE_PATIENCE: Duration = Duration::from_secs(4);

pub(crate) struct Driver {
    /// The address that the player gave.
    home: ServerAddress,
    /// In a hall of several servers, this may be another.
    current: ServerAddress,
    identity: Identity,
    state: watch::Sender<State>,
    queue: mpsc::UnboundedReceiver<ClientMessage>,
    requests: Requests,
}

impl Driver {
    pub(crate) fn new(
        home: ServerAddress,
        identity: Identity,
        state: watch::Sender<State>,
        queue: mpsc::UnboundedReceiver<ClientMessage>,
    ) -> Self {
        Self {
            current: home.clone(),
            home,
            identity,
            state,
            queue,
            requests: Requests::default(),
        }
    }

    pub(crate) async fn run(mut self, mut connection: Connection) {
        let mut again = Vec::new();
        let mut cut_at = Instant::now();
        let why = loop {
            let Some(broken) = self.pump(connection, std::mem::take(&mut again)).await else {
                return;
            };
            if self.state.borrow().status == Status::Online {
                cut_at = Instant::now();
            }
            match broken {
                Break::GoTo { address, handled } => {
                    again = self.requests.after(handled);
                    if let Some(there) = self.follow(address).await {
                        connection = there;
                        continue;
                    }
                    // An earlier reason says more.
                    if self.state.borrow().status == Status::Online {
                        self.interrupted("The room is moving to another server.".into());
                    }
                }
                Break::Farewell(refusal) if refusal.reason == Reason::SERVER_STOPPING => {
                    self.interrupted(refusal.text);
                }
                Break::Farewell(refusal) => break refusal.text,
                Break::Unreadable(error) => break format!("The server sent an {error}."),
                Break::Cut => self.interrupted("The connection was cut.".into()),
            }
            match self.reconnect(cut_at).await {
                Ok(mended) => connection = mended,
                Err(why) => break why,
            }
            if again.is_empty() {
                self.state
                    .send_modify(|state| again.extend(state.reconnected()));
            }
        };
        self.state
            .send_modify(|state| state.status = Status::Closed(why));
    }

    /// A player who asked for TLS is never sent anywhere without it.
    fn trusted(&self, told: &str) -> Option<ServerAddress> {
        told.parse()
            .ok()
            .filter(|address: &ServerAddress| address.is_secure() || !self.home.is_secure())
    }

    /// Goes to another server of the hall, with nothing for the player to see.
    async fn follow(&mut self, told: Option<String>) -> Option<Connection> {
        self.current = self.trusted(&told?)?;
        let connection = timeout(
            NODE_PATIENCE,
            connection::open(&self.current, &self.identity),
        )
        .await;
        connection
            .ok()?
            .inspect_err(|error| tracing::debug!(%error, "sent on in vain"))
            .ok()
    }

    /// Everywhere worth trying, with the server that has just failed us last.
    fn ways_in(&self) -> Vec<ServerAddress> {
        let mut ways: Vec<_> = self
            .state
            .borrow()
            .nodes
            .iter()
            .filter_map(|node| self.trusted(node))
            .collect();
        ways.retain(|way| *way != self.home);
        ways.push(self.home.clone());
        ways.shuffle(&mut rand::rng());
        ways.sort_by_key(|way| *way == self.current);
        ways
    }

    fn interrupted(&self, why: String) {
        self.state.send_modify(|state| {
            state.status = Status::Reconnecting;
            state.interruption = why;
        });
    }

    /// Runs until the connection breaks, or with `None` until the link is dropped.
    async fn pump(&mut self, connection: Connection, again: Vec<ClientMessage>) -> Option<Break> {
        let mut first = self.requests.begin(again);
        let Connection {
            mut reader,
            mut writer,
            ..
        } = connection;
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
                            state.round_trip =
                                (now - opened).checked_sub(Duration::from_micros(sent));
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
                let message = match first.pop_front() {
                    Some(message) => Some(message),
                    None => tokio::select! {
                        message = self.queue.recv() => message,
                        reply = replies_queue.recv() => reply,
                        _ = heartbeat.tick() => Some(ClientMessage::Ping(opened.elapsed().as_micros() as u64)),
                    },
                };
                let Some(message) = message else { return };
                self.requests.note(&message);
                if writer.send(&message).await.is_err() {
                    // The reader will find the break too, but may first find a farewell that explains it.
                    return std::future::pending().await;
                }
            }
        };
        let broken = tokio::select! {
            broken = reading => { let Err(broken): Result<std::convert::Infallible, Break> = broken; Some(broken) }
            () = writing => None,
        };
        // What there was no time to send is unhandled too.
        for message in &first {
            self.requests.note(message);
        }
        broken
    }

    /// Tries, less and less often, to get back to the server, or to any other of its hall.
    async fn reconnect(&mut self, cut_at: Instant) -> Result<Connection, String> {
        let ways = self.ways_in();
        let mut pause = FIRST_RETRY;
        let patience = if ways.len() > 1 {
            NODE_PATIENCE
        } else {
            Duration::MAX
        };
        for way in ways
            .iter()
            .cycle()
            .take_while(|_| cut_at.elapsed() < RETRY_FOR)
        {
            // Unevenly, so that a whole server's clients do not all knock at once.
            let wait = pause.mul_f32(rand::random_range(0.5..1.0));
            pause = (pause * 2).min(SLOWEST_RETRY);
            let attempt = async {
                tokio::time::sleep(wait).await;
                timeout(patience, connection::open(way, &self.identity)).await
            };
            let outcome = tokio::select! {
                biased;
                // Requests are for a moment that will have passed. And a link that has been
                // dropped must not connect again, or it would replace its player's new one.
                () = async { while self.queue.recv().await.is_some() {} } => break,
                outcome = attempt => outcome,
            };
            match outcome {
                Ok(Ok(connection)) => {
                    self.current = way.clone();
                    return Ok(connection);
                }
                Ok(Err(ConnectError::Refused(refusal))) if !PASSING.contains(&refusal.reason) => {
                    return Err(refusal.text);
                }
                other => tracing::debug!(error = ?other.map(Result::err), "still cut off"),
            }
        }
        Err(format!("The connection to {} was lost.", self.home))
    }
}
