//! A herald announces a set piece, a boss's new phase or an objective to the whole team.

use super::Match;
use crate::survivor::snapshot::{Herald, Tone};
use crate::survivor::time::STEPS_PER_SECOND;
use crate::survivor::tuning::{SetPiece, SetPieceKind};

const HERALD_STEPS: u32 = 3 * STEPS_PER_SECOND;

impl Match {
    pub(super) fn announce(&mut self, text: String, tone: Tone) {
        let since = self.tick;
        self.herald = Some(Herald { text, tone, since });
    }

    pub(super) fn announce_set_piece(&mut self, piece: &SetPiece) {
        let name = &self.campaign.tuning.enemy(piece.enemy).name;
        let text = match piece.kind {
            SetPieceKind::Ring => "A ring closes in!".into(),
            SetPieceKind::Stampede => "Stampede!".into(),
            SetPieceKind::Elite if piece.count == 1 => format!("An elite {}!", name.to_lowercase()),
            SetPieceKind::Elite => "Elites approach!".into(),
            SetPieceKind::Boss => format!("{name} wakes!"),
        };
        self.announce(piece.herald.clone().unwrap_or(text), Tone::Threat);
    }

    /// A boss's last words must not outlast it.
    pub(super) fn end_threat(&mut self) {
        self.herald.take_if(|herald| herald.tone == Tone::Threat);
    }

    pub(super) fn expire_herald(&mut self) {
        let now = self.tick;
        self.herald
            .take_if(|herald| now.since(herald.since) >= HERALD_STEPS);
    }
}
