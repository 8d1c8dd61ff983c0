//! A room's loop, and what each command does in each stage of its life.

use std::sync::Arc;
use std::time::Duration;

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{
    Outcome, Phase, Reason, Refusal, RoomOption, RoomSummary, RoomView, ServerMessage,
};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::directory::Listing;
use super::handle::Command;
use super::{Choices, Game, Opening, Request, Roster, rules};
use crate::connection::{ConnectionId, Encoded, Member};
use crate::hall::Hall;
use crate::store::Capture;

/// How long a room waits for a player whose connection ended, if nobody else is in it.
const GRACE: Duration = Duration::from_secs(120);
/// How long news of spectators may wait. Told one by one, a crowd costs its size squared.
const SPECTATOR_NEWS_DELAY: Duration = Duration::from_millis(200);
const MAX_SPECTATOR_NAMES: usize = 32;
/// Commands handled before the game gets its turn again.
const BATCH: usize = 256;

pub(super) struct Room {
    hall: Arc<Hall>,
    listing: Listing,
    kind: GameKind,
    options: Vec<RoomOption>,
    roster: Roster,
    stage: Stage,
    /// What the lobby says that the room is doing.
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
}

impl Room {
    pub(super) fn new(hall: Arc<Hall>, listing: Listing, opening: Opening) -> Self {
        let (kind, roster, stage) = match opening {
            Opening::Gather(kind) => (kind, Roster::default(), Stage::Gathering),
            Opening::Resume { kind, game, holders } => {
                (kind, Roster::kept_for(holders), Stage::Running { game, paused: true })
            }
        };
        let options = rules(kind).options(&hall);
        let open_until = Instant::now() + GRACE;
        Self {
            hall,
            listing,
            kind,
            options,
            roster,
            stage,
            status: String::new(),
            announce_at: None,
            open_until,
        }
    }

    pub(super) async fn run(mut self, mut queue: mpsc::Receiver<Command>) {
        let stopping = self.hall.stopping.clone();
        let mut commands = Vec::new();
        loop {
            let now = Instant::now();
            let game_due = self.advance(now);
            let closes_at = self.roster.members().next().is_none().then_some(self.open_until);
            if closes_at.is_some_and(|at| at <= now || stopping.is_cancelled()) {
                return;
            }
            if self.announce_at.is_some_and(|at| at <= now) {
                self.announce();
            }

            let wake = [game_due, closes_at, self.announce_at].into_iter().flatten().min();
            tokio::select! {
                biased;
                _ = queue.recv_many(&mut commands, BATCH) => {}
                () = sleep_until(wake.unwrap_or(now)), if wake.is_some() => {}
                () = stopping.cancelled(), if closes_at.is_some() => {}
            }
            for command in commands.drain(..) {
                self.handle(command);
            }
        }
    }

