//! An animation is where an effect plays, and how far it has come.

use hordehall_shared::survivor::snapshot::Pixel;

use crate::art::hash_at;

#[derive(Clone, Copy)]
pub(crate) struct Animation {
    pub at: Pixel,
    /// This runs from 0 at the start to 1 at the end.
    pub progress: f32,
}

impl Animation {
    /// Returns a progress that is fast at first, and then settles.
    pub(super) fn eased_progress(self) -> f32 {
        1.0 - (1.0 - self.progress).powi(3)
    }

    /// Returns a number from 0 to 1 that looks random, and is the same in every frame.
    pub(super) fn noise(self, salt: i32) -> f32 {
        (hash_at(self.at.x, self.at.y, salt as u32) % 1000) as f32 / 1000.0
    }
}
