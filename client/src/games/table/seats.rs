//! The table itself, and the plate of each player round it.

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::games::Seat;
use hordehall_shared::protocol::Phase;
use hordehall_shared::table::Table;

use super::playback::Playback;
use super::{Board, CENTRE, Scene};
use crate::art::palette::{self, *};
use crate::game_screen::RoomContext;
use crate::ui::{self, BODY};

const PLATE: Vec2 = vec2(92.0, 30.0);
const OWN_PLATE: Vec2 = vec2(150.0, 30.0);
const OWN_PLACE: Pos2 = pos2(CENTRE.x, 232.0);

/// Clockwise from our left.
const PLACES: [Pos2; 9] = [
    pos2(51.0, 166.0),
    pos2(51.0, 96.0),
    pos2(51.0, 26.0),
    pos2(147.0, 26.0),
    pos2(243.0, 26.0),
    pos2(339.0, 26.0),
    pos2(435.0, 26.0),
    pos2(435.0, 96.0),
    pos2(435.0, 166.0),
];

/// Which of those are used, by the number of other players.
const USED: [&[usize]; 10] = [
    &[],
    &[4],
    &[1, 7],
    &[1, 4, 7],
    &[1, 3, 5, 7],
    &[0, 1, 4, 7, 8],
    &[0, 1, 3, 5, 7, 8],
    &[0, 1, 3, 4, 5, 7, 8],
    &[0, 1, 2, 3, 5, 6, 7, 8],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8],
];

/// We sit at the bottom. A spectator has the first seat there.
pub(super) fn place(seat: Seat, context: &RoomContext<'_>) -> Pos2 {
    let seats = context.room.seats.len().clamp(1, USED.len());
    let from_us = (seat.index() + seats - context.seat.map_or(0, Seat::index) % seats) % seats;
    from_us
        .checked_sub(1)
        .map_or(OWN_PLACE, |nth| PLACES[USED[seats - 1][nth]])
}

pub(super) fn plate(seat: Seat, context: &RoomContext<'_>) -> Rect {
    let place = place(seat, context);
    Rect::from_center_size(place, if place == OWN_PLACE { OWN_PLATE } else { PLATE })
}

pub(super) fn draw_table<T: Table>(scene: &Scene<'_, T>) {
    scene.sprite(
        scene.frame.assets.art.table,
        CENTRE + vec2(0.0, 12.0),
        1.0,
        Color32::WHITE,
    );
}

pub(super) fn draw_all<B: Board>(scene: &Scene<'_, B::Game>, playback: &Playback<B>, board: &B) {
    let context = scene.context;
    let art = &scene.frame.assets.art;
    for (seat, holder) in Seat::all().zip(&context.room.seats).take(USED.len()) {
        let plate = board.plate(scene, seat);
        let in_turn = playback.in_turn() == Some(seat);
        scene.tile(plate.expand(if in_turn { 3.0 } else { 1.0 }), INK);
        scene.tile(
            plate.expand(if in_turn { 2.0 } else { 0.0 }),
            if in_turn { GOLD } else { SLATE },
        );
        scene.fill(plate.shrink(1.0), if in_turn { DUSK } else { NIGHT });

        let stride = if in_turn {
            (scene.seconds() * 4.0) as usize
        } else {
            0
        };
        let face = plate.left_center() + vec2(12.0, -((stride % 2) as f32));
        scene.sprite(
            art.player(seat, context.figure_of(seat)).frame(stride),
            face,
            1.0,
            Color32::WHITE,
        );
        let name = ui::shortened(scene.ui, context.name_of(seat), plate.width() - 26.0);
        let colour = if holder.present {
            palette::player(seat)
        } else {
            ASH
        };
        scene.print(
            plate.left_top() + vec2(23.0, 8.0),
            Align2::LEFT_CENTER,
            &name,
            BODY,
            colour,
        );
        scene.print(
            plate.left_top() + vec2(23.0, 21.0),
            Align2::LEFT_CENTER,
            &B::standing(scene, seat),
            BODY,
            BONE,
        );

        if let Some((left, allowed)) = playback
            .timer(scene.frame.now, context.room.phase == Phase::Playing)
            .filter(|_| in_turn)
        {
            let track = Rect::from_min_size(
                plate.left_top() - vec2(0.0, 9.0),
                vec2(plate.width() - 16.0, 4.0),
            );
            let colour = if left < 5.0 { ORANGE } else { LIME };
            ui::progress_bar(
                scene.ui.painter(),
                scene.on_screen(track),
                left / allowed,
                colour,
            );
            scene.text(
                track.right_center() + vec2(10.0, 0.0),
                &left.ceil().to_string(),
                BODY,
                colour,
            );
        }
    }
}
