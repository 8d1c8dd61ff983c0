//! A table's feed keeps its latest updates in order, with none left out between them.
//!
//! Unlike a match's snapshots, each update has events of its own that a player must be shown.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use hordehall_shared::protocol::Payload;
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{Act, Update};

/// This is more than a log shows. A reader who is further behind starts from the oldest kept.
const MAX_KEPT: usize = 128;

#[derive(Debug, Clone)]
pub struct TableFeed {
    /// The oldest comes first, and there is always at least one.
    recent: VecDeque<Arc<Arrival>>,
    first_serial: u64,
}

/// An arrival is an update as we received it.
#[derive(Debug)]
pub struct Arrival {
    /// This rises through the whole life of a link, so a reader can tell what it has seen.
    pub serial: u64,
    pub at: Instant,
    pub update: Update,
}

impl TableFeed {
    pub(crate) fn new(first: Arrival) -> Self {
        Self {
            first_serial: first.serial,
            recent: VecDeque::from([Arc::new(first)]),
        }
    }

    pub(crate) fn push(&mut self, arrival: Arrival) {
        if self.recent.len() == MAX_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(Arc::new(arrival));
    }

    /// Returns the serial of its first update, which tells one game or sitting from the next.
    pub fn began(&self) -> u64 {
        self.first_serial
    }

    pub fn latest(&self) -> &Arc<Arrival> {
        &self.recent[self.recent.len() - 1]
    }

    /// Returns the updates that came after the one with this serial, oldest first.
    pub fn after(&self, serial: u64) -> impl Iterator<Item = &Arc<Arrival>> {
        self.recent
            .iter()
            .filter(move |arrival| arrival.serial > serial)
    }
}

/// Returns the message for an action.
///
/// It names the update that the player was looking at, so the server can tell that it is stale.
pub fn answer<T: Table>(update: &Update, action: T::Action) -> Act {
    Act {
        answers: update.number,
        action: Payload::of(&action),
    }
}
