//! One room's share of a swarm: getting everyone in, starting, playing, and saving.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::{join_all, try_join_all};
use futures_util::{StreamExt, TryStreamExt, stream};
use hordehall_link::{Identity, Link, LinkError, State};
use hordehall_shared::games::GameKind;
use hordehall_shared::names::SlotName;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::survivor::snapshot::Snapshot;
use tokio::time::{Instant, timeout};

use super::{Plan, RoomReport, survivor};

/// For any one answer from the server.
const PATIENCE: Duration = Duration::from_secs(30);
const CONNECTING_AT_ONCE: usize = 32;

pub(super) struct Party {
    code: String,
    /// Players, then spectators.
    links: Vec<Arc<Link>>,
    save: Option<SlotName>,
}

impl Party {
    /// Only the room `with_slots` loads and saves, as the slots are its first player's.
    pub(super) async fn gather(
        plan: &Plan,
        identities: Vec<Identity>,
        with_slots: bool,
    ) -> anyhow::Result<Self> {
        let connecting = stream::iter(identities).map(|identity| Link::connect(plan.join.clone(), identity));
        let links: Vec<_> = connecting.buffered(CONNECTING_AT_ONCE).map_ok(Arc::new).try_collect().await?;
        let (players, spectators) = links.split_at(plan.players.into());

        let opening = match &plan.load {
            Some(slot) if with_slots => ClientMessage::Load { slot: slot.to_string() },
            _ => ClientMessage::CreateRoom { game: GameKind::Survivor.id().into() },
        };
        let (code, joiners) = match plan.room {
            Some(code) => (code.to_string(), players),
            None => (enter(&players[0], opening).await?, &players[1..]),
        };
        // Players go in one by one, so that they get the same seats on every run.
        for link in joiners {
            enter(link, ClientMessage::JoinRoom { code: code.clone(), watch: false }).await?;
        }
        let watch = ClientMessage::JoinRoom { code: code.clone(), watch: true };
        try_join_all(spectators.iter().map(|link| enter(link, watch.clone()))).await?;
        Ok(Self { code, links, save: plan.save.clone().filter(|_| with_slots) })
    }

    pub(super) async fn play(self, length: Duration) -> anyhow::Result<RoomReport> {
        let first = &self.links[0];
        let first_tick = self.start().await?;
        eprintln!("Playing in room {}.", self.code);

        let until = Instant::now() + length;
        let clients = self.links.iter().map(|link| tokio::spawn(survivor::attend(link.clone(), until)));
        let mut problems = Vec::new();
        for outcome in join_all(clients).await {
            problems.extend(outcome?);
        }

        let mut saved_tick = None;
        if let Some(slot) = &self.save {
            match self.pause_and_save(slot).await {
                Ok(tick) => saved_tick = Some(tick),
                Err(error) => problems.push(format!("The match was not saved: {error}")),
            }
        }
        problems.iter().for_each(|problem| eprintln!("Room {}: {problem}", self.code));

        let last = latest(&first.state()).context("The room closed before the swarm could report on it.")?;
        let result = match first.state().phase() {
            Some(Phase::Finished(outcome)) => Some(outcome.verdict.id.clone()),
            _ => None,
        };
        let snapshots = self.links.iter().map(|link| link.state().snapshots).min().unwrap_or(0);
        join_all(self.links.iter().map(|link| leave(link))).await;
        Ok(RoomReport {
            room: self.code,
            snapshots,
            errors: problems.len(),
            first_tick,
            last_tick: last.status.tick.0.into(),
            score: last.score(),
            result,
            saved_tick,
        })
    }

    /// Starts or resumes the match if one of us owns the room, and returns its first tick.
    async fn start(&self) -> anyhow::Result<u64> {
        let first = &self.links[0];
        let phase = first.state().phase().cloned();
        // A paused match shows its step before it moves on, and a new one begins at 0.
        let mut first_tick = 0;
        if matches!(phase, Some(Phase::Playing | Phase::Paused)) {
            first_tick = answer(first.until(latest)).await?.status.tick.0.into();
        }
        match self.owner() {
            Some(owner) if phase != Some(Phase::Playing) => owner.send(ClientMessage::Start),
            None if phase != Some(Phase::Playing) => {
                eprintln!("Waiting for the owner of room {} to start.", self.code)
            }
            _ => {}
        }
        let running = |state: &State| latest(state).filter(|_| state.phase() == Some(&Phase::Playing));
        if self.owner().is_some() {
            answer(first.until(running)).await?
        } else {
            first.until(running).await?
        };
        Ok(first_tick)
    }

    /// Where the room is ours alone, pausing makes the saved step the last that is reported.
    async fn pause_and_save(&self, slot: &SlotName) -> anyhow::Result<u64> {
        let first = &self.links[0];
        let members = first.state().room.as_ref().map(|room| room.players() + room.spectators as usize);
        let ours_alone =
            members <= Some(self.links.len()) && self.owner().is_some_and(|owner| Arc::ptr_eq(owner, first));
        if ours_alone && first.state().phase() == Some(&Phase::Playing) {
            first.send(ClientMessage::Pause);
        }
        let tick = answer(first.save(slot.as_str(), true)).await?;
        answer(first.until(|state| latest(state).filter(|last| u64::from(last.status.tick.0) >= tick)))
            .await?;
        Ok(tick)
    }

    fn owner(&self) -> Option<&Arc<Link>> {
        // The last to join has seen everyone arrive.
        let room = self.links.last()?.state().room.clone()?;
        let owner = room.holder(room.owner?)?;
        self.links.iter().find(|link| link.state().name == owner)
    }
}

fn latest(state: &State) -> Option<Arc<Snapshot>> {
    state.survivor.as_ref()?.latest().cloned()
}

/// Sends a request that leads into a room, and returns the room's code.
async fn enter(link: &Link, request: ClientMessage) -> anyhow::Result<String> {
    link.send(request);
    answer(link.until(|state| Some(state.room.as_ref()?.code.clone()))).await
}

/// Leaving on purpose closes the room at once, where a dropped connection would be waited for.
async fn leave(link: &Link) {
    link.send(ClientMessage::LeaveRoom);
    // The report is complete, so a server that has gone by now changes nothing.
    let _ = answer(link.until(|state| state.room.is_none().then_some(()))).await;
}

async fn answer<T>(wait: impl Future<Output = Result<T, LinkError>>) -> anyhow::Result<T> {
    Ok(timeout(PATIENCE, wait).await.context("The server has stopped answering.")??)
}
