//! This module handles people coming and going: whom a room lets in, and whom it puts out.

use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::{Access, Reason, Refusal};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::phase::RoomPhase;
use super::{Room, Urgency};
use crate::game::Seating;
use crate::ids::ConnectionId;
use crate::members::Member;
use crate::rooms::handle::JoinAs;
use crate::store::Barred;

/// Beyond this many, the first who was kicked is forgotten.
const MAX_BARRED: usize = 200;

#[derive(Clone, Copy)]
enum Departure {
    /// The member chose to go, or was put out.
    Left,
    /// The member's connection ended, so they may well be back.
    Disconnected,
}

impl Room {
    pub(super) fn join(
        &mut self,
        member: Member,
        join_as: JoinAs,
        eject: oneshot::Sender<Refusal>,
    ) -> Result<(), Refusal> {
        // The maker has come, so the room need wait no longer, even if they are refused.
        if !self.is_announced() {
            self.open_until = Instant::now();
        }
        self.check_admission(&member, join_as)?;
        // Whoever waits watches meanwhile.
        let join_as = match join_as {
            JoinAs::Party | JoinAs::Player if self.access.no_spectators => JoinAs::Player,
            JoinAs::Player if self.has_seat_to_wait_for() => JoinAs::Party,
            other => other,
        };

        let id = member.id;
        let outbox = member.outbox.clone();
        self.roster.join(member, join_as, self.max_seats())?;
        self.ejectors.insert(id, eject);

        if !self.roster.is_seated(id) {
            self.introduce_to(&outbox);
            self.publish_change(Urgency::CanWait);
            return Ok(());
        }
        if self.resumes_itself {
            self.resumes_itself = false;
            self.begin_countdown();
        }
        self.publish_change(Urgency::Urgent);
        if self.announce_at.is_some() {
            self.introduce_to(&outbox);
        }
        Ok(())
    }

    fn check_admission(&self, member: &Member, join_as: JoinAs) -> Result<(), Refusal> {
        let is_barred = self.barred.iter().any(|barred| {
            barred.name == member.name.folded() || barred.key == Some(member.public_key)
        });
        if is_barred {
            return Err(kicked());
        }
        if join_as == JoinAs::Spectator && self.access.no_spectators {
            return Err(no_spectators());
        }
        self.setup.definition.check_client(member)
    }

    /// Puts out those whose clients cannot show the game that the room has changed to.
    pub(super) fn eject_outdated_clients(&mut self) {
        let members: Vec<Member> = self.roster.members().cloned().collect();
        for member in members {
            if let Err(refusal) = self.setup.definition.check_client(&member) {
                self.eject(member.id, refusal);
            }
        }
    }

    pub(super) fn leave(&mut self, id: ConnectionId) {
        self.remove_member(id, Departure::Left);
    }

    pub(super) fn disconnect(&mut self, id: ConnectionId) {
        self.remove_member(id, Departure::Disconnected);
    }

    fn remove_member(&mut self, id: ConnectionId, departure: Departure) {
        self.ejectors.remove(&id);
        self.party.forget(id);
        let Some(name) = self.roster.member(id).map(|member| member.name.clone()) else {
            return;
        };

        let seat = self.roster.seats().seat_of(id);
        let was_seated = seat.is_some();
        let grace = match departure {
            Departure::Left => {
                self.roster.leave(id);
                Duration::ZERO
            }
            Departure::Disconnected => {
                self.roster.disconnect(id);
                self.settings.abandoned_timeout
            }
        };

        if let RoomPhase::Running { game, paused } = &mut self.phase {
            if let Some(seat) = seat {
                let expected_until = Instant::now() + grace;
                self.open_until = self.open_until.max(expected_until);
                game.expect_back(seat, expected_until);
            }
            if seat.is_some_and(|seat| game.is_visit(seat)) {
                self.roster.tenures_mut().end_visit(&name);
            }
            game.seats_changed(self.roster.seats());
            // The game waits, so that one lost connection never loses it for everyone.
            if !game.can_go_on() {
                *paused = true;
            }
            if !self.roster.has_owner() {
                self.countdown = None;
            }
        }

        let urgency = if was_seated {
            Urgency::Urgent
        } else {
            Urgency::CanWait
        };
        self.publish_change(urgency);
    }

    pub(super) fn set_access(&mut self, access: Access) {
        self.access = access;
        self.eject_unwanted_spectators();
    }

    fn eject_unwanted_spectators(&mut self) {
        if !self.access.no_spectators {
            return;
        }
        let mut spectators: Vec<ConnectionId> =
            self.roster.spectators().map(|member| member.id).collect();
        spectators.retain(|&id| !self.roster.is_waiting(id));
        for id in spectators {
            self.eject(id, no_spectators());
        }
    }

    pub(super) fn kick(&mut self, name: &PlayerName) -> Result<(), Refusal> {
        let member = match self.roster.member_named(name) {
            Some(member) if !self.roster.is_owner(member.id) => member.clone(),
            _ => {
                let text = format!("Nobody else in this room is called {name}.");
                return Err(Reason::NOT_NOW.because(text));
            }
        };
        let punishes_absence = self.phase.seating().is_some_and(Seating::punishes_absence);
        if punishes_absence && self.roster.is_seated(member.id) {
            let text = "Your opponent in a ranked game cannot be kicked until it is over.";
            return Err(Reason::NOT_NOW.because(text));
        }

        if let Some(seat) = self.roster.seats().seat_of(member.id) {
            self.oust(seat);
        }
        self.eject(member.id, kicked());
        // A table's seat is left to a bot, or the next to come in could read its secrets.
        if self.phase.seating().is_none_or(Seating::takes_latecomers) {
            self.roster.vacate(name);
        }
        self.bar(&member);
        Ok(())
    }

    /// Bars a member's key too, unless others in the room play from the same computer.
    fn bar(&mut self, member: &Member) {
        let key = member.public_key;
        let is_shared = self.roster.members().any(|other| other.public_key == key);
        self.barred.push(Barred {
            name: member.name.folded().into(),
            key: if is_shared { None } else { Some(key) },
        });

        let excess = self.barred.len().saturating_sub(MAX_BARRED);
        self.barred.drain(..excess);
    }

    /// Takes a seat from its holder, who first gets the game as it stands.
    pub(super) fn oust(&mut self, seat: Seat) {
        self.autosave_for(self.roster.holder_of(seat).cloned().into_iter().collect());
        if let RoomPhase::Running { game, .. } = &mut self.phase {
            game.oust(seat);
        }
    }

    pub(super) fn eject_everyone(&mut self) {
        let text = if self.phase.is_running() {
            "The host has closed this room. Its players find the game among their autosaves."
        } else {
            "The host has closed this room."
        };
        let members: Vec<ConnectionId> = self.roster.members().map(|member| member.id).collect();
        for id in members {
            self.eject(id, Reason::NO_SUCH_ROOM.because(text));
        }
    }

    fn eject(&mut self, id: ConnectionId, why: Refusal) {
        let ejector = self.ejectors.remove(&id);
        self.leave(id);
        if let Some(ejector) = ejector {
            // They may have gone meanwhile.
            let _ = ejector.send(why);
        }
    }
}

fn kicked() -> Refusal {
    Reason::UNWELCOME.because("The room's owner has put you out of that room.")
}

fn no_spectators() -> Refusal {
    Reason::NO_SPECTATORS.because("That room takes no spectators.")
}
