//! What a room tells its members and the lobby about itself.

use hordehall_shared::protocol::{Phase, RoomSummary, RoomView, ServerMessage};

use super::{Recovery, Room, Stage};
use crate::connection::Encoded;
use crate::rooms::Game;

const MAX_SPECTATOR_NAMES: usize = 32;

impl Room {
    pub(super) fn announce(&mut self) {
        self.announce_at = None;
        self.status = self.current_status();
        let view = self.view();
        let people = view
            .seats
            .iter()
            .filter(|seat| seat.present && seat.bot.is_none());
        let summary = RoomSummary {
            code: view.code.clone(),
            game: view.game.clone(),
            status: self.status.clone(),
            players: people.filter_map(|seat| seat.holder.clone()).collect(),
            free_seats: view.free_seats,
            spectators: view.spectators,
            kept_for_you: false,
            access: self.access,
        };
        self.listing.show(
            summary,
            self.roster.awaited(),
            self.stage.running().and_then(Game::secret_id),
        );
        self.tell_everyone(ServerMessage::Room(view.into()));
    }

    pub(super) fn tell_everyone(&self, message: ServerMessage) {
        let message = Encoded::from(message);
        for member in self.roster.members() {
            member.outbox.send(message.clone());
        }
    }

    pub(super) fn current_status(&self) -> String {
        match &self.stage {
            Stage::Gathering => "Gathering".into(),
            Stage::Running { .. } if !self.moment().playing => "Paused".into(),
            Stage::Running { game, .. } => game.progress().level,
            Stage::Finished { .. } => "Finished".into(),
        }
    }

    pub(super) fn view(&self) -> RoomView {
        let spectator_names = self
            .roster
            .spectators()
            .map(|member| member.name.to_string());
        RoomView {
            code: self.listing.code().to_string(),
            game: self.plan.kind.into(),
            phase: match &self.stage {
                Stage::Gathering => Phase::Gathering,
                Stage::Running { .. } if self.moment().playing => Phase::Playing,
                Stage::Running { .. } => Phase::Paused,
                Stage::Finished { outcome, .. } => Phase::Finished(outcome.clone()),
            },
            owner: self.roster.owner_seat(),
            seats: self.roster.seat_views(),
            free_seats: self.roster.free_seats(self.max_seats()) as u8,
            spectator_names: spectator_names.take(MAX_SPECTATOR_NAMES).collect(),
            spectators: self.roster.spectators().count() as u32,
            options: self.plan.options.clone(),
            bots: self.plan.rules().bots(&self.hall),
            roles: self.plan.rules().roles(&self.hall),
            owner_may_pause: self.plan.rules().owner_may_pause(),
            owner_may_give: self.stage.running().is_some_and(Game::seats_may_be_given),
            access: self.access,
            recovered: self.recovery != Recovery::None,
            countdown: match self.recovery {
                Recovery::CountingDown { left, .. } => Some(left),
                _ => None,
            },
            unsaved: self.autosave.has_failed,
            stalled: self.is_stalled(),
        }
    }
}
