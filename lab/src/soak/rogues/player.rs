//! A player is a link on which a request and the wait for its effect are one call.

use std::time::Duration;

use anyhow::{Context, ensure};
use hordehall_link::{Identity, Link, ServerAddress, State, Status};
use hordehall_shared::protocol::{Board, ClientMessage, Phase, RoomView};
use hordehall_shared::table::messages::Update;
use tokio::time::{Instant, sleep};

use crate::online::{answer, enter, leave};
use crate::vitals::ask_vitals;

/// What the server writes in the background is looked for this often, and for this long.
const POLL_PERIOD: Duration = Duration::from_millis(200);
const POLL_TIMEOUT: Duration = Duration::from_secs(30);

pub(super) struct Player {
    pub link: Link,
}

impl Player {
    pub(super) async fn connect(
        address: &ServerAddress,
        identity: Identity,
    ) -> anyhow::Result<Self> {
        let link = Link::connect(address.clone(), identity).await?;
        Ok(Self { link })
    }

    pub(super) fn name(&self) -> String {
        self.link.state().name.clone()
    }

    pub(super) async fn until<T>(
        &self,
        look: impl FnMut(&State) -> Option<T>,
    ) -> anyhow::Result<T> {
        answer(self.link.until(look)).await
    }

    pub(super) async fn room_where(
        &self,
        holds: impl Fn(&RoomView) -> bool,
    ) -> anyhow::Result<RoomView> {
        self.until(|state| state.room.clone().filter(&holds)).await
    }

    pub(super) async fn update_where(
        &self,
        holds: impl Fn(&Update) -> bool,
    ) -> anyhow::Result<Update> {
        self.until(|state| {
            let update = &state.table.as_ref()?.latest().update;
            holds(update).then(|| update.clone())
        })
        .await
    }

    /// The room is private, which keeps the soak's other clients out.
    pub(super) async fn create(&self, game: &str) -> anyhow::Result<String> {
        let game = game.into();
        enter(&self.link, ClientMessage::CreatePrivateRoom { game }).await
    }

    pub(super) async fn join(&self, code: &str) -> anyhow::Result<String> {
        self.come_to(code, false).await
    }

    pub(super) async fn watch(&self, code: &str) -> anyhow::Result<String> {
        self.come_to(code, true).await
    }

    async fn come_to(&self, code: &str, watch: bool) -> anyhow::Result<String> {
        let code = code.into();
        enter(&self.link, ClientMessage::JoinRoom { code, watch }).await
    }

    pub(super) fn choose(&self, option: &str, choice: &str) {
        self.link.send(ClientMessage::Choose {
            option: option.into(),
            choice: choice.into(),
        });
    }

    pub(super) async fn start(&self) -> anyhow::Result<()> {
        self.link.send(ClientMessage::Start);
        let has_begun = |room: &RoomView| !matches!(room.phase, Phase::Gathering | Phase::Paused);
        self.room_where(has_begun).await?;
        Ok(())
    }

    pub(super) async fn save(&self, slot: &str) -> anyhow::Result<()> {
        answer(self.link.save(slot, true)).await?;
        Ok(())
    }

    pub(super) async fn load(&self, slot: &str) -> anyhow::Result<String> {
        self.leave().await;
        enter(&self.link, ClientMessage::Load { slot: slot.into() }).await
    }

    pub(super) async fn leave(&self) {
        leave(&self.link).await;
    }

    /// Sends a request that may well be refused, and forgets the answer.
    pub(super) async fn attempt(&self, request: ClientMessage) {
        self.link.send(request);
        // A save is answered by the room too, and so comes after any refusal.
        let _ = answer(self.link.save("attempt", true)).await;
        sleep(POLL_PERIOD).await;
        while self.link.take_notice().is_some() {}
    }

    /// Returns the names of this player's slots, sorted.
    pub(super) async fn slots(&self) -> anyhow::Result<Vec<String>> {
        // Slot requests are answered in order, so after the refusal the list is fresh.
        self.link.send(ClientMessage::ListSlots);
        let slot = "no such slot".into();
        self.link.send(ClientMessage::DeleteSlot { slot });
        let _ = self.until(|_| None::<()>).await;

        let state = self.link.state();
        let slots = state.slots.as_ref().context("the slots did not come")?;
        let mut names: Vec<String> = slots.iter().map(|slot| slot.name.clone()).collect();
        names.sort();
        Ok(names)
    }

    /// Waits until this player has the autosave of a room, and returns its name.
    pub(super) async fn autosave_of(&self, code: &str) -> anyhow::Result<String> {
        let name = format!("Autosave {code}");
        let deadline = Instant::now() + POLL_TIMEOUT;
        while !self.slots().await?.contains(&name) {
            ensure!(
                Instant::now() < deadline,
                "a player has no autosave of their game"
            );
            sleep(POLL_PERIOD).await;
        }
        Ok(name)
    }

    /// The result of a game that has just ended may be a moment from being written.
    pub(super) async fn boards(&self) -> anyhow::Result<Vec<Board>> {
        sleep(POLL_PERIOD).await;
        self.link.send(ClientMessage::ListBoards);
        ask_vitals(&self.link).await?;
        let boards = self.link.state().boards.clone();
        boards.context("the leaderboards did not come")
    }

    pub(super) async fn check_never_cut_off(&self) -> anyhow::Result<()> {
        ask_vitals(&self.link).await?;
        let state = self.link.state();
        let is_unbroken = state.status == Status::Online && state.interruption.is_none();
        ensure!(is_unbroken, "a well-behaved player was cut off");
        Ok(())
    }
}
