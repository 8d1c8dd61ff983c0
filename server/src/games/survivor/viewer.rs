//! This module decides what one viewer's camera looks at, and which frame they can be sent next.
//!
//! Viewers acknowledge frames, because the kernel would accept megabytes of stale play before a
//! write blocked. One who falls behind is skipped, and rejoins at a keyframe.

use std::collections::VecDeque;
use std::time::Duration;

use hordehall_shared::games::Seat;
use hordehall_shared::survivor::snapshot::HeroView;
use hordehall_shared::survivor::space::Point;
use hordehall_shared::survivor::{Aim, Camera, Studio};
use tokio::time::Instant;

use crate::ids::ConnectionId;
use crate::members::{Encoded, Outbox, Press};

/// This many frames may be unacknowledged. They are 0.6 s of play, which covers any playable round
/// trip.
pub(super) const WINDOW: usize = 12;

/// With a full window, someone who has sent nothing for this long is taken to be cut off.
const SILENCE: Duration = Duration::from_millis(750);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CameraId {
    Hero(Seat),
    Free(ConnectionId),
}

/// This is the latest frame from one camera. It is encoded each way only if some viewer needs it
/// that way.
#[derive(Default)]
pub(super) struct Stream {
    pub camera: Camera,
    /// The camera was last aimed for the frame with this number.
    number: Option<u32>,
    press: Press,
    delta: Option<Encoded>,
    keyframe: Option<Encoded>,
}

impl Stream {
    pub(super) fn is_current(&self, studio: &Studio) -> bool {
        self.number == Some(studio.frame_number())
    }

    /// Gets ready for the studio's frame, unless another viewer has seen to that.
    pub(super) fn aim(&mut self, studio: &mut Studio, viewer: &Viewer) {
        if self.is_current(studio) {
            return;
        }
        let aim = Aim {
            hero: viewer.following,
            roaming: viewer.roaming,
        };
        studio.aim(&mut self.camera, aim);
        self.number = Some(studio.frame_number());
        self.delta = None;
        self.keyframe = None;
    }

    fn delta(&mut self, studio: &mut Studio) -> &Encoded {
        self.delta
            .get_or_insert_with(|| self.press.game(studio.delta(&self.camera)))
    }

    fn keyframe(&mut self, studio: &mut Studio) -> &Encoded {
        self.keyframe
            .get_or_insert_with(|| Encoded::game(studio.keyframe(&self.camera)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct SentFrame {
    camera: CameraId,
    number: u32,
}

pub(super) struct Viewer {
    outbox: Outbox,
    /// This is `None` for a spectator.
    pub seat: Option<Seat>,
    asked_to_follow: Option<Seat>,
    pub following: Seat,
    /// A spectator's free camera is at this point.
    pub roaming: Option<Point>,
    pub camera: CameraId,
    last_sent: Option<SentFrame>,
    unacknowledged: VecDeque<u32>,
    pub heard_at: Instant,
}

impl Viewer {
    pub(super) fn new(outbox: Outbox) -> Self {
        Self {
            outbox,
            seat: None,
            asked_to_follow: None,
            following: Seat(0),
            roaming: None,
            camera: CameraId::Hero(Seat(0)),
            last_sent: None,
            unacknowledged: VecDeque::new(),
            heard_at: Instant::now(),
        }
    }

    pub(super) fn follow(&mut self, hero: Seat) {
        self.asked_to_follow = Some(hero);
        self.roaming = None;
    }

    /// A player who is fighting sees their own hero. Anyone else sees whom they ask for, and a
    /// spectator also where.
    pub(super) fn aim_camera(&mut self, id: ConnectionId, heroes: &[HeroView]) {
        let own_hero = self.seat.and_then(|seat| heroes.get(seat.index()));
        if own_hero.is_some_and(HeroView::is_fighting) {
            self.asked_to_follow = None;
        }
        if let Some(hero) = self.hero_to_follow(heroes) {
            self.following = hero;
        }

        if self.seat.is_some() {
            self.roaming = None;
        }
        self.camera = match self.roaming {
            Some(_) => CameraId::Free(id),
            None => CameraId::Hero(self.following),
        };
    }

    fn hero_to_follow(&self, heroes: &[HeroView]) -> Option<Seat> {
        // The viewer's own hero is shown also while it sits out, so that a bad connection does not
        // swing the camera about.
        let can_show = |seat: &Seat| match heroes.get(seat.index()) {
            Some(hero) => hero.present || self.seat == Some(*seat),
            None => false,
        };
        let preferred = [self.asked_to_follow, self.seat, Some(self.following)];
        let everyone = Seat::all().take(heroes.len());
        preferred
            .into_iter()
            .flatten()
            .chain(everyone)
            .find(can_show)
    }

    pub(super) fn is_silent(&self, now: Instant) -> bool {
        self.is_window_full() && now > self.heard_at + SILENCE
    }

    fn is_window_full(&self) -> bool {
        self.unacknowledged.len() >= WINDOW
    }

    pub(super) fn acknowledge(&mut self, number: u32) {
        self.unacknowledged.retain(|&sent| sent > number);
    }

    pub(super) fn has_had_a_frame(&self) -> bool {
        self.last_sent.is_some()
    }

    /// Returns the number of the last frame sent, if that came from the viewer's present camera.
    pub(super) fn last_frame_number(&self) -> Option<u32> {
        let sent = self.last_sent?;
        (sent.camera == self.camera).then_some(sent.number)
    }

    /// Sends the stream's frame, unless the viewer has it or is behind.
    pub(super) fn offer_frame(&mut self, stream: &mut Stream, studio: &mut Studio) {
        let number = studio.frame_number();
        if self.is_window_full() {
            return;
        }
        let frame = match self.last_frame_number() {
            Some(last) if last == number => return,
            Some(last) if Some(last) == stream.camera.base() => stream.delta(studio),
            // The viewer was skipped. Their connection must clear first, or they would stay a whole
            // window behind.
            Some(_) if !self.unacknowledged.is_empty() => return,
            _ => stream.keyframe(studio),
        };

        self.outbox.send(frame.clone());
        let camera = self.camera;
        self.last_sent = Some(SentFrame { camera, number });
        self.unacknowledged.push_back(number);
    }
}
