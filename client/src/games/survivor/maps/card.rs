//! A map's card is its thumbnail, with its name and a description beside it.

use egui::{Align2, Color32, Mesh, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use hordehall_shared::map::{Map, Tile};
use hordehall_shared::protocol::MapCard;

use crate::art::Layer;
use crate::art::palette::{ASH, BONE, GOLD, INK};
use crate::ui::{self, BODY};

pub(super) const THUMBNAIL_SIDE: f32 = 48.0;
/// A thumbnail shows no more than this many tiles each way.
const MAX_TILES: u32 = THUMBNAIL_SIDE as u32;
const TEXT_GAP: f32 = 5.0;
const LINE_HEIGHT: f32 = 14.0;

pub(super) fn draw_card(ui: &Ui, place: Rect, card: &MapCard) {
    if !ui.is_rect_visible(place) {
        return;
    }
    let thumbnail = Rect::from_min_size(place.min, Vec2::splat(THUMBNAIL_SIDE));
    draw_thumbnail(ui, thumbnail, &card.thumbnail);

    let text_width = place.width() - THUMBNAIL_SIDE - TEXT_GAP;
    let draw_line = |row: f32, text: &str, colour: Color32| {
        let at = thumbnail.right_top() + vec2(TEXT_GAP, 10.0 + LINE_HEIGHT * row);
        let text = ui::shortened(ui, text, text_width);
        ui::outlined_text(ui.painter(), at, Align2::LEFT_CENTER, &text, BODY, colour);
    };
    draw_line(0.0, &card.label.text, BONE);
    if card.levels > 1 {
        draw_line(1.0, &format!("{} levels", card.levels), ASH);
        return;
    }

    let boundary = if card.thumbnail.wraps() {
        "Without an edge"
    } else {
        "With a boundary"
    };
    let [width, height] = card.size;
    draw_line(1.0, boundary, ASH);
    draw_line(2.0, &format!("{width} by {height}"), ASH);
}

fn draw_thumbnail(ui: &Ui, place: Rect, map: &Map) {
    let tiles = vec2(map.width() as f32, map.height() as f32);
    let tile_side = tile_side(tiles, ui.pixels_per_point());
    let corner = (place.center() - tiles * tile_side / 2.0).round();
    let place_of = |tile: Tile| {
        let offset = vec2(tile.x as f32, tile.y as f32) * tile_side;
        Rect::from_min_size(corner + offset, Vec2::splat(tile_side))
    };
    let colours: Vec<Color32> = map
        .terrains()
        .iter()
        .map(|terrain| lightened(Layer::of(terrain).minimap_colour()))
        .collect();

    let mut mesh = Mesh::default();
    mesh.add_colored_rect(place, INK);
    for y in 0..map.height().min(MAX_TILES) as i32 {
        for x in 0..map.width().min(MAX_TILES) as i32 {
            let tile = Tile { x, y };
            let terrain = map.terrain_index(tile);
            let colour = terrain.map_or(INK, |index| colours[index]);
            mesh.add_colored_rect(place_of(tile), colour);
        }
    }
    ui.painter().add(mesh);

    let spawn = place_of(map.spawn()).center().round();
    let marker = Rect::from_center_size(spawn, Vec2::splat(2.0));
    let edge = Stroke::new(1.0, INK);
    ui.painter()
        .rect(marker, 0, GOLD, edge, StrokeKind::Outside);
}

/// Returns a tile's side in points. It is a whole number of the screen's pixels where it can be, so
/// that every tile is as large as the next.
fn tile_side(tiles: Vec2, pixels_per_point: f32) -> f32 {
    let exact = THUMBNAIL_SIDE / tiles.max_elem();
    let rounded = (exact * pixels_per_point).floor() / pixels_per_point;
    if rounded > 0.0 { rounded } else { exact }
}

/// The ground is dark so that a horde stands out on it, and a thumbnail needs more light.
fn lightened(colour: Color32) -> Color32 {
    let lighten = |channel: u8| channel.saturating_add(channel / 2);
    Color32::from_rgb(
        lighten(colour.r()),
        lighten(colour.g()),
        lighten(colour.b()),
    )
}