    fn advance(&mut self, now: Instant) -> Option<Instant> {
        let playing = matches!(self.stage, Stage::Running { paused: false, .. });
        let due = self.stage.game()?.advance(now, playing);
        if let Stage::Running { game, .. } = &self.stage
            && let Some(outcome) = game.outcome(&self.roster)
            && let Stage::Running { game, .. } = std::mem::replace(&mut self.stage, Stage::Gathering)
        {
            tracing::info!(room = %self.listing.code(), verdict = outcome.verdict.id, "finished");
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
        let (outbox, first) = (member.outbox.clone(), self.status.is_empty());
        self.roster.enter(member, watch, self.max_seats())?;
        if first {
            self.open_until = Instant::now();
        }
        self.roster_changed(!watch);
        if watch {
            outbox.send(ServerMessage::Room(self.view().into()));
        }
        Ok(())
    }

    fn part(&mut self, id: ConnectionId, how: fn(&mut Roster, ConnectionId), grace: Duration) {
        if self.roster.member(id).is_none() {
            return;
        }
        let was_playing = self.roster.seat_of(id).is_some();
        how(&mut self.roster, id);
        if was_playing && let Stage::Running { game, paused } = &mut self.stage {
            self.open_until = self.open_until.max(Instant::now() + grace);
            game.attend(&self.roster);
            // So that one lost connection never loses the match for everyone.
            *paused |= !game.can_go_on();
        }
        self.roster_changed(was_playing);
    }

    fn answer(&mut self, id: ConnectionId, request: Request) -> Result<(), Refusal> {
        // Anyone else has been replaced by a newer connection of their own.
        let Some(member) = self.roster.member(id) else {
            return Ok(());
        };
        match request {
            Request::Game(payload) => {
                return self.stage.game().map_or(Ok(()), |game| game.receive(id, &payload));
            }
            Request::TakeSeat => self.roster.sit(&member.clone(), self.max_seats())?,
            _ if !self.roster.is_owner(id) => {
                return Err(Reason::NOT_OWNER.because("Only the room's owner can do that."));
            }
            Request::Start => self.start()?,
            Request::Pause => match &mut self.stage {
                Stage::Running { paused, .. } => *paused = true,
                _ => return Err(Reason::NOT_NOW.because("There is no game to pause.")),
            },
            Request::Choose { option, choice } => self.choose(&option, choice)?,
            Request::Gather(kind) => self.gather(kind)?,
            Request::GiveSeat { seat, to } => self.roster.give(seat, &to)?,
        }
        self.roster_changed(true);
        Ok(())
    }

    fn start(&mut self) -> Result<(), Refusal> {
        if let Stage::Running { paused, .. } = &mut self.stage {
            *paused = false;
        } else {
            self.roster.free_empty_seats();
            let game = rules(self.kind).start(&self.hall, Choices(&self.options), &self.roster)?;
            self.stage = Stage::Running { game, paused: false };
        }
        Ok(())
    }

    fn gather(&mut self, kind: GameKind) -> Result<(), Refusal> {
        if matches!(self.stage, Stage::Running { .. }) {
            return Err(Reason::NOT_NOW.because("Finish this game first."));
        }
        if kind != self.kind {
            self.options = rules(kind).options(&self.hall);
        }
        (self.kind, self.stage) = (kind, Stage::Gathering);
        Ok(())
    }

    fn choose(&mut self, option: &str, choice: String) -> Result<(), Refusal> {
        if !matches!(self.stage, Stage::Gathering) {
            return Err(Reason::NOT_NOW.because("That can be chosen only before a game starts."));
        }
        let offers =
            |each: &&mut RoomOption| each.label.id == option && each.choices.iter().any(|c| c.id == choice);
        let option = self.options.iter_mut().find(offers);
        option.ok_or_else(|| Reason::NOT_NOW.because("This room does not offer that choice."))?.chosen =
            choice;
        Ok(())
    }

    fn capture(&self, id: ConnectionId) -> Result<Capture, Refusal> {
        let Stage::Running { game, .. } = &self.stage else {
            return Err(Reason::NOT_NOW.because("There is no game going on to save."));
        };
        if self.roster.seat_of(id).is_none() {
            return Err(Reason::NOT_NOW.because("Only players can save; take a place first."));
        }
        let mut capture = game.capture();
        capture.holders = self.roster.seat_views().into_iter().map(|seat| seat.holder).collect();
        Ok(capture)
    }

    /// Lets the game and the members know. Unless it is `urgent`, the members can wait a little.
    fn roster_changed(&mut self, urgent: bool) {
        if matches!(self.stage, Stage::Gathering) {
            self.roster.free_empty_seats();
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

    fn announce(&mut self) {
        self.announce_at = None;
        self.status = self.current_status();
        let view = self.view();
        let present = view.seats.iter().filter(|seat| seat.present);
        self.listing.show(RoomSummary {
            code: view.code.clone(),
            game: view.game.clone(),
            status: self.status.clone(),
            players: present.filter_map(|seat| seat.holder.clone()).collect(),
            free_seats: view.free_seats,
            spectators: view.spectators,
        });
        let message = Encoded::from(ServerMessage::Room(view.into()));
        for member in self.roster.members() {
            member.outbox.send(message.clone());
        }
    }

    fn current_status(&self) -> String {
        match &self.stage {
            Stage::Gathering => "Gathering".into(),
            Stage::Running { paused: true, .. } => "Paused".into(),
            Stage::Running { game, .. } => game.progress().level,
            Stage::Finished { .. } => "Finished".into(),
        }
    }

    fn view(&self) -> RoomView {
        let spectator_names = self.roster.spectators().map(|member| member.name.to_string());
        RoomView {
            code: self.listing.code().to_string(),
            game: self.kind.into(),
            phase: match &self.stage {
                Stage::Gathering => Phase::Gathering,
                Stage::Running { paused: false, .. } => Phase::Playing,
                Stage::Running { paused: true, .. } => Phase::Paused,
                Stage::Finished { outcome, .. } => Phase::Finished(outcome.clone()),
            },
            owner: self.roster.owner_seat(),
            seats: self.roster.seat_views(),
            free_seats: self.roster.free_seats(self.max_seats()) as u8,
            spectator_names: spectator_names.take(MAX_SPECTATOR_NAMES).collect(),
            spectators: self.roster.spectators().count() as u32,
            options: self.options.clone(),
        }
    }

    fn max_seats(&self) -> usize {
        rules(self.kind).max_seats()
    }
}
