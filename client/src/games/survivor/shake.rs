//! The screen shakes for a moment at the sound of a heavy blow.

use std::time::Instant;

use hordehall_shared::survivor::space::{PIXEL, Point};

use crate::sound::Sound;

const SHAKE_SECONDS: f32 = 0.25;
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
}

impl ScreenShake {
    /// Begins a new shake, if this is a sound that has one.
    pub(super) fn react_to(&mut self, sound: Sound, now: Instant) {
        let pixels = match sound {
            Sound::Hurt => 4.0,
            Sound::Storm | Sound::Strike => 2.5,
            _ => return,
        };
        self.latest = Some(Jolt { began: now, pixels });
    }

    /// Returns how far the camera is thrown from its place.
    pub(super) fn offset(&self, now: Instant) -> Point {
        let Some(jolt) = self.latest else {
            return Point::ZERO;
        };
        let seconds = now.saturating_duration_since(jolt.began).as_secs_f32();
        let strength = (1.0 - seconds / SHAKE_SECONDS).max(0.0);
        let amplitude = jolt.pixels * strength * PIXEL as f32;

        let across = (seconds * RADIANS_PER_SECOND_ACROSS).cos() * amplitude;
        let down = (seconds * RADIANS_PER_SECOND_DOWN).sin() * amplitude;
        Point::new(across as i32, down as i32)
    }
}
