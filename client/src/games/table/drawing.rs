//! A board says what is going on with these methods of its scene. Its brush draws all else.

use egui::{Color32, Rect, pos2, vec2};
use hordehall_shared::table::Table;

use super::layout::CENTRE;
use super::scene::TableScene;
use crate::art::hash_at;
use crate::art::palette::{BONE, FERN, GRASS, INK};
use crate::ui::{BODY, Brush, LARGE};

const PROMPT_Y: f32 = 196.0;
const BANNER_WIDTH: f32 = 284.0;
/// A banner opens in the first tenth of its event's time, and closes in the last.
const BANNER_OPENING_SPEED: f32 = 10.0;

impl<T: Table> TableScene<'_, T> {
    /// Draws one line under the middle of the table, which says what is happening or what to do.
    pub(crate) fn prompt(&self, text: &str, colour: Color32) {
        self.outlined_text(pos2(CENTRE.x, PROMPT_Y), text, BODY, colour);
    }

    /// Draws news across the table, in a band that opens and closes with the current event.
    pub(crate) fn banner(&self, headline: &str, detail: Option<&str>, colour: Color32) {
        let to_nearer_end = self.progress.min(1.0 - self.progress);
        let openness = (to_nearer_end * BANNER_OPENING_SPEED).min(1.0);
        let full_height = if detail.is_some() { 46.0 } else { 30.0 };
        let size = vec2(BANNER_WIDTH, full_height * openness);
        let band = Rect::from_center_size(CENTRE + vec2(0.0, 62.0), size);
        self.fill_rounded(band, INK);
        if openness < 1.0 {
            return;
        }

        self.outlined_text(band.center_top() + vec2(0.0, 14.0), headline, LARGE, colour);
        if let Some(detail) = detail {
            self.outlined_text(band.center_bottom() - vec2(0.0, 10.0), detail, BODY, BONE);
        }
    }
}

/// Fills a picture with the cloth of a card table.
pub(crate) fn draw_felt(brush: &Brush<'_>, place: Rect) {
    const PIXELS_PER_FLECK: f32 = 60.0;
    const SALT: u32 = 5;
    brush.fill(place, FERN);
    for fleck in 0..(place.area() / PIXELS_PER_FLECK) as i32 {
        let [across, down, ..] = hash_at(fleck, 0, SALT).to_le_bytes();
        let at = place.min + place.size() * vec2(across.into(), down.into()) / 256.0;
        brush.fill(Rect::from_min_size(at, vec2(1.0, 1.0)), GRASS);
    }
}

/// Goes from 0 to 1 as `progress` goes from `start` to `end`, and slows as it arrives.
pub(crate) fn ease_out(progress: f32, start: f32, end: f32) -> f32 {
    let linear = ((progress - start) / (end - start)).clamp(0.0, 1.0);
    egui::emath::easing::cubic_out(linear)
}
