//! This module builds what a room tells its members and the lobby about itself.

use std::borrow::Cow;

use hordehall_shared::games::GameKind;
use hordehall_shared::protocol::{
    PartyView, Phase, RoomSummary, RoomView, ServerMessage, Suggestion,
};
use tokio::time::Instant;

use super::Room;
use super::phase::RoomPhase;
use crate::game::{PauseRule, Seating};
use crate::members::{Encoded, Outbox};
use crate::rooms::card::RoomCard;

const MAX_SPECTATOR_NAMES: usize = 32;

impl Room {
    /// Tells everyone how the room stands, or does so soon if they have just been told often.
    pub(super) fn announce(&mut self) {
        let status = self.status().into_owned();
        self.announced_status = Some(status.clone());
        self.announce_at = self.pacing.announce(Instant::now()).err();
        if self.announce_at.is_some() {
            return;
        }

        let view = self.view();
        let card = RoomCard::new(summarise(&view, status), &self.roster.absent_holders());
        self.listing.show(card);
        self.broadcast(ServerMessage::Party(self.party_view().into()));
        self.broadcast(ServerMessage::Room(view.into()));
    }

    /// Tells a newcomer how the room stands, ahead of the next announcement.
    pub(super) fn introduce_to(&self, outbox: &Outbox) {
        outbox.send(ServerMessage::Party(self.party_view().into()));
        outbox.send(ServerMessage::Room(self.view().into()));
    }

    fn party_view(&self) -> PartyView {
        let name_of = |id| Some(self.roster.member(id)?.name.to_string());
        let suggestion = |(&id, game): (_, &GameKind)| {
            Some(Suggestion {
                name: name_of(id)?,
                game: game.id().into(),
            })
        };
        let reports = match &self.phase {
            RoomPhase::Finished { game, .. } => game.reports(),
            _ => Vec::new(),
        };
        PartyView {
            ready: self
                .party
                .ready
                .iter()
                .copied()
                .filter_map(name_of)
                .collect(),
            suggestions: self
                .party
                .suggestions
                .iter()
                .filter_map(suggestion)
                .collect(),
            waiting: self
                .roster
                .waiting()
                .map(|member| member.name.to_string())
                .collect(),
            may_take_over: self.seats_to_take_over(),
            set_aside: self
                .set_aside
                .iter()
                .map(|game| game.view.clone())
                .collect(),
            games_played: self.party.tally.games_played,
            tally: self.party.tally_rows(),
            reports,
        }
    }

    pub(super) fn broadcast(&self, message: ServerMessage) {
        let message = Encoded::from(message);
        for member in self.roster.members() {
            member.outbox.send(message.clone());
        }
    }

    /// Returns what the lobby should say that the room is doing.
    pub(super) fn status(&self) -> Cow<'_, str> {
        match &self.phase {
            RoomPhase::Gathering => "Gathering".into(),
            RoomPhase::Running { game, .. } if self.is_playing() => game.level(),
            RoomPhase::Running { .. } => "Paused".into(),
            RoomPhase::Finished { .. } => "Finished".into(),
        }
    }

    fn view(&self) -> RoomView {
        let definition = &self.setup.definition;
        let phase = match &self.phase {
            RoomPhase::Gathering => Phase::Gathering,
            RoomPhase::Running { .. } if self.is_playing() => Phase::Playing,
            RoomPhase::Running { .. } => Phase::Paused,
            RoomPhase::Finished { outcome, .. } => Phase::Finished(outcome.clone()),
        };
        let spectator_names = self
            .roster
            .spectators()
            .take(MAX_SPECTATOR_NAMES)
            .map(|member| member.name.to_string())
            .collect();
        RoomView {
            code: self.code().to_string(),
            game: definition.kind().into(),
            phase,
            owner: self.roster.seats().owner_seat(),
            seats: self.roster.seat_views(),
            free_seats: self.roster.free_seat_count(self.max_seats()) as u8,
            spectator_names,
            spectators: self.roster.spectators().count() as u32,
            options: self.setup.options.clone(),
            bots: definition.bots(),
            roles: definition.roles(),
            owner_may_pause: self.pause_rule() == PauseRule::ByOwner,
            owner_may_give: self
                .phase
                .seating()
                .is_some_and(Seating::owner_may_give_seats),
            access: self.access,
            recovered: self.is_recovered,
            countdown: self.countdown.map(|countdown| countdown.seconds_left),
            unsaved: self.autosave.is_failing(),
            stalled: self.is_stalled(),
        }
    }
}

fn summarise(view: &RoomView, status: String) -> RoomSummary {
    let players = view
        .seats
        .iter()
        .filter(|seat| seat.present && seat.bot.is_none())
        .filter_map(|seat| seat.holder.clone())
        .collect();
    RoomSummary {
        code: view.code.clone(),
        game: view.game.clone(),
        status,
        players,
        free_seats: view.free_seats,
        spectators: view.spectators,
        kept_for_you: false,
        access: view.access,
    }
}
