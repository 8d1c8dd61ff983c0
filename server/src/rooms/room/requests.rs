//! This module decides who may ask what of a room, and when, and then does it.

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Payload, Reason, Refusal, SignalKind};
use tokio::time::Instant;

use super::{Room, Urgency};
use crate::game::Seating;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::rooms::handle::RoomRequest;
use crate::rooms::storage::DATABASE_AWAY;
use crate::store::Capture;

impl Room {
    pub(super) fn handle_request(
        &mut self,
        from: ConnectionId,
        request: RoomRequest,
    ) -> Result<(), Refusal> {
        // Whoever is not a member has been replaced by a newer connection of their own.
        let Some(member) = self.roster.member(from) else {
            return Ok(());
        };
        self.check_allowed(from, &request)?;
        // Inputs come far too often to copy their sender for each.
        if let RoomRequest::Game(payload) = &request {
            return self.pass_to_game(from, payload);
        }

        if let Some(urgency) = self.carry_out(&member.clone(), request)? {
            self.publish_change(urgency);
        }
        Ok(())
    }

    /// Returns how soon the room must tell of what has changed, if anything has.
    fn carry_out(
        &mut self,
        member: &Member,
        request: RoomRequest,
    ) -> Result<Option<Urgency>, Refusal> {
        let from = member.id;
        let urgency = match request {
            RoomRequest::Game(_)
            | RoomRequest::Say(_)
            | RoomRequest::React(_)
            | RoomRequest::Nudge
            | RoomRequest::AskPause => None,
            RoomRequest::PreferRole(_) | RoomRequest::Suggest(_) => Some(Urgency::CanWait),
            RoomRequest::Ready(_) if !self.roster.is_seated(from) => Some(Urgency::CanWait),
            _ => Some(Urgency::Urgent),
        };
        match request {
            RoomRequest::Game(payload) => self.pass_to_game(from, &payload)?,
            RoomRequest::Say(text) => self.say(member, text)?,
            RoomRequest::React(reaction) => self.signal(member, SignalKind::Reaction(reaction))?,
            RoomRequest::Nudge => self.nudge(member)?,
            RoomRequest::PreferRole(role) => self.roster.prefer_role(from, role),
            RoomRequest::Ready(true) => {
                self.roster.wait_for_seat(from)?;
                self.party.ready.insert(from);
            }
            RoomRequest::Ready(false) => {
                self.roster.stop_waiting(from);
                self.party.ready.remove(&from);
            }
            RoomRequest::Suggest(Some(game)) => {
                self.party.suggestions.insert(from, game);
            }
            RoomRequest::Suggest(None) => {
                self.party.suggestions.remove(&from);
            }
            RoomRequest::TakeSeat => self.take_seat(member)?,
            RoomRequest::TakeOver(seat) => self.take_over(member, seat)?,
            RoomRequest::Start => self.start(from)?,
            RoomRequest::Restart => self.restart(from)?,
            RoomRequest::Pause => self.pause(from)?,
            RoomRequest::AskPause => self.ask_for_pause(member)?,
            RoomRequest::SetAccess(access) => self.set_access(access),
            RoomRequest::Kick(name) => self.kick(&name)?,
            RoomRequest::GiveSeat { seat, to } => self.give_seat(&member.name, seat, &to)?,
            RoomRequest::Gather(definition) => self.gather(from, definition)?,
            RoomRequest::Continue(kind) => self.continue_game(member, kind)?,
            RoomRequest::Choose { option, choice } => self.setup.choose(&option, &choice)?,
            RoomRequest::AddBot { kind } => self.add_bot(&kind)?,
            RoomRequest::RemoveBot(seat) => self.roster.remove_bot(seat)?,
        }
        Ok(urgency)
    }

    fn check_allowed(&self, from: ConnectionId, request: &RoomRequest) -> Result<(), Refusal> {
        match request {
            RoomRequest::Say(_)
            | RoomRequest::React(_)
            | RoomRequest::PreferRole(_)
            | RoomRequest::Ready(_)
            | RoomRequest::TakeSeat => {}
            RoomRequest::Suggest(_) if self.roster.is_waiting(from) => {}
            RoomRequest::Suggest(_) | RoomRequest::Nudge | RoomRequest::AskPause => {
                self.check_seated(from)?;
            }
            RoomRequest::Game(_) | RoomRequest::TakeOver(_) => self.check_not_stalled()?,
            RoomRequest::Start => {
                self.check_not_stalled()?;
                if !self.may_resume(from) {
                    self.check_owner(from)?;
                }
            }
            RoomRequest::Pause
            | RoomRequest::SetAccess(_)
            | RoomRequest::Kick(_)
            | RoomRequest::GiveSeat { .. } => self.check_owner(from)?,
            RoomRequest::Gather(_) | RoomRequest::Continue(_) | RoomRequest::Restart => {
                self.check_owner(from)?;
                self.check_not_stalled()?;
                self.check_may_break_off(from)?;
            }
            RoomRequest::Choose { .. } | RoomRequest::AddBot { .. } | RoomRequest::RemoveBot(_) => {
                self.check_owner(from)?;
                self.check_not_running()?;
                self.check_gathering()?;
            }
        }
        Ok(())
    }

