//! A room's loop, and people coming and going. `requests` has what members may ask of it, `news`
//! what it tells them, `access` whom it lets in, and `autosave` how it outlives the server.

mod access;
mod autosave;
mod news;
mod requests;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::names::RoomCode;
use hordehall_shared::protocol::{Access, Outcome, Refusal, ServerMessage};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use super::directory::Listing;
use super::handle::Command;
use super::plan::Plan;
use super::{Game, Moment, Origin, Roster};
use crate::connection::{ConnectionId, Member};
use crate::hall::Hall;
use crate::store::{Barred, SavedRoom};
use autosave::Autosave;

/// How long a new room waits for its maker, who is on the way.
const FIRST_MEMBER: Duration = Duration::from_secs(10);
/// How long news of spectators may wait. Told one by one, a crowd costs its size squared.
const SPECTATOR_NEWS_DELAY: Duration = Duration::from_millis(200);
/// Commands handled before the game gets its turn again.
const BATCH: usize = 2048;

pub(super) struct Room {
    hall: Arc<Hall>,
    listing: Listing,
    plan: Plan,
    roster: Roster,
    stage: Stage,
    /// What the lobby says that the room is doing. Empty until its first member is in.
    status: String,
    announce_at: Option<Instant>,
    /// An empty room closes, but not before this.
    open_until: Instant,
    /// Whether its game has gone on from a slot.
    from_slot: bool,
    access: Access,
    barred: Vec<Barred>,
    exits: BTreeMap<ConnectionId, oneshot::Sender<Refusal>>,
    autosave: Autosave,
    recovery: Recovery,
    /// It was under way when it left another node, so it goes on as soon as a player is back.
    resumes_itself: bool,
}

/// A game that has come back after the server stopped stays paused until a player resumes it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Recovery {
    None,
    Waiting,
    CountingDown { left: u8, next: Instant },
}

enum Stage {
    Gathering,
    Running {
        game: Box<dyn Game>,
        paused: bool,
    },
    /// The game stays, to be shown behind its result.
    Finished {
        game: Box<dyn Game>,
        outcome: Outcome,
    },
}

impl Stage {
    fn game(&mut self) -> Option<&mut Box<dyn Game>> {
        match self {
            Self::Gathering => None,
            Self::Running { game, .. } | Self::Finished { game, .. } => Some(game),
        }
    }

    fn running(&self) -> Option<&dyn Game> {
        match self {
            Self::Running { game, .. } => Some(game.as_ref()),
            _ => None,
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self, Self::Running { paused: false, .. })
    }
}

impl Room {
    pub(super) fn new(hall: Arc<Hall>, listing: Listing, origin: Origin) -> Self {
        let (kind, game, saved) = match origin {
            Origin::Gather(kind, access) => (
                kind,
                None,
                SavedRoom {
                    access,
                    ..SavedRoom::default()
                },
            ),
            Origin::Resume { kind, game, room } => (kind, game, room),
        };
        let plan = Plan::restored(&hall, kind, &saved.choices, saved.round);
        let mut roster = Roster::restored(saved.seats, &plan.rules().bots(&hall));
        roster.await_owner(saved.owner.and_then(|owner| owner.parse().ok()));
        Self {
            resumes_itself: saved.was_playing && hall.node.is_some(),
            roster,
            stage: game.map_or(Stage::Gathering, |game| Stage::Running {
                game,
                paused: true,
            }),
            hall,
            listing,
            plan,
            status: String::new(),
            announce_at: None,
            open_until: Instant::now() + FIRST_MEMBER,
            from_slot: saved.from_slot,
            access: saved.access,
            barred: saved.barred,
            exits: BTreeMap::new(),
            autosave: Autosave::default(),
            recovery: Recovery::None,
        }
    }

