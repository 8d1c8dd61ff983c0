//! One room's share of a swarm: getting everyone in, starting, playing, and saving.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::{join_all, try_join_all};
use futures_util::{StreamExt, TryStreamExt, stream};
use hordehall_link::{Identity, Link, State};
use hordehall_shared::chess::Chess;
use hordehall_shared::games::GameKind;
use hordehall_shared::greed::Greed;
use hordehall_shared::names::SlotName;
use hordehall_shared::protocol::{ClientMessage, Phase};
use hordehall_shared::uno::Uno;
use tokio::task::JoinHandle;
use tokio::time::Instant;

use super::{Plan, RoomReport, survivor, table};
use crate::online::{answer, enter, leave};

const CONNECTING_AT_ONCE: usize = 32;
/// Chosen wherever a room offers them: single hands, and no pauses.
const CHOICES: [(&str, &str); 2] = [("length", "1"), ("pace", "instant")];

/// How one client's stay went.
#[derive(Default)]
pub(super) struct Attendance {
    pub problems: Vec<String>,
    pub games_finished: u64,
    /// Of some snapshots, on arriving.
    pub ages_ms: Vec<f64>,
}

/// The list of games.
fn attend(game: GameKind, link: Arc<Link>, until: Instant) -> JoinHandle<Attendance> {
    match game {
        GameKind::Survivor => tokio::spawn(survivor::attend(link, until)),
        GameKind::Greed => tokio::spawn(table::attend::<Greed>(link, until)),
        GameKind::Uno => tokio::spawn(table::attend::<Uno>(link, until)),
        GameKind::Chess => tokio::spawn(table::attend::<Chess>(link, until)),
    }
}

pub(super) struct Party {
    code: String,
    game: GameKind,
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
        let connecting =
            stream::iter(identities).map(|identity| Link::connect(plan.join.clone(), identity));
        let links: Vec<_> = connecting
            .buffered(CONNECTING_AT_ONCE)
            .map_ok(Arc::new)
            .try_collect()
            .await?;
        let (players, spectators) = links.split_at(plan.players.into());

        let (code, joiners) = match (plan.room, &plan.load) {
            (Some(code), _) => (code.to_string(), players),
            (None, Some(slot)) if with_slots => (
                enter(
                    &players[0],
                    ClientMessage::Load {
                        slot: slot.to_string(),
                    },
                )
                .await?,
                &players[1..],
            ),
            (None, _) => (create(&players[0], plan).await?, &players[1..]),
        };
        // Players go in one by one, so that they get the same seats on every run.
        for link in joiners {
            enter(
                link,
                ClientMessage::JoinRoom {
                    code: code.clone(),
                    watch: false,
                },
            )
            .await?;
        }
        let watch = ClientMessage::JoinRoom {
            code: code.clone(),
            watch: true,
        };
        try_join_all(spectators.iter().map(|link| enter(link, watch.clone()))).await?;

