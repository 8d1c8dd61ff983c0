//! This module passes on what members tell their room: chat, reactions and nudges.

use hordehall_shared::names::ChatText;
use hordehall_shared::protocol::{ChatLine, Reason, Refusal, ServerMessage, Signal, SignalKind};
use tokio::time::Instant;

use super::Room;
use crate::game::Game;
use crate::members::Member;

impl Room {
    pub(super) fn say(&mut self, speaker: &Member, text: ChatText) -> Result<(), Refusal> {
        let seat = self.roster.seats().seat_of(speaker.id);
        self.pacing.say(seat.is_some(), Instant::now())?;
        self.broadcast(ServerMessage::Said(ChatLine {
            name: speaker.name.to_string(),
            seat,
            text: text.into(),
        }));
        Ok(())
    }

    /// A signal counts as a line of chat.
    pub(super) fn signal(&mut self, sender: &Member, kind: SignalKind) -> Result<(), Refusal> {
        let seat = self.roster.seats().seat_of(sender.id);
        self.pacing.say(seat.is_some(), Instant::now())?;
        self.broadcast(ServerMessage::Signal(Signal {
            name: sender.name.to_string(),
            seat,
            kind,
        }));
        Ok(())
    }

    pub(super) fn nudge(&mut self, sender: &Member) -> Result<(), Refusal> {
        let own_seat = self.check_seated(sender.id)?;
        let awaited = self.phase.running_game().and_then(Game::awaited_seat);
        let Some(seat) = awaited.filter(|&seat| seat != own_seat && self.is_playing()) else {
            return Err(Reason::NOT_NOW.because("The table is not waiting for anyone else."));
        };
        self.pacing.nudge(Instant::now())?;
        self.signal(sender, SignalKind::Nudge(seat))
    }
}