    pub(super) fn check_seated(&self, id: ConnectionId) -> Result<Seat, Refusal> {
        let seat = self.roster.seats().seat_of(id);
        seat.ok_or_else(|| {
            Reason::NOT_NOW.because("Only players can do that; join the game first.")
        })
    }

    pub(super) fn check_running(&self) -> Result<(), Refusal> {
        if !self.phase.is_running() {
            return Err(Reason::NOT_NOW.because("No game is going on."));
        }
        Ok(())
    }

    /// A latecomer owns the room while its founder is cut off, and must not end their game for them.
    pub(super) fn check_may_break_off(&self, id: ConnectionId) -> Result<(), Refusal> {
        let tenures = self.roster.tenures();
        let is_founder = self
            .roster
            .member(id)
            .is_some_and(|member| tenures.is_founder(&member.name));
        let is_awaiting_founder = Instant::now() < self.open_until
            && self
                .roster
                .absent_holders()
                .iter()
                .any(|name| tenures.is_founder(name));
        if self.phase.is_running() && !is_founder && is_awaiting_founder {
            let text =
                "Someone who began this game has been cut off; give them a moment to come back.";
            return Err(Reason::NOT_NOW.because(text));
        }
        Ok(())
    }

    fn check_not_stalled(&self) -> Result<(), Refusal> {
        if self.is_stalled() {
            let text = format!("{DATABASE_AWAY} The table goes on by itself when it is back.");
            return Err(Reason::STORE_FAILED.because(text));
        }
        Ok(())
    }

    fn check_owner(&self, id: ConnectionId) -> Result<(), Refusal> {
        if !self.roster.is_owner(id) {
            return Err(Reason::NOT_OWNER.because("Only the room's owner can do that."));
        }
        Ok(())
    }

    fn check_not_running(&self) -> Result<(), Refusal> {
        if self.phase.is_running() {
            return Err(Reason::NOT_NOW.because("Finish this game first."));
        }
        Ok(())
    }

    fn check_gathering(&self) -> Result<(), Refusal> {
        if !self.phase.is_gathering() {
            let text = "That can be changed only while the room gathers.";
            return Err(Reason::NOT_NOW.because(text));
        }
        Ok(())
    }

    fn pass_to_game(&mut self, from: ConnectionId, payload: &Payload) -> Result<(), Refusal> {
        let game_time = self.game_time();
        let Some(game) = self.phase.game_mut() else {
            return Ok(());
        };
        game.receive(from, payload, game_time)?;
        if self.roster.has_yet_to_play(from) && game.is_play(payload) {
            self.roster.mark_played(from);
        }
        Ok(())
    }

    /// Resumes the running game, or else starts a new one.
    fn start(&mut self, by: ConnectionId) -> Result<(), Refusal> {
        if self.phase.is_running() {
            self.resume()?;
        } else {
            self.start_game()?;
        }
        self.roster.mark_played(by);
        Ok(())
    }

    fn give_seat(&mut self, by: &PlayerName, seat: Seat, to: &PlayerName) -> Result<(), Refusal> {
        let seating = self.phase.seating();
        if !seating.is_some_and(Seating::owner_may_give_seats) {
            return Err(Reason::NOT_NOW.because("In this game a seat stays with its player."));
        }
        let is_table = seating != Some(Seating::Open);
        if is_table && self.roster.holds_a_seat(to) {
            let text = format!("{to} has a seat already, and may not see two hands.");
            return Err(Reason::NOT_NOW.because(text));
        }
        let member = self.roster.check_gift(seat, to)?;

        if let Some(holder) = self.roster.holder_of(seat) {
            let tenures = self.roster.tenures();
            if is_table && tenures.has_come(holder) {
                let text = format!("{holder} has been at this table, so the seat stays theirs.");
                return Err(Reason::NOT_NOW.because(text));
            }
            if !is_table && !tenures.is_founder(by) && !tenures.is_visitor(holder) {
                let text = "Only someone who began this game can give away a seat in it.";
                return Err(Reason::NOT_NOW.because(text));
            }
        }
        self.oust(seat);
        self.roster.give_seat(seat, member);
        Ok(())
    }

    fn add_bot(&mut self, kind_id: &str) -> Result<(), Refusal> {
        let kinds = self.setup.definition.bots();
        let Some(kind) = kinds.into_iter().find(|kind| kind.id == kind_id) else {
            return Err(Reason::NOT_NOW.because("This game has no such bot."));
        };
        self.roster.add_bot(kind, self.max_seats())
    }

    /// Copies the game for a member who wants it in a slot.
    pub(super) fn capture_for(&self, id: ConnectionId) -> Result<Capture, Refusal> {
        if !self.phase.is_running() {
            return Err(Reason::NOT_NOW.because("There is no game going on to save."));
        }
        if !self.roster.is_seated(id) {
            return Err(Reason::NOT_NOW.because("Only players can save; join the game first."));
        }
        Ok(self.capture_slot())
    }
}
