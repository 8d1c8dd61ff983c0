//! A room's loop, and people coming and going. `requests` has what members may ask of it, and
//! `news` what it tells them.

mod news;
mod requests;

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::protocol::{Outcome, Refusal, ServerMessage};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::directory::Listing;
use super::handle::Command;
use super::plan::Plan;
use super::{Game, Moment, Origin, Roster};
use crate::connection::{ConnectionId, Member};
use crate::hall::Hall;

/// How long a room waits for a player whose connection ended, if nobody else is in it.
const GRACE: Duration = Duration::from_secs(120);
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

    fn moment(&self) -> Moment {
        Moment { now: Instant::now(), playing: matches!(self, Self::Running { paused: false, .. }) }
    }
}

impl Room {
    pub(super) fn new(hall: Arc<Hall>, listing: Listing, origin: Origin) -> Self {
        let (plan, roster, stage) = match origin {
            Origin::Gather(kind) => (Plan::new(&hall, kind), Roster::default(), Stage::Gathering),
            Origin::Resume { kind, game, room } => {
                let plan = Plan::restored(&hall, kind, &room.choices, room.round);
                let roster = Roster::restored(room.seats, &plan.rules().bots(&hall));
                (plan, roster, Stage::Running { game, paused: true })
            }
        };
        let open_until = Instant::now() + GRACE;
        Self { hall, listing, plan, roster, stage, status: String::new(), announce_at: None, open_until }
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Command>) {
        let stopping = self.hall.stopping.clone();
        let mut commands = Vec::new();
        loop {
            let game_due = self.advance();
            let now = Instant::now();
            let closes_at = self.roster.members().next().is_none().then_some(self.open_until);
            if closes_at.is_some_and(|at| at <= now || stopping.is_cancelled()) {
                return;
            }
            if self.announce_at.is_some_and(|at| at <= now) {
                self.announce();
            }

            let wake = [game_due, closes_at, self.announce_at].into_iter().flatten().min();
            if let Some(step) = game_due.filter(|_| self.stage.running().is_some_and(Game::is_ticking)) {
                // One wake-up a step, rather than one for every input and acknowledgement.
                sleep_until(step).await;
                commands.extend(std::iter::from_fn(|| queue.try_recv().ok()).take(BATCH));
            } else {
                tokio::select! {
                    biased;
                    _ = queue.recv_many(&mut commands, BATCH) => {}
                    () = sleep_until(wake.unwrap_or(now)), if wake.is_some() => {}
                    () = stopping.cancelled(), if closes_at.is_some() => {}
                }
            }
            for command in commands.drain(..) {
                self.handle(command);
            }
        }
    }

    fn advance(&mut self) -> Option<Instant> {
        if self.status.is_empty() {
            return None;
        }
        let moment = self.stage.moment();
        let due = self.stage.game()?.advance(moment);
        if let Some(outcome) = self.stage.running().and_then(|game| game.outcome(&self.roster))
            && let Stage::Running { game, .. } = std::mem::replace(&mut self.stage, Stage::Gathering)
        {
            tracing::debug!(room = %self.listing.code(), verdict = outcome.verdict.id, "finished");
            if let Some((mode, row)) = game.record(&outcome) {
                self.hall.record(self.plan.kind, mode, row);
            }
            self.stage = Stage::Finished { game, outcome };
        }
        if self.current_status() != self.status {
            self.announce();
        }
        due
    }

    fn handle(&mut self, command: Command) {
        match command {
            Command::Join { member, watch, reply } => drop(reply.send(self.join(member, watch))),
            Command::Leave(id, _reply) => self.part(id, Roster::leave, Duration::ZERO),
            Command::Dropped(id) => self.part(id, Roster::cut_off, GRACE),
            Command::Capture(id, reply) => drop(reply.send(self.capture(id))),
            Command::Abandon(id, game, _reply) => self.abandon(id, game),
            Command::Ask(id, request) => {
                if let Err(refusal) = self.answer(id, request)
                    && let Some(member) = self.roster.member(id)
                {
                    member.outbox.refuse(refusal);
                }
            }
        }
    }

    fn join(&mut self, member: Member, watch: bool) -> Result<(), Refusal> {
        let outbox = member.outbox.clone();
        if self.status.is_empty() {
            self.open_until = Instant::now();
        }
        self.roster.enter(member, watch, self.max_seats())?;
        if watch {
            outbox.send(ServerMessage::Room(self.view().into()));
        }
        self.changed(!watch);
        Ok(())
    }

    fn part(&mut self, id: ConnectionId, how: fn(&mut Roster, ConnectionId), grace: Duration) {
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
        {
            *paused = self.roster.members().next().is_none();
        }
        if urgent {
            self.announce();
        } else {
            self.announce_at.get_or_insert_with(|| Instant::now() + SPECTATOR_NEWS_DELAY);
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
