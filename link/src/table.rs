//! A table as a client knows it: the latest updates, in order, with none left out between them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use hordehall_shared::protocol::Payload;
use hordehall_shared::table::Table;
use hordehall_shared::table::messages::{Act, Update};

use crate::Link;

/// More than a log shows. A reader who is further behind than this starts from the oldest kept.
const KEPT: usize = 128;

#[derive(Debug, Clone)]
pub struct TableFeed {
    /// Oldest first, and never empty.
    recent: VecDeque<Arc<Arrival>>,
    began: u64,
}

#[derive(Debug)]
pub struct Arrival {
    /// Rises through the whole life of a link.
    pub serial: u64,
    pub at: Instant,
    pub update: Update,
}

impl TableFeed {
    pub(crate) fn accept(feed: &mut Option<Self>, arrival: Arrival) {
        if arrival.update.first {
            *feed = None;
        }
        let feed = feed.get_or_insert_with(|| Self {
            recent: VecDeque::new(),
            began: arrival.serial,
        });
        if feed.recent.len() == KEPT {
            feed.recent.pop_front();
        }
        feed.recent.push_back(arrival.into());
    }

    /// The serial of its first update, which tells one game or sitting from the next.
    pub fn began(&self) -> u64 {
        self.began
    }

    pub fn latest(&self) -> &Arc<Arrival> {
        &self.recent[self.recent.len() - 1]
    }

    pub fn after(&self, serial: u64) -> impl Iterator<Item = &Arc<Arrival>> {
        self.recent
            .iter()
            .filter(move |arrival| arrival.serial > serial)
    }
}

/// Returns the message for an action that answers the state in `update`.
pub fn answer<T: Table>(update: &Update, action: T::Action) -> Act {
    Act {
        answers: update.number,
        action: Payload::of(&action),
    }
}

impl Link {
    /// Sends an action that answers the state in `update`.
    pub fn act<T: Table>(&self, update: &Update, action: T::Action) {
        self.send_to_game(&answer::<T>(update, action));
    }
}
