//! This module draws one side's chess clock.

use egui::{Align2, Rect, vec2};
use hordehall_shared::chess::{Chess, Colour, Line};
use hordehall_shared::text::minutes_and_seconds;

use crate::art::palette::{ASH, BONE, FERN, INK, NIGHT, WINE};
use crate::games::table::TableScene;
use crate::ui::LARGE;

/// With less time than this, a clock shows tenths of a second, and is red while it runs.
const LOW_TIME_MILLISECONDS: u32 = 20_000;

pub(super) fn draw(scene: &TableScene<'_, Chess>, rect: Rect, line: &Line, side: Colour) {
    let Some(clocks) = scene.view.clocks else {
        return;
    };
    let is_running = line.now().turn() == side && scene.view.ending.is_none();
    let mut milliseconds = clocks.left[side as usize];
    if is_running {
        milliseconds = milliseconds.saturating_sub(scene.view_age.as_millis() as u32);
    }
    let is_low = milliseconds < LOW_TIME_MILLISECONDS;

    let background = if !is_running {
        NIGHT
    } else if is_low {
        WINE
    } else {
        FERN
    };
    scene.fill_rounded(rect.expand(1.0), INK);
    scene.fill_rounded(rect, background);

    let mut text = minutes_and_seconds((milliseconds / 1000).into());
    if is_low {
        let tenths = milliseconds / 100 % 10;
        text = format!("{text}.{tenths}");
    }
    let ink = if is_running { BONE } else { ASH };
    let centre = rect.center() - vec2(0.0, 1.0);
    scene.text(centre, Align2::CENTER_CENTER, &text, LARGE, ink);
}
