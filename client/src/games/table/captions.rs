//! Beside each player stands what they have just done or said, so that nobody needs the log.

use egui::{Align2, Pos2, Rect, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;

use super::layout::{CENTRE, MAX_SEATS, PLAY_WIDTH};
use super::log::Log;
use super::scene::TableScene;
use crate::art::palette::{BONE, INK};
use crate::game_screen::reactions;
use crate::ui::BODY;

const CAPTION_HEIGHT: f32 = 14.0;
const MARGIN: f32 = 4.0;

/// Draws what the latest player has done, by their plate.
pub(super) fn draw_deed<T: Table>(
    scene: &TableScene<'_, T>,
    log: &Log,
    plate_of: impl Fn(Seat) -> Rect,
) {
    let Some((seat, text)) = log.latest_deed() else {
        return;
    };
    if scene.context.is_you(seat) || reactions::of_seat(scene.frame, scene.context, seat).is_some()
    {
        return;
    }
    let size = vec2(scene.width_of(text, BODY) + 2.0 * MARGIN, CAPTION_HEIGHT);
    let caption = Rect::from_center_size(beside(plate_of(seat), size.x), size);
    scene.fill_rounded(caption, INK.gamma_multiply(0.85));
    scene.text(caption.center(), Align2::CENTER_CENTER, text, BODY, BONE);
}

pub(super) fn draw_reactions<T: Table>(scene: &TableScene<'_, T>, plate_of: impl Fn(Seat) -> Rect) {
    const WIDEST: f32 = 84.0;
    for seat in Seat::all().take(scene.context.room.seats.len().min(MAX_SEATS)) {
        let centre = beside(plate_of(seat), WIDEST);
        reactions::draw_bubble(scene, scene.frame, scene.context, seat, centre);
    }
}

/// Returns the middle of something so wide, under a plate or, where the prompt and the buttons are
/// in the way, to its left.
fn beside(plate: Rect, width: f32) -> Pos2 {
    let is_at_bottom = plate.top() > CENTRE.y + 80.0;
    let middle = if is_at_bottom {
        plate.left_center() - vec2(width / 2.0 + MARGIN, 0.0)
    } else {
        plate.center_bottom() + vec2(0.0, 21.0)
    };
    let half_width = (width / 2.0 + 1.0).min(PLAY_WIDTH / 2.0);
    Pos2::new(
        middle.x.clamp(half_width, PLAY_WIDTH - half_width),
        middle.y,
    )
}
