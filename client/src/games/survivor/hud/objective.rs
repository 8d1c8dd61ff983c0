//! The objective is shown under the minimap, with how far the team has come and the time left.

use egui::{Align2, Rect, Vec2, vec2};
use hordehall_shared::survivor::time::STEPS_PER_SECOND;

use super::canvas::{HudCanvas, LINE_HEIGHT};
use crate::art::palette::{BONE, MIST, ORANGE, TEAL};

pub(super) const WIDTH: f32 = 118.0;
const TOP: f32 = 103.0;
const BAR_SIZE: Vec2 = vec2(72.0, 9.0);
const HURRY_SECONDS: u32 = 8;

/// Returns how far down the view it reaches, if there is an objective.
pub(super) fn draw_objective(canvas: &HudCanvas<'_>) -> Option<f32> {
    let latest = &canvas.scene.latest;
    let objective = latest.news.objective.as_ref()?;
    let kind = canvas.scene.setup.objectives.get(objective.kind.index())?;

    let mut at = canvas.view.right_top() + vec2(-8.0, TOP);
    canvas.text(at, Align2::RIGHT_CENTER, &kind.label.text, TEAL);

    at.y += LINE_HEIGHT + 2.0;
    let bar: Rect = Align2::RIGHT_CENTER.anchor_size(at, BAR_SIZE);
    canvas.bar(bar, f32::from(objective.percent) / 100.0, TEAL);
    let seconds = objective
        .ends_at
        .since(latest.status.tick)
        .div_ceil(STEPS_PER_SECOND);
    let colour = if seconds <= HURRY_SECONDS {
        ORANGE
    } else {
        BONE
    };
    let before_bar = bar.left_center() - vec2(4.0, 1.0);
    canvas.text(
        before_bar,
        Align2::RIGHT_CENTER,
        &format!("{seconds} s"),
        colour,
    );

    // Whoever has begun on it knows what to do.
    if objective.percent == 0 {
        for line in canvas.wrap(&kind.blurb, WIDTH) {
            at.y += LINE_HEIGHT;
            canvas.text(at, Align2::RIGHT_CENTER, &line, MIST);
        }
    }
    Some(at.y - canvas.view.top() + LINE_HEIGHT / 2.0)
}