        let game = links[0]
            .state()
            .room
            .as_ref()
            .and_then(|room| GameKind::from_id(&room.game.id));
        let game = game.context("That room plays a game that this swarm does not know.")?;
        Ok(Self {
            code,
            game,
            links,
            save: plan.save.clone().filter(|_| with_slots),
        })
    }

    pub(super) async fn play(&self, length: Duration) -> anyhow::Result<RoomReport> {
        let first_tick = self.start().await?;
        eprintln!("Playing in room {}.", self.code);

        let until = Instant::now() + length;
        let stays = try_join_all(
            self.links
                .iter()
                .map(|link| attend(self.game, link.clone(), until)),
        )
        .await?;
        let games_finished = stays[0].games_finished;
        let ages_ms = stays
            .iter()
            .flat_map(|stay| stay.ages_ms.iter().copied())
            .collect();
        let mut problems: Vec<String> = stays.into_iter().flat_map(|stay| stay.problems).collect();

        let mut saved_tick = None;
        if let Some(slot) = &self.save {
            match self.pause_and_save(slot).await {
                Ok(tick) => saved_tick = Some(tick),
                Err(error) => problems.push(format!("The game was not saved: {error}")),
            }
        }
        for problem in &problems {
            eprintln!("Room {}: {problem}", self.code);
        }

        let snapshots = self
            .links
            .iter()
            .map(|link| link.state().snapshots)
            .min()
            .unwrap_or(0);
        let report = {
            let state = self.links[0].state();
            RoomReport {
                room: self.code.clone(),
                game: self.game.id(),
                first_tick,
                last_tick: tick(&state).unwrap_or(first_tick),
                score: state
                    .survivor
                    .as_ref()
                    .and_then(|feed| Some(feed.latest()?.score())),
                result: match state.phase() {
                    Some(Phase::Finished(outcome)) => Some(outcome.verdict.id.clone()),
                    _ => None,
                },
                saved_tick,
                snapshots,
                errors: problems.len(),
                games_finished,
                pulse: state
                    .survivor
                    .as_ref()
                    .and_then(|feed| Some(feed.latest()?.pulse)),
                ages_ms,
            }
        };
        Ok(report)
    }

    pub(super) async fn leave(&self) {
        join_all(self.links.iter().map(|link| leave(link))).await;
    }

    pub(super) fn first(&self) -> &Link {
        &self.links[0]
    }

    /// Starts or resumes the game if one of us owns the room, and returns its first tick.
    async fn start(&self) -> anyhow::Result<u64> {
        let first = &self.links[0];
        let phase = first.state().phase().cloned();
        // A paused game shows its step before it moves on, and a new one begins at 0.
        let mut first_tick = 0;
        if matches!(phase, Some(Phase::Playing | Phase::Paused)) {
            first_tick = answer(first.until(tick)).await?;
        }
        let running =
            |state: &State| tick(state).filter(|_| state.phase() == Some(&Phase::Playing));
        match self.owner() {
            _ if phase == Some(Phase::Playing) => {}
            Some(owner) => {
                owner.send(ClientMessage::Start);
                answer(owner.until(running)).await?;
            }
            None => eprintln!("Room {} plays once its owner starts it.", self.code),
        }
        Ok(first_tick)
    }

    /// Where the room is ours alone, pausing makes the saved step the last that is reported.
    async fn pause_and_save(&self, slot: &SlotName) -> anyhow::Result<u64> {
        let first = &self.links[0];
        let room = first.state().room.clone().context("The room has closed.")?;
        let ours_alone = room.players() + room.spectators as usize <= self.links.len()
            && self.owner().is_some_and(|owner| Arc::ptr_eq(owner, first));
        if ours_alone && room.owner_may_pause && room.phase == Phase::Playing {
            first.send(ClientMessage::Pause);
        }
        let mut saved = answer(first.save(slot.as_str(), true)).await;
        // At a table, the time may have run out just as one game ended and the next was due.
        if saved.is_err() && ours_alone && first.state().table.is_some() {
            first.send(ClientMessage::Start);
            saved = answer(first.save(slot.as_str(), true)).await;
        }
        let saved = saved?;
        answer(first.until(|state| tick(state).filter(|&tick| tick >= saved))).await?;
        Ok(saved)
    }

    fn owner(&self) -> Option<&Arc<Link>> {
        // The last to join has seen everyone arrive.
        let room = self.links.last()?.state().room.clone()?;
        let owner = room.holder(room.owner?)?;
        self.links.iter().find(|link| link.state().name == owner)
    }
}

/// A match's step, or a table's state number.
fn tick(state: &State) -> Option<u64> {
    let of_table = state.table.as_ref().map(|feed| feed.latest().update.number);
    of_table
        .or_else(|| Some(state.survivor.as_ref()?.latest()?.status.tick.0))
        .map(u64::from)
}

/// Makes a room. A player who would be alone at a table gets a bot.
async fn create(owner: &Link, plan: &Plan) -> anyhow::Result<String> {
    let game = plan.game;
    let players = usize::from(plan.players);
    let code = enter(
        owner,
        ClientMessage::CreateRoom {
            game: game.id().into(),
        },
    )
    .await?;
    let room = owner.state().room.clone().context("The room has closed.")?;
    let seats = usize::from(room.free_seats) + 1;
    anyhow::ensure!(
        players <= seats,
        "{} has room for {seats} players; give --players no more than that.",
        game.title()
    );
    for (option, choice) in CHOICES
        .into_iter()
        .filter(|(id, _)| room.options.iter().any(|option| option.label.id == *id))
    {
        owner.send(ClientMessage::Choose {
            option: option.into(),
            choice: choice.into(),
        });
    }
    for (option, choice) in plan.choose.iter().cloned() {
        owner.send(ClientMessage::Choose { option, choice });
    }
    let company = room
        .bots
        .first()
        .filter(|_| players == 1)
        .map(|bot| bot.id.clone());
    if let Some(kind) = plan.bot.clone().or(company) {
        owner.send(ClientMessage::AddBot { kind });
    }
    Ok(code)
}
