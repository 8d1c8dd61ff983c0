//! What members may ask of their room, and when.

use hordehall_shared::games::{GameKind, Seat};
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{ChatLine, Reason, Refusal, ServerMessage};
use tokio::time::Instant;

use super::{Plan, Recovery, Room, Stage};
use crate::connection::ConnectionId;
use crate::rooms::Request;
use crate::store::Capture;

impl Room {
    pub(super) fn answer(&mut self, id: ConnectionId, request: Request) -> Result<(), Refusal> {
        // Anyone else has been replaced by a newer connection of their own.
        let Some(member) = self.roster.member(id) else {
            return Ok(());
        };
        match request {
            Request::Game(_) | Request::Start if self.is_stalled() => {
                return Err(crate::node::stalled());
            }
            Request::Game(payload) => {
                let moment = self.moment();
                return self
                    .stage
                    .game()
                    .map_or(Ok(()), |game| game.receive(id, &payload, moment));
            }
            Request::Say(text) => {
                let name = member.name.to_string();
                let seat = self.roster.seat_of(id);
                self.tell_everyone(ServerMessage::Said(ChatLine {
                    name,
                    seat,
                    text: text.into(),
                }));
                return Ok(());
            }
            Request::Prefer(role) => {
                self.roster.prefer(id, role);
                self.changed(false);
                return Ok(());
            }
            Request::TakeSeat => self.roster.sit(&member.clone(), self.max_seats())?,
            Request::Start if self.anyone_may_resume() && self.roster.seat_of(id).is_some() => {
                self.start()?;
            }
            _ if !self.roster.is_owner(id) => {
                return Err(Reason::NOT_OWNER.because("Only the room's owner can do that."));
            }
            Request::Start => self.start()?,
            Request::Pause => self.pause()?,
            Request::SetAccess(access) => self.set_access(access),
            Request::Kick(name) => self.kick(&name)?,
            Request::GiveSeat { seat, to } => self.give_seat(seat, &to)?,
            _ if self.stage.running().is_some() => {
                return Err(Reason::NOT_NOW.because("Finish this game first."));
            }
            Request::Gather(kind) => self.gather(kind),
            _ if !matches!(self.stage, Stage::Gathering) => {
                return Err(
                    Reason::NOT_NOW.because("That can be changed only while the room gathers.")
                );
            }
            Request::Choose { option, choice } => self.plan.choose(&self.hall, &option, &choice)?,
            Request::AddBot(kind) => {
                let kind = self
                    .plan
                    .rules()
                    .bots(&self.hall)
                    .into_iter()
                    .find(|bot| bot.id == kind);
                let kind =
                    kind.ok_or_else(|| Reason::NOT_NOW.because("This game has no such bot."))?;
                self.roster.add_bot(kind, self.max_seats())?;
            }
            Request::RemoveBot(seat) => self.roster.remove_bot(seat)?,
        }
        self.changed(true);
        Ok(())
    }

    fn anyone_may_resume(&self) -> bool {
        self.stage.running().is_some()
            && (!self.plan.rules().owner_may_pause() || self.recovery != Recovery::None)
    }

    fn start(&mut self) -> Result<(), Refusal> {
        if self.recovery != Recovery::None {
            self.begin_countdown();
        } else if let Stage::Running { paused, .. } = &mut self.stage {
            *paused = false;
        } else {
            let game = self.plan.start(&self.hall, self.roster.filled_seats())?;
            self.roster.free_empty_seats();
            self.stage = Stage::Running {
                game,
                paused: false,
            };
            self.open_until = Instant::now();
            self.from_slot = false;
        }
        Ok(())
    }

    fn pause(&mut self) -> Result<(), Refusal> {
        let Stage::Running { paused, .. } = &mut self.stage else {
            return Err(Reason::NOT_NOW.because("There is no game to pause."));
        };
        if !self.plan.rules().owner_may_pause()
            && self.roster.occupants().filter_map(|(_, id)| id).count() > 1
        {
            return Err(
                Reason::NOT_NOW.because("This game cannot be paused while others are playing.")
            );
        }
        *paused = true;
        Ok(())
    }

    fn give_seat(&mut self, seat: Seat, to: &PlayerName) -> Result<(), Refusal> {
        let Some(game) = self
            .stage
            .running()
            .filter(|game| game.seats_may_be_given())
        else {
            return Err(Reason::NOT_NOW.because("In this game a seat stays with its player."));
        };
        if game.secret_id().is_some() && self.roster.holds_a_seat(to) {
            return Err(Reason::NOT_NOW.because(format!(
                "{to} has a seat already, and may not see two hands."
            )));
        }
        self.roster.give(seat, to)
    }

    fn gather(&mut self, kind: GameKind) {
        self.stage = Stage::Gathering;
        if kind != self.plan.kind {
            self.plan = Plan::new(&self.hall, kind);
            self.roster.reseat_for_another_game(self.max_seats());
            self.see_spectators_out();
        }
    }

    /// Ends the game, so that one of its players can go back to a save of it. It must be theirs
    /// alone, or one that nobody has returned to since the server stopped.
    pub(super) fn abandon(&mut self, by: &PlayerName) {
        if self.stage.running().is_none() || !self.roster.holds_a_seat(by) {
            return;
        }
        if self.recovery == Recovery::Waiting && self.roster.members().next().is_none() {
            self.open_until = Instant::now();
            self.listing.hide();
        } else if self.roster.holders().count() == 1 {
            self.stage = Stage::Gathering;
            self.recovery = Recovery::None;
            self.open_until = Instant::now();
            self.changed(true);
        }
    }

    pub(super) fn capture(&self, id: ConnectionId) -> Result<Capture, Refusal> {
        self.stage
            .running()
            .ok_or_else(|| Reason::NOT_NOW.because("There is no game going on to save."))?;
        if self.roster.seat_of(id).is_none() {
            return Err(Reason::NOT_NOW.because("Only players can save; take a place first."));
        }
        Ok(self.capture_slot())
    }
}
