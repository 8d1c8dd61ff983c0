//! A link is the handle by which a program talks to a server.
//!
//! It shares two things with the driver's task: a queue of messages to send, and the state.

use std::ops::Deref;

use hordehall_shared::address::Contact;
use hordehall_shared::protocol::{ClientMessage, Payload, Refusal, Tagged};
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::Update;
use tokio::sync::{mpsc, watch};

use crate::connection::{self, ConnectError};
use crate::driver::Driver;
use crate::identity::Identity;
use crate::replay::Tap;
use crate::state::{Notice, State, Status};
use crate::table;

/// This says why something that was waited for will not happen.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(transparent)]
    Refused(Refusal),
    #[error("{0}")]
    Closed(String),
}

/// A link is a connection to a server that mends itself when it is cut. Dropping it hangs up.
pub struct Link {
    address: Contact,
    outgoing: mpsc::UnboundedSender<ClientMessage>,
    /// This is a sender, because taking a notice changes the state.
    state: watch::Sender<State>,
}

impl Link {
    /// Connects and proves the name. A task on the current tokio runtime then keeps the link up.
    pub async fn connect(
        server: impl Into<Contact>,
        identity: Identity,
    ) -> Result<Self, ConnectError> {
        Self::connect_and_record(server, identity, None).await
    }

    /// Does the same, and has each game that the link is shown passed on to a recorder's `tap`.
    pub async fn connect_and_record(
        server: impl Into<Contact>,
        identity: Identity,
        tap: Option<Tap>,
    ) -> Result<Self, ConnectError> {
        let (connection, welcome) = connection::open(&server.into(), &identity).await?;
        let state = watch::Sender::new(State::new(welcome.name, welcome.games));
        let (outgoing, queue) = mpsc::unbounded_channel();

        let driver = Driver::new(welcome.address.clone(), identity, state.clone(), queue, tap);
        tokio::spawn(driver.run(connection));
        Ok(Self {
            address: welcome.address,
            outgoing,
            state,
        })
    }

    /// Returns the contact that was given, with what the server has proved itself by.
    pub fn address(&self) -> &Contact {
        &self.address
    }

    /// Queues a message, and never waits. What is sent while the link is down is lost.
    pub fn send(&self, message: ClientMessage) {
        // This fails only once the link has closed for good, which `State::status` shows.
        let _ = self.outgoing.send(message);
    }

    pub fn send_to_game(&self, payload: &impl Tagged) {
        self.send(ClientMessage::Game(Payload::of(payload)));
    }

    /// Sends an action at a table, in answer to the state in `update`.
    pub fn act<T: Table>(&self, update: &Update, action: T::Action) {
        self.send_to_game(&table::answer::<T>(update, action));
    }

    /// Borrows the state. Let go of it quickly, as nothing is received meanwhile.
    ///
    /// For anything slow, such as drawing, take [`State::copy_for_reading`].
    pub fn state(&self) -> impl Deref<Target = State> {
        self.state.borrow()
    }

    /// Takes the oldest notice that has not been taken yet.
    pub fn take_notice(&self) -> Option<Notice> {
        self.take_from_state(State::take_notice)
    }

    /// Waits until `look` finds something in the state. A refusal ends the wait, and is taken.
    pub async fn until<T>(
        &self,
        mut look: impl FnMut(&State) -> Option<T>,
    ) -> Result<T, LinkError> {
        self.wait_for_answer(|state| match look(state) {
            Some(found) => Some(Ok(found)),
            None => state.take_refusal().map(Err),
        })
        .await
    }

    /// Saves the room's game, and returns the saved tick once the slot is on the server's disk.
    pub async fn save(&self, slot: &str, overwrite: bool) -> Result<u64, LinkError> {
        let slot = slot.into();
        self.send(ClientMessage::Save { slot, overwrite });
        self.wait_for_answer(take_answer_to_save).await
    }

    /// Calls `take_answer` at once and after each change, until it answers or the link closes.
    async fn wait_for_answer<T>(
        &self,
        mut take_answer: impl FnMut(&mut State) -> Option<Result<T, Refusal>>,
    ) -> Result<T, LinkError> {
        // We subscribe before the first look, so that no change can slip in between.
        let mut changes = self.state.subscribe();
        loop {
            let outcome = self.take_from_state(|state| {
                if let Some(answer) = take_answer(state) {
                    return Some(answer.map_err(LinkError::Refused));
                }
                match &state.status {
                    Status::Closed(why) => Some(Err(LinkError::Closed(why.clone()))),
                    Status::Online | Status::Reconnecting | Status::Replaying => None,
                }
            });
            if let Some(outcome) = outcome {
                return outcome;
            }
            // This cannot fail, as we hold a sender ourselves.
            let _ = changes.changed().await;
        }
    }

    /// Takes something out of the state, without waking those who wait for news from the server.
    fn take_from_state<T>(&self, take: impl FnOnce(&mut State) -> Option<T>) -> Option<T> {
        let mut taken = None;
        self.state.send_if_modified(|state| {
            taken = take(state);
            false
        });
        taken
    }
}

/// Takes notices up to the first that says how a save went.
fn take_answer_to_save(state: &mut State) -> Option<Result<u64, Refusal>> {
    loop {
        match state.take_notice()? {
            Notice::Saved { tick, .. } => return Some(Ok(tick)),
            Notice::Refused(refusal) => return Some(Err(refusal)),
            Notice::Announced(_) => {}
        }
    }
}
