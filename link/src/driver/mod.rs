//! The driver is the task behind a link. It runs one connection after another.
//!
//! While a connection lasts, `pump` moves messages both ways. When it ends, the driver follows the
//! server to another node, or has `dialler` try until it gets back in, or closes the link.

mod dialler;
mod pump;
mod request_log;

use std::time::{Duration, Instant};

use hordehall_shared::address::Contact;
use hordehall_shared::protocol::{ClientMessage, Reason};
use tokio::sync::{mpsc, watch};

use crate::connection::{Connection, Disconnect};
use crate::identity::Identity;
use crate::replay::Tap;
use crate::state::{State, Status};
use dialler::Dialler;
use pump::Outbox;

/// After so many moves in a row, the nodes are sending us round in a circle.
const MAX_QUICK_MOVES: u32 = 4;
/// Moves that come further apart than this are not in a row.
const BETWEEN_MOVES: Duration = Duration::from_secs(2);

pub(crate) struct Driver {
    state: watch::Sender<State>,
    outbox: Outbox,
    dialler: Dialler,
    tap: Option<Tap>,
    /// These requests are owed an answer, and go out first on the next connection.
    to_repeat: Vec<ClientMessage>,
    /// A connection that ends before it has got us back into our room does not move this on.
    last_online: Instant,
    /// These are the moves to another node that have come in a row, and the time of the last.
    quick_moves: u32,
    last_move: Instant,
}

impl Driver {
    pub(crate) fn new(
        address: Contact,
        identity: Identity,
        state: watch::Sender<State>,
        queue: mpsc::UnboundedReceiver<ClientMessage>,
        tap: Option<Tap>,
    ) -> Self {
        Self {
            state,
            outbox: Outbox::new(queue),
            dialler: Dialler::new(address, identity),
            tap,
            to_repeat: Vec::new(),
            last_online: Instant::now(),
            quick_moves: 0,
            last_move: Instant::now(),
        }
    }

    /// Runs until the link is dropped, or closes for good.
    pub(crate) async fn run(mut self, mut connection: Connection) {
        loop {
            let to_repeat = std::mem::take(&mut self.to_repeat);
            let pumping = pump::run(
                connection,
                &self.state,
                self.tap.as_mut(),
                &mut self.outbox,
                to_repeat,
            );
            let Some(disconnect) = pumping.await else {
                return;
            };

            match self.recover(disconnect).await {
                Ok(next) => {
                    connection = next;
                    // A new connection is told of pages only if there are some.
                    self.state.send_modify(|state| state.room_pages = None);
                }
                Err(why) => {
                    self.state
                        .send_modify(|state| state.status = Status::Closed(why));
                    return;
                }
            }
        }
    }

    /// Returns the next connection, or else the reason why there will be none.
    async fn recover(&mut self, disconnect: Disconnect) -> Result<Connection, String> {
        if self.is_online() {
            self.last_online = Instant::now();
        }

        match disconnect {
            Disconnect::GoTo { address, handled } => {
                self.to_repeat = self.outbox.unhandled_requests(handled);
                self.pace_move().await;
                if let Some(address) = address
                    && let Some(connection) = self.dialler.follow(&address).await
                {
                    // The player sees nothing of a move that works at once.
                    return Ok(connection);
                }
                // If we were cut off already, that earlier reason says more.
                if self.is_online() {
                    self.interrupt("The room is moving to another server.".into());
                }
            }
            Disconnect::Cut => self.interrupt("The connection was cut.".into()),
            Disconnect::Farewell(refusal) if refusal.reason == Reason::SERVER_STOPPING => {
                self.interrupt(refusal.text);
            }
            Disconnect::Farewell(refusal) => return Err(refusal.text),
            Disconnect::Unreadable(error) => return Err(format!("The server sent an {error}.")),
        }

        let connection = self.reconnect().await?;
        if self.to_repeat.is_empty() {
            self.state.send_modify(|state| {
                if let Some(rejoin) = state.reconnected() {
                    self.to_repeat.push(rejoin);
                }
            });
        }
        Ok(connection)
    }

    /// Waits a moment if need be, so that a hall whose addresses are wrong is not flooded.
    async fn pace_move(&mut self) {
        if self.last_move.elapsed() > BETWEEN_MOVES {
            self.quick_moves = 0;
        }
        self.quick_moves += 1;
        if self.quick_moves > MAX_QUICK_MOVES {
            tokio::time::sleep(BETWEEN_MOVES).await;
        }
        self.last_move = Instant::now();
    }

    async fn reconnect(&mut self) -> Result<Connection, String> {
        let nodes = self.state.borrow().nodes.clone();
        let lost = self.dialler.describe_loss();
        let explain = |why| {
            self.state
                .send_modify(|state| state.interruption = Some(why));
        };
        tokio::select! {
            // A link that has been dropped must not connect again, or it would replace its
            // player's new one. So that is always checked first.
            biased;
            () = self.outbox.discard_until_dropped() => Err(lost),
            outcome = self.dialler.keep_trying(&nodes, self.last_online, explain) => outcome,
        }
    }

    fn is_online(&self) -> bool {
        self.state.borrow().status == Status::Online
    }

    fn interrupt(&self, why: String) {
        self.state.send_modify(|state| {
            state.status = Status::Reconnecting;
            state.interruption = Some(why);
        });
    }
}
