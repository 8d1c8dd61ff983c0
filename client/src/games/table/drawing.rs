//! A board draws shapes, sprites and text with these methods of its scene.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, pos2, vec2};
use hordehall_shared::table::Table;

use super::layout::CENTRE;
use super::scene::TableScene;
use crate::art::palette::{BONE, INK};
use crate::picture::Sprite;
use crate::ui::{self, BODY, LARGE};

const PROMPT_Y: f32 = 196.0;
const BANNER_WIDTH: f32 = 284.0;
/// A banner opens in the first tenth of its event's time, and closes in the last.
const BANNER_OPENING_SPEED: f32 = 10.0;

impl<T: Table> TableScene<'_, T> {
    pub(crate) fn fill(&self, rect: Rect, colour: Color32) {
        let painter = self.ui.painter();
        painter.rect_filled(self.to_window(rect), 0, colour);
    }

    /// Fills a rectangle, all but its four corner pixels.
    pub(crate) fn fill_rounded(&self, rect: Rect, colour: Color32) {
        self.fill(rect.shrink2(vec2(1.0, 0.0)), colour);
        self.fill(rect.shrink2(vec2(0.0, 1.0)), colour);
    }

    pub(crate) fn triangle(&self, corners: [Pos2; 3], colour: Color32) {
        let corners = corners.map(|corner| corner + self.origin.to_vec2());
        let outline = Stroke::new(1.0, INK);
        let shape = Shape::convex_polygon(corners.into(), colour, outline);
        self.ui.painter().add(shape);
    }

    pub(crate) fn sprite(&self, sprite: Sprite, centre: Pos2, scale: f32, tint: Color32) {
        let centre = centre + self.origin.to_vec2();
        let painter = self.ui.painter();
        self.frame
            .assets
            .paint(painter, sprite, centre, scale, tint);
    }

    /// Draws the first frame of the figure that has this name in the art.
    pub(crate) fn figure(&self, name: &str, centre: Pos2, scale: f32, tint: Color32) {
        let sprite = self.frame.assets.art.figure(name).frame(0);
        self.sprite(sprite, centre, scale, tint);
    }

    /// Draws text without an outline, which is for a plain background.
    pub(crate) fn text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, colour: Color32) {
        let painter = self.ui.painter();
        let galley = painter.layout_no_wrap(text.into(), font, colour);
        let rect = self.to_window(anchor.anchor_size(at, galley.size()));
        painter.galley(rect.min, galley, colour);
    }

    pub(crate) fn outlined_text(&self, centre: Pos2, text: &str, font: FontId, colour: Color32) {
        let centre = centre + self.origin.to_vec2();
        let painter = self.ui.painter();
        ui::outlined_text(painter, centre, Align2::CENTER_CENTER, text, font, colour);
    }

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

/// Goes from 0 to 1 as `progress` goes from `start` to `end`, and slows as it arrives.
pub(crate) fn ease_out(progress: f32, start: f32, end: f32) -> f32 {
    let linear = ((progress - start) / (end - start)).clamp(0.0, 1.0);
    1.0 - (1.0 - linear).powi(3)
}
