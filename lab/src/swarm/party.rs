//! A party is the part of a swarm that shares one room. It starts the game, plays it and saves it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::{join_all, try_join_all};
use futures_util::{StreamExt, TryStreamExt, stream};
use hordehall_link::replay::Tap;
use hordehall_link::{Identity, Link, Route, State};
use hordehall_shared::names::SlotName;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::text::printable;
use tokio::time::Instant;

use super::args::SwarmArgs;
use super::entry::{enter_room, room_of};
use super::report::RoomReport;
use crate::autoplay::{ClientReport, PlayableGame};
use crate::online::{answer, leave};

const CONNECTING_AT_ONCE: usize = 32;

pub(super) struct Party {
    code: String,
    game: PlayableGame,
    /// The players come first, and then the spectators.
    links: Vec<Arc<Link>>,
    save_slot: Option<SlotName>,
}

impl Party {
    /// Connects the clients and brings them into a room. It loads and saves only if it
    /// `uses_slots`. The first client gets the `tap`.
    pub(super) async fn gather(
        args: &SwarmArgs,
        identities: Vec<Identity>,
        uses_slots: bool,
        mut tap: Option<Tap>,
    ) -> anyhow::Result<Self> {
        let links: Vec<Arc<Link>> = stream::iter(identities)
            .map(|identity| {
                Link::connect_and_record(args.join.server.clone(), identity, tap.take())
            })
            .buffered(CONNECTING_AT_ONCE)
            .map_ok(Arc::new)
            .try_collect()
            .await?;
        let code = enter_room(args, &links, uses_slots).await?;

        let game = game_in_room(&links[0].state())
            .context("That room plays a game that this swarm does not know.")?;
        let save_slot = if uses_slots { args.save.clone() } else { None };
        Ok(Self {
            code,
            game,
            links,
            save_slot,
        })
    }

    pub(super) fn first_link(&self) -> &Link {
        &self.links[0]
    }

    pub(super) async fn play(&self, length: Duration) -> anyhow::Result<RoomReport> {
        let first_tick = self.start().await?;
        eprintln!("Playing in room {}.", self.code);
        let mut played = self.run_clients(Instant::now() + length).await?;

        let last_game = game_in_room(&self.first_link().state());
        if last_game.is_some_and(|game| game.kind.id() != self.game.kind.id()) {
            let problem = "The room changed to another game, which the swarm did not play.";
            played.problems.push(problem.into());
        }

        let mut saved_tick = None;
        if let Some(slot) = &self.save_slot {
            match self.pause_and_save(slot).await {
                Ok(tick) => saved_tick = Some(tick),
                Err(error) => {
                    let problem = format!("The game was not saved: {error}");
                    played.problems.push(problem);
                }
            }
        }

        for problem in &played.problems {
            eprintln!("Room {}: {}", self.code, printable(problem));
        }
        Ok(self.report(played, first_tick, saved_tick))
    }

    pub(super) async fn leave(&self) {
        join_all(self.links.iter().map(|link| leave(link))).await;
    }

    /// Starts or resumes the game if one of us owns the room, and returns its first tick.
    async fn start(&self) -> anyhow::Result<u64> {
        let first = self.first_link();
        let phase = first.state().phase().cloned();
        // A paused game shows its step before it moves on, and a new one begins at 0.
        let first_tick = match phase {
            Some(Phase::Playing | Phase::Paused) => answer(first.until(latest_tick)).await?,
            _ => 0,
        };
        if phase == Some(Phase::Playing) {
            return Ok(first_tick);
        }

        match self.owner() {
            Some(owner) => {
                owner.send(ClientMessage::Start);
                answer(owner.until(tick_while_playing)).await?;
            }
            None => eprintln!("Room {} plays once its owner starts it.", self.code),
        }
        Ok(first_tick)
    }