    pub(super) fn code(&self) -> RoomCode {
        self.listing.code()
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Command>) {
        tracing::info!(room = %self.code(), "opened");
        let stopping = self.listing.stop.clone();
        let mut is_away = self.hall.node.as_ref().map(|node| node.is_away.subscribe());
        let mut commands = Vec::new();
        let mut maps = self.hall.maps.changes();
        // They may have changed since the room was planned.
        maps.mark_changed();
        while !stopping.is_cancelled() {
            self.note_autosave();
            let count_due = self.count_down();
            let game_due = self.advance();
            let now = Instant::now();
            let closes_at = self
                .roster
                .members()
                .next()
                .is_none()
                .then_some(self.open_until);
            if closes_at.is_some_and(|at| at <= now) {
                return self.close(queue).await;
            }
            if self.announce_at.is_some_and(|at| at <= now) {
                self.announce();
            }
            let save_due = self.autosave_if_due(now);

            let wake = [game_due, count_due, save_due, closes_at, self.announce_at]
                .into_iter()
                .flatten()
                .min();
            if let Some(step) =
                game_due.filter(|_| self.stage.running().is_some_and(Game::is_ticking))
            {
                // One wake-up a step, rather than one for every input and acknowledgement.
                sleep_until(step).await;
                commands.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(BATCH));
            } else {
                tokio::select! {
                    biased;
                    () = self.autosave.written() => {}
                    _ = queue.recv_many(&mut commands, BATCH) => {}
                    Ok(()) = maps.changed() => self.refresh_options(),
                    Some(()) = async { is_away.as_mut()?.changed().await.ok() } => self.database_came_or_went(),
                    () = sleep_until(wake.unwrap_or(now)), if wake.is_some() => {}
                    () = stopping.cancelled() => {}
                }
            }
            for command in commands.drain(..) {
                self.handle(command);
            }
        }
        self.stop(queue).await;
    }

    fn moment(&self) -> Moment {
        Moment {
            now: Instant::now(),
            playing: self.stage.is_playing() && !self.is_stalled(),
        }
    }

    fn refresh_options(&mut self) {
        if self.plan.refresh(&self.hall) && !self.status.is_empty() {
            self.announce();
        }
    }

    fn advance(&mut self) -> Option<Instant> {
        if self.status.is_empty() {
            return None;
        }
        let moment = self.moment();
        let due = self.stage.game()?.advance(moment);
        if let Some(outcome) = self
            .stage
            .running()
            .and_then(|game| game.outcome(&self.roster))
            && let Stage::Running { game, .. } =
                std::mem::replace(&mut self.stage, Stage::Gathering)
        {
            tracing::debug!(room = %self.listing.code(), verdict = outcome.verdict.id, "finished");
            if let Some((mode, row)) = game.record(&outcome) {
                self.hall.record(self.plan.kind, mode, row);
            }
            // A bot has played in their name, so the result is not theirs.
            for name in &self.kicked_players() {
                self.roster.vacate(name);
            }
            if let Some(rated) = game.rated(&self.roster) {
                self.hall.rate(rated);
            }
            self.stage = Stage::Finished { game, outcome };
            self.recovery = Recovery::None;
            self.autosave.soon();
        }
        if self.current_status() != self.status {
            self.announce();
        }
        due
    }

    fn handle(&mut self, command: Command) {
        match command {
            Command::Join {
                member,
                watch,
                exit,
                reply,
            } => drop(reply.send(self.join(member, watch, exit))),
            Command::Leave(id, _reply) => self.part(id, Roster::leave, Duration::ZERO),
            Command::Dropped(id) => self.part(
                id,
                Roster::cut_off,
                self.hall.policy.limits.abandoned_seconds.seconds(),
            ),
            Command::Capture(id, reply) => drop(reply.send(self.capture(id))),
            Command::Abandon(name, _reply) => self.abandon(&name),
            Command::Ask(id, request) => {
                if let Err(refusal) = self.answer(id, request)
                    && let Some(member) = self.roster.member(id)
                {
                    member.outbox.refuse(refusal);
                }
            }
        }
    }

    fn join(
        &mut self,
        member: Member,
        watch: bool,
        exit: oneshot::Sender<Refusal>,
    ) -> Result<(), Refusal> {
        let id = member.id;
        let outbox = member.outbox.clone();
        if self.status.is_empty() {
            self.open_until = Instant::now();
        }
        self.admit(&member, watch)?;
        self.roster.enter(member, watch, self.max_seats())?;
        self.exits.insert(id, exit);
        if watch {
            outbox.send(ServerMessage::Room(self.view().into()));
        } else if std::mem::take(&mut self.resumes_itself) {
            self.begin_countdown();
        }
        self.changed(!watch);
        Ok(())
    }

    fn part(&mut self, id: ConnectionId, how: fn(&mut Roster, ConnectionId), grace: Duration) {
        self.exits.remove(&id);
        if self.roster.member(id).is_none() {
            return;
        }
        let was_playing = self.roster.seat_of(id).is_some();
        how(&mut self.roster, id);
        if let Stage::Running { game, paused } = &mut self.stage {
            if was_playing {
                self.open_until = self.open_until.max(Instant::now() + grace);
            }
            game.attend(&self.roster);
            // So that one lost connection never loses the game for everyone.
            *paused |= !game.can_go_on();
            if self.recovery != Recovery::None && self.roster.owner_seat().is_none() {
                self.recovery = Recovery::Waiting;
            }
        }
        self.changed(was_playing);
    }

    /// Lets the game and the members know. Unless it is `urgent`, the members can wait a little.
    fn changed(&mut self, urgent: bool) {
        if matches!(self.stage, Stage::Gathering) {
            self.roster.free_empty_seats();
        }
        // A table that only spectators are left at could never be resumed, so its bots play it out.
        if let Stage::Running { paused, .. } = &mut self.stage
            && !self.plan.rules().owner_may_pause()
            && self.roster.owner_seat().is_none()
            && self.recovery == Recovery::None
        {
            *paused = self.roster.members().next().is_none();
        }
        if urgent {
            self.autosave.soon();
            self.announce();
        } else {
            self.announce_at
                .get_or_insert_with(|| Instant::now() + SPECTATOR_NEWS_DELAY);
        }
        if let Some(game) = self.stage.game() {
            game.attend(&self.roster);
        }
    }

    fn max_seats(&self) -> usize {
        let closed = self.stage.running().filter(|game| !game.takes_latecomers());
        closed.map_or(*self.plan.rules().seats().end(), Game::seats)
    }
}
