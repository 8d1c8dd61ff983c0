//! Each player has a name plate, which also shows whose turn it is and how long they have left.

use egui::{Align2, Color32, Rect, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::table::Table;

use super::board::Board;
use super::layout::MAX_SEATS;
use super::playback::{Countdown, Playback};
use super::scene::TableScene;
use crate::art::palette::{self, ASH, BONE, DUSK, GOLD, INK, LIME, NIGHT, ORANGE, SLATE};
use crate::ui::{self, BODY};

const WALK_FRAMES_PER_SECOND: f32 = 4.0;
const GLOW_PACE: f32 = 2.5;
/// With less time than this left, the timer changes colour.
const WARNING_SECONDS: f32 = 5.0;
/// The text begins this far into a plate, beside the player's figure.
const TEXT_INDENT: f32 = 23.0;
const TEXT_MARGIN: f32 = 3.0;
const NARROW_PLATE: f32 = 100.0;

pub(super) fn draw<B: Board>(
    scene: &TableScene<'_, B::Game>,
    playback: &Playback<B::Game>,
    board: &B,
) {
    let seats = Seat::all().zip(&scene.context.room.seats);
    for (seat, holder) in seats.take(MAX_SEATS) {
        let plate = board.plate_rect(scene, seat);
        let is_in_turn = playback.seat_in_turn() == Some(seat);

        draw_frame(scene, plate, is_in_turn);
        draw_figure(scene, plate, seat, is_in_turn);
        draw_name(scene, plate, seat, holder.present);

        let text = B::plate_text(scene, seat);
        let under_name = plate.left_top() + vec2(TEXT_INDENT, 21.0);
        scene.text(under_name, Align2::LEFT_CENTER, &text, BODY, BONE);

        if let Some(score) = B::plate_score(scene, seat) {
            draw_score(scene, plate, &score);
        }
        if is_in_turn && let Some(countdown) = playback.countdown(scene.view_age) {
            draw_countdown(scene, plate, &countdown);
        }
    }
}

fn draw_frame<T: Table>(scene: &TableScene<'_, T>, plate: Rect, is_in_turn: bool) {
    if is_in_turn {
        let glow = 4.0 + (scene.seconds() * GLOW_PACE).sin().abs() * 3.0;
        scene.fill_rounded(plate.expand(glow.round()), GOLD.gamma_multiply(0.35));
        scene.fill_rounded(plate.expand(3.0), INK);
        scene.fill_rounded(plate.expand(2.0), GOLD);
        scene.fill(plate.shrink(1.0), DUSK);
    } else {
        scene.fill_rounded(plate.expand(1.0), INK);
        scene.fill_rounded(plate, SLATE);
        scene.fill(plate.shrink(1.0), NIGHT);
    }
}

/// A wide plate has its score inside, and a narrow one on a tab under it.
fn draw_score<T: Table>(scene: &TableScene<'_, T>, plate: Rect, score: &str) {
    if plate.width() > NARROW_PLATE {
        scene.text(
            plate.right_top() + vec2(-4.0, 21.0),
            Align2::RIGHT_CENTER,
            score,
            BODY,
            GOLD,
        );
        return;
    }
    let tab =
        Align2::CENTER_TOP.anchor_size(plate.center_bottom(), vec2(plate.width() - 16.0, 12.0));
    scene.fill_rounded(tab.expand(1.0), INK);
    scene.fill(tab, NIGHT);
    scene.text(tab.center(), Align2::CENTER_CENTER, score, BODY, GOLD);
}

/// Draws a player's figure, which walks on the spot during their turn.
fn draw_figure<T: Table>(scene: &TableScene<'_, T>, plate: Rect, seat: Seat, is_in_turn: bool) {
    let walk_frame = if is_in_turn {
        (scene.seconds() * WALK_FRAMES_PER_SECOND) as usize
    } else {
        0
    };
    let hop = (walk_frame % 2) as f32;
    let centre = plate.left_center() + vec2(12.0, -hop);

    let art = &scene.frame.assets.art;
    let figure = art.player(seat, scene.context.figure_name_of(seat));
    scene.sprite(figure.frame(walk_frame), centre, 1.0, Color32::WHITE);
}

fn draw_name<T: Table>(scene: &TableScene<'_, T>, plate: Rect, seat: Seat, is_present: bool) {
    let width = plate.width() - (TEXT_INDENT + TEXT_MARGIN);
    let name = ui::shortened(scene.frame.egui, scene.context.name_of(seat), width);
    let colour = if is_present {
        palette::player(seat)
    } else {
        ASH
    };
    let at = plate.left_top() + vec2(TEXT_INDENT, 8.0);
    scene.text(at, Align2::LEFT_CENTER, &name, BODY, colour);
}

/// Draws the time that is left above a plate, as a bar and as a number.
fn draw_countdown<T: Table>(scene: &TableScene<'_, T>, plate: Rect, countdown: &Countdown) {
    let left = countdown.seconds_left;
    let colour = if left < WARNING_SECONDS { ORANGE } else { LIME };

    let corner = plate.left_top() - vec2(0.0, 9.0);
    let bar = Rect::from_min_size(corner, vec2(plate.width() - 16.0, 4.0));
    let share = left / countdown.seconds_allowed;
    ui::progress_bar(scene.ui.painter(), scene.to_window(bar), share, colour);

    let beside_bar = bar.right_center() + vec2(10.0, 0.0);
    scene.outlined_text(beside_bar, &left.ceil().to_string(), BODY, colour);
}
