//! A row for a slot and a row for a replay both have a picture and a date.

use egui::{Sense, Ui, Vec2, vec2};
use hordehall_shared::protocol::Payload;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::art::palette::{DUSK, INK};
use crate::game_screen::GameEntry;
use crate::ui::{Assets, Brush};

const PICTURE_SIZE: Vec2 = vec2(128.0, 72.0);

/// Shows a moment of a game or else an empty frame, and returns whether that is in view.
pub(super) fn show_picture(
    ui: &mut Ui,
    assets: &Assets,
    moment: Option<(&GameEntry, &Payload)>,
) -> bool {
    let (frame, _) = ui.allocate_exact_size(PICTURE_SIZE + Vec2::splat(2.0), Sense::hover());
    if !ui.is_rect_visible(frame) {
        return false;
    }
    let place = frame.shrink(1.0);
    let brush = Brush::new(assets, ui.painter());
    brush.fill(frame, INK);
    brush.fill(place, DUSK);
    if let Some((game, picture)) = moment {
        (game.draw_moment)(&brush.within(place), place, picture);
    }
    true
}

pub(super) fn date_of(seconds_since_1970: i64) -> String {
    let time = Timestamp::from_second(seconds_since_1970).unwrap_or_default();
    let local = time.to_zoned(TimeZone::system());
    local.strftime("%-d %b %Y, %H:%M").to_string()
}
