//! An animation is where an effect plays, and how far it has come.

use egui::emath::easing::cubic_out;
use hordehall_shared::survivor::snapshot::Pixel;

use crate::art::share_at;

#[derive(Clone, Copy)]
pub(crate) struct Animation {
    pub at: Pixel,
    /// This runs from 0 at the start to 1 at the end.
    pub progress: f32,
}

impl Animation {
    /// Returns a progress that is fast at first, and then settles.
    pub(super) fn eased_progress(self) -> f32 {
        cubic_out(self.progress)
    }

    /// Returns a number from 0 to 1 that looks random, and is the same in every frame.
    pub(super) fn noise(self, salt: i32) -> f32 {
        share_at(self.at.x, self.at.y, salt as u32)
    }
}
