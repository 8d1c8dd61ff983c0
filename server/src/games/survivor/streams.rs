//! This module sends each viewer the snapshots of their camera.
//!
//! Each hero that someone follows has one stream, encoded once for all who watch it, and so has
//! each free camera.

use std::collections::BTreeMap;

use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_shared::survivor::messages::{Ack, Follow, Roam};
use hordehall_shared::survivor::snapshot::{Pulse, Receipt};
use hordehall_shared::survivor::{Event, Match, Studio};
use tokio::time::Instant;

use super::viewer::{CameraId, Stream, Viewer};
use crate::ids::ConnectionId;
use crate::members::{Encoded, Member};
use crate::metrics::METRICS;
use crate::seats::Seats;

/// Each free camera costs the room an encoding of its own.
const MAX_FREE_CAMERAS: usize = 32;

pub(super) struct Streams {
    /// Every new viewer is sent this first.
    setup: Encoded,
    studio: Studio,
    by_camera: BTreeMap<CameraId, Stream>,
    viewers: BTreeMap<ConnectionId, Viewer>,
}

impl Streams {
    pub(super) fn new(setup: Encoded) -> Self {
        Self {
            setup,
            studio: Studio::default(),
            by_camera: BTreeMap::new(),
            viewers: BTreeMap::new(),
        }
    }

    pub(super) fn seats_changed(&mut self, seats: Seats<'_>) {
        self.viewers.retain(|&id, _| seats.has_viewer(id));
        for member in seats.viewers() {
            let viewer = self.find_or_add(member);
            viewer.seat = seats.seat_of(member.id);
        }
    }

    fn find_or_add(&mut self, member: &Member) -> &mut Viewer {
        self.viewers.entry(member.id).or_insert_with(|| {
            member.outbox.send(self.setup.clone());
            Viewer::new(member.outbox.clone())
        })
    }

    pub(super) fn heard_from(&mut self, id: ConnectionId, now: Instant) {
        if let Some(viewer) = self.viewers.get_mut(&id) {
            viewer.heard_at = now;
        }
    }

    pub(super) fn is_silent(&self, id: ConnectionId, now: Instant) -> bool {
        self.viewers
            .get(&id)
            .is_some_and(|viewer| viewer.is_silent(now))
    }

    pub(super) fn follow(&mut self, id: ConnectionId, Follow(hero): Follow) {
        if let Some(viewer) = self.viewers.get_mut(&id) {
            viewer.follow(hero);
        }
    }

    pub(super) fn roam(&mut self, id: ConnectionId, Roam(to): Roam) -> Result<(), Refusal> {
        let needs_camera = self
            .viewers
            .get(&id)
            .is_some_and(|viewer| viewer.roaming.is_none());
        if needs_camera && self.free_camera_count() >= MAX_FREE_CAMERAS {
            return Err(Reason::NOT_NOW.because("All of this room's free cameras are in use."));
        }
        if let Some(viewer) = self.viewers.get_mut(&id) {
            viewer.roaming = Some(to);
        }
        Ok(())
    }

    fn free_camera_count(&self) -> usize {
        self.viewers
            .values()
            .filter(|viewer| viewer.roaming.is_some())
            .count()
    }

    /// Keeps what has happened in a step for the next snapshots.
    pub(super) fn note(&mut self, events: &[Event]) {
        self.studio.note(events);
    }

    /// Takes one snapshot for each camera in use, and sends it to those who can take it.
    pub(super) fn publish(
        &mut self,
        game: &Match,
        receipts: impl Iterator<Item = Receipt>,
        pulse: Pulse,
    ) {
        let studio = &mut self.studio;
        studio.begin_frame(game, receipts, pulse);

        for (&id, viewer) in &mut self.viewers {
            viewer.aim_camera(id, studio.heroes());
            let stream = self.by_camera.entry(viewer.camera).or_default();
            stream.aim(studio, viewer);
        }
        self.by_camera.retain(|_, stream| stream.is_current(studio));
        let streams = self.by_camera.values_mut();
        studio.film(game, streams.map(|stream| &mut stream.camera));

        for viewer in self.viewers.values_mut() {
            if let Some(stream) = self.by_camera.get_mut(&viewer.camera) {
                viewer.offer_frame(stream, studio);
            }
            if viewer.last_frame_number() != Some(studio.frame_number()) {
                METRICS.skipped_snapshots.inc();
            }
        }
    }

    pub(super) fn acknowledge(&mut self, id: ConnectionId, Ack(number): Ack) {
        let Some(viewer) = self.viewers.get_mut(&id) else {
            return;
        };
        viewer.acknowledge(number);

        // They catch up at once, as a paused or finished match has no next frame to do that with.
        if viewer.has_had_a_frame()
            && let Some(stream) = self.by_camera.get_mut(&viewer.camera)
        {
            viewer.offer_frame(stream, &mut self.studio);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hordehall_shared::protocol::{ServerMessage, Tagged};
    use hordehall_shared::survivor::Campaign;
    use hordehall_shared::survivor::messages::Frame;

    use super::*;
    use crate::games::survivor::viewer::WINDOW;
    use crate::members::OutboxReceiver;

    /// Returns the number and base of each frame that has been sent since the last call.
    fn frames(received: &mut OutboxReceiver) -> Vec<(u32, Option<u32>)> {
        let mut frames = Vec::new();
        for message in received.take() {
            if let ServerMessage::Game(payload) = message
                && payload.tag == Frame::TAG
            {
                let frame: Frame = payload.read().unwrap();
                frames.push((frame.number, frame.base));
            }
        }
        frames
    }

    #[test]
    fn a_slow_viewer_is_skipped_holds_up_nobody_and_rejoins_at_a_keyframe() {
        let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
        game.add_any_hero();
        let mut streams = Streams::new(Encoded::game(&game.setup()));
        let (quick, mut quick_received) = Member::for_test("Quick");
        let (slow, mut slow_received) = Member::for_test("Slow");
        streams.find_or_add(&quick);
        streams.find_or_add(&slow);

        let publish = |streams: &mut Streams| {
            streams.publish(&game, std::iter::empty(), Pulse::default());
            streams.acknowledge(quick.id, Ack(streams.studio.frame_number()));
        };

        for _ in 0..100 {
            publish(&mut streams);
        }
        assert_eq!(streams.by_camera.len(), 1, "both viewers share one stream");
        assert_eq!(frames(&mut quick_received).len(), 100);
        assert_eq!(frames(&mut slow_received).len(), WINDOW);

        streams.acknowledge(slow.id, Ack(5));
        assert_eq!(frames(&mut slow_received), []);
        streams.acknowledge(slow.id, Ack(WINDOW as u32));
        publish(&mut streams);
        assert_eq!(frames(&mut slow_received), [(100, None), (101, Some(100))]);
    }
}
