//! A real link, with each request and the wait for its effect made one call.

use std::cell::Cell;
use std::net::SocketAddr;
use std::sync::Arc;

use hordehall_link::{Identity, Link, LinkError, State, Status};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{ClientMessage, Phase, Reason, Refusal, RoomView};
use hordehall_shared::survivor::messages::{Inputs, MAX_QUEUED_INPUTS};
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::survivor::{Input, autopilot};
use tokio::time::timeout;

use crate::PATIENCE;

pub struct Client {
    pub link: Link,
    inputs_sent: Cell<u32>,
}

impl Client {
    pub async fn connect(address: SocketAddr, identity: Identity) -> Self {
        Self {
            link: Link::connect(address.into(), identity).await.unwrap(),
            inputs_sent: Cell::new(0),
        }
    }

    pub fn send(&self, message: ClientMessage) {
        self.link.send(message);
    }

    pub async fn outcome<T>(&self, look: impl FnMut(&State) -> Option<T>) -> Result<T, LinkError> {
        let outcome = timeout(PATIENCE, self.link.until(look)).await;
        outcome.unwrap_or_else(|_| panic!("gave up waiting, in {:?}", self.link.state().room))
    }

    pub async fn until<T>(&self, look: impl FnMut(&State) -> Option<T>) -> T {
        self.outcome(look).await.unwrap()
    }

    /// Waits until the link has this status.
    pub async fn becomes(&self, status: Status) {
        self.until(|state| (state.status == status).then_some(()))
            .await;
    }

    /// Why it was closed for good.
    pub async fn farewell(&self) -> String {
        self.outcome(|_| None::<()>).await.unwrap_err().to_string()
    }

    /// The names of its slots, in order.
    pub async fn slots(&self) -> Vec<String> {
        // Slot requests are answered in order, so after the refusal the list is fresh.
        self.send(ClientMessage::ListSlots);
        assert_eq!(
            self.refusal_of(ClientMessage::DeleteSlot {
                slot: "no such slot".into()
            })
            .await
            .reason,
            Reason::NO_SUCH_SLOT
        );
        let mut names: Vec<String> = self
            .link
            .state()
            .slots
            .iter()
            .flatten()
            .map(|slot| slot.name.clone())
            .collect();
        names.sort();
        names
    }

    /// Sends a request that must be refused.
    pub async fn refusal_of(&self, message: ClientMessage) -> Refusal {
        self.send(message);
        match self.outcome(|_| None::<()>).await {
            Err(LinkError::Refused(refusal)) => refusal,
            other => panic!("expected a refusal, not {other:?}"),
        }
    }

    pub async fn room_where(&self, holds: impl Fn(&RoomView) -> bool) -> RoomView {
        self.until(|state| state.room.clone().filter(&holds)).await
    }

    /// Sends a request that leads from the lobby into a room, and returns its code.
    pub async fn enter(&self, request: ClientMessage) -> String {
        self.send(request);
        self.room_where(|_| true).await.code
    }

    pub async fn create(&self, game: &str) -> String {
        self.enter(ClientMessage::CreateRoom { game: game.into() })
            .await
    }

    pub async fn join(&self, code: &str) {
        self.enter(ClientMessage::JoinRoom {
            code: code.into(),
            watch: false,
        })
        .await;
    }

    pub async fn watch(&self, code: &str) {
        self.enter(ClientMessage::JoinRoom {
            code: code.into(),
            watch: true,
        })
        .await;
    }

    pub async fn load(&self, slot: &str) -> String {
        self.enter(ClientMessage::Load { slot: slot.into() }).await
    }

    /// The same from inside another room.
    pub async fn load_instead(&self, slot: &str) -> String {
        self.leave().await;
        self.load(slot).await
    }

    pub async fn start(&self) {
        self.send(ClientMessage::Start);
        self.room_where(|room| room.phase == Phase::Playing).await;
    }

    pub async fn leave(&self) {
        self.send(ClientMessage::LeaveRoom);
        self.until(|state| state.room.is_none().then_some(())).await;
    }

    pub async fn save(&self, slot: &str) -> u64 {
        timeout(PATIENCE, self.link.save(slot, true))
            .await
            .unwrap()
            .unwrap()
    }

    pub fn seat(&self) -> Seat {
        self.link.state().seat().unwrap()
    }

    pub async fn snapshot_where(&self, holds: impl Fn(&Snapshot) -> bool) -> Arc<Snapshot> {
        self.until(|state| {
            state
                .survivor
                .as_ref()?
                .latest()
                .filter(|latest| holds(latest))
                .cloned()
        })
        .await
    }

    pub async fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot_where(|_| true).await
    }

    pub fn send_inputs(&self, inputs: &[Input]) {
        let first = self
            .inputs_sent
            .replace(self.inputs_sent.get() + inputs.len() as u32)
            + 1;
        self.link.send_to_game(&Inputs {
            first,
            inputs: inputs.into(),
        });
    }

    /// What the autopilot would do now.
    pub async fn autopilot(&self) -> Input {
        self.until(|state| {
            let feed = state.survivor.as_ref()?;
            Some(autopilot::steer(
                feed.setup(),
                feed.latest()?,
                state.seat()?,
            ))
        })
        .await
    }

    /// Plays a lockstep match on, by one row of `script` a step and one column a player.
    /// Returns whether it is still going.
    pub async fn play(players: &[&Self], script: &[Vec<Input>]) -> bool {
        let mut tick = players[0].snapshot().await.status.tick.0;
        for rows in script.chunks(MAX_QUEUED_INPUTS) {
            tick += rows.len() as u32;
            for (column, player) in players.iter().enumerate() {
                player.send_inputs(&rows.iter().map(|row| row[column]).collect::<Vec<_>>());
            }
            for player in players {
                let going = player.until(|state| match state.phase()? {
                    Phase::Finished(_) => Some(false),
                    _ => (state.survivor.as_ref()?.latest()?.status.tick.0 == tick).then_some(true),
                });
                if !going.await {
                    return false;
                }
            }
        }
        true
    }
}
