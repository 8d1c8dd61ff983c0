//! A Hordehall client without a window. The game, the load tester and the tests all play through it.
//!
//! A [`Link`] keeps the latest [`State`] rather than a queue of messages. So a window that is not
//! being drawn stays connected, takes no more memory, and shows the present when it comes back.

mod connection;
mod driver;
mod identity;
mod lan;
mod requests;
mod state;
pub mod survivor;
pub mod table;

use std::ops::Deref;

use hordehall_shared::protocol::{ClientMessage, Payload, Refusal, Tagged};
use tokio::sync::{mpsc, watch};

pub use connection::ConnectError;
pub use hordehall_shared::address::{AddressError, Invite, ServerAddress};
pub use identity::{Identity, KeyError, Keys};
pub use lan::{Found, LanSearch, SearchError};
pub use state::{Notice, State, Status};

/// Why something that was waited for will not happen.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Refused(Refusal),
    #[error("{0}")]
    Closed(String),
}

/// A connection to a server that mends itself when it is cut. Dropping it hangs up.
pub struct Link {
    outgoing: mpsc::UnboundedSender<ClientMessage>,
    state: watch::Sender<State>,
}

impl Link {
    /// Connects and proves the name. A task on the current tokio runtime then keeps the link up.
    pub async fn connect(address: ServerAddress, identity: Identity) -> Result<Self, ConnectError> {
        let connection = connection::open(&address, &identity).await?;
        let state = watch::Sender::new(State::new(
            connection.name.clone(),
            connection.games.clone(),
        ));
        let (outgoing, queue) = mpsc::unbounded_channel();
        tokio::spawn(driver::Driver::new(address, identity, state.clone(), queue).run(connection));
        Ok(Self { outgoing, state })
    }

    /// Never waits. What is sent while the link is down is lost.
    pub fn send(&self, message: ClientMessage) {
        // This fails only once the link has closed for good, which `State::status` shows.
        let _ = self.outgoing.send(message);
    }

    pub fn send_to_game(&self, payload: &impl Tagged) {
        self.send(ClientMessage::Game(Payload::of(payload)));
    }

    /// Let go of it quickly: nothing is received meanwhile.
    pub fn state(&self) -> impl Deref<Target = State> {
        self.state.borrow()
    }

    /// The oldest one that has not been taken yet.
    pub fn take_notice(&self) -> Option<Notice> {
        let mut notice = None;
        self.state.send_if_modified(|state| {
            notice = state.notices.pop_front();
            false
        });
        notice
    }

    /// Waits until `look` finds something in the state. A refusal ends the wait, and is taken.
    pub async fn until<T>(
        &self,
        mut look: impl FnMut(&State) -> Option<T>,
    ) -> Result<T, LinkError> {
        self.watch(|state| {
            if let Some(found) = look(state) {
                return Some(Ok(found));
            }
            state.take_refusal().map(Err)
        })
        .await
    }

    /// Saves the room's game, and returns the saved tick once the slot is on the server's disk.
    pub async fn save(&self, slot: &str, overwrite: bool) -> Result<u64, LinkError> {
        self.send(ClientMessage::Save {
            slot: slot.into(),
            overwrite,
        });
        self.watch(|state| {
            std::iter::from_fn(|| state.notices.pop_front()).find_map(|notice| match notice {
                Notice::Saved { tick, .. } => Some(Ok(tick)),
                Notice::Refused(refusal) => Some(Err(refusal)),
                Notice::Announced(_) => None,
            })
        })
        .await
    }

    async fn watch<T>(
        &self,
        mut look: impl FnMut(&mut State) -> Option<Result<T, Refusal>>,
    ) -> Result<T, LinkError> {
        let mut changes = self.state.subscribe();
        loop {
            let mut outcome = None;
            self.state.send_if_modified(|state| {
                outcome = match (look(state), &state.status) {
                    (Some(answer), _) => Some(answer.map_err(LinkError::Refused)),
                    (None, Status::Closed(why)) => Some(Err(LinkError::Closed(why.clone()))),
                    (None, _) => None,
                };
                false
            });
            if let Some(outcome) = outcome {
                return outcome;
            }
            // This cannot fail, as we hold a sender ourselves.
            let _ = changes.changed().await;
        }
    }
}
