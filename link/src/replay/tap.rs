//! A tap is a recorder's end at the link.

use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Instant;

use hordehall_shared::protocol::RoomView;

use super::archivist::{Glimpse, Order};
use super::take::View;
use crate::state::State;

pub struct Tap {
    orders: SyncSender<Order>,
    room: Option<Arc<RoomView>>,
    views_seen: u64,
}

impl Tap {
    pub(super) fn new(orders: SyncSender<Order>) -> Self {
        Self {
            orders,
            room: None,
            views_seen: 0,
        }
    }

    /// Passes on whatever is new in a state that has just taken a message in.
    pub fn observe(&mut self, state: &State, at: Instant) {
        let has_new_view =
            std::mem::replace(&mut self.views_seen, state.snapshots) != state.snapshots;
        if !has_new_view && self.room.as_deref() == state.room.as_ref() {
            return;
        }
        if !has_new_view || self.room.is_none() {
            self.room = state.room.clone().map(Arc::new);
        }

        let view = match (&state.survivor, &state.table) {
            _ if !has_new_view => None,
            (Some(feed), _) => {
                let setup = Arc::clone(feed.setup());
                feed.latest()
                    .map(|latest| View::Match(setup, Arc::clone(latest)))
            }
            (None, Some(feed)) => Some(View::Table(Arc::new(feed.latest().update.clone()))),
            (None, None) => None,
        };
        let room = self.room.clone();
        let _ = self.orders.try_send(Order::Record(Glimpse {
            at,
            name: state.name.clone(),
            room,
            view,
        }));
    }
}
