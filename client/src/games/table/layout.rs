//! This module says where things go on the canvas.
//!
//! The canvas is 640 by 360 points, and is centred in the window. Every position that a board
//! uses is measured from its top left corner.

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use hordehall_shared::games::Seat;

use crate::game_screen::RoomContext;

/// A board has this much of the canvas's width, and the sidebar has the rest.
pub(crate) const PLAY_WIDTH: f32 = 486.0;
/// This is the middle of the table.
pub(crate) const CENTRE: Pos2 = pos2(PLAY_WIDTH / 2.0, 120.0);
/// This is the middle of the row of buttons under the table.
pub(crate) const BUTTONS_Y: f32 = 264.0;
pub(super) const BUTTON_HEIGHT: f32 = 19.0;

pub(super) const WAITING_BUTTON: Rect = Rect::from_min_max(
    pos2(CENTRE.x - 115.0, BUTTONS_Y - 9.0),
    pos2(CENTRE.x + 115.0, BUTTONS_Y - 9.0 + BUTTON_HEIGHT),
);

pub(super) const MAX_SEATS: usize = 10;

const PLATE_SIZE: Vec2 = vec2(92.0, 30.0);
const OWN_PLATE_SIZE: Vec2 = vec2(156.0, 30.0);
const OWN_POSITION: Pos2 = pos2(CENTRE.x, 232.0);

/// The other players can sit at these positions, which go clockwise from our left.
const POSITIONS: [Pos2; MAX_SEATS - 1] = [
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

/// For each number of other players, this says which of the positions they take.
const POSITIONS_IN_USE: [&[usize]; MAX_SEATS] = [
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

/// Returns where a seat is. Ours is at the bottom, and a spectator has the first seat there.
pub(super) fn seat_position(seat: Seat, context: &RoomContext<'_>) -> Pos2 {
    let seats = context.room.seats.len().clamp(1, MAX_SEATS);
    let bottom_seat = context.seat.map_or(0, Seat::index) % seats;
    let steps_clockwise = (seat.index() + seats - bottom_seat) % seats;
    if steps_clockwise == 0 {
        return OWN_POSITION;
    }

    let in_use = POSITIONS_IN_USE[seats - 1];
    POSITIONS[in_use[steps_clockwise - 1]]
}

pub(super) fn plate_rect(seat: Seat, context: &RoomContext<'_>) -> Rect {
    let position = seat_position(seat, context);
    let size = if position == OWN_POSITION {
        OWN_PLATE_SIZE
    } else {
        PLATE_SIZE
    };
    Rect::from_center_size(position, size)
}

/// Returns how far one of `count` evenly spaced things is from the middle of their row.
pub(crate) fn offset_in_row(index: usize, count: usize, spacing: f32) -> f32 {
    let middle = (count - 1) as f32 / 2.0;
    (index as f32 - middle) * spacing
}
