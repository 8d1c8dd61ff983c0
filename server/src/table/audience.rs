//! Telling everyone at a table what has happened, each with the view that is theirs.

use std::collections::{BTreeMap, VecDeque};

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Payload, Tagged};
use hordehall_shared::table::messages::Update;

use crate::connection::{ConnectionId, Encoded, Outbox};
use crate::rooms::Roster;

/// How much of the past a newcomer is told.
const LOG_LENGTH: usize = 60;

#[derive(Default)]
pub(super) struct Audience {
    viewers: BTreeMap<ConnectionId, Viewer>,
    log: VecDeque<Payload>,
    /// Events that nobody has been told yet.
    news: Vec<Payload>,
    /// Whether everyone needs an update, with or without news.
    stale: bool,
}

struct Viewer {
    outbox: Outbox,
    seat: Option<Seat>,
    is_new: bool,
}

impl Audience {
    pub(super) fn remembering(log: Vec<Payload>) -> Self {
        Self {
            log: log.into(),
            ..Self::default()
        }
    }

    pub(super) fn log(&self) -> Vec<Payload> {
        self.log.iter().chain(&self.news).cloned().collect()
    }

    /// Someone who has moved to another of the game's `seats` starts afresh, like a newcomer.
    pub(super) fn attend(&mut self, roster: &Roster, seats: usize) {
        let seat_of = |id| roster.seat_of(id).filter(|seat| seat.index() < seats);
        self.viewers
            .retain(|&id, viewer| roster.member(id).is_some() && viewer.seat == seat_of(id));
        for member in roster.members() {
            let newcomer = || Viewer {
                outbox: member.outbox.clone(),
                seat: seat_of(member.id),
                is_new: true,
            };
            self.viewers.entry(member.id).or_insert_with(newcomer);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.viewers.is_empty()
    }

    pub(super) fn tell(&mut self, event: &impl Tagged) {
        self.news.push(Payload::of(event));
        self.stale = true;
    }

    pub(super) fn mark_stale(&mut self) {
        self.stale = true;
    }

    /// Sends an update to whoever needs one. `update` makes it for a viewer, events apart.
    pub(super) fn publish(&mut self, update: impl Fn(Option<Seat>) -> Update) {
        let news = std::mem::take(&mut self.news);
        let stale = std::mem::take(&mut self.stale);
        self.log.extend(news.iter().cloned());
        self.log.drain(..self.log.len().saturating_sub(LOG_LENGTH));

        // By seat and newness, so that all spectators share one encoding.
        let mut encoded = BTreeMap::new();
        for viewer in self
            .viewers
            .values_mut()
            .filter(|viewer| stale || viewer.is_new)
        {
            let first = std::mem::take(&mut viewer.is_new);
            let message = encoded.entry((viewer.seat, first)).or_insert_with(|| {
                let events = if first {
                    self.log.iter().cloned().collect()
                } else {
                    news.clone()
                };
                Encoded::game(&Update {
                    first,
                    events,
                    ..update(viewer.seat)
                })
            });
            viewer.outbox.send(message.clone());
        }
    }
}
