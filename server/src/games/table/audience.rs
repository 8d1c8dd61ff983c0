//! This module tells everyone at a table what has happened, each with the view that is theirs.

use std::collections::{BTreeMap, VecDeque};

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Payload, Tagged};
use hordehall_shared::table::messages::Update;

use crate::ids::ConnectionId;
use crate::members::{Encoded, Outbox};
use crate::seats::Seats;

/// A newcomer is told this many past events.
const LOG_LENGTH: usize = 60;

#[derive(Default)]
pub(super) struct Audience {
    viewers: BTreeMap<ConnectionId, Viewer>,
    log: VecDeque<Payload>,
    unsent_events: Vec<Payload>,
    /// This is set while everyone needs an update, with or without events.
    is_stale: bool,
}

struct Viewer {
    outbox: Outbox,
    /// This is `None` for a spectator.
    seat: Option<Seat>,
    is_new: bool,
}

/// Viewers who agree in these get the same bytes, so all spectators share one encoding.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct UpdateKey {
    seat: Option<Seat>,
    is_first: bool,
}

impl Audience {
    pub(super) fn with_log(log: Vec<Payload>) -> Self {
        Self {
            log: log.into(),
            ..Self::default()
        }
    }

    pub(super) fn log(&self) -> Vec<Payload> {
        self.log
            .iter()
            .chain(&self.unsent_events)
            .cloned()
            .collect()
    }

    /// Someone who has moved to another of the game's seats starts afresh, like a newcomer.
    pub(super) fn seats_changed(&mut self, seats: Seats<'_>, seats_in_game: usize) {
        let seat_of = |id| {
            seats
                .seat_of(id)
                .filter(|seat| seat.index() < seats_in_game)
        };
        self.viewers
            .retain(|&id, viewer| seats.has_viewer(id) && viewer.seat == seat_of(id));
        for member in seats.viewers() {
            self.viewers.entry(member.id).or_insert_with(|| Viewer {
                outbox: member.outbox.clone(),
                seat: seat_of(member.id),
                is_new: true,
            });
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.viewers.is_empty()
    }

    pub(super) fn push_event(&mut self, event: &impl Tagged) {
        self.unsent_events.push(Payload::of(event));
        self.is_stale = true;
    }

    /// A game that is played out at once makes far more events than anyone could watch.
    pub(super) fn keep_only_latest_events(&mut self) {
        let excess = self.unsent_events.len().saturating_sub(LOG_LENGTH);
        self.unsent_events.drain(..excess);
    }

    pub(super) fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Sends an update to whoever needs one. `update_for` makes it for a viewer, events apart.
    pub(super) fn publish(&mut self, update_for: impl Fn(Option<Seat>) -> Update) {
        let new_events = std::mem::take(&mut self.unsent_events);
        self.log.extend(new_events.iter().cloned());
        let excess = self.log.len().saturating_sub(LOG_LENGTH);
        self.log.drain(..excess);

        let mut encoded = BTreeMap::new();
        for viewer in self.viewers.values_mut() {
            if !self.is_stale && !viewer.is_new {
                continue;
            }
            let key = UpdateKey {
                seat: viewer.seat,
                is_first: viewer.is_new,
            };
            let message = encoded.entry(key).or_insert_with(|| {
                let mut update = update_for(viewer.seat);
                update.first = viewer.is_new;
                update.events = if viewer.is_new {
                    self.log.iter().cloned().collect()
                } else {
                    new_events.clone()
                };
                Encoded::game(&update)
            });
            viewer.outbox.send(message.clone());
            viewer.is_new = false;
        }
        self.is_stale = false;
    }
}
