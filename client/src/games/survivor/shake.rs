//! The screen shakes for a moment at the sound of a heavy blow.

use std::time::Instant;

use hordehall_shared::survivor::space::{PIXEL, Point};

use crate::sound::{Cue, Sound};

/// The two axes swing at different rates, so that the view does not move in a circle.
const RADIANS_PER_SECOND_ACROSS: f32 = 90.0;
const RADIANS_PER_SECOND_DOWN: f32 = 67.0;

#[derive(Default)]
pub(super) struct ScreenShake {
    latest: Option<Jolt>,
}

#[derive(Clone, Copy)]
struct Jolt {
    began: Instant,
    pixels: f32,
    seconds: f32,
}

impl Jolt {
    fn pixels_at(self, now: Instant) -> f32 {
        let seconds = now.saturating_duration_since(self.began).as_secs_f32();
        self.pixels * (1.0 - seconds / self.seconds).max(0.0)
    }
}

impl ScreenShake {
    /// Begins a new shake, if this is a sound that has one.
    pub(super) fn react_to(&mut self, cue: Cue, now: Instant) {
        let (pixels, seconds) = match cue.sound {
            Sound::Roar => (5.0, 1.1),
            Sound::Hurt => (4.0, 0.25),
            Sound::Storm | Sound::Strike => (2.5, 0.25),
            _ => return,
        };
        let pixels = pixels * cue.gain;
        if pixels >= self.latest.map_or(0.0, |jolt| jolt.pixels_at(now)) {
            self.latest = Some(Jolt {
                began: now,
                pixels,
                seconds,
            });
        }
    }

    /// Returns how far the camera is thrown from its place, at a `strength` from 0 to 1.
    pub(super) fn offset(&self, now: Instant, strength: f32) -> Point {
        let Some(jolt) = self.latest else {
            return Point::ZERO;
        };
        let seconds = now.saturating_duration_since(jolt.began).as_secs_f32();
        let amplitude = jolt.pixels_at(now) * strength * PIXEL as f32;

        let across = (seconds * RADIANS_PER_SECOND_ACROSS).cos() * amplitude;
        let down = (seconds * RADIANS_PER_SECOND_DOWN).sin() * amplitude;
        Point::new(across as i32, down as i32)
    }
}