    /// Lets every client play or watch, and merges their reports.
    async fn run_clients(&self, until: Instant) -> anyhow::Result<ClientReport> {
        let spawn_client = self.game.spawn_client;
        let tasks = self
            .links
            .iter()
            .map(|link| spawn_client(link.clone(), until));
        let clients = try_join_all(tasks).await?;

        let mut merged = ClientReport {
            // All of them saw the same games, so one count is enough.
            games_finished: clients[0].games_finished,
            ..ClientReport::default()
        };
        for client in clients {
            merged.problems.extend(client.problems);
            merged.snapshot_ages_ms.extend(client.snapshot_ages_ms);
        }
        Ok(merged)
    }

    /// Saves the game, and returns the saved tick. Where the room is ours alone, it pauses first,
    /// which makes the saved step the last that is reported.
    async fn pause_and_save(&self, slot: &SlotName) -> anyhow::Result<u64> {
        let first = self.first_link();
        let room = room_of(first)?;
        let has_strangers = room.players() + room.spectators as usize > self.links.len();
        let first_is_owner = self
            .owner()
            .is_some_and(|owner| Arc::ptr_eq(owner, &self.links[0]));
        let is_ours_alone = first_is_owner && !has_strangers;
        if is_ours_alone && room.owner_may_pause && room.phase == Phase::Playing {
            first.send(ClientMessage::Pause);
        }

        let mut saved = answer(first.save(slot.as_str(), true)).await;
        // At a table, the time may have run out just as one game ended and the next was due.
        if saved.is_err() && is_ours_alone && first.state().table.is_some() {
            first.send(ClientMessage::Start);
            saved = answer(first.save(slot.as_str(), true)).await;
        }
        let saved_tick = saved?;

        let caught_up = |state: &State| latest_tick(state).filter(|&tick| tick >= saved_tick);
        answer(first.until(caught_up)).await?;
        Ok(saved_tick)
    }

    fn report(&self, played: ClientReport, first_tick: u64, saved_tick: Option<u64>) -> RoomReport {
        let snapshot_counts = self.links.iter().map(|link| link.state().snapshots);
        let snapshots = snapshot_counts.min().unwrap_or(0);

        let is_relayed = |link: &&Arc<Link>| link.state().route == Some(Route::Relayed);
        let relayed = self.links.iter().filter(is_relayed).count();

        let state = self.first_link().state();
        let last_snapshot = state.survivor.as_ref().and_then(|feed| feed.latest());
        let result = match state.phase() {
            Some(Phase::Finished(outcome)) => Some(outcome.verdict.id.clone()),
            _ => None,
        };
        RoomReport {
            room: self.code.clone(),
            game: self.game.kind.id(),
            first_tick,
            last_tick: latest_tick(&state).unwrap_or(first_tick),
            score: last_snapshot.map(|snapshot| snapshot.score()),
            result,
            saved_tick,
            snapshots,
            relayed,
            errors: played.problems.len(),
            games_finished: played.games_finished,
            pulse: last_snapshot.map(|snapshot| snapshot.pulse),
            snapshot_ages_ms: played.snapshot_ages_ms,
        }
    }

    /// Returns the link of the room's owner, if that is one of us.
    fn owner(&self) -> Option<&Arc<Link>> {
        // The last to join has seen everyone arrive.
        let last = self.links.last()?;
        let room = last.state().room.clone()?;
        let owner = room.holder(room.owner?)?;
        self.links.iter().find(|link| link.state().name == owner)
    }
}

fn game_in_room(state: &State) -> Option<PlayableGame> {
    let room = state.room.as_ref()?;
    PlayableGame::find(&room.game.id)
}

/// Returns a match's tick, or a table's state number.
fn latest_tick(state: &State) -> Option<u64> {
    if let Some(table) = &state.table {
        return Some(table.latest().update.number.into());
    }
    let snapshot = state.survivor.as_ref()?.latest()?;
    Some(snapshot.status.tick.0.into())
}

fn tick_while_playing(state: &State) -> Option<u64> {
    match state.phase() {
        Some(Phase::Playing) => latest_tick(state),
        _ => None,
    }
}
