//! A client is a real link, on which a request and the wait for its effect are one call.
//!
//! This file has what every room needs. `survivor` adds matches, and `table` adds table games.

mod survivor;
mod table;

use std::cell::Cell;

use hordehall_link::{Contact, Identity, Link, LinkError, State, Status};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Outcome, Phase, Reason, Refusal, RoomView};
use tokio::time::timeout;

use crate::request;
use crate::waiting::TIMEOUT;

pub struct Client {
    pub link: Link,
    inputs_sent: Cell<u32>,
}

impl Client {
    pub async fn connect(server: impl Into<Contact>, identity: Identity) -> Self {
        Self {
            link: Link::connect(server, identity).await.unwrap(),
            inputs_sent: Cell::new(0),
        }
    }

    pub fn send(&self, message: ClientMessage) {
        self.link.send(message);
    }

    /// Waits until `look` finds something in the state, and returns that.
    pub async fn until<T>(&self, look: impl FnMut(&State) -> Option<T>) -> T {
        self.try_until(look).await.unwrap()
    }

    pub async fn until_true(&self, holds: impl Fn(&State) -> bool) {
        self.until(|state| holds(state).then_some(())).await;
    }

    pub async fn until_status(&self, status: Status) {
        self.until_true(|state| state.status == status).await;
    }

    async fn try_until<T>(&self, look: impl FnMut(&State) -> Option<T>) -> Result<T, LinkError> {
        match timeout(TIMEOUT, self.link.until(look)).await {
            Ok(found) => found,
            Err(_) => panic!("gave up waiting, in {:?}", self.link.state().room),
        }
    }

    /// Waits for a refusal, or for the link to be closed.
    pub async fn next_error(&self) -> LinkError {
        self.try_until(|_| None::<()>).await.unwrap_err()
    }

    /// Waits for the sentence that says why the link was closed for good.
    pub async fn farewell(&self) -> String {
        self.next_error().await.to_string()
    }

    /// Sends a request that must be refused.
    pub async fn refusal_of(&self, message: ClientMessage) -> Refusal {
        self.send(message);
        match self.next_error().await {
            LinkError::Refused(refusal) => refusal,
            other => panic!("expected a refusal, not {other:?}"),
        }
    }

    pub async fn room(&self) -> RoomView {
        self.room_where(|_| true).await
    }

    pub async fn room_where(&self, holds: impl Fn(&RoomView) -> bool) -> RoomView {
        self.until(|state| state.room.clone().filter(&holds)).await
    }

    pub fn seat(&self) -> Seat {
        self.link.state().seat().unwrap()
    }

    /// Sends a request that leads from the lobby into a room, and returns the room's code.
    async fn enter(&self, request: ClientMessage) -> String {
        self.send(request);
        self.room().await.code
    }

    pub async fn create(&self, game: &str) -> String {
        self.enter(request::create_room(game)).await
    }

    pub async fn create_private(&self, game: &str) -> String {
        self.enter(request::create_private_room(game)).await
    }

    pub async fn join(&self, code: &str) {
        self.enter(request::join(code)).await;
    }

    pub async fn watch(&self, code: &str) {
        self.enter(request::watch(code)).await;
    }

    pub async fn start(&self) {
        self.send(ClientMessage::Start);
        self.room_where(|room| room.phase == Phase::Playing).await;
    }

    /// Waits for the game to end.
    pub async fn outcome(&self) -> Outcome {
        self.until(|state| match state.phase()? {
            Phase::Finished(outcome) => Some(outcome.clone()),
            _ => None,
        })
        .await
    }

    pub async fn leave(&self) {
        self.send(ClientMessage::LeaveRoom);
        self.until_true(|state| state.room.is_none()).await;
    }

    /// Overwrites a slot of the same name, and returns the tick that was saved.
    pub async fn save(&self, slot: &str) -> u64 {
        let saved = timeout(TIMEOUT, self.link.save(slot, true)).await;
        saved.unwrap().unwrap()
    }

    pub async fn load(&self, slot: &str) -> String {
        self.enter(request::load(slot)).await
    }

    pub async fn leave_and_load(&self, slot: &str) -> String {
        self.leave().await;
        self.load(slot).await
    }

    /// Returns the names of this player's slots, sorted.
    pub async fn slot_names(&self) -> Vec<String> {
        // Slot requests are answered in order, so after the refusal the list is fresh.
        self.send(ClientMessage::ListSlots);
        let refusal = self.refusal_of(request::delete_slot("no such slot")).await;
        assert_eq!(refusal.reason, Reason::NO_SUCH_SLOT);

        let state = self.link.state();
        let slots = state.slots.iter().flatten();
        let mut names: Vec<String> = slots.map(|slot| slot.name.clone()).collect();
        names.sort();
        names
    }
}
