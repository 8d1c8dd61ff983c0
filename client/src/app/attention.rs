//! This module notices when a game needs a player who may be looking at another window.

use std::time::Instant;

use hordehall_link::State;
use hordehall_shared::protocol::{Phase, SignalKind};

#[derive(Default)]
pub(super) struct Attention {
    was_wanted: bool,
    last_nudge: Option<Instant>,
}

impl Attention {
    /// Returns whether a match has begun, our turn has come or we have been nudged, since the last call.
    pub(super) fn is_called_for(&mut self, state: &State) -> bool {
        let Some(seat) = state.seat() else {
            return false;
        };
        let is_wanted = match (state.phase(), &state.table) {
            (Some(Phase::Playing), Some(table)) => {
                let update = &table.latest().update;
                update.waiting_for == Some(seat) && !update.stood_in.contains(&seat)
            }
            (phase, _) => phase == Some(&Phase::Playing) && state.has_match(),
        };
        let mut signals = state.signals.iter().rev();
        let nudge = signals.find(|(_, signal)| signal.kind == SignalKind::Nudge(seat));
        let last_nudge = nudge.map(|&(at, _)| at);

        let is_called_for = (is_wanted && !self.was_wanted) || last_nudge > self.last_nudge;
        self.was_wanted = is_wanted;
        self.last_nudge = last_nudge.max(self.last_nudge);
        is_called_for
    }
}
