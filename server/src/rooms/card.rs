//! A room's card is what the lobby knows of it.

use hordehall_shared::names::PlayerName;
use hordehall_shared::protocol::RoomSummary;
use serde::{Deserialize, Serialize};

/// The nodes of a hall pass these to each other as JSON, so a new field needs a default.
#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RoomCard {
    summary: RoomSummary,
    /// These are the folded names of those whom the room keeps a seat for.
    awaited: Vec<String>,
}

impl RoomCard {
    /// A room that is still opening has no card yet, but its maker is on the way.
    pub(crate) const LOAD_WHILE_OPENING: usize = 2;

    pub(super) fn new(summary: RoomSummary, awaited: &[PlayerName]) -> Self {
        let awaited = awaited.iter().map(|name| name.folded().into()).collect();
        Self { summary, awaited }
    }

    pub(super) fn awaited(&self) -> &[String] {
        &self.awaited
    }

    pub(super) fn summary(&self) -> &RoomSummary {
        &self.summary
    }

    /// A private room is listed only for those whom it keeps a seat for.
    pub(super) fn listed_for(&self, viewer: Option<&PlayerName>) -> Option<RoomSummary> {
        let kept_for_you = viewer.is_some_and(|viewer| self.awaits(viewer));
        if self.summary.access.private && !kept_for_you {
            return None;
        }
        Some(RoomSummary {
            kept_for_you,
            ..self.summary.clone()
        })
    }

    fn awaits(&self, player: &PlayerName) -> bool {
        self.awaited.iter().any(|name| name == player.folded())
    }

    pub(crate) fn people(&self) -> usize {
        self.summary.players.len() + self.summary.spectators as usize
    }

    /// The room counts as one, and so does each person in it.
    pub(crate) fn load(&self) -> usize {
        1 + self.people()
    }
}
