//! Who is sent which snapshots.
//!
//! Each hero that someone follows has one stream, encoded once for all who watch it, and so has each
//! free camera. Viewers
//! acknowledge frames, because the kernel would accept megabytes of stale play before a write
//! blocked. One who falls behind is skipped, and rejoins at a keyframe.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::protocol::{Reason, Refusal};
use hordehall_shared::survivor::messages::{Ack, Follow, Roam};
use hordehall_shared::survivor::snapshot::{Encoder, HeroView, Snapshot};
use hordehall_shared::survivor::space::Point;

use tokio::time::Instant;

use crate::connection::{ConnectionId, Encoded, Outbox};
use crate::metrics::METRICS;
use crate::rooms::Roster;

/// Frames that may be unacknowledged: 0.6 s of play, which covers any playable round trip.
const WINDOW: usize = 12;

/// With a full window, someone who has sent nothing for this long is taken to be cut off.
const SILENCE: Duration = Duration::from_millis(750);

/// Each costs the room an encoding of its own.
const MAX_FREE_CAMERAS: usize = 32;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Camera {
    Hero(Seat),
    Free(ConnectionId),
}

pub(super) struct Streams {
    /// What every new viewer is sent first.
    setup: Encoded,
    /// Of the latest frame.
    number: u32,
    by_camera: BTreeMap<Camera, Stream>,
    viewers: BTreeMap<ConnectionId, Viewer>,
}

/// The latest frame from one camera, encoded each way only if some viewer needs it that way.
struct Stream {
    encoder: Encoder,
    delta: Option<Encoded>,
    keyframe: Option<Encoded>,
}

struct Viewer {
    outbox: Outbox,
    seat: Option<Seat>,
    wants: Option<Seat>,
    follows: Seat,
    roaming: Option<Point>,
    camera: Camera,
    /// The camera and number of the last frame sent.
    has: Option<(Camera, u32)>,
    unacknowledged: VecDeque<u32>,
    heard_at: Instant,
}

impl Streams {
    pub(super) fn new(setup: Encoded) -> Self {
        Self {
            setup,
            number: 0,
            by_camera: BTreeMap::new(),
            viewers: BTreeMap::new(),
        }
    }

    pub(super) fn attend(&mut self, roster: &Roster) {
        self.viewers.retain(|&id, _| roster.member(id).is_some());
        for member in roster.members() {
            self.admit(member.id, &member.outbox).seat = roster.seat_of(member.id);
        }
    }

    fn admit(&mut self, id: ConnectionId, outbox: &Outbox) -> &mut Viewer {
        self.viewers.entry(id).or_insert_with(|| {
            outbox.send(self.setup.clone());
            let outbox = outbox.clone();
            let unacknowledged = VecDeque::new();
            Viewer {
                outbox,
                seat: None,
                wants: None,
                follows: Seat(0),
                roaming: None,
                camera: Camera::Hero(Seat(0)),
                has: None,
                unacknowledged,
                heard_at: Instant::now(),
            }
        })
    }

    pub(super) fn heard_from(&mut self, id: ConnectionId, now: Instant) {
        self.viewers
            .entry(id)
            .and_modify(|viewer| viewer.heard_at = now);
    }

    pub(super) fn is_silent(&self, id: ConnectionId, now: Instant) -> bool {
        self.viewers.get(&id).is_some_and(|viewer| {
            viewer.unacknowledged.len() >= WINDOW && now > viewer.heard_at + SILENCE
        })
    }

    pub(super) fn follow(&mut self, id: ConnectionId, Follow(seat): Follow) {
        if let Some(viewer) = self.viewers.get_mut(&id) {
            viewer.wants = Some(seat);
            viewer.roaming = None;
        }
    }

    pub(super) fn roam(&mut self, id: ConnectionId, Roam(to): Roam) -> Result<(), Refusal> {
        let is_new = self
            .viewers
            .get(&id)
            .is_some_and(|viewer| viewer.roaming.is_none());
        if is_new
            && self
                .viewers
                .values()
                .filter(|viewer| viewer.roaming.is_some())
                .count()
                >= MAX_FREE_CAMERAS
        {
            return Err(Reason::NOT_NOW.because("All of this room's free cameras are in use."));
        }
        self.viewers
            .entry(id)
            .and_modify(|viewer| viewer.roaming = Some(to));
        Ok(())
    }

    /// Takes one snapshot for each camera in use, and sends it to those who can take it.
    pub(super) fn publish(
        &mut self,
        heroes: &[HeroView],
        snapshot: impl Fn(Seat, Option<Point>) -> Snapshot,
    ) {
        self.number += 1;
        let mut before = std::mem::take(&mut self.by_camera);
        for (&id, viewer) in &mut self.viewers {
            viewer.aim(id, heroes);
            let stream = self.by_camera.entry(viewer.camera).or_insert_with(|| {
                let snapshot = snapshot(viewer.follows, viewer.roaming);
                let encoder = match before.remove(&viewer.camera) {
                    Some(Stream { mut encoder, .. }) => {
                        encoder.advance(self.number, snapshot);
                        encoder
                    }
                    None => Encoder::new(self.number, snapshot),
                };
                Stream {
                    encoder,
                    delta: None,
                    keyframe: None,
                }
            });
            viewer.serve(stream, self.number);
            if viewer.has != Some((viewer.camera, self.number)) {
                METRICS.skipped_snapshots.inc();
            }
        }
    }

