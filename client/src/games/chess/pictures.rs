//! These are the pictures of chess in the menus: its cover, its stakes, and a saved game.

use egui::{Color32, Pos2, Rect, Vec2, vec2};
use hordehall_link::State;
use hordehall_shared::chess::{CASUAL, Colour, Piece, Square, View};

use crate::art::palette::{BARK, SKIN, TAN};
use crate::games::table::offset_in_row;
use crate::ui::Brush;

const LARGE_SQUARE: f32 = 20.0;
const SMALL_SQUARE: f32 = 9.0;

pub(super) fn draw_cover(brush: &Brush<'_>, place: Rect) {
    draw_line_up(
        brush,
        place,
        &[
            (Colour::White, Piece::Knight),
            (Colour::Black, Piece::King),
            (Colour::White, Piece::Rook),
        ],
    );
}

pub(super) fn draw_choice(brush: &Brush<'_>, place: Rect, _: &State, choice: &str) {
    let (piece, emblem) = match choice {
        CASUAL => (Piece::Pawn, "laugh"),
        _ => (Piece::King, "good_game"),
    };
    let [white, black] = Colour::ALL.map(|colour| (colour, piece));
    draw_squares(brush, place);
    draw_piece(brush, place.center() - vec2(40.0, 0.0), white, 2.0);
    draw_piece(brush, place.center() + vec2(40.0, 0.0), black, 2.0);
    brush.figure(emblem, place.center(), 2.0, Color32::WHITE);
}

pub(super) fn describe_choice(state: &State, choice: &str) -> String {
    let mut options = state.room.iter().flat_map(|room| &room.options);
    let is_set_up = options.any(|option| option.takes_text && !option.chosen.is_empty());
    match choice {
        CASUAL => {
            "No rating is at stake. There are takebacks, and hints against the computer.".into()
        }
        _ if is_set_up => "A game that starts from a FEN is not rated.".into(),
        _ => "The result counts for your rating.".into(),
    }
}

pub(super) fn draw_moment(brush: &Brush<'_>, place: Rect, view: &View) {
    brush.fill(place, BARK);
    let Some(line) = view.line() else {
        return;
    };
    let corner = place.center() - Vec2::splat(4.0 * SMALL_SQUARE);
    for square in Square::ALL {
        let file = square.file() as usize;
        let rank = square.rank() as usize;
        let steps = vec2(file as f32, 7.0 - rank as f32);
        let rect = Rect::from_min_size(corner + steps * SMALL_SQUARE, Vec2::splat(SMALL_SQUARE));
        brush.fill(
            rect,
            if (file + rank).is_multiple_of(2) {
                TAN
            } else {
                SKIN
            },
        );
        if let Some(piece) = line.now().at(square) {
            draw_piece(brush, rect.center(), piece, 0.5);
        }
    }
}

fn draw_line_up(brush: &Brush<'_>, place: Rect, pieces: &[(Colour, Piece)]) {
    draw_squares(brush, place);
    for (index, &piece) in pieces.iter().enumerate() {
        let centre = place.center() + vec2(offset_in_row(index, pieces.len(), 27.0), 1.0);
        draw_piece(brush, centre, piece, 2.0);
    }
}

fn draw_squares(brush: &Brush<'_>, place: Rect) {
    brush.fill(place, SKIN);
    let [columns, rows] =
        [place.width(), place.height()].map(|length| (length / LARGE_SQUARE).ceil() as usize);
    for row in 0..rows {
        for column in (row % 2..columns).step_by(2) {
            let corner = place.min + vec2(column as f32, row as f32) * LARGE_SQUARE;
            brush.fill(Rect::from_min_size(corner, Vec2::splat(LARGE_SQUARE)), TAN);
        }
    }
}

fn draw_piece(brush: &Brush<'_>, centre: Pos2, (colour, piece): (Colour, Piece), scale: f32) {
    let sprite = brush.assets.art.chessmen[colour as usize][piece as usize];
    brush.sprite(sprite, centre, scale, Color32::WHITE);
}
