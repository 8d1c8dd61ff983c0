//! A sight is one thing that a client was shown.

use std::sync::Arc;
use std::time::Instant;

use hordehall_shared::protocol::{Phase, RoomView};
use hordehall_shared::survivor::snapshot::Snapshot;
use hordehall_shared::table::messages::Update;

use crate::state::State;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Sight {
    /// This says who has which seat, and at last how the game has ended.
    Room(Arc<RoomView>),
    Snapshot(Arc<Snapshot>),
    Table(Arc<Update>),
}

impl Sight {
    /// Does to a state what the message did that this came of.
    pub fn show_in(self, state: &mut State, at: Instant) {
        match self {
            Self::Room(room) => state.room = Some(Arc::unwrap_or_clone(room)),
            Self::Snapshot(snapshot) => state.add_snapshot(snapshot, at),
            Self::Table(update) => state.add_update(Arc::unwrap_or_clone(update), at),
        }
    }
}

/// Returns as much of a room as a replay keeps. A replay is passed on to others, so it has neither
/// the code nor who else was watching. Nor does it stop for the pauses.
pub(super) fn as_recorded(room: &RoomView) -> RoomView {
    let phase = match &room.phase {
        Phase::Paused => Phase::Playing,
        other => other.clone(),
    };
    RoomView {
        phase,
        roles: room.roles.clone(),
        ..RoomView::playing(room.game.clone(), room.seats.clone())
    }
}