    pub(super) fn acknowledge(&mut self, id: ConnectionId, Ack(number): Ack) {
        let Some(viewer) = self.viewers.get_mut(&id) else {
            return;
        };
        viewer.unacknowledged.retain(|&sent| sent > number);
        // At once, as a paused or finished match has no next frame to catch up with.
        if viewer.has.is_some()
            && let Some(stream) = self.by_camera.get_mut(&viewer.camera)
        {
            viewer.serve(stream, self.number);
        }
    }
}

impl Viewer {
    /// A player who is fighting sees their own hero. Anyone else sees whom they ask for, and a
    /// spectator also where.
    fn aim(&mut self, id: ConnectionId, heroes: &[HeroView]) {
        let hero = |seat: &Seat| heroes.get(seat.index());
        let fighting = self
            .seat
            .filter(|seat| hero(seat).is_some_and(HeroView::is_fighting));
        if fighting.is_some() {
            self.wants = None;
        }
        let wishes = [fighting, self.wants, self.seat, Some(self.follows)]
            .into_iter()
            .flatten();
        let mut candidates = wishes.chain(Seat::all().take(heroes.len()));
        // Our own hero also while it sits out, so that a bad line does not swing the camera about.
        let shows =
            |seat: &Seat| hero(seat).is_some_and(|hero| hero.present || Some(*seat) == self.seat);
        self.follows = candidates.find(shows).unwrap_or(self.follows);
        self.roaming = self.roaming.filter(|_| self.seat.is_none());
        self.camera = self
            .roaming
            .map_or(Camera::Hero(self.follows), |_| Camera::Free(id));
    }

    fn serve(&mut self, stream: &mut Stream, number: u32) {
        let Stream {
            encoder,
            delta,
            keyframe,
        } = stream;
        let on_this_stream = self
            .has
            .filter(|&(camera, _)| camera == self.camera)
            .map(|(_, number)| number);
        let frame = match on_this_stream {
            _ if self.unacknowledged.len() >= WINDOW => return,
            Some(has) if has == number => return,
            Some(has) if Some(has) == encoder.base() => {
                delta.get_or_insert_with(|| Encoded::game(&encoder.delta()))
            }
            // It was skipped. Let its line clear first, or it would stay a whole window behind.
            Some(_) if !self.unacknowledged.is_empty() => return,
            _ => keyframe.get_or_insert_with(|| Encoded::game(&encoder.keyframe())),
        };
        self.outbox.send(frame.clone());
        self.has = Some((self.camera, number));
        self.unacknowledged.push_back(number);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use hordehall_shared::protocol::{ServerMessage, Tagged};
    use hordehall_shared::survivor::messages::Frame;
    use hordehall_shared::survivor::{Campaign, Match};

    use super::*;
    use crate::connection::Member;

    /// The number and base of each frame among `messages`.
    fn frames(messages: Vec<ServerMessage>) -> Vec<(u32, Option<u32>)> {
        let frame = |message| match message {
            ServerMessage::Game(payload) if payload.tag == Frame::TAG => {
                Some(payload.read::<Frame>().unwrap())
            }
            _ => None,
        };
        messages
            .into_iter()
            .filter_map(frame)
            .map(|frame| (frame.number, frame.base))
            .collect()
    }

    #[test]
    fn a_slow_viewer_is_skipped_holds_up_nobody_and_rejoins_at_a_keyframe() {
        let mut game = Match::new(Arc::new(Campaign::built_in().unwrap()), 1);
        game.add_hero("");
        let mut streams = Streams::new(Encoded::game(&game.setup()));
        let [(quick, mut quick_mail), (slow, mut slow_mail)] = ["Quick", "Slow"].map(|name| {
            let (outbox, mail) = Outbox::new();
            let member = Member::named(name.parse().unwrap(), outbox);
            streams.admit(member.id, &member.outbox);
            (member.id, mail)
        });
        let snapshots_taken = std::cell::Cell::new(0);
        let publish = |streams: &mut Streams| {
            streams.publish(&game.heroes(), |camera, _| {
                snapshots_taken.set(snapshots_taken.get() + 1);
                game.snapshot(camera, &[])
            });
            streams.acknowledge(quick, Ack(streams.number));
        };

        for _ in 0..100 {
            publish(&mut streams);
        }
        assert_eq!(snapshots_taken.get(), 100, "both viewers share one stream");
        assert_eq!(frames(quick_mail.take()).len(), 100);
        assert_eq!(frames(slow_mail.take()).len(), WINDOW);

        streams.acknowledge(slow, Ack(5));
        assert_eq!(frames(slow_mail.take()), []);
        streams.acknowledge(slow, Ack(WINDOW as u32));
        publish(&mut streams);
        assert_eq!(frames(slow_mail.take()), [(100, None), (101, Some(100))]);
    }
}
