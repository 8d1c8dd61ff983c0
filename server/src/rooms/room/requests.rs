//! This module decides who may ask what of a room, and when, and then does it.

use std::sync::Arc;

use hordehall_shared::games::Seat;
use hordehall_shared::names::{ChatText, PlayerName};
use hordehall_shared::protocol::{ChatLine, Payload, Reason, Refusal, ServerMessage};
use tokio::time::Instant;

use super::phase::RoomPhase;
use super::{Room, Urgency};
use crate::game::{GameDefinition, PauseRule, Seating};
use crate::ids::{ConnectionId, GameId};
use crate::members::Member;
use crate::rooms::handle::RoomRequest;
use crate::rooms::setup::GameSetup;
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

        match request {
            RoomRequest::Game(payload) => return self.pass_to_game(from, &payload),
            RoomRequest::Say(text) => return self.say(&member.clone(), text),
            RoomRequest::PreferRole(role) => {
                self.roster.prefer_role(from, role);
                self.publish_change(Urgency::CanWait);
                return Ok(());
            }
            RoomRequest::TakeSeat => self.roster.take_seat(member.clone(), self.max_seats())?,
            RoomRequest::Start => {
                self.start()?;
                self.roster.mark_played(from);
            }
            RoomRequest::Pause => self.pause()?,
            RoomRequest::SetAccess(access) => self.set_access(access),
            RoomRequest::Kick(name) => self.kick(&name)?,
            RoomRequest::GiveSeat { seat, to } => {
                self.give_seat(&member.name.clone(), seat, &to)?;
            }
            RoomRequest::Gather(definition) => self.gather(definition),
            RoomRequest::Choose { option, choice } => self.setup.choose(&option, &choice)?,
            RoomRequest::AddBot { kind } => self.add_bot(&kind)?,
            RoomRequest::RemoveBot(seat) => self.roster.remove_bot(seat)?,
        }
        self.publish_change(Urgency::Urgent);
        Ok(())
    }

    fn check_allowed(&self, from: ConnectionId, request: &RoomRequest) -> Result<(), Refusal> {
        match request {
            RoomRequest::Say(_) | RoomRequest::PreferRole(_) | RoomRequest::TakeSeat => {}
            RoomRequest::Game(_) => self.check_not_stalled()?,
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
            RoomRequest::Gather(_) => {
                self.check_owner(from)?;
                self.check_not_running()?;
            }
            RoomRequest::Choose { .. } | RoomRequest::AddBot { .. } | RoomRequest::RemoveBot(_) => {
                self.check_owner(from)?;
                self.check_not_running()?;
                self.check_gathering()?;
            }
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

    /// Returns whether a member may resume the game without being the owner.
    fn may_resume(&self, id: ConnectionId) -> bool {
        let any_player_may =
            self.pause_rule() == PauseRule::OnlyWhenAlone || self.recovery.is_some();
        self.phase.is_running() && any_player_may && self.roster.is_seated(id)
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

    fn say(&mut self, speaker: &Member, text: ChatText) -> Result<(), Refusal> {
        let seat = self.roster.seats().seat_of(speaker.id);
        self.pacing.say(seat.is_some(), Instant::now())?;
        self.broadcast(ServerMessage::Said(ChatLine {
            name: speaker.name.to_string(),
            seat,
            text: text.into(),
        }));
        Ok(())
    }

    /// Resumes the running game, or else starts a new one.
    fn start(&mut self) -> Result<(), Refusal> {
        if self
            .phase
            .running_game()
            .is_some_and(|game| !game.can_go_on())
        {
            let text = "Nobody here is left standing; wait for a player who is to come back.";
            return Err(Reason::NOT_NOW.because(text));
        }
        if self.recovery.is_some() {
            self.begin_countdown();
            return Ok(());
        }
        self.check_not_held()?;
        if let RoomPhase::Running { paused, .. } = &mut self.phase {
            *paused = false;
            return Ok(());
        }

        let seed = self.settings.seed.unwrap_or_else(rand::random);
        let game = self.setup.start(self.roster.filled_seat_count(), seed)?;
        self.roster.remove_empty_seats();
        self.phase = RoomPhase::Running {
            game,
            paused: false,
        };
        self.open_until = Instant::now();
        self.from_slot = false;
        self.is_abandoned = false;
        self.sitting = GameId::random();
        self.roster.tenures_mut().begin_game();
        Ok(())
    }

    fn pause(&mut self) -> Result<(), Refusal> {
        let rule = self.pause_rule();
        // An opponent who is away has a clock that runs, so nobody else's may stop.
        let has_opponent = self.phase.seating().is_some_and(Seating::punishes_absence)
            && self.roster.holders().count() > 1;
        let RoomPhase::Running { paused, .. } = &mut self.phase else {
            return Err(Reason::NOT_NOW.because("There is no game to pause."));
        };
        let is_alone = self.roster.seated_member_count() == 1 && !has_opponent;
        if rule == PauseRule::OnlyWhenAlone && !is_alone {
            let text = "This game cannot be paused while others are playing.";
            return Err(Reason::NOT_NOW.because(text));
        }
        *paused = true;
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

    fn gather(&mut self, definition: Arc<dyn GameDefinition>) {
        self.phase = RoomPhase::Gathering;
        if definition.kind() != self.setup.definition.kind() {
            self.setup = GameSetup::new(definition);
            self.roster.reseat_for_another_game(self.max_seats());
            self.eject_unwanted_spectators();
        }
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
            return Err(Reason::NOT_NOW.because("Only players can save; take a place first."));
        }
        Ok(self.capture_slot())
    }
}
